import pytest

from languages.c.strict_form import load, named, show, trace
from vulnagent.analysis import ir
from vulnagent.analysis.cfg import successors
from vulnagent.analysis.types import Sort


@pytest.fixture
def lowered(tmp_path):
    return lambda code: named(load(tmp_path, {"a.c": code}), "f")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sizeof(struct { char c; long l; short s; })", 24),
        ("sizeof(struct __attribute__((packed)) { char c; })", 1),
        ("sizeof(struct { unsigned a : 3, b : 30; })", 8),
        ("sizeof(union { char c[9]; int i; })", 12),
        ("sizeof(struct { int n; char rest[]; })", 4),
        ("offsetof(struct pair, second[2])", 16),
        ('sizeof "a\\n" "\\x41"', 4),
        ('sizeof L"ab"', 12),
        ("sizeof table / sizeof table[0]", 6),
        ("sizeof(int (*)[4])", 8),
        ("LAST", 6),
        ("'\\xff'", -1),
        ("-7 / 2", -3),
        ("-1 < 1u", 0),
        ("(byte)-1", 255),
        ("(unsigned char)300", 44),
        ("~0u", 2**32 - 1),
        ("INT_MIN", -(2**31)),
        ("1 && 0 ? 4 : 5", 5),
        ("_Generic(1L, long: 1, default: 2)", 1),
    ],
)
def test_constants_fold(lowered, expression, value):
    declarations = """
        typedef unsigned char byte;
        enum { FIRST = 5, LAST };
        struct pair { long first; int second[4]; };
        short table[] = {1, [LAST - 1] = 2};
    """
    assert trace(lowered(f"{declarations} long f(void) {{ return {expression}; }}")) == [f"return {value}"]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("c = n", ["c = convert<char>(n)"]),
        ("c += 1", ["c := convert<char>((convert<int>(c) + 1))"]),
        ("n++", ["n := (n + 1)"]),
        ("*p++ = c", ["% = p", "p := &p[1]", "%[0] = c"]),
        ("n = n > c", ["n = (convert<int>(c) < n)"]),
        ("n = p != NULL", ["n = not((p == 0))"]),
        ("p = malloc(n)", ["p = !malloc(convert<unsigned long>(n))"]),
        ("n = strlen(p)", ["% = !strlen(p)", "n = convert<int>(%)"]),
        ("n = *(p + n)", ["n = convert<int>(p[n])"]),
        ("p = (char *)&n", ["p = cast<char *>(&n)"]),
        ("n = INT_MAX + 1", ["n = (2147483647 + 1)"]),
        ("n = 1 / 0", ["n = (1 / 0)"]),
        ("__builtin_memset(p, 0, 1)", ["!memset(p, 0, 1)"]),
        ("n = ({ n++; n * 2; })", ["n := (n + 1)", "% = (n * 2)", "n = %"]),
        ("unknown->items[n] = LIMIT", ["@unknown[0].items[n] = @LIMIT"]),
    ],
)
def test_expressions(lowered, statement, expected):
    assert trace(lowered(f"void f(char c, int n, char *p) {{ {statement}; }}")) == [*expected, "return"]


def test_a_cast_to_a_typedef_covers_the_whole_operand(lowered):
    function = lowered("typedef long wide; struct s { int n; }; wide f(struct s *p) { return (wide)(p)->n; }")
    assert trace(function) == ["return cast<long>(p[0].n)"]


def test_initialisers_follow_designators_and_missing_braces(tmp_path):
    code = """
        struct point { int x, y; };
        struct shape { char name[4]; struct point corners[2]; union { int id; char mark; }; };
        struct shape box = {"ab", 1, 2, 3, .id = 7}, line = {.corners[1].y = 5};
    """
    assert [show(each.initial) for each in load(tmp_path, {"a.c": code}).modules["a.c"].globals] == [
        "{'name': 'ab', 'corners': {0: {'x': 1, 'y': 2}, 1: {'x': 3}}, 'id': 7}",
        "{'corners': {1: {'y': 5}}}",
    ]


def test_a_switch_falls_through(lowered):
    function = lowered("void f(int n) { switch (n) { case 1: a(); case 2 ... 4: b(); break; default: c(); } }")
    assert trace(function, True) == ["if (n == 1)", "!a()", "!b()", "return"]
    assert trace(function, False, True, False) == ["if (n == 1)", "if (2 <= n)", "if (n <= 4)", "!c()", "return"]


def test_only_a_loop_jumps_backwards(lowered):
    function = lowered("void f(int n) { do { if (n) continue; } while (0); for (; n; n--) { if (g()) continue; } }")
    edges = [(at, to) for at, block in enumerate(function.blocks) for to in successors(block) if to <= at]
    assert len(edges) == 1
    assert isinstance(function.blocks[edges[0][1]].exit, ir.Branch)


def test_a_cleanup_runs_on_every_way_out_of_its_scope(lowered):
    function = lowered("void f(int n) { { int x __attribute__((cleanup(drop))) = 1; if (n) goto out; g(); } out:; }")
    assert trace(function, True) == ["x = 1", "if n", "!drop(&x)", "return"]
    assert trace(function, False) == ["x = 1", "if n", "!g()", "!drop(&x)", "expire(x)", "return"]


def test_a_shadowing_variable_has_its_own_name(lowered):
    assert trace(lowered("int f(int i) { { int i = 2; } return i; }")) == ["i%2 = 2", "return i"]


def test_an_array_of_variable_length_is_declared_with_its_size(lowered):
    function = lowered("long f(size_t n) { int row[n]; return sizeof row; }")
    assert [show(root) for root in function.blocks[0].body] == ["% = (n * 4)", "declare(row, %)"]


def test_variable_arguments(lowered):
    function = lowered("char *f(int n, ...) { va_list ap; va_start(ap, n); return va_arg(ap, char *); }")
    assert function.parameters[-1].spread == "*"
    assert trace(function) == ["ap = %rest", "return ap[unknown()]"]
    assert function.blocks[0].exit.value.type.sort is Sort.POINTER


def test_nothing_follows_a_call_that_never_returns(lowered):
    function = lowered("void die(void) __attribute__((noreturn)); void f(int n) { assert(n); die(); g(); }")
    assert trace(function, False) == ["if n", "!abort()", "raise"]
    assert trace(function, True) == ["if n", "!die()", "raise"]


def test_old_style_definitions(lowered):
    function = lowered("int before;\nf(count, text) char *text; { return text[count]; }")
    assert [each.type.name for each in function.parameters] == ["int", "char *"]
    assert function.module.source.text(function.span).startswith("f(count")


def test_spans_point_into_the_file_as_written(lowered):
    function = lowered("#define WIPE(p) memset(p, 0, 9)\nvoid f(char *p) { /* note */ WIPE(p); free(p); }")
    assert [function.module.source.text(root.span) for root in function.blocks[0].body] == ["WIPE(p)", "free(p)"]


def test_long_chains_do_not_exhaust_the_stack(lowered):
    chain = "\nelse ".join(f"if (n == {number}) g();" for number in range(600))
    assert len(lowered(f"int f(int n) {{ {chain} return {' | '.join(['n'] * 300)}; }}").blocks) > 1200
