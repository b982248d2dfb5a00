import itertools
import random
import re
import string

import pytest

from vulnagent.analysis.regex import alphabet, excluded, fixed_prefix


@pytest.mark.parametrize(
    ("pattern", "mode", "flags", "expected"),
    [
        (r"^[a-c]+$", "search", 0, "abc"),
        (r"[a-c]+\Z", "match", re.MULTILINE, "abc"),
        (r"\d+(-\d+)?", "fullmatch", 0, string.digits + "-"),
        (r"^a$|^b$", "search", 0, "ab"),
        (r"(?i:a)b", "fullmatch", 0, "aAb"),
        (r"a b  # note", "fullmatch", re.VERBOSE, "ab"),
        (r"^(?!x)[ab]++$", "match", 0, "ab"),
    ],
)
def test_alphabet_of_a_pattern_that_covers_the_subject(pattern, mode, flags, expected):
    assert alphabet(pattern, mode, flags) == set(expected)


@pytest.mark.parametrize(
    ("pattern", "mode"),
    [(r"\w+", "match"), (r"\w+$", "search"), (r"^a|b$", "match"), (r"(?m)^a$", "match"), (r"a($)?", "match")],
)
def test_no_alphabet_when_part_of_the_subject_is_unchecked(pattern, mode):
    assert alphabet(pattern, mode) is None


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"[<>]+", {"<", ">"}),
        (r"\.\.|[/\\]", {"..", "/", "\\"}),
        (r"\.{2}", {".."}),
        (r"(?i)x", {"x", "X"}),
        (r"^/|;", {";"}),
        (r"'(?!')", set()),
    ],
)
def test_excluded(pattern, expected):
    assert excluded(pattern) == expected


def test_a_negated_class_excludes_all_the_rest():
    assert set("<'/ ") <= excluded(r"[^\w.]")
    assert excluded(r"[^\w.]").isdisjoint("a_.")


@pytest.mark.parametrize(
    ("pattern", "mode", "expected"),
    [
        (r"https://example\.com/.*", "match", "https://example.com/"),
        (r"^https://example.com/", "search", "https://example"),
        (r"https://example\.com/", "search", ""),
        (r"^/ab|^/ac", "search", "/a"),
        (r"a{2}b+c", "fullmatch", "aab"),
        (r"https?://", "match", "http"),
    ],
)
def test_fixed_prefix(pattern, mode, expected):
    assert fixed_prefix(pattern, mode) == expected


@pytest.mark.parametrize("pattern", ["(", "a{99999999999999999999}", "(" * 3000 + ")" * 3000, "(?u)(?a)x"])
def test_a_bad_pattern_proves_nothing(pattern):
    assert alphabet(pattern, "fullmatch") is None
    assert excluded(pattern) == set()
    assert fixed_prefix(pattern, "match") == ""


def random_pattern(rng, depth=3):
    if depth == 0:
        return rng.choice(["a", "b", "/", ".", "[^a]", "^", "$", r"\b", ""])
    shape = rng.choice(["{}{}", "{}{}", "(?:{}|{})", "(?:{})*{}", "{}(?:{}){{1,2}}", "(?!{}){}", "(?>{}){}"])
    return shape.format(random_pattern(rng, depth - 1), random_pattern(rng, rng.randrange(depth)))


def test_every_answer_agrees_with_the_real_matcher():
    rng = random.Random(1)
    subjects = ["".join(letters) for size in range(5) for letters in itertools.product("ab/", repeat=size)]
    for pattern in (random_pattern(rng) for _ in range(400)):
        for mode, subject in itertools.product(("match", "search", "fullmatch"), subjects):
            if getattr(re, mode)(pattern, subject):
                allowed = alphabet(pattern, mode)
                assert allowed is None or set(subject) <= allowed, pattern
                assert subject.startswith(fixed_prefix(pattern, mode)), pattern
            elif mode == "search":
                assert not any(text in subject for text in excluded(pattern)), pattern
