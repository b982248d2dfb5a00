import pytest

import vulnagent


def scan(root, name, code):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(f"<?php\n{code}")
    return vulnagent.scan(root, settings=vulnagent.Settings(root=root)).findings


def test_a_flow_starts_where_the_request_is_read_and_not_where_it_is_written(tmp_path):
    (finding,) = scan(tmp_path, "page.php", "$tool = $_GET['tool'];\nsystem($tool);\n$_GET['page'] = 1;\n")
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
def test_a_translated_label_is_no_credential(tmp_path, name, rules):
    assert [finding.rule for finding in scan(tmp_path, name, "$texts = ['password' => 'Kennwort'];\n")] == rules
