from pathlib import Path

import pytest

from languages.c.strict_form import load, named, trace
from vulnagent.analysis import ir
from vulnagent.knowledge import __file__ as knowledge
from vulnagent.languages.c.parsing import parse, prepare

GUARD = "struct G { G(); G(int); G(const G &); ~G(); int get(); };"


@pytest.fixture
def lowered(tmp_path):
    return lambda code, name="f": named(load(tmp_path, {"a.cpp": code}), name)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("G a(n)", ["!G::G(&a, n)", "!G::~G(&a)"]),
        ("G a = make()", ["a = !make()", "!G::~G(&a)"]),
        ("n = make().get()", ["% = !make()", "n = !G::get(&%)", "!G::~G(&%)"]),
        ("const G &a = make(); n = 1", ["% = !make()", "a = &%", "n = 1", "!G::~G(&%)"]),
        ("int &r = n; r = 2", ["r = &n", "r[0] = 2"]),
        ("new G(n)", ["% = !operator new(1)", "!G::G(%, n)"]),
        ("auto p = new char *[3]; delete[] (p)", ["p = !operator new[](24)", "!operator delete[](p)"]),
        ("std::memset(&n, 0, 4)", ["!memset(&n, 0, 4)"]),
        ("n = static_cast<short>(n)", ["n = convert<int>(cast<short>(n))"]),
        ("n = long(n)", ["n = convert<int>(cast<long>(n))"]),
        ("ext::Box box; box.put(n)", ["!ext::Box::Box(&box)", "!ext::Box::put(&box, n)"]),
    ],
)
def test_statements(lowered, statement, expected):
    assert trace(lowered(f"{GUARD} G make(); void f(int n) {{ {statement}; }}")) == [*expected, "return"]


def test_overloads_and_default_arguments(lowered):
    code = """
        namespace lib { void put(int n, int times = 3) { one(); } void put(const char *text) { two(); } }
        using namespace lib;
        void f(char c) { put(c); lib::put("x"); }
    """
    function = lowered(code)
    assert trace(function) == ["put(convert<int>(c), 3)", "put('x')", "return"]
    assert [trace(call.callee.definition)[0] for call in function.blocks[0].body] == ["!one()", "!two()"]


def test_destructors_run_on_every_way_out(lowered):
    function = lowered(GUARD + "void f(int n) { G a; while (n) { G b; if (n) break; throw 1; } }")
    start = ["!G::G(&a)", "if n", "!G::G(&b)", "if n", "!G::~G(&b)", "!G::~G(&a)"]
    assert trace(function, True, True) == [*start, "return"]
    assert trace(function, True, False) == [*start, "raise 1"]


def test_a_returned_local_is_not_destroyed(lowered):
    assert trace(lowered(GUARD + "G f() { G a; return a; }")) == ["!G::G(&a)", "return a"]


def test_constructors_and_destructors_cover_bases_and_members(tmp_path):
    header = GUARD + "struct D : G { G part; int n = 4, m; D(); ~D(); };"
    program = load(tmp_path, {"d.h": header, "d.cpp": '#include "d.h"\nD::D() : G(1), m(2) {} D::~D() { body(); }'})
    assert trace(named(program, "D::D")) == [
        *("!G::G(this, 1)", "!G::G(&this[0].part)", "this[0].n = 4", "this[0].m = 2", "return")
    ]
    assert trace(named(program, "D::~D")) == ["!body()", "!G::~G(&this[0].part)", "!G::~G(this)", "return"]


def test_the_implicit_copy_is_shallow(lowered):
    function = lowered("struct S { int *p; ~S() { delete p; } }; void f(S &a) { S b = a; }")
    assert trace(function) == ["b = a[0]", "S::~S(&b)", "return"]


def test_a_member_that_hides_a_base_s_has_its_own_storage(lowered):
    code = "struct A { int d; }; struct B : A { long d; }; void f(B &b) { b.d = 1; b.A::d = 2; }"
    assert trace(lowered(code)) == ["b[0].B::d = 1", "b[0].d = 2", "return"]


def test_virtual_calls(lowered):
    classes = "struct A { virtual void run() = 0; }; struct B : A { void run() {} };"
    caller = "void f(A *a) { B b; a->run(); }"
    assert trace(lowered(classes + caller))[1] == "B::run(a)"
    rival = "struct C : A { void run() override {} };"
    assert trace(lowered(classes + rival + caller))[1] == "a[0].%virtual run(a)"
    assert "this[0].%virtual run = B::run" in trace(lowered(classes + rival + caller, "B::B"))


def test_templates_are_instantiated(lowered):
    code = """
        template <class T, int N> struct Row { T items[N]; long bytes(); };
        template <class U, int M> long Row<U, M>::bytes() { return sizeof items; }
        template <class T> long twice(T value) { return 2 * sizeof(T); }
        void f(Row<short, 5> &row) { row.bytes(); twice(1.0); }
    """
    assert [trace(call.callee.definition) for call in lowered(code).blocks[0].body] == [["return 10"], ["return 16"]]


def test_a_template_that_feeds_on_itself_ends(lowered):
    assert lowered("template <class T> void grow(T value) { grow(&value); } void f() { grow(1); }").blocks


def test_a_lambda_keeps_its_captures_in_a_record(lowered):
    code = "int f(int a, int b) { auto add = [&a, b] { return a + b; }; return add(); }"
    assert trace(lowered(code))[:2] == ["%.a = &a", "%.b = b"]
    assert trace(lowered(code, "f.<lambda>")) == ["return (this[0].a[0] + this[0].b)"]


def test_a_try_block_has_a_handler(lowered):
    function = lowered("void f() { try { risky(); } catch (const E &e) { recover(); } }")
    guarded = next(block for block in function.blocks if block.body)
    assert guarded.handler is not None
    assert all(block.handler is None for block in function.blocks[guarded.handler :])


def test_a_method_whose_class_is_missing_is_still_lowered(lowered):
    function = lowered("void Parser::reset(int n) { buffer[n] = 0; }", "Parser::reset")
    assert function.kind is ir.Kind.METHOD
    assert trace(function) == ["@buffer[n] = 0", "return"]


@pytest.mark.parametrize(
    "model", sorted(Path(knowledge).parent.glob("libraries/cpp/*.hpp")), ids=lambda path: path.name
)
def test_the_models_parse(model):
    assert not parse(prepare(model.read_bytes()).text, cplusplus=True).has_error


@pytest.mark.parametrize(
    "statements",
    [
        'string s = "a"; s += s + "b" + \'c\'; s = s.substr(1); s.find("x"); stoi(s); getline(cin, s); cout << s << 1',
        "wstring s(3, L'x'); s.append(s); s.at(0)",
        'vector<string> v{"a", "b"}; v.push_back("c"); v.resize(1); for (auto &s : v) s.clear()',
        "array<int, 2> a{}; a.fill(1); vector<int> v(a.begin(), a.end()); v = vector<int>(2, 0)",
        "deque<int> d; d.push_back(1); for (int n : d) d.pop_front()",
        'map<string, int> m; m["a"] = 1; m.insert({"b", 2}); for (auto &[k, v] : m) v = k.size()',
        "set<int> s; s.insert(1)",
        "auto p = make_unique<int[]>(2); p[0] = 1; unique_ptr<int> q; q = make_unique<int>(1); q = nullptr",
        "auto p = make_shared<int>(1); shared_ptr<int> q = p; p = nullptr; if (q != nullptr) *q = 2",
        'mutex m; lock_guard<mutex> held(m); ifstream in("a"); int n; in >> n; ostringstream out; out << n << "x"',
    ],
)
def test_the_library_resolves_to_its_models(tmp_path, statements):
    program = load(tmp_path, {"a.cpp": f"using namespace std; void f() {{ {statements}; }}"})
    callees = [each.callee for each in ir.expressions(named(program, "f")) if isinstance(each, ir.Call)]
    assert [callee.module for callee in callees if isinstance(callee, ir.Import)] == []
    assert all(callee.definition.module.is_model for callee in callees)
    assert list(program.modules) == ["a.cpp"]
