import pytest

from vulnagent.agents.semantic import edits
from vulnagent.workspace.comparison import FileChange


def read(*pairs):
    changes = [FileChange(f"{n}", f"{n}", old.split("\n"), new.split("\n")) for n, (old, new) in enumerate(pairs)]
    return [edit.summary for edit in edits.read(changes)]


@pytest.mark.parametrize(
    ("old", "new", "summary"),
    [
        ("if (i < n) {", "if (i <= n) {", "a bound changes: `if (i < n)` becomes `if (i <= n)`"),
        ("p = malloc(n + 1);", "p = malloc(n);", "a bound changes: `p = malloc(n + 1);` becomes `p = malloc(n);`"),
        ("if a and b:", "if a:  # why", "a check changes: `if a and b` becomes `if a`"),
        ("a()\nif (!p)\n  return NULL;\nb()", "a()\nb()", "a check is dropped: `if (!p)`"),
        ("if key == 'hunter2':\n  go()", "go()", 'a check is dropped: `if key == "..."`'),
        ("@login_required\ndef f():", "def f():", "`login_required` is no longer applied"),
        ("out = html.escape(text)", "out = text", "`escape` is no longer applied"),
        ("a()\nb()", "a()\nraise Bad()\nb()", "an error path is added"),
        ("a();\ngoto fail;\nb();", "a();\nb();", "an error path is dropped"),
    ],
)
def test_what_an_edit_does(old, new, summary):
    assert read((old, new)) == [summary]


def test_layout_comments_and_moves_are_no_edits():
    assert read(("if (a<b) {", "  if (a < b) {"), ("# if a: check", "# other"), ("x = 1", "x = 2")) == []
    assert read(("a\nif bad(x):\n  raise E\nb", "a\nb"), ("c", "c\n  if bad(x):\n    raise E")) == []
