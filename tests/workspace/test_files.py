import pytest

from vulnagent.workspace.files import Unreadable, decode, read_source

PROGRAM = "import os\n# {}\nos.system(input())\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        (PROGRAM.format("🙂 привет"), "utf-8"),
        (PROGRAM.format("café"), "utf-8-sig"),
        (PROGRAM.format("café"), "utf-16"),
        (PROGRAM.format("Größe für Müller"), "latin-1"),
        ("# coding: koi8-r\n" + PROGRAM.format("привет"), "koi8-r"),
        ("# -*- coding: shift_jis -*-\n" + PROGRAM.format("表示"), "shift_jis"),
        ('open(name, encoding="latin-1")\n' + PROGRAM.format("café"), "utf-8"),
        (PROGRAM.format("~{<:Ky2;S{#,NpJ)l6HK!#~}"), "ascii"),
        (PROGRAM.format("\x1b[31m \x07 \x0c"), "ascii"),
        ("BM25 = 1\n", "ascii"),
    ],
)
def test_the_text_is_the_same_however_it_was_saved(tmp_path, text, encoding, line_end):
    (tmp_path / "a.py").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert read_source(tmp_path / "a.py", tmp_path) == text


def test_what_cannot_be_decoded_names_the_cause():
    with pytest.raises(Unreadable, match="cannot be decoded"):
        decode(bytes(range(1, 256)) * 4)
