"""Skimming stands in for lowering, so it may find too much but never too little."""

import pytest

from vulnagent.languages.python.skimming import skim


@pytest.mark.parametrize(
    "statement",
    [
        "self.mode = 1",
        "self.mode: int = 1",
        "self.mode %= 2",
        "self.mode //= 2",
        "self.mode, other = pair",
        "(self.mode, other) = pair",
        "[other, self.mode] = pair",
        "self.mode, table[0] = pair",
        "with lock as self.mode: pass",
        "for self.mode in modes: pass",
    ],
)
def test_finds_an_assigned_attribute(statement):
    assert "mode" in skim(statement).stores


@pytest.mark.parametrize("statement", ["self.mode == 1", "self.mode <= 1", "use(self.mode)", "self.mode in modes"])
def test_an_attribute_that_is_only_read_is_not_stored(statement):
    assert "mode" not in skim(statement).stores


@pytest.mark.parametrize("opening", ['f"""{a}"""', 'fr"""{a}"""', 'Rf"""{a}"""', "'''a \"\"\" b'''"])
def test_code_between_two_long_strings_is_not_prose(opening):
    assert "system" in skim(f'first = {opening}\nos.system(first)\nlast = """text"""\n').mentions


def test_fields_of_a_long_format_string_are_code():
    assert "system" in skim('return fr"""{os.system(a)}"""').mentions


def test_prose_is_left_out():
    assert skim('"""The system."""\n# import it\nreturn a\n').mentions == {"return", "a"}
