"""Replaces macros in a run of tokens, and rescans the result."""

from __future__ import annotations

from collections.abc import Callable

from vulnagent.languages.c.preprocessor.macros import Macro
from vulnagent.languages.c.preprocessor.tokens import GENERATED, LimitError, Token, spell, tokenize

MAX_NESTING = 64
HAS_INCLUDE = frozenset({"__has_include", "__has_include_next"})

_SPECIAL = frozenset({"#", "##", "__VA_OPT__"})
_LEAVE = -2
"""The origin of a marker that ends the replacement of the macro it names."""
_NOTHING = Token("")
"""An empty argument beside `##`."""

Lookup = Callable[[str], Macro | None]


class Continuation:
    """What follows the tokens being expanded, where a call may find its arguments. By default, nothing."""

    def opens_call(self) -> bool:
        return False

    def take(self) -> Token | None:
        return None


_END = Continuation()


class Expander:
    """Expands one use of a macro, or one directive. Raises `LimitError` when it runs out of steps."""

    def __init__(self, lookup: Lookup, steps: int, *, in_directive: bool = False) -> None:
        self.steps = steps
        self._lookup = lookup
        self._in_directive = in_directive
        self._active: set[str] = set()
        self._nesting = 0

    def expand(self, tokens: list[Token], rest: Continuation = _END) -> list[Token]:
        lookup, active, in_directive = self._lookup, self._active, self._in_directive
        pending = tokens[::-1]
        done: list[Token] = []
        while pending:
            token = pending.pop()
            text, origin, _, final = token
            if origin == _LEAVE:
                active.discard(text)
            elif final or (macro := lookup(text)) is None or (macro.opaque and not in_directive):
                done.append(token)
                if in_directive and (text == "defined" or text in HAS_INCLUDE):
                    done += self._operand(pending)
            elif text in active:
                done.append(Token(text, token.origin, token.spaced, True))
            elif macro.parameters is not None and not self._opens_call(pending, rest):
                done.append(token)
            else:
                arguments = [] if macro.parameters is None else self._arguments(macro, pending, rest)
                replacement = macro.body if macro.verbatim else self._substitute(macro, macro.body, arguments, {})
                self._spend(1 + len(replacement) + len(macro.text) // 8)
                active.add(text)
                pending.append(Token(text, _LEAVE))
                if replacement:
                    pending += replacement[:0:-1]
                    pending.append(_spaced_like(replacement[0], token))
        return done

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise LimitError("a macro expands to too much text")

    def _operand(self, pending: list[Token]) -> list[Token]:
        """The operand of `defined` or `__has_include`, which is not expanded."""
        operand: list[Token] = []
        while pending and not (operand and (operand[0].text != "(" or operand[-1].text == ")")):
            token = pending.pop()
            if token.origin == _LEAVE:
                self._active.discard(token.text)
            else:
                operand.append(token._replace(final=True))
        return operand

    def _opens_call(self, pending: list[Token], rest: Continuation) -> bool:
        while pending and pending[-1].origin == _LEAVE:
            self._active.discard(pending.pop().text)
        return pending[-1].text == "(" if pending else rest.opens_call()

    def _arguments(self, macro: Macro, pending: list[Token], rest: Continuation) -> list[list[Token]]:
        wanted = len(macro.parameters or ())
        arguments: list[list[Token]] = [[]]
        depth = 0
        while token := pending.pop() if pending else rest.take():
            text = token.text
            if token.origin == _LEAVE:
                self._active.discard(text)
                continue
            if text == "(":
                depth += 1
                if depth == 1:
                    continue
            elif text == ")":
                depth -= 1
                if depth == 0:
                    self._spend(sum(map(len, arguments)) + wanted)
                    return arguments + [[] for _ in range(wanted - len(arguments))]
            elif text == "," and depth == 1 and not (macro.variadic and len(arguments) == wanted):
                arguments.append([])
                continue
            elif text in self._active:
                token = token._replace(final=True)
            arguments[-1].append(token)
        raise LimitError("a macro's arguments are never closed")

    def _substitute(
        self, macro: Macro, body: list[Token], arguments: list[list[Token]], expanded: dict[int, list[Token]]
    ) -> list[Token]:
        positions = macro.positions
        result: list[Token] = []
        index, pasting = 0, False
        while index < len(body):
            token = body[index]
            index += 1
            if not pasting and token.text not in positions and token.text not in _SPECIAL:
                result.append(token)
                continue
            following = body[index].text if index < len(body) else ""
            if token.text == "##" and result and following:
                pasting = True
                continue
            if token.text == "#" and following in positions:
                part = [self._quote(arguments[positions[following]])]
                index += 1
            elif token.text == "__VA_OPT__" and macro.variadic and following == "(":
                end = _closing(body, index)
                optional = [inner for inner in body[index + 1 : end] if inner.text != "__VA_OPT__"]
                present = self._expanded(len(positions) - 1, arguments, expanded)
                part = self._substitute(macro, optional, arguments, expanded) if present else []
                index = end + 1
            elif (position := positions.get(token.text)) is None:
                part = [token]
            elif pasting and result[-1].text == "," and macro.variadic and position == len(positions) - 1:
                part, pasting = arguments[position], False
                if not part:
                    result.pop()
            else:
                raw = pasting or following == "##"
                part = arguments[position] if raw else self._expanded(position, arguments, expanded)
            self._spend(len(part) + len("".join([copied.text for copied in part])) // 32)
            first = _spaced_like(part[0], token) if part else _NOTHING
            result += self._paste(result.pop(), first) if pasting else [first]
            result += part[1:]
            pasting = False
        return [token for token in result if token is not _NOTHING]

    def _expanded(self, position: int, arguments: list[list[Token]], expanded: dict[int, list[Token]]) -> list[Token]:
        if position not in expanded:
            self._nesting += 1
            if self._nesting > MAX_NESTING:
                raise LimitError("macro calls are nested too deeply")
            expanded[position] = self.expand(arguments[position])
            self._nesting -= 1
        return expanded[position]

    def _paste(self, left: Token, right: Token) -> list[Token]:
        if left is _NOTHING or right is _NOTHING:
            return [right if left is _NOTHING else left]
        self._spend((len(left.text) + len(right.text)) // 8)
        glued = tokenize(left.text + right.text)
        return [_spaced_like(glued[0], left)] if len(glued) == 1 else [left, right]

    def _quote(self, argument: list[Token]) -> Token:
        text = spell(argument).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        self._spend(len(text) // 8)
        return Token(f'"{text}"', GENERATED)


def _spaced_like(token: Token, model: Token) -> Token:
    return token if token.spaced == model.spaced else Token(token.text, token.origin, model.spaced, token.final)


def _closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].text == "(") - (tokens[index].text == ")")
        if depth == 0:
            return index
    return len(tokens)
