"""Compiler extensions and unknown macros, which must not cost the parser the code around them."""

import pytest
import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Parser

from vulnagent.core.source import SourceFile
from vulnagent.languages.c.preprocessor import Expansion, Preprocessor

C, CPP = Language(tree_sitter_c.language()), Language(tree_sitter_cpp.language())


def expand(text: str) -> Expansion:
    files = {"a.c": SourceFile("a.c", text.encode())}
    return Preprocessor(files.get, files, SourceFile("prelude.h", b"")).expand("a.c", cplusplus=False)[0]


def check(text: str, expected: str, *languages: Language) -> None:
    result = expand(text).text
    assert "".join(result.decode().split()) == "".join(expected.split())
    for language in languages:
        assert not Parser(language).parse(result).root_node.has_error


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('int __attribute__((section(")"), aligned(8))) x;', "int x;"),
        ("__declspec(dllexport) int __stdcall f(char *__restrict p);", "int f(char *p);"),
        ('_Pragma("once") __extension__ [[maybe_unused]] int x __asm__("y");', "int x;"),
        ('void f() { asm volatile("nop" ::: "memory"); __asm { mov a, b } }', "void f() { ; }"),
        ('void f() { __asm__("cpuid" : "=a"(x), "+b"(y[0]) : "c"(z)); }', "void f() { __assembly(&(x), &(y[0])); }"),
        ("int x; void die(int) __attribute__((cold, __noreturn__));", "int x; _Noreturn void die(int);"),
        ("[[noreturn]] static void die() {}", "_Noreturn static void die() {}"),
        ("void on(void (*f)() __attribute__((noreturn)));", "void on(void (*f)());"),
        (
            "void f() { char *p __attribute__((unused, __cleanup__(drop))) = 0; }",
            "void f() { __attribute__((cleanup(drop))) char *p = 0; }",
        ),
        ("API int f(char __user *p, char * __rcu q);", "int f(char *p, char *q);"),
        ("static DWORD WINAPI f(); MY_API HANDLE g();", "static DWORD f(); HANDLE g();"),
        ("static __u32 __init f(); int COUNT __read_mostly;", "static __u32 f(); int COUNT;"),
        ("API int __helper(void); DWORD a __aligned(8);", "int __helper(void); DWORD a;"),
        ("typedef int (WINAPI *call)(int);", "typedef int (*call)(int);"),
        ("int f(void) __THROW __nonnull((1));", "int f(void);"),
        ("__printf(1, 2) int say(char *, ...);", "int say(char *, ...);"),
        ("struct s { int a; } __packed;", "struct s { int a; };"),
        ("BEGIN_DECLS\ntypedef int a;\nBEGIN\nstruct s { a b; };\nEND_DECLS\n", "typedef int a; struct s { a b; };"),
        ("DECLARE(a)\nDECLARE(b)\nstatic int x;", "static int x;"),
        ("void f() { list_for_each(a, g(b)) { h(a); } }", "void f() { while (list_for_each(a, g(b))) { h(a); } }"),
        ("void f() { if (a) for_each_cpu(c) h(c); }", "void f() { if (a) while (for_each_cpu(c)) h(c); }"),
        ("void f() { TRACE(a)\n return; }", "void f() { TRACE(a); return; }"),
        ('void f() { g(KERN_ERR "a" NAME "b" END); }', 'void f() { g("a" "b"); }'),
        ('void f() { g("%" PRIu64 " %s", n, s); }', 'void f() { g("%" "d" " %s", n, s); }'),
    ],
)
def test_repairs(text: str, expected: str) -> None:
    check(text, expected, C, CPP)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "class EXPORT Foo : public BASE {\nQ_OBJECT\npublic: int a; };",
            "class Foo : public BASE { public: int a; };",
        ),
        ("API std::string Foo::name();", "std::string Foo::name();"),
        ("class A { public: [[noreturn]] void f(); };", "class A { public: _Noreturn void f(); };"),
        ("template <class T> [[noreturn]] void f(T);", "template <class T> _Noreturn void f(T);"),
        ('extern "C" void f() __attribute__((noreturn));', 'extern "C" _Noreturn void f();'),
    ],
)
def test_cplusplus_repairs(text: str, expected: str) -> None:
    check(text, expected, CPP)


@pytest.mark.parametrize(
    "text",
    [
        "static const DWORD LIMIT = A * B; FILE *OUT; struct TAG value; unsigned __int64 big; __u8 small;",
        "enum E { ONE }; enum { TWO, THREE }; typedef struct TAG { int a; } NAME; typedef unsigned long ULONG;",
        'char *s = "API int __attribute__((x)) [[y]]"; wchar_t *w = L"a" L"b";',
        "int f() { if (a) STOP; else GO; x = (int) MAX; switch (x) { case ONE: goto END; } END: return OK; }",
        "int f() { int asm = 1; g(asm); return h(a) * SIZE; }",
        "template <class T> DWORD List<T>::size() { ITER __copy(*this); { } __rethrow; }",
        "typedef __typeof__(a) SAME; static decltype(auto) __get() { }",
        "API(int) f(void) { return 0; } TEST(a, b) { g(); } main() { g(); }",
        "struct A { A(int b) : c(b) { } ~A() { } }; void f() { struct B { B() { } }; auto p = new NODE; }",
        "namespace NS { using ID = int; template <typename KEY, class VALUE> KEY get(VALUE &v) { throw ERROR; } }",
        "int f() { if (FLAG and OTHER) return (A * b) + 1; }",
        'struct A { operator BOOL() const; TYPE operator+(TYPE b); }; int operator"" _km(char);',
    ],
)
def test_sound_code_is_left_alone(text: str) -> None:
    assert expand(text).text.decode() == text


def test_insertions_keep_the_way_back() -> None:
    text = "#define N 1\nvoid die() __attribute__((noreturn));\nvoid f() { each(a, N) { use(a); } }"
    expansion = expand(text)
    for part, source in (("void die()", "void die()"), ("each(a", "each(a"), ("1", "N"), ("use(a)", "use(a)")):
        start = expansion.text.index(part.encode())
        assert text[slice(*expansion.origin(start, start + len(part)))] == source
