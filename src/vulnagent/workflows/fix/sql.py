"""Turns the values in an SQL statement into bound parameters."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from vulnagent.analysis.claim import Claim
from vulnagent.workflows.fix.patch import Proposal
from vulnagent.workflows.fix.pieces import Piece, Unclear, as_value, pieces_of, written
from vulnagent.workflows.fix.source import Edit, Source

_STYLES = {
    "?": ("sqlite3", "aiosqlite", "pyodbc", "duckdb"),
    "%s": ("psycopg2", "psycopg", "pymysql", "MySQLdb", "mysql", "django", "aiopg", "aiomysql", "flask_mysqldb"),
}
_HOLE = "\0"
_TOKEN = re.compile(r"""'(?:[^']|'')*'|"[^"]*"|\0|\?|%s|[^'"\0?%]+|.""", re.DOTALL)
_BEFORE_VALUE = re.compile(
    r"(?is)([=<>]|\b(like|between|limit|offset)|\bbetween\s+\S+\s+and|\bvalues\s*\(([^()]*,)?)\s*$"
)
_HOW = "bound parameters"


def bind(claim: Claim, source: Source) -> Iterator[Proposal]:
    call = source.call_at(claim.site.span)
    with suppress(Unclear):
        if call and call.args and not call.keywords:
            yield source.proposal(_HOW, _Binding(source, call, _style(claim, source, call)).edits())


def _style(claim: Claim, source: Source, call: ast.Call) -> str:
    """How the driver spells a parameter."""
    name = source.dotted(call.func)
    if (name.startswith("sqlalchemy") and name.endswith(".text")) or name == "db.text":
        return ":"
    if name.endswith((".raw", ".RawSQL")) and claim.sink and "django" in claim.sink.callee:
        return "%s"
    if name.rpartition(".")[2] != "execute" or "sqlalchemy" in (claim.sink.callee if claim.sink else ""):
        raise Unclear
    near = [source.module, *(site.function.module for site, _ in claim.steps)]
    everywhere = source.neighbours
    for modules in ([source.module], near, everywhere):
        imported = {name for module in modules for name in module.dependencies}
        # Django's views may use any driver.
        packages = {name.partition(".")[0] for name in imported if not re.match(r"django(?!\.db)", name)}
        if claim.sink and claim.sink.callee.startswith("*") and packages & {"sqlalchemy", "flask_sqlalchemy"}:
            break
        styles = [style for style, drivers in _STYLES.items() if packages & set(drivers)]
        if len(styles) > 1:  # the function may name its own
            scope = source.scope(call)
            named = {source.dotted(node).partition(".")[0] for node in ast.walk(scope) if isinstance(node, ast.Name)}
            styles = [style for style in styles if named & set(_STYLES[style])] or styles
        if len(styles) == 1:
            return styles[0]
        if styles:
            break
    raise Unclear


class _Binding:
    def __init__(self, source: Source, call: ast.Call, style: str) -> None:
        self._source, self._call, self._style = source, call, style
        self._given: list[str] = []
        """The parameters that the call has already."""
        match call.args[1:]:
            case []:
                pass
            case [ast.Tuple(elts=values) | ast.List(elts=values)] if style != ":":
                self._given = [source.text(value) for value in values]
            case _:
                raise Unclear
        self._names: list[str] = []

    def edits(self) -> list[Edit]:
        source, query = self._source, self._call.args[0]
        if not isinstance(query, ast.Name):
            text, values = self._bound(query)
            return [(source.span(query), text), self._passing(values)]
        statements = source.assignments(query) or []
        others = [use for use in source.uses(query.id, query) if isinstance(use.ctx, ast.Load) and use is not query]
        last = min(
            (
                use.lineno
                for use in source.uses(query.id, query)
                if isinstance(use.ctx, ast.Store) and use.lineno > query.lineno
            ),
            default=1 << 30,
        )
        if not statements or any(
            statements[0].lineno < use.lineno < last and not self._is_only_shown(use) for use in others
        ):
            raise Unclear
        if len(statements) == 1 and self._stays_the_same(statements[0]):
            text, values = self._bound(statements[0].value)
            return [(source.span(statements[0].value), text), self._passing(values)]
        return self._in_steps(statements)

    def _is_only_shown(self, use: ast.Name) -> bool:
        statement = self._source.statement_at(self._source.span(use))
        return bool(statement and re.match(r"print\(|[\w.]*(?i:log)\w*\.", self._source.text(statement)))

    def _stays_the_same(self, statement: ast.Assign | ast.AugAssign) -> bool:
        """Whether the values can be read at the call, and not where the text was built."""
        names = {node.id for node in ast.walk(statement.value) if isinstance(node, ast.Name)}
        uses = (use for name in names for use in self._source.uses(name, statement))
        return not any(isinstance(u.ctx, ast.Store) and statement.lineno < u.lineno <= self._call.lineno for u in uses)

    def _in_steps(self, statements: list[ast.Assign | ast.AugAssign]) -> list[Edit]:
        """A list of values grows along with the text."""
        source, edits = self._source, []
        name = next(n for n in ("parameters", "sql_parameters", "bound_values") if not source.uses(n, self._call))
        if self._given or self._style == ":" or not isinstance(statements[0], ast.Assign):
            raise Unclear
        for statement in statements:
            if (indent := source.indent(statement)) is None:
                raise Unclear
            text, values = self._bound(statement.value, may_be_fixed=True)
            is_first, start = isinstance(statement, ast.Assign), source.span(statement)[0]
            if is_first or values:
                edits.append(((start, start), f"{name} {'=' if is_first else '+='} [{', '.join(values)}]\n{indent}"))
            edits += [(source.span(statement.value), text)] if text else []
        end = source.span(self._call.args[0])[1]
        return [*edits, ((end, source.span(self._call.args[-1])[1]), f", {name}")]

    def _passing(self, values: list[str]) -> Edit:
        source, call = self._source, self._call
        if self._style == ":":
            named = ", ".join(f"{name}={value}" for name, value in zip(self._names, values, strict=True))
            return (source.span(call)[1],) * 2, f".bindparams({named})"
        listed = f"[{', '.join(values)}]" if self._style == "%s" else f"({', '.join(values)}{',' * (len(values) == 1)})"
        if call.args[1:]:
            return source.span(call.args[1]), listed
        # After any brackets round the text.
        before = source.module.source.data[: source.span(call)[1] - 1]
        rest = before[source.span(call.args[0])[1] :]
        if b"#" in rest and before[source.span(call.func)[1] : source.span(call.args[0])[0]].count(b"(") > 1:
            raise Unclear
        end = len(before) - len(rest) + (rest.rfind(b")") + 1 if b"#" not in rest else 0)
        return (end, end), f", {listed}"

    def _bound(self, node: ast.expr, may_be_fixed: bool = False) -> tuple[str, list[str]]:
        """The new text, or none if it stays as it is, and the values."""
        pieces = pieces_of(node)
        holes = [each for each in pieces if not isinstance(each, str)]
        sql = "".join(each if isinstance(each, str) else _HOLE for each in pieces)
        result: list[Piece] = []
        values: list[str] = []
        count = len(self._given)
        for match in _TOKEN.finditer(sql):
            token, before, after = match[0], sql[: match.start()], sql[match.end() :]
            inside: list[Piece] = []
            for part in re.split("(\0)", token[1:-1] if len(token) > 1 else token) if _HOLE in token else ():
                inside += [holes.pop(0) if part == _HOLE else part.replace("''", "'")] if part else []
            if token in ("'", '"'):
                raise Unclear
            if inside and self._is_value(token, before, after):
                values.append(as_value(inside))
                result.append(self._placeholder(inside))
            elif inside:
                result += (token[0], *inside, token[0]) if token != _HOLE else inside
            elif token == self._style and self._given:
                values.append(self._given.pop(0))
                result.append(token)
            else:
                result.append(token.replace("%", "%%") if self._style == "%s" and not self._call.args[1:] else token)
        if (len(values) == count and not may_be_fixed) or self._given:
            raise Unclear
        return (written(result) if values or "%" in sql else ""), values

    def _is_value(self, token: str, before: str, after: str) -> bool:
        """A table's or a column's name cannot be a parameter."""
        if token.startswith("'"):
            return not re.search(r"(?i)\b(from|into|update|table|join|interval|date)\s*$", before)
        if self._style == "%s" and re.search(r"(?i)(limit|offset)\s*$", before):  # MySQL takes no text there
            return False
        return bool(_BEFORE_VALUE.search(before)) and not re.match(r"[\w.\0]", after)

    def _placeholder(self, inside: list[Piece]) -> str:
        if self._style != ":":
            return self._style
        name = next((each.id for each in inside if isinstance(each, ast.Name)), "value")
        self._names.append(name if name not in self._names else f"{name}{len(self._names)}")
        return f":{self._names[-1]}"
