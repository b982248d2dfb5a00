import pytest


def test_a_flow_starts_where_the_request_is_read_and_not_where_it_is_written(scan):
    (finding,) = scan({"page.php": "<?php\n$tool = $_GET['tool'];\nsystem($tool);\n$_GET['page'] = 1;\n"}).findings
    assert [step.location.line for step in finding.flow] == [2, 3]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("lang/de/auth.php", []),
        ("languages/de_AT.php", []),
        ("languages/lang_de.php", []),
        ("languages/settings.php", ["hardcoded-credential"]),
    ],
)
def test_a_translated_label_is_no_credential(scan, name, rules):
    report = scan({name: "<?php\n$texts = ['password' => 'Kennwort'];\n"})
    assert [finding.rule for finding in report.findings] == rules
