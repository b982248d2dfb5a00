"""A marker that merely arrives confirms nothing."""

import ast
import re
from collections import Counter

import pytest

from vulnagent.verification.bundle import defined_by, kit
from vulnagent.verification.kit.injections import leaves_shell, leaves_sql
from vulnagent.verification.kit.pages import Markup
from vulnagent.verification.kit.patterns import sample
from vulnagent.verification.kit.place import Place, fingerprint
from vulnagent.verification.writing import call


@pytest.mark.parametrize(
    ("judge", "escaped", "held"),
    [
        (leaves_sql, "WHERE a = '1' OR vxmark=''", "WHERE a = '1'' OR vxmark='''"),
        (leaves_sql, "WHERE a = 1 OR vxmark", "WHERE a = '1 OR vxmark'"),
        (leaves_sql, "WHERE a = '1\\' OR vxmark -- '", "WHERE a = 1 -- OR vxmark"),
        (leaves_sql, 'FROM "1" OR VXMARK=""', 'FROM "1"" OR vxmark="""'),
        (leaves_sql, "ORDER BY (1)OR(vxmark)", "ORDER BY 1ORvxmark"),
        (leaves_shell, "ls a;vxmark", "ls 'a;vxmark'"),
        (leaves_shell, 'ls "$(vxmark)"', 'ls "a;vxmark"'),
        (leaves_shell, 'ls "`vxmark`"', 'ls "\\$(vxmark)"'),
        (leaves_shell, "ls '';vxmark;''", """ls ''"'"';vxmark;'"'"''"""),
        (leaves_shell, "ls a\nvxmark", "ls a\\;vxmark"),
        (leaves_shell, "vxmark vxplain", "ls vxmark vxplain"),
        (leaves_shell, "ls a#;vxmark", "ls a #;vxmark"),
    ],
)
def test_structure_counts_and_arrival_does_not(judge, escaped, held):
    assert (judge(escaped), judge(held)) == (True, False)


@pytest.mark.parametrize(
    ("escaped", "held"),
    [
        ("<p><vxmark></p>", "<p>&lt;vxmark&gt;</p>"),
        ('<a title="" onvxmark="">', '<a title="&quot; onvxmark=&quot;">'),
        ('<a title=""><vxmark>">', '<a title="<vxmark>">'),
        ('<a href="javascript:vxmark()">', '<a href="/go/javascript:vxmark()">'),
        ("<script>a = '';vxmark();''</script>", "<script>a = '\\';vxmark();\\''</script>"),
        ("<textarea></textarea><vxmark>", "<textarea><vxmark></textarea>"),
        ("<!-- --><vxmark> -->", "<!-- <vxmark> -->"),
    ],
)
def test_markup_is_read_as_a_browser_would(escaped, held):
    assert Markup(escaped).escape
    assert not Markup(held).escape


@pytest.mark.parametrize("pattern", [r"^[A-Z]{3}-\d{4}$", r"(cat|dog)s?\.\w+", r"[^/]+/[0-9a-f]{8}"])
def test_a_sample_matches_its_pattern(pattern):
    assert re.fullmatch(pattern, sample(pattern))


def test_a_place_follows_its_code_and_then_watches_all_but_the_other_findings(write):
    ours, other = fingerprint([b"run(a)"]), fingerprint([b"run(b)"])

    def watched(text):
        write("app.py", text)
        place = Place("app.py", ours, others=[other])
        return [line for line in (1, 2, 3) if place.holds("app.py", line)]

    assert watched("run(a)\nrun(b)\n") == [1]
    assert watched("import x\r\nrun(b)\r\n  run( a )\r\n") == [3]
    assert watched("import x\nrun(b)\nrun(quote(a))\n") == [1, 3]


def test_the_kit_is_python_3_8_with_the_standard_library_and_no_name_twice():
    trees = [ast.parse(text, feature_version=(3, 8)) for text in kit().values()]
    names = Counter(name for tree in trees for name in {n for node in tree.body for n in defined_by(node)})

    assert not any(re.search(r"(?m)^\s*(from|import) vulnagent", text) for text in kit().values())
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_text_from_the_tree_stays_text_in_a_test():
    hostile = "'''\"\"\")\nimport os #\\"

    written = ast.parse(call("client.send", hostile, named={"query": {hostile: hostile * 20}})).body

    assert len(written) == 1
    assert ast.literal_eval(written[0].value.args[0]) == hostile
    with pytest.raises(ValueError, match="not a name"):
        call("client.send", named={"a=1,b": 2})
