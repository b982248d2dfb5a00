"""The newest syntax is read, whichever Python runs the scan."""

import pytest

import vulnagent

FLAW = "import os\nfrom flask import request\ndef view():\n    os.system(request.args['c'])\n"
SYNTAX = {
    "type parameters": "def first[T: int, *Ts, **P](x: T) -> T: ...\nclass Box[T]: ...\ntype Pair[T] = tuple[T, T]",
    "default of a function's type": "def first[T = int](x: T) -> T: ...",
    "default of a class's type": "class Box[T: str = str, *Ts = *tuple[int], **P = [int]]: ...",
    "default of an alias's type": "type Pair[T = int] = tuple[T, T]",
    "t-string": "page = t'<p>{name!r:>{width}}</p>' + rt'\\d{x}'",
    "nested quotes": 'text = f"{names["first"]}"',
    "except without brackets": "try:\n    pass\nexcept ValueError, KeyError, OSError:\n    pass",
    "exception group": "try:\n    pass\nexcept* ValueError, KeyError:\n    pass",
    "lazy import": "lazy import json",
    "lazy from": "lazy from json import loads",
}


@pytest.mark.parametrize("name", SYNTAX)
def test_it_gives_no_warning_and_hides_no_flaw(write, name):
    write("app.py", f"{SYNTAX[name]}\n{FLAW}")
    report = vulnagent.scan()
    assert (report.warnings, report.skipped) == ((), ())
    assert [finding.rule for finding in report.findings] == ["command-injection"]


def test_a_lazy_import_binds_its_name(write):
    write("app.py", FLAW.replace("import os", "lazy import os").replace("from", "lazy from"))
    assert [finding.rule for finding in vulnagent.scan().findings] == ["command-injection"]
