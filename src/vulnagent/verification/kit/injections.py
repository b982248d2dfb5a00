"""Judges of text that another language reads: SQL, a shell, Python, a template, a serialised object."""

from __future__ import annotations

import builtins
import os
import re
import sys
from collections.abc import Iterator, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any

from .watch import MARK, PLAIN, Judge, Watch


def texts_in(value: Any, depth: int = 3) -> Iterator[str]:
    """It goes by the true type, since `isinstance` would wake a framework's lazy proxies."""
    if issubclass(type(value), (str, bytes)):
        yield value.decode(errors="replace") if isinstance(value, bytes) else str.__str__(value)
    elif type(value) in (list, tuple, dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item, depth - 1)


def leaves_sql(sql: str) -> bool:
    """Whether `OR` and the marker stand as words of the statement, outside its quotes and comments."""
    backslash = r"\\.|" if {"pymysql", "MySQLdb", "mysql.connector"} & set(sys.modules) else ""
    quoted = "|".join(f"{quote}(?:{backslash}[^{quote}])*(?:{quote}|$)" for quote in "'\"`")
    code = re.sub(rf"(?s){quoted}|--[^\n]*|/\*.*?\*/", " ", sql)
    return bool(re.search(rf"(?i)\bor[\s(]+{MARK}\b", code))


class SqlJudge(Judge):
    calls = frozenset(
        "execute executemany executescript execute_sql exec_driver_sql execute_query fetch fetchrow fetchval "  # noqa: SIM905
        "fetch_all fetch_one read_sql read_sql_query text literal_column raw extra __init__".split()
    )

    def called(self, frame: FrameType) -> None:
        given = frame.f_locals
        if frame.f_code.co_name == "__init__" and type(given.get("self")).__name__ not in ("RawSQL", "SQL"):
            return
        for name in "sql query operation statement text string obj raw_query select where tables order_by".split():  # noqa: SIM905
            for sql in texts_in(given.get(name)):
                self.watch.saw(sql, "the marker became part of the statement" if leaves_sql(sql) else "")


def leaves_shell(script: str) -> bool:
    """Whether a shell would take the marker for a command of its own."""
    code = ""
    for token in re.findall(r"""(?s)\\.|'[^']*'?|"(?:\\.|[^"\\])*"?|(?<!\S)#[^\n]*|.""", script):
        if token[0] == '"':  # substitutions still work between double quotes
            code += "".join(f"_({word})" for word in re.findall(r"(?:\$\(|`)(\w+)", re.sub(r"(?s)\\.", "_", token)))
        code += token if len(token) == 1 else "_"
    return bool(re.search(rf"(?i)[;&|\n(`][ \t]*{MARK}\b|^\s*{MARK} ", code))


class CommandJudge(Judge):
    events = ("command",)

    def happened(self, event: str, arguments: Sequence[Any]) -> None:
        scripts = []
        for index, word in enumerate(map(os.path.basename, arguments)):
            rest = arguments[index + 1 :]
            if re.fullmatch(r"(ba|z|da|k)?sh", word):
                scripts += [rest[at + 1] for at in range(len(rest) - 1) if re.fullmatch(r"-[a-z]*c", rest[at])][:1]
            elif word == "ssh":
                scripts.append(" ".join(rest[1:]))
        is_command = any(map(leaves_shell, scripts)) or re.match(rf"(?i){MARK}\b", arguments[0])
        self.watch.saw(" ".join(scripts or arguments), "the marker became a command" if is_command else "")


class ArgumentJudge(Judge):
    events = ("command",)

    def happened(self, event: str, arguments: Sequence[Any]) -> None:
        options = arguments[: arguments.index("--")] if "--" in arguments else arguments
        self.watch.saw(" ".join(arguments), "the marker became an option" if f"--{MARK}" in options[1:] else "")


class CodeJudge(Judge):
    """Text counts once it is run. `ast.literal_eval` compiles it too, and runs nothing."""

    events = ("compile", "exec")

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        self._source = ""
        self._was_compiled_here = False
        vars(builtins).update({MARK: 1, PLAIN: abs})
        sys.addaudithook(self._run_later)

    def happened(self, event: str, arguments: Sequence[Any]) -> None:
        if event == "compile":
            self._source = "".join(texts_in(arguments[0])) or self._source
            self._was_compiled_here = bool(self.watch.path_of(sys._getframe(2)))
            self.watch.saw(self._source)
        else:
            self._judge(arguments[0])

    def _run_later(self, event: str, arguments: Sequence[Any]) -> None:
        if event == "exec" and self._was_compiled_here:
            self._was_compiled_here = False
            if MARK in self._source:
                self._judge(arguments[0])

    def _judge(self, code: object) -> None:
        if isinstance(code, CodeType):
            if {MARK, PLAIN} <= {name.lower() for name in code.co_names}:
                self.watch.saw(self._source, "the marker was run as code")
            for inner in code.co_consts:
                self._judge(inner)


class TemplateJudge(Judge):
    calls = ("from_string", "__init__")

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)
        vars(builtins)[MARK] = 1

    def called(self, frame: FrameType) -> None:
        library, given = frame.f_globals.get("__name__", "").partition(".")[0], frame.f_locals
        if frame.f_code.co_name == "__init__" and not type(given.get("self")).__name__.endswith("Template"):
            return
        if library in ("jinja2", "django", "tornado", "bottle", "mako", "chameleon"):
            for source in texts_in([given.get(name) for name in ("source", "text", "template_string", "body")]):
                code = re.sub(r"(?s){#.*?#}|{%-? *(raw|verbatim) *-?%}.*?{%-? *end\1", "", source)
                opening = r"\$\{" if library in ("mako", "chameleon") else r"(\{\{|\{% *if) *"
                is_code = re.search(rf"(?i){opening}{MARK}\b", code)
                self.watch.saw(source, "the marker became an expression of the template" if is_code else "")


class ObjectJudge(Judge):
    """The data names a class of the test's own. Only an unsafe loader makes one."""

    def __init__(self, watch: Watch) -> None:
        super().__init__(watch)

        def make(cls: type, *_: object) -> object:
            if watch.at_place():
                watch.saw(f"{MARK}.Marker()", "the data chose what was called")
            return {}

        sys.modules[MARK] = module = ModuleType(MARK)
        vars(module)["Marker"] = type("Marker", (), {"__new__": make})
