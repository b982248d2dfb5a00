"""Macro expansion, and the way back from its result to the source."""

import pytest

from vulnagent.core.source import SourceFile
from vulnagent.languages.c.preprocessor import Expansion, Preprocessor


def run(text: str) -> tuple[Expansion, list[str]]:
    files = {"a.c": SourceFile("a.c", text.encode())}
    preprocessor = Preprocessor(files.get, files, SourceFile("prelude.h", b"#define LIMIT 99\n"))
    return preprocessor.expand("a.c", cplusplus=False)[0], preprocessor.warnings.get("a.c", [])


def squeezed(text: str) -> str:
    return "".join(text.split())


def written(text: str, part: str) -> str:
    expansion, _ = run(text)
    start = expansion.text.index(part.encode())
    begin, end = expansion.origin(start, start + len(part.encode()))
    return text.encode()[begin:end].decode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LIMIT;", "99;"),
        ("#define A b\n#define b 2\nA;\n#undef b\nA;", "2; b;"),
        ("#define a a + b\n#define b a\na;", "a + a;"),
        ("#define f(x) x\nf; f (1); f((1, 2));", "f; 1; (1, 2);"),
        ("#define f (x) x\nf;", "(x) x;"),
        ("#define f(x) <x>\n#define g f\ng(1);", "<1>;"),
        ("#define f(x) x + f(x)\nf(f(1));", "1 + f(1) + f(1 + f(1));"),
        ("#define f(a) a * g\n#define g(a) f(a)\nf(2)(9);", "2 * 9 * g;"),
        ("#define cat(a, b) a ## b\n#define xy 7\ncat(x, y) cat(, 1) cat(2,) cat(,);", "7 1 2;"),
        ("#define cat(a, b) a ## b\ncat(LIMIT, x);", "LIMITx;"),
        ("#define f(a, ...) g(a, __VA_ARGS__)\nf(1, 2, 3);", "g(1, 2, 3);"),
        ("#define f(a, rest...) g(a, ## rest)\nf(1); f(1, LIMIT);", "g(1); g(1, 99);"),
        ("#define f(a, ...) g(a __VA_OPT__(,) __VA_ARGS__)\nf(1); f(1, 2);", "g(1); g(1, 2);"),
        ("#define here __FILE__, __LINE__\n/*\n*/ here;", '"a.c", 3;'),
        ("#define f(x) \\\n  x /* one\n two */ + 1\nf(2);", "2 + 1;"),
        ("LIM\\\nIT; // gone \\\n also gone\n", "99;"),
        ("#define f(x) <x>\nf(\n#ifdef no\n1\n#else\n2\n#endif\n);", "<2>;"),
        ('"LIMIT /* x */"; \'"\'; LIMIT; LIMITS; 1LIMIT;', '"LIMIT /* x */"; \'"\'; 99; LIMITS; 1LIMIT;'),
        ('s = R"x(\n#define b )" LIMIT // )x"; b;', 's = R"x(\n#define b )" LIMIT // )x"; b;'),
        ("n = 1'000 + LIMIT + 2'000; // gone", "n = 1'000 + 99 + 2'000;"),
        ("/* c */ # /* c */ define a 1\na;", "1;"),
        ("#if 0\nit's prose\n#endif\nLIMIT;", "99;"),
        ("a;\n#else\n#endif\nb;\n#if 1\nc;", "a; b; c;"),
        ("", ""),
    ],
)
def test_expansion(text: str, expected: str) -> None:
    expansion, warnings = run(text)
    assert squeezed(expansion.text.decode()) == squeezed(expected)
    assert not warnings


def test_stringifying_keeps_spacing_and_escapes() -> None:
    expansion, _ = run('#define s(x) #x\n#define t(x) s(x)\nf(s( a+b  "c\\n" ), s(LIMIT), t(LIMIT));')
    assert [part.strip() for part in expansion.text.split(b",")] == [rb'f( "a+b \"c\\n\""', b'"LIMIT"', b'"99" );']


def test_a_continued_string_is_spliced() -> None:
    assert run('s = "ab\\\ncd\\\nef"; LIMIT')[0].text.split() == [b"s", b"=", b'"abcdef";', b"99"]


def test_tokens_do_not_glue() -> None:
    assert run("#define neg -\n#define id(x) x\n-neg-id(a)id(b)")[0].text.split() == [b"-", b"-", b"-", b"a", b"b"]


def test_arguments_keep_their_place_and_the_body_maps_to_the_use() -> None:
    text = "/* é */\n#define COPY(d, s) inner(d, s)\n#define inner(d, s) strcpy(d, s)\nCOPY(buf,\n  p->name); after();"
    use = "COPY(buf,\n  p->name)"
    assert written(text, "p->name") == "p->name"
    assert written(text, "strcpy") == use
    assert written(text, "strcpy ( buf , p->name )") == use
    assert written(text, "after()") == "after()"
    assert [text.encode()[start:end].decode() for start, end in run(text)[0].macro_uses] == [use]


def test_a_long_checking_wrapper_stays_a_call() -> None:
    checks = "if (wrong(x)) warn(); " * 20
    assert squeezed(run(f"#define set(x) ({{ {checks} set(x); }})\nset(LIMIT);")[0].text.decode()) == "set(99);"


@pytest.mark.parametrize(
    "text",
    [
        "#define m0 x\n" + "".join(f"#define m{i + 1} m{i} m{i}\n" for i in range(60)) + "m60;" * 50,
        "#define two(x) x x\n" + "two(" * 50 + "1" + ")" * 50 + ";",
        "#define c(x) x ## x\n#define d(x) c(x)\n" + "d(" * 50 + "a" + ")" * 50 + ";",
        "#define s(x) #x\n#define t(x) s(x)\n" + "t(" * 50 + "a" + ")" * 50 + ";",
        "#define id(x) x\n" + "id(" * 2000 + "1" + ")" * 2000 + ";",
        "#define id(x) x\nid(1;",
    ],
    ids=["doubling", "arguments", "pasting", "quoting", "nesting", "unclosed"],
)
def test_runaway_macros_are_left_as_written(text: str) -> None:
    expansion, warnings = run(text + "\nint after;")
    assert warnings
    assert len(expansion.text) < 4 * len(text) + 100
    assert squeezed(expansion.text.decode()).endswith("intafter;")
