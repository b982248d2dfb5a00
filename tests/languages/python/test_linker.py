"""Which file an import means. Every candidate holds a sink, so the finding's path shows the choice."""

import pytest

import vulnagent

SINK = "import os\ndef run(command):\n    os.system(command)\n"
CHOICES = {
    "own folder first": ("a/app.py", "from jobs import run", "a/jobs.py", ["jobs.py", "b/jobs.py"]),
    "then a folder above": ("a/b/app.py", "from jobs import run", "a/jobs.py", ["jobs.py"]),
    "src layout": ("bin/app.py", "from shop.jobs import run", "src/shop/jobs.py", ["src/shop/__init__.py"]),
    "where a package starts": ("a/app.py", "from shop.jobs import run", "b/shop/jobs.py", ["b/shop/__init__.py"]),
    "absolute in a package": ("p/app.py", "from jobs import run", "jobs.py", ["p/__init__.py", "p/jobs.py"]),
    "relative": ("p/app.py", "from .jobs import run", "p/jobs.py", ["p/__init__.py", "jobs.py"]),
    "two levels up": ("p/q/app.py", "from ..jobs import run", "p/jobs.py", ["p/q/jobs.py"]),
    "package before module": ("app.py", "from jobs import run", "jobs/__init__.py", ["jobs.py"]),
    "namespace package": ("app.py", "from shop.jobs import run", "shop/jobs.py", []),
    "the root is the package": ("app.py", "from project.jobs import run", "jobs.py", ["__init__.py"]),
    "a package hides a library": ("app.py", "from redis import run", "redis/__init__.py", []),
    "a stray script does not": ("app.py", "from json import run", None, ["tools/json.py"]),
}


@pytest.mark.parametrize("name", CHOICES)
def test_an_import_finds_its_file(write, name):
    importer, statement, chosen, others = CHOICES[name]
    for path in filter(None, (chosen, *others)):
        write(path, SINK)
    write(importer, f"from flask import request\n{statement}\ndef view():\n    run(request.args['c'])\n")
    assert [finding.path for finding in vulnagent.scan().findings] == ([chosen] if chosen else [])
