"""Says, from a claim's evidence, where a test should go in and what it should watch."""

from __future__ import annotations

import re
from collections.abc import Iterable
from posixpath import basename
from typing import Any

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.entries import Entry
from vulnagent.analysis.ir import Function, Kind, Module
from vulnagent.analysis.results import Analysis

JUDGES = {
    "sql-injection": "SqlJudge",
    "command-injection": "CommandJudge",
    "argument-injection": "ArgumentJudge",
    "code-injection": "CodeJudge",
    "template-injection": "TemplateJudge",
    "unsafe-deserialization": "ObjectJudge",
    "path-traversal": "PathJudge",
    "ssrf": "HostJudge",
    "open-redirect": "RedirectJudge",
    "xss": "PageJudge",
}
_MAKES_APPLICATION = re.compile(
    rb"\b(Flask|FastAPI|Starlette|Bottle|App|FlaskApp|Application|\w*HTTPServer|make_wsgi_app"
    rb"|(create|make|build|init)_app\w*|register_blueprint|include_router|add_api)\(|\b(app|application|uvicorn)\.run\("
)
_OF_DJANGO = ("django", "rest-framework", "ninja")
_CALLED_WITH_INPUT = ("aws-lambda",)
_LOCAL = ["argv", "stdin", "environment"]
_UNTRUSTED = {"local": _LOCAL, "library": ["arguments", "instance", *_LOCAL]}
_TEST_CODE = re.compile(r"(^|/)(tests?/|test_|conftest\.py)")
_MOST_MODULES = 6
_MOST_ENTRIES = 6
_MOST_HOMES = 12


def plans_for(claim: Claim, analysis: Analysis) -> list[dict[str, Any]]:
    """One for each file whose handlers reach the sink, since they may belong to different applications."""
    function, kind = claim.site.function, claim.taint.kind if claim.taint else "remote"
    origin = claim.origin.function if claim.origin else function
    nearest = [origin, *(site.function for site, _ in reversed(claim.steps)), function]
    entries = _entries(nearest, function, analysis) if kind in ("remote", "stored") else []
    homes = list(dict.fromkeys(entry.handler.module for entry in entries))[:_MOST_HOMES]
    groups = ([entry for entry in entries if entry.handler.module is home][:_MOST_ENTRIES] for home in homes)
    return [_plan(claim, group, nearest, analysis) for group in list(groups) or [[]]]


def _plan(claim: Claim, entries: list[Entry], nearest: list[Function], analysis: Analysis) -> dict[str, Any]:
    function, origin, kind = claim.site.function, nearest[0], claim.taint.kind if claim.taint else "remote"
    home = entries[0].handler.module if entries else origin.module
    template = function.module.source.data.decode() if function.module.language != "python" else ""
    plan = {
        "judge": _judge(claim),
        "entries": [_describe(entry) for entry in entries],
        "sources": [_describe(entry) for entry in _sources(claim, entries, analysis)[:_MOST_ENTRIES]],
        "stored": kind == "stored",
        "keys": re.findall(r"""request\.\w+(?:\.get\(['"]|\[['"]|\.)(\w+)""", template),
        "paths": list(
            dict.fromkeys(entry.path.replace("…", "{rest}") for entry in analysis.entries if entry.path.startswith("/"))
        ),
        "home": home.path,
        "modules": _applications(home, analysis),
        "django": None,
        "call": None,
    }
    # A marker goes only where the finding's own kind of input comes from.
    if entries and entries[0].style in _CALLED_WITH_INPUT:
        return plan | {"call": _named(entries[0].handler), "untrusted": ["arguments"]}
    if entries:
        return plan | {"django": _django(entries[0], analysis) if entries[0].style.startswith(_OF_DJANGO) else None}
    outermost = _named(_outermost(origin, analysis))
    if (
        kind == "remote"
        and any("flask" in each.module.dependencies for each in nearest)
        and outermost[1].isidentifier()
    ):
        return plan | {"view": outermost}
    return plan | {"call": outermost, "untrusted": _UNTRUSTED.get(kind, [])}


def _judge(claim: Claim) -> str:
    if claim.rule == "xss" and claim.site.function.module.body.kind is Kind.TEMPLATE:
        return "TemplatePageJudge"
    return "ProbeJudge" if claim.sink and claim.sink.name == "probe" else JUDGES[claim.rule]


def _sources(claim: Claim, entries: list[Entry], analysis: Analysis) -> list[Entry]:
    """The routes that take the input in, if it may wait in a database or in state that requests share."""
    if claim.taint and claim.taint.kind == "stored":
        return _writers(analysis)
    sources = [entry for site, _ in claim.steps[:1] for entry in analysis.reached_from(site.function) if not entry.hook]
    return sources if set(sources).isdisjoint(entries) or (claim.taint and claim.taint.guesses) else []


def _writers(analysis: Analysis) -> list[Entry]:
    """The routes that store their input."""
    flows = (flow for found in analysis.flows.values() for flow in found)
    origins = (origin.function for sink, taint, origin in flows if sink.name == "storage" and taint.kind == "remote")
    return list(dict.fromkeys(entry for origin in origins for entry in analysis.reached_from(origin)))


def _entries(nearest: Iterable[Function], sink: Function, analysis: Analysis) -> list[Entry]:
    """Those that reach the sink, the flow's own first. A hook runs for any route."""
    reaching = analysis.reached_from(sink) or [entry for each in nearest for entry in analysis.reached_from(each)]
    own = [entry for each in nearest for entry in analysis.handled_by(each) if entry in reaching]
    return list(dict.fromkeys((*own, *reaching)))


def _describe(entry: Entry) -> dict[str, Any]:
    name = entry.cls.name if entry.cls else entry.handler.name
    return {"names": [name], "path": entry.path, "methods": sorted(entry.methods)}


def _python(analysis: Analysis, near: Module) -> list[Module]:
    """Those nearest in the tree first."""

    def distance(module: Module) -> tuple[int, int]:
        ours, theirs = near.path.split("/")[:-1], module.path.split("/")[:-1]
        shared = next((at for at, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
        shared = min(len(ours), len(theirs)) if shared is None else shared
        return len(theirs) - shared, len(ours) - shared

    modules = analysis.program.modules.values()
    return sorted((m for m in modules if m.language == "python" and not _TEST_CODE.search(m.path)), key=distance)


def _applications(home: Module, analysis: Analysis) -> list[str]:
    """The modules that may hold the whole application: the outermost importers of the handler first."""
    modules, linker = _python(analysis, home), analysis.program.linkers["python"]
    importers: dict[str, list[Module]] = {}
    for module in modules:
        for name in module.dependencies:
            unit = linker.find(module.path, name)
            members = (linker.child(unit, word) for word in module.body.mentions | set(module.imports)) if unit else ()
            for each in (unit, *members):
                if each and each.path:
                    importers.setdefault(each.path, []).append(module)
    chain = [home]
    for module in chain:
        chain += [each for each in dict.fromkeys(importers.get(module.path, ())) if each not in chain]
    makers = [module.path for module in reversed(chain) if _MAKES_APPLICATION.search(module.source.data)]
    # Failing those, any application may load the handler by its name.
    others = (module.path for module in modules if _MAKES_APPLICATION.search(module.source.data))
    return list(dict.fromkeys((*(makers or list(others))[:_MOST_MODULES], home.path)))


def _django(entry: Entry, analysis: Analysis) -> list[str]:
    """The arguments of the kit's `DjangoClient`."""
    home = entry.handler.module
    modules = _python(analysis, home)
    named = (re.search(rb"""DJANGO_SETTINGS_MODULE['"]\]?\s*[,=]\s*['"]([\w.]+)""", m.source.data) for m in modules)
    for name in filter(None, named):
        path = name[1].decode().replace(".", "/")
        for module in modules:
            if f"/{module.path}".endswith((f"/{path}.py", f"/{path}/__init__.py")):
                return [module.path]
    for module in modules:
        if re.search(rb"(?m)^ROOT_URLCONF\b", module.source.data):
            return [module.path]
    view = entry.cls.name if entry.cls else entry.handler.name
    for module in sorted(modules, key=lambda module: basename(module.path) != "urls.py"):
        if b"urlpatterns" in module.source.data and view in module.body.mentions:
            return ["", module.path]
    return ["", home.path, view]


def _outermost(function: Function, analysis: Analysis) -> Function:
    """Its checks are part of the flow."""
    seen = [function]
    while callers := [each for each in analysis.callers.get(seen[-1], ()) if each not in seen]:
        if all(_TEST_CODE.search(each.module.path) for each in callers):
            break
        seen.append(callers[0])
    return seen[-1]


def _named(outermost: Function) -> list[str]:
    while outermost.parent and outermost.parent.kind not in (Kind.MODULE, Kind.CLASS):
        outermost = outermost.parent
    return [outermost.module.path, "" if outermost.kind is Kind.MODULE else outermost.qualified_name]
