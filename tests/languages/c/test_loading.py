import json

import pytest

import vulnagent
from languages.c.strict_form import load, named, trace
from vulnagent.analysis import ir
from vulnagent.languages.c.statements import Statements


def callee_path(function):
    callee = next(each.callee for each in ir.expressions(function) if isinstance(each, ir.Call))
    return callee.definition.module.path if isinstance(callee, ir.Define) else None


CALLER = "void f(void) { g(); }"
MAIN = "int main(void) { return 0; }"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.c": "static void g(void) {}" + CALLER, "b.c": "void g(void) {}"}, "a.c"),
        ({"a.c": CALLER, "b.c": "static void g(void) {}"}, None),
        ({"x/a.c": CALLER, "x/b.c": "void g(void) {}", "y/c.c": "void g(void) {}"}, "x/b.c"),
        ({"a.c": CALLER, "x/b.c": "void g(void) {}", "y/c.c": "void g(void) {}"}, None),
        ({"a.c": CALLER + MAIN, "b.c": "void g(void) {}" + MAIN}, None),
        ({"a.c": '#include "g.h"\n' + CALLER, "g.h": "static void g(void) {}", "b.c": "void g(void) {}"}, "g.h"),
        ({"a.cpp": 'extern "C" void g();' + CALLER, "b.c": "void g(void) {}"}, "b.c"),
        ({"a.c": "void f(void) { malloc(1); }", "b.c": "void *malloc(size_t n) { return 0; }"}, None),
    ],
)
def test_which_definition_a_call_binds_to(tmp_path, files, expected):
    function = named(load(tmp_path, files), "f")
    assert callee_path(function) == expected
    assert expected in (None, function.module.path, *function.module.dependencies)


def test_an_extern_variable_is_its_definition(tmp_path):
    program = load(tmp_path, {"a.c": "extern int n; int f(void) { return n; }", "b.c": "int n; int n = 3;"})
    [variable] = program.modules["b.c"].globals
    assert named(program, "f").blocks[0].exit.value.variable is variable
    assert variable.initial.value == 3


def test_a_struct_that_is_defined_elsewhere_has_its_members(tmp_path):
    files = {"a.c": "struct s; long f(struct s *p) { return p->n; }", "b.c": "struct s { char n; };"}
    assert trace(named(load(tmp_path, files), "f")) == ["return convert<long>(p[0].n)"]


def test_configurations_share_what_is_the_same(tmp_path):
    code = "#ifdef FAST\nint g(void) { return 1; }\n#else\nint g(void) { return 2; }\n#endif\n" + CALLER
    names = [function.name for function in load(tmp_path, {"a.c": code}).functions[1:]]
    assert sorted(names) == ["f", "g", "g"]


def test_a_lone_file_brings_only_its_headers(tmp_path):
    files = {"a.c": '#include "a.h"\nint f(void) { return N; }', "a.h": "enum { N = 4 };", "b.c": MAIN}
    program = load(tmp_path, files, only="a.c")
    assert list(program.modules) == ["a.c", "a.h"]
    assert trace(named(program, "f")) == ["return 4"]


def test_the_language_of_a_header(tmp_path):
    files = {"a.cpp": '#include "used.h"', "used.h": "", "plain.h": "int n;", "looks.h": "class A {};"}
    languages = {path: module.language for path, module in load(tmp_path, files).modules.items()}
    assert languages == {"a.cpp": "cpp", "used.h": "cpp", "plain.h": "c", "looks.h": "cpp"}


def test_compile_commands_supply_defines(tmp_path):
    commands = json.dumps([{"directory": str(tmp_path), "file": "a.c", "command": "cc -DSIZE=7 a.c"}])
    program = load(tmp_path, {"a.c": "int f(void) { return SIZE; }", "build/compile_commands.json": commands})
    assert trace(named(program, "f")) == ["return 7"]


def test_damaged_compile_commands_are_a_warning(tmp_path):
    [warning] = load(tmp_path, {"a.c": MAIN, "compile_commands.json": "[{"}).modules["a.c"].warnings
    assert warning.startswith("compile_commands.json was not used")


@pytest.mark.parametrize("broken", ["void bad(void) { int x = (1 + ; }", "void bad(void) { if (x) {\n}", "@@ ( ;"])
def test_broken_code_costs_no_other_function(tmp_path, broken):
    program = load(tmp_path, {"a.c": f"int one(void) {{ return 1; }}\n{broken}\nint two(void) {{ return 2; }}\n"})
    assert trace(named(program, "one")) == ["return 1"]
    assert trace(named(program, "two")) == ["return 2"]
    assert any("syntax error" in warning for warning in program.modules["a.c"].warnings)


def test_a_failure_in_one_function_is_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(Statements, "do_goto_statement", lambda self, node: 1 / 0)
    with pytest.raises(AssertionError, match="`bad` was not analysed"):
        load(tmp_path, {"a.c": "void bad(void) { goto out; out:; }" + MAIN})


def test_a_suppression_belongs_to_one_statement(tmp_path):
    code = """void f(char *p) {
        a(p); // vulnagent: ignore[one] trusted
        /* vulnagent: ignore[two] checked above */
        b(p,
          "; // vulnagent: ignore[three] only text");
        if (c(p)) // vulnagent: ignore[four] heading
            d(p);
    }"""
    module = load(tmp_path, {"a.c": code}).modules["a.c"]
    found = [(each.rules, each.reason, module.source.text(each.span)) for each in module.suppressions]
    assert [(rules, reason, text[:4], text[-2:]) for rules, reason, text in found] == [
        (("one",), "trusted", "a(p)", ");"),
        (("two",), "checked above", "b(p,", ");"),
        (("four",), "heading", "if (", "))"),
    ]


def test_a_long_heading_before_a_broken_body_is_read_at_once(tmp_path):
    heading = "int f(void) " + "word" * 20 + " @" + "\n" * 3000
    (tmp_path / "a.c").write_text(heading + "{ ( }\nvoid g(char *p) { free(p); free(p); }\n")
    assert [finding.rule for finding in vulnagent.scan(tmp_path).findings] == ["double-free"]
