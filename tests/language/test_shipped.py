"""The languages that come with the package."""

import pytest

import crazy8_widget as c8
from crazy8_widget.language import languages, use_language
from crazy8_widget.language.front_end import language_name


def test_each_language_has_its_own_name():
    names = {code: language_name(code) for code in languages()}
    assert names.items() >= {"en": "English", "es": "Español", "fr": "Français"}.items()


@pytest.mark.parametrize("code", ["class Card(:\n", "answer = 42\n"])
def test_a_student_reads_a_loading_fault_in_their_language_and_the_sheet_in_english(tmp_path, code):
    (tmp_path / "work.py").write_text(code)
    in_english = c8.grade_programs(tmp_path / "work.py").rows[0]
    reason = in_english.notes.removeprefix("Not marked: ")
    assert reason in " ".join(repr(in_english).split())
    with use_language("es"):
        row = c8.grade_programs(tmp_path / "work.py").rows[0]
        feedback = " ".join(repr(row).split())
    assert "work.py" in feedback
    assert reason not in feedback
    assert row.notes == in_english.notes
