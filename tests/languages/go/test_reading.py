import pytest

HANDLER = """package main

import (
	"net/http"

	%s
)

func serve(w http.ResponseWriter, r *http.Request) { disk.Read(r.FormValue("name")) }
"""
DISK = 'package disk\n\nimport "os"\n\nfunc Read(name string) { os.ReadFile(name) }\n'


@pytest.mark.parametrize(
    ("module", "imported", "folder"),
    [
        ("module example.com/shop", '"example.com/shop/disk"', "disk"),
        ("module example.com/shop/v2", '"example.com/shop/v2/go-disk"', "go-disk"),
        ("module shop", 'disk "shop/storage"', "storage"),
        ("module shop\nreplace example.com/disk => ./kit", '"example.com/disk"', "kit"),
        (None, '"example.com/shop/lib/disk"', "lib/disk"),
        (None, '"./disk"', "disk"),
    ],
)
def test_an_import_finds_its_folder(scan, module, imported, folder):
    files = {"main.go": HANDLER % imported, f"{folder}/disk.go": DISK} | ({"go.mod": module} if module else {})

    assert [finding.path for finding in scan(files).findings] == [f"{folder}/disk.go"]


def test_another_modules_package_is_not_taken_for_a_folder_of_the_same_name(scan):
    files = {"go.mod": "module shop", "main.go": HANDLER % '"example.com/other/disk"', "disk/disk.go": DISK}

    assert not scan(files).findings


@pytest.mark.parametrize(
    "broken", ["func f( {\n}", "func f() { x := }", "type T struct { a, }", "var x = [", "func () m() {}"]
)
def test_a_broken_declaration_costs_no_other_finding(scan, broken):
    report = scan({"go.mod": "module shop", "main.go": HANDLER % '"shop/disk"', "disk/disk.go": f"{DISK}\n{broken}\n"})

    assert report.complete
    assert [finding.rule for finding in report.findings] == ["path-traversal"]


def test_new_may_take_a_value(scan):
    disk = DISK.replace("os.ReadFile(name)", 'os.ReadFile(*new("pages/" + name))')

    report = scan({"go.mod": "module shop", "main.go": HANDLER % '"shop/disk"', "disk/disk.go": disk})

    assert not report.warnings
    assert [finding.rule for finding in report.findings] == ["path-traversal"]
