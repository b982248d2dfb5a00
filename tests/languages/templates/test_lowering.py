import random
import time

import pytest

from vulnagent.analysis import ir
from vulnagent.analysis.cfg import dominates, successors
from vulnagent.core.source import SourceFile
from vulnagent.languages.templates.lowering import lower


def lowered(text, path="page.html"):
    return lower(SourceFile(path, text.encode()))


def show(expr):
    """`$x` is a variable that the template was given, and `auto(x)` is escaped if its renderer says so."""
    match expr:
        case ir.Item(base=ir.Local(name="variables"), key=key):
            return f"${key.value}"
        case ir.Choice(test=ir.Local(name="escapes"), then=then, otherwise=value):
            assert show(then) == f"autoescape({show(value)})"
            return f"auto({show(value)})"
        case ir.Constant(value=value):
            return repr(value)
        case ir.Local(name=name):
            return name.partition("%")[0] or "%"
        case ir.Import():
            return ""
        case ir.Attribute(base=base, name=name):
            return f"{show(base)}.{name}".lstrip(".").removeprefix("filters.")
        case ir.Item(base=base, key=key):
            return f"{show(base)}[{show(key)}]"
        case ir.Assign(target=target, value=value):
            return f"{show(target)} = {show(value)}"
        case ir.Call(callee=callee, arguments=arguments):
            return f"{show(callee)}({', '.join(show(argument.value) for argument in arguments)})"
    name = expr.op.name if isinstance(expr, ir.Operation) else type(expr).__name__
    return f"{name}({', '.join(map(show, ir.children(expr)))})"


def code(function):
    return "; ".join(show(expr) for block in function.blocks for expr in block.body)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>{{- a.b['c'].0 -}}</p>", "output(auto($a.b['c'][0]))"),
        ("{{ a|safe|cut:' ' }}", "output(cut(safe($a), ' '))"),
        ("{{ a|default('<i>'|safe) }}", "output(auto(default($a, safe('<i>'))))"),
        ("{{ a|safe if b else c }}", "output(Choice($b, safe($a), auto($c)))"),
        ("{{ a[1:] ~ b * 2 }}", "output(auto(CONCAT(SLICE($a, 1, None, None), MULTIPLY($b, 2))))"),
        ("{{ url_for('x', q=a) }}", "output(auto(url_for('x', $a)))"),
        ("{{ request.args.q|safe }}", "output(safe(OR($request, request).args.q))"),
        ("{% raw f(x for x in y) %}", "output(UNKNOWN($f, $x, $for, $x, $in, $y))"),
        ("{% raw a %}{% raw -%}{{ b }}{% endraw %}{{ c }}", "output($a); output(auto($c))"),
        ("{% verbatim %}{{ a }}{% endverbatim %}{% comment 'x' %}{{ a }}{% endcomment %}", ""),
        ("{# {{ a }} #}{{! b }}", ""),
        ("{% autoescape off %}{{ a }}{% endautoescape %}{{ b }}", "output($a); output(auto($b))"),
        ("{% autoescape true %}{{ a }}{% endautoescape %}", "output(autoescape($a))"),
        ("{% autoescape None %}{% block b %}{% end %}{{ a }}", "output($a)"),
        ("{% filter force_escape %}{{ a|safe }}{% endfilter %}", "output(force_escape(safe($a)))"),
        ("{% set a = b|safe %}{{ a }}", "a = $a; a = safe($b); output(a)"),
        ("{% set ns.a = b %}", "$ns.a = $b"),
        ("{% url 'x' as a %}{% raw a %}", "a = $a; a = UNKNOWN(); output(a)"),
        ("{% with a=b c=a %}{% raw a %}{% endwith %}{% raw a %}", "a = $b; c = $a; output(a); output($a)"),
        ("{% with b.c as a %}{% raw a %}{% endwith %}", "a = $b.c; output(a)"),
        (
            "{% for a in b if a %}{% raw a %}{% empty %}{% raw a %}{% end %}",
            "a = EACH($b); output(a); output($a)",
        ),
        ("{% for k, v in d.items %}{% endfor %}", "% = EACH($d.items()); k = %[0]; v = %[1]"),
        ("{% from 'm.html' import field %}{{ field(a)|safe }}", "output(safe(''))"),
        ("{% extends 'b.html' %}", "include('b.html', Collection(variables), escapes)"),
        ("{% include 'b.html' with a=b only %}", "include('b.html', Collection('a', $b), escapes)"),
        (
            "{% with a=1 %}{% include 'b.html' %}{% endwith %}",
            "a = 1; include('b.html', Collection(variables, 'a', a), escapes)",
        ),
        ("<script>f({{ a|e }}, '{{ b }}')</script>", "output_in_script($a); output(auto($b))"),
        ("<a id={{ a }} onclick='f({{ b|tojson }})'>", "output_unquoted($a); output_in_handler(tojson($b))"),
        ("<a onclick='f({{ book.id }})'>", "output(auto($book.id))"),
        ('{% if a %}<a id="x{% else %}<a id="y{% endif %} {{ b }}">', "output(auto($b))"),
    ],
)
def test_lowering(text, expected):
    assert code(lowered(text).body) == expected


def test_mako():
    module = lowered("## ${no}\n% for a in b:\n${a | n} ${a | h}\n% endfor\n", "page.mako")
    assert code(module.body) == "a = EACH($b); output(n(a)); output(auto(h(a)))"


def test_an_output_spans_its_braces():
    module = lowered("<p>é {{ a }}</p>")
    [output] = module.body.blocks[0].body
    assert module.source.text(output.span) == "{{ a }}"
    assert module.body.kind is ir.Kind.TEMPLATE
    assert [parameter.name for parameter in module.body.parameters] == ["variables", "escapes"]


def test_each_clause_runs_only_after_its_test():
    blocks = lowered("{% if a != 1 %}{{ x }}{% elif not b in c %}{{ y }}{% else %}{{ z }}{% endif %}").body.blocks
    first, second = (block.exit for block in blocks if isinstance(block.exit, ir.Branch))
    x, y, z = (index for index, block in enumerate(blocks) if block.body)
    assert (show(first.test), show(second.test)) == ("NOT(EQUAL($a, 1))", "NOT(IN($b, $c))")
    assert (first.then, second.then) == (x, y)
    assert dominates(blocks, second.otherwise, z)


def test_an_inner_variable_does_not_overwrite_the_one_it_hides():
    body = lowered("{% with a=1 %}{% with a=2 %}{% endwith %}{% raw a %}{% endwith %}").body
    outer, inner, output = body.blocks[0].body
    assert output.arguments[0].value.name == outer.target.name != inner.target.name


def test_a_macro_is_a_function_that_captures_the_variables():
    page, macro = lowered("{% macro m(a, b=1) %}{{ a|safe }}{{ c }}{% endmacro %}{% call m(a) %}").functions
    assert code(page) == "m = $m; m = Define(); m($a)"
    assert code(macro) == "output(safe(a)); output(auto($c))"
    assert [parameter.name for parameter in macro.parameters] == ["a", "b"]
    assert macro.captures == ("escapes", "variables")


def test_a_suppression_covers_its_own_line_or_the_next():
    ignore = "{# vulnagent: ignore[xss] staff only #}"
    module = lowered(
        f"{{{{ a }}}} {ignore}\n{{{{ b }}}}\n {ignore}\n<p>{{{{ c }}}}\n<p>{ignore}\n{{{{ d }}}}\n"
        "{# vulnagent: ignore[xss] -#}"
    )
    assert [module.source.text(found.span) for found in module.suppressions] == ["{{ a }}", "{{ c }}", ignore]
    assert module.suppressions[0].reason == "staff only"
    assert [warning[:12] for warning in module.warnings] == ["page.html:7:"]


def test_any_text_gives_a_sound_graph():
    rng = random.Random(1)
    tags = "if elif else endif for empty end set with macro endmacro call include import raw autoescape filter"
    words = "a b 1 1.2 'x' \" ( ) [ ] { } , . : | = - in not is if else as safe len é"
    for _ in range(1500):
        pieces = [
            rng.choice(["{{ @ }}", f"{{% {rng.choice(tags.split())} @ %}}", "<a @", "<script>@"]).replace(
                "@", " ".join(rng.choices(words.split(), k=rng.randrange(6)))
            )
            for _ in range(10)
        ]
        module = lowered("".join(pieces))
        assert module.body.captures == ()
        for function in module.functions:
            assert all(n < len(function.blocks) for block in function.blocks for n in successors(block))


@pytest.mark.parametrize(
    "piece",
    ["{{", "{% raw %}", "{% if a %}", "{% macro m() %}", "{% set a=1 %}{% include b %}", "<a b=", "{##}"],
)
def test_repetition_stays_fast(piece):
    started = time.process_time()
    lowered(piece * 5000)
    assert time.process_time() - started < 5


@pytest.mark.parametrize("piece", ["(", "not ", "a|", "a.", "a if a else ", "[{"])
@pytest.mark.parametrize("count", [70, 5000])
def test_a_huge_expression_keeps_its_variables(piece, count):
    body = lowered("{{ " + piece * count + "z }}").body
    assert "z" in body.mentions


def test_too_much_nesting_is_a_warning():
    module = lowered("{% if a %}" * 100 + "{{ z }}")
    assert "z" in module.body.mentions
    assert module.warnings == ["page.html:1: tags are nested too deeply; the innermost were not read"]
