"""`#if`, and the configurations that cover what the natural one leaves out."""

import pytest

from vulnagent.core.source import SourceFile
from vulnagent.languages.c.preprocessor import Preprocessor


def preprocessor_of(text: str) -> Preprocessor:
    files = {"a.c": SourceFile("a.c", text.encode()), "b.h": SourceFile("b.h", b"#define DECIDED 1\n")}
    return Preprocessor(files.get, files, SourceFile("prelude.h", b""))


def configurations(text: str, cplusplus: bool = False) -> list[str]:
    """`|` stands for a line end."""
    expansions = preprocessor_of(text.replace(" | ", "\n")).expand("a.c", cplusplus)
    return [" ".join(expansion.text.decode().split()) for expansion in expansions]


@pytest.mark.parametrize(
    "condition",
    [
        "1 + 2 * 3 == 7 && (1 | 2 ^ 3 & 4) == 3",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "-1 > 0u && ~0u == 0xFFFFFFFFFFFFFFFF",
        "1 << 4 == 020 && 0b11 == 3L && 1'000 == 1000",
        "'a' == 97 && '\\n' == 10",
        "0 ? 0 : 1 ? 2 : 0",
        "1 || 1 / 0",
        "(1 << 99999999999) == 0",
        "defined TWO && defined(TWICE) && !defined(other) && !other",
        "TWICE(TWO) == 4 && HAS_TWO",
        "!__has_feature(x) && defined(__has_include)",
        '__has_include("b.h") && __has_include(<stdio.h>) && !__has_include(<no/such.h>)',
        "__GNUC__ >= 4 && __linux__ && __STDC_VERSION__ >= 199901L",
    ],
)
def test_true_conditions(condition: str) -> None:
    head = "#define TWO 2\n#define TWICE(x) 2 * x\n#define HAS_TWO defined(TWO)\n"
    text = f"{head}#if {condition}\nyes;\n#endif\n#if !({condition})\nno;\n#endif\n"
    assert preprocessor_of(text).expand("a.c", False)[0].text.split() == [b"yes;"]


@pytest.mark.parametrize("condition", ["", "1 +", "(1", "1 2", "1.5", '"text"', "defined", "9" * 5000])
def test_a_malformed_condition_is_false(condition: str) -> None:
    assert configurations(f"#if {condition} | a; | #else | b; | #endif") == ["b;"]


@pytest.mark.parametrize(
    "condition", ["(" * 900 + "1" + ")" * 900, "1+" * 900 + "1", "!" * 900 + "1", "1||" * 9000 + "1"]
)
def test_an_oversized_condition_is_a_warning(condition: str) -> None:
    preprocessor = preprocessor_of(f"#if {condition}\n#endif\nafter;")
    assert preprocessor.expand("a.c", False)[0].text.split() == [b"after;"]
    assert preprocessor.warnings["a.c"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;", ["a;"]),
        ("#ifdef USE_A | a; | #endif", ["", "a;"]),
        ("#if A | a; | #elifdef B | b; | #else | c; | #endif", ["c;", "a;", "b;"]),
        ("#ifdef A | lock; | #endif | w; | #ifdef A | unlock; | #endif", ["w;", "lock; w; unlock;"]),
        ("#ifdef A | a; | #endif | #if B && !A | b; | #endif | #if C | c; | #endif", ["", "a; c;", "b;"]),
        ("#ifdef A | #define N 1 | a; | #else | #define N 2 | #endif | N;", ["2 ;", "a; 1 ;"]),
        ("#if V >= 0x300 && V < 0x400 | a; | #endif", ["", "a;"]),
        ("#if defined(V) && V > 5 | a; | #endif", ["", "a;"]),
        ("#ifdef V | #if V >= 3 | a; | #else | b; | #endif | #endif", ["", "a;", "b;"]),
        ("#if AT_LEAST(2, 1) | a; | #endif", ["", "a;"]),
        ("#if __has_include(<zlib.h>) | a; | #endif", ["", "a;"]),
        ("#ifndef A | #define A 0 | #endif | #if A | a; | #endif", ["", "a;"]),
        ("#ifdef PATH_MAX | char b[PATH_MAX]; | #endif", ["", "char b[PATH_MAX];"]),
        ("#ifdef _WIN32 | w; | w; | #endif | #ifdef A | a; | #endif", ["", "a;", "w; w;"]),
        ("#ifdef _WIN32 | w; | #endif | #ifdef __APPLE__ | m; | #endif", ["", "w;", "m;"]),
        ("#ifdef __linux__ | l; | #else | other; | #endif", ["l;", "other;"]),
        ("#if 0 | a; | #endif | #if 0 && A | b; | #endif", [""]),
        ("#ifdef A | #error no | a; | #endif", [""]),
        ("#if A && B | #error no | #endif | #if A | a; | #endif | #if B | b; | #endif", ["", "a;", "b;"]),
        ("#ifdef A | #if V < 3 | #error old | #endif | a; | #endif", ["", "a;"]),
        (
            "#ifdef A | #if !defined(V) || V < 3 | #error | #endif | a; | #if V > 8 | b; | #endif | #endif",
            ["", "a; b;"],
        ),
        ("#ifdef __cplusplus | a; | #endif", [""]),
        ('#include "b.h" | #if DECIDED | a; | #else | b; | #endif', ["a;"]),
    ],
)
def test_configurations(text: str, expected: list[str]) -> None:
    assert configurations(text) == expected


def test_cplusplus_is_defined_in_cplusplus() -> None:
    assert configurations("#ifdef __cplusplus | a; | #else | b; | #endif", cplusplus=True) == ["a;"]


def test_the_largest_branches_get_the_few_configurations() -> None:
    text = "#if 0 | " + "".join(f"#elif V == {n} | " + f"v{n}; | " * n for n in range(1, 9)) + "#endif"
    assert [found[:2] for found in configurations(text)] == ["", "v8", "v7", "v6"]


def test_one_line_of_a_long_file_is_not_worth_a_configuration() -> None:
    assert len(configurations("a; | " * 1000 + "#ifdef A | b; | #endif")) == 1
