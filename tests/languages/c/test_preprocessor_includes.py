"""Includes within the tree, and `compile_commands.json`."""

import json
from pathlib import Path

import pytest

from vulnagent.core.source import SourceFile
from vulnagent.languages.c.preprocessor import Commands, Include, Preprocessor, includes_of, read_commands


def tree(texts: dict[str, str], commands: Commands | None = None) -> Preprocessor:
    files = {path: SourceFile(path, text.encode()) for path, text in texts.items()}
    return Preprocessor(files.get, files, SourceFile("prelude.h", b""), commands)


def code(preprocessor: Preprocessor, path: str) -> list[str]:
    return ["".join(expansion.text.decode().split()) for expansion in preprocessor.expand(path, cplusplus=False)]


def test_a_header_gives_its_macros_and_not_its_text() -> None:
    files = tree({"a.c": '#define H "b.h"\n#include H\nN;', "b.h": '#include "c.c"\nint b;', "c.c": "#define N 4"})
    assert code(files, "a.c") == ["4;"]
    assert files.expand("a.c", False)[0].includes == ["b.h", "c.c"]
    assert files.expand("missing.c", False) == []


@pytest.mark.parametrize(
    ("importer", "include", "expected"),
    [
        ("one/src/a.c", Include("util.h"), "one/src/util.h"),
        ("one/test/a.c", Include("util.h"), "one/src/util.h"),
        ("two/a.c", Include("util.h", angled=True), "two/lib/util.h"),
        ("two/a.c", Include("../one/src/util.h"), "one/src/util.h"),
        ("one/src/a.c", Include("lib/util.h"), "two/lib/util.h"),
        ("one/src/a.c", Include("ib/util.h"), None),
        ("one/src/a.c", Include("string.h", angled=True), None),
        ("one/src/a.c", Include("string.h"), None),
        ("two/lib/a.c", Include("string.h"), "two/lib/string.h"),
        ("one/src/a.c", Include("/etc/passwd"), None),
    ],
)
def test_resolution(importer: str, include: Include, expected: str | None) -> None:
    files = tree(dict.fromkeys(["one/src/util.h", "two/lib/util.h", "two/lib/string.h"], ""))
    assert files.resolve(importer, include) == expected


def test_includes_of_names_every_branch() -> None:
    source = SourceFile("a.c", b'#if A\n#include "a.h"\n#else\n# include <b.h>\n#endif')
    assert includes_of(source) == [Include("a.h"), Include("b.h", angled=True)]


@pytest.mark.parametrize(
    ("header", "expected"),
    [("#pragma once\n#define N 1", "N;"), ("#ifndef G\n#define G\n#define N 1\n#endif", "N;"), ("#define N 1", "1;")],
)
def test_a_second_inclusion(header: str, expected: str) -> None:
    assert code(tree({"a.c": '#include "b.h"\n#undef N\n#include "b.h"\nN;', "b.h": header}), "a.c") == [expected]


def test_a_cycle_ends() -> None:
    files = tree({"a.c": '#include "b.h"\nN;', "b.h": '#include "c.h"', "c.h": '#include "b.h"\n#define N 1'})
    assert code(files, "a.c") == ["1;"]
    assert not files.warnings


def test_what_a_header_does_depends_on_its_includer() -> None:
    files = tree(
        {
            "small.c": '#include "outer.h"\nN;',
            "big.c": '#define BIG\n#include "outer.h"\nN;',
            "outer.h": '#include "inner.h"',
            "inner.h": "#ifdef BIG\n#define N 9\n#else\n#define N 1\n#endif",
        }
    )
    assert [code(files, path) for path in ("small.c", "big.c", "small.c")] == [["1;"], ["9;"], ["1;"]]


def test_a_header_sees_the_macros_in_force_where_it_is_included() -> None:
    files = tree(
        {
            "a.c": '#include "config.h"\n#include "outer.h"\n#undef N\n#include "a.h"',
            "config.h": "#define N 8",
            "outer.h": '#include "a.h"',
            "a.h": "#ifndef A_H\n#define A_H\nchar b[N];\n#endif",
        }
    )
    code(files, "a.c")
    assert code(files, "a.h") == ["charb[8];"]


def test_a_header_included_in_a_dead_branch_still_has_its_context() -> None:
    files = tree({"a.c": '#define N 8\n#ifdef X\n#include "a.h"\n#endif', "a.h": "char b[N];"})
    assert code(files, "a.h") == ["charb[8];"]


@pytest.mark.parametrize(("length", "repeats"), [(500, 1), (50, 3)])
def test_runaway_includes_are_a_warning(length: int, repeats: int) -> None:
    headers = {f"{n}.h": f'#include "{n + 1}.h"\n' * repeats for n in range(length)}
    files = tree({"a.c": '#include "0.h"\nafter;', **headers})
    assert code(files, "a.c") == ["after;"]
    assert files.warnings["a.c"]


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize(
    "form",
    [
        {"command": "cc -I../far -isystem /usr/include -D 'M=1 + 1' -DGONE -UGONE -include ../first.h -c ../src/a.c"},
        {"arguments": ["cc", "-iquote", "../far", "-DM=1 + 1", "-include", "first.h"]},
    ],
)
def test_a_compile_command_gives_the_only_configuration(tmp_path: Path, form: dict[str, object], moved: bool) -> None:
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.c").touch()
    checkout = "/elsewhere/project" if moved else str(tmp_path.resolve())
    rows = [{"directory": f"{checkout}/build", "file": "../src/a.c", **form}, {"file": "/other/b.c", "command": "cc"}]
    commands = read_commands(json.dumps(rows), tmp_path)
    texts = {
        "src/a.c": '#include "n.h"\nN; M; F;\n#ifdef GONE\ngone;\n#endif',
        "src/near/n.h": "#define N 1",
        "far/n.h": "#define N 2",
        "first.h": "#define F 3",
    }
    assert list(commands) == ["src/a.c"]
    assert code(tree(texts, commands), "src/a.c") == ["2;1+1;3;"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[", "not valid JSON"),
        ("{}", "list of entries"),
        ("[1]", 'entry 1: "file"'),
        ('[{"file": "a.c"}]', '"command" string'),
        ('[{"file": "a.c", "arguments": [1]}]', "list of strings"),
        ('[{"file": "a.c", "command": "cc \'"}]', "cannot be split"),
    ],
)
def test_a_malformed_database_is_refused(tmp_path: Path, text: str, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        read_commands(text, tmp_path)
