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
from vulnagent.core.finding import Severity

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
_TEST_CODE = re.compile(r"(^|/)(tests?/|test_|conftest\.py)")
_MOST_MODULES = 6
_MOST_ENTRIES = 6


def plan_for(claim: Claim, analysis: Analysis) -> dict[str, Any]:
    function = claim.site.function
    on_flow = [site.function for site, _ in claim.steps]
    origin = claim.origin.function if claim.origin else function
    kind = claim.taint.kind if claim.taint else "remote"
    entries = (
        _entries([origin, *reversed(on_flow), function], function, analysis) if kind in ("remote", "stored") else []
    )
    sources = [entry for each in on_flow[:1] for entry in analysis.reached_from(each) if not entry.hook]
    if kind == "stored":
        sources = _writers(analysis)
    elif set(sources) & set(entries) and not _is_shared(claim):
        sources = []
    home = entries[0].handler.module if entries else origin.module
    judge = JUDGES[claim.rule]
    if judge == "PageJudge" and function.module.body.kind is Kind.TEMPLATE:
        judge = "TemplatePageJudge"
    elif judge == "PathJudge" and claim.sink and claim.sink.name == "probe" and claim.severity is Severity.LOW:
        judge = "ProbeJudge"
    template = function.module.source.data.decode() if judge == "TemplatePageJudge" else ""
    return {
        "judge": judge,
        "entries": [_describe(entry) for entry in entries],
        "sources": [_describe(entry) for entry in sources[:_MOST_ENTRIES]],
        "stored": kind == "stored",
        "keys": re.findall(r"""request\.\w+(?:\.get\(['"]|\[['"]|\.)(\w+)""", template),
        "paths": list(dict.fromkeys(entry.path for entry in analysis.entries if entry.path.startswith("/"))),
        "modules": _applications(home, analysis),
        "django": _django(entries[0], analysis)
        if entries and entries[0].style.startswith(("django", "rest-framework", "ninja"))
        else None,
        "call": _outermost(origin, analysis),
    }


def _writers(analysis: Analysis) -> list[Entry]:
    """The routes that store their input."""
    flows = (flow for found in analysis.flows.values() for flow in found)
    origins = (origin.function for sink, taint, origin in flows if sink.name == "storage" and taint.kind == "remote")
    return list(dict.fromkeys(entry for origin in origins for entry in analysis.reached_from(origin)))


def _is_shared(claim: Claim) -> bool:
    """The input may wait in state that outlives its request."""
    return bool(claim.taint and claim.taint.guesses)


def _entries(nearest: Iterable[Function], sink: Function, analysis: Analysis) -> list[Entry]:
    """Those that reach the sink, the flow's own first. A hook runs for any route."""
    reaching = analysis.reached_from(sink) or [entry for each in nearest for entry in analysis.reached_from(each)]
    own = [entry for each in nearest for entry in analysis.handled_by(each) if entry in reaching]
    return list(dict.fromkeys((*own, *reaching)))[:_MOST_ENTRIES]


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
    ordered = dict.fromkeys((*reversed(chain), *modules))
    makers = [module.path for module in ordered if _MAKES_APPLICATION.search(module.source.data)]
    return list(dict.fromkeys((*makers[:_MOST_MODULES], home.path)))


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


def _outermost(function: Function, analysis: Analysis) -> list[str]:
    """The file and the name of the outermost function that leads here. Its checks are part of the flow."""
    seen = [function]
    while callers := [each for each in analysis.callers.get(seen[-1], ()) if each not in seen]:
        if all(_TEST_CODE.search(each.module.path) for each in callers):
            break
        seen.append(callers[0])
    outermost = seen[-1]
    while outermost.parent and outermost.parent.kind not in (Kind.MODULE, Kind.CLASS):
        outermost = outermost.parent
    return [outermost.module.path, "" if outermost.kind is Kind.MODULE else outermost.qualified_name]
