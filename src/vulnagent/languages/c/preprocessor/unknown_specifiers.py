"""Drops names that must be macros from a missing header, since a declaration has no room for them.

`API int f()`, `char __user *p` and `class EXPORT Foo` each have one word more than a type and a name.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from vulnagent.languages.c.preprocessor.editing import Editor, parenthesised

MAX_WORDS = 16

_QUALIFIERS = """
    const volatile restrict static extern inline register virtual explicit friend mutable constexpr consteval constinit
    typename thread_local override final noexcept _Noreturn _Atomic _Thread_local __thread __inline __inline__
"""
_STARTERS = (
    "if for while do switch return goto break continue typedef namespace template using public private protected"
)
_QUALIFIER_WORDS = frozenset(_QUALIFIERS.encode().split())
_STARTER_WORDS = frozenset(_STARTERS.encode().split())
_OPERATOR_WORDS = frozenset(b"else case new delete throw sizeof operator and or not xor requires co_return".split())
_TAGS = frozenset({b"struct", b"union", b"enum", b"class"})

_BUILT_IN = re.compile(rb"void|char|short|int|long|float|double|signed|unsigned|bool|auto|_Bool|_Complex|__int\d+")
_MACRO_LIKE = re.compile(rb"_?[A-Z][A-Z0-9_]++|__\w++|_[A-Z]\w+_")
_LAYOUT = re.compile(rb"__\w*(?:packed|aligned|section|deprecated|layout)\w*")
_TYPE_LIKE = re.compile(rb"__(?:[us]|le|be|sum|m|int)\d+\w?|\w+_(?:t|type)|__wsum")
_MODIFIER_LIKE = re.compile(rb"^__|API|EXPORT|IMPORT|CALL|INLINE|STATIC|EXTERN|PUBLIC|PRIVATE|CONST|DECL|UNUSED|ATTR")
_CANDIDATE = re.compile(rb"[A-Z_](?<![\w$:.].)(?:(?<=_)[_A-Z]\w++|(?<!_)[A-Z0-9_]++)(?![\w$])")
_WORD = re.compile(rb"\s*+([A-Za-z_][\w$]*+(?:::~?[\w$]++)*+)")
_WORD_BACKWARDS = re.compile(rb"\s*+([\w$]++(?:~?::[\w$]++)*+)")
_MARK = re.compile(rb"\s*+(\(\s*+\*(?=[\s\w*]*+\)\s*+[(\[])|::|.|\Z)", re.DOTALL)
_MARK_BACKWARDS = re.compile(rb"\s*+(.|\Z)", re.DOTALL)
_POINTER_TO_FUNCTION = re.compile(rb"\s*+\*\s*+\w++\s*+\)\s*+\(")
_ARGUMENTS = re.compile(rb"\s*+" + parenthesised())
_PARAMETERS_BACKWARDS = re.compile(
    rb"\s*+" + parenthesised(rb"\)", rb"\(")
    + rb"\s*+(?!(?:" + b"if|for|while|switch|constexpr|decltype|typeof|__typeof|__typeof__"[::-1] + rb")\b)[\w:]++"
    + rb"\s*+(?!(?:" + b"else|do|return"[::-1] + rb")\b)[\w*&~>]"
)  # fmt: skip
_AFTER_DECLARATOR = re.compile(
    rb"(?:\s*+(?:[A-Z_]\w++|const|override)(?:\s*+" + parenthesised() + rb")?){1,8}+\s*+[;{=]"
)


class _Word(NamedTuple):
    text: bytes
    start: int
    end: int

    @property
    def suspect(self) -> bool:
        return bool(_MACRO_LIKE.fullmatch(self.text)) and self.text not in _QUALIFIER_WORDS


def drop_unknown_specifiers(editor: Editor) -> None:
    code = bytes(editor.code)
    backwards, size, done = code[::-1], len(code), 0
    for candidate in _CANDIDATE.finditer(code):
        start, end = candidate.span()
        if start < done:
            continue
        words = _words_around(code, backwards, start)
        start, done = words[0].start, words[-1].end
        before = _mark(_MARK_BACKWARDS, backwards, size - start)
        follows_parameters = before == b")" and _PARAMETERS_BACKWARDS.match(backwards, size - start)
        if follows_parameters and (trailer := _AFTER_DECLARATOR.match(code, start)):
            done = trailer.end()
            _drop_trailer(editor, code, start, done)
        elif before == b"(" and len(words) == 1 and _POINTER_TO_FUNCTION.match(code, done):
            editor.blank(start, done)
        elif len(words) > 1 or before in (b"", b";", b"}", b"{"):
            for word in _surplus(words, before, _mark(_MARK, code, done)):
                end = word.end
                if word is words[-1] and (arguments := _ARGUMENTS.match(code, end)):
                    end = done = arguments.end()
                editor.blank(word.start, end)


def _mark(pattern: re.Pattern[bytes], code: bytes, position: int) -> bytes:
    match = pattern.match(code, position)
    return match[1] if match else b""


def _words_around(code: bytes, backwards: bytes, start: int) -> list[_Word]:
    words: list[_Word] = []
    size = len(code)
    position = size - start
    while len(words) < MAX_WORDS and (match := _WORD_BACKWARDS.match(backwards, position)):
        position = match.end()
        words.insert(0, _Word(match[1][::-1], size - position, size - match.start(1)))
    while len(words) < 2 * MAX_WORDS and (match := _WORD.match(code, start)):
        start = match.end()
        words.append(_Word(match[1], *match.span(1)))
    return words


def _drop_trailer(editor: Editor, code: bytes, position: int, end: int) -> None:
    """What follows a function's parameters, as in `int f(void) __THROW __nonnull((1));`."""
    while match := _WORD.match(code, position, end):
        arguments = _ARGUMENTS.match(code, match.end())
        position = (arguments or match).end()
        if _Word(match[1], 0, 0).suspect:
            editor.blank(match.start(1), position)


def _surplus(words: list[_Word], before: bytes, after: bytes) -> list[_Word]:
    """`before` and `after` are the punctuation around a run of words."""
    starter = next((index for index, word in enumerate(words) if word.text in _STARTER_WORDS), None)
    if starter is not None:
        leading = [word for word in words[:starter] if word.suspect] if before != b">" else []
        declares = words[starter].text == b"typedef"
        return leading + (_surplus(words[starter + 1 :], b";", after) if declares else [])
    if not words or any(word.text in _OPERATOR_WORDS for word in words):
        return []
    if after == b"" or (after == b"}" and before in (b";", b"}")):
        return [word for word in words if word.suspect]
    if before == b"}" and len(words) <= 2 and after in (b";", b",") and _LAYOUT.fullmatch(words[0].text):
        return words[:1]
    units, suspects, dropped = _count(words, after)
    if after == b"~":
        room = 0
    elif before in (b"*", b"&") or after in (b"*", b"&") or (after.startswith(b"(") and len(after) > 1):
        room = 1
    elif after == b"<":  # the template is a type in `API list<T> f()`, and a name in `DWORD List<T>::size()`
        suspects = [word for word in suspects if word is not words[-1] and _MODIFIER_LIKE.search(word.text)]
        room = 1
    else:
        room = 1 if after == b"{" and any(word.text in _TAGS for word in words) else 2
    suspects.sort(key=lambda word: (bool(_TYPE_LIKE.fullmatch(word.text)), not _MODIFIER_LIKE.search(word.text)))
    if after.startswith(b"(") and units - room < len(suspects) and not _LAYOUT.fullmatch(words[-1].text):
        suspects.sort(key=lambda word: word is words[-1])  # the function's own name
    return dropped + suspects[: max(0, units - room)]


def _count(words: list[_Word], after: bytes) -> tuple[int, list[_Word], list[_Word]]:
    """How many types and names there are, which of them may be macros, and the macros between a tag and its name."""
    words = [word for word in words if word.text not in _QUALIFIER_WORDS]
    units, suspects, dropped, built_in = 0, [], [], False
    for index, word in enumerate(words):
        tag = words[index - 1].text if index else b""
        if _BUILT_IN.fullmatch(word.text):
            units += not built_in
            built_in = True
        elif word.text in _TAGS:
            continue
        elif tag not in _TAGS:
            units += 1
            suspects += [word] if word.suspect else []
        elif word.suspect and index < len(words) - 1 and (after in (b"{", b":") or tag == b"class"):
            dropped.append(word)
        else:
            units += 1
    return units, suspects, dropped
