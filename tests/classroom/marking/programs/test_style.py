"""The lines that are read from the code."""

from pathlib import Path
from textwrap import indent

import pytest
from models import CARDS, GAME, notebook, written

import crazy8_widget as c8
from crazy8_widget.classroom.marking.programs.author import names_an_author
from crazy8_widget.classroom.marking.programs.checks.style import judge_style
from crazy8_widget.classroom.marking.programs.rubric import read_program_terms
from crazy8_widget.classroom.marking.programs.source import find_functions, header_of
from crazy8_widget.classroom.marking.programs.starter import starter_code


@pytest.mark.parametrize(
    "header",
    [
        "Author(s): Ann, Bo",
        "Author:\n    Ann Lee\n",
        "Name: 20231234 [Ann]",
        "Autora: María",
        "Auteur : Émile",
        "**Author:** 李明",
        "# by ann lee",
        "Crazy Eights by Ann",
        "Written by ann",
        "Prepared by Ann",
        "CS101 project by ann lee",
        "Author: Tu Nguyen",
        "__author__ = 'Ann'",
        "Author: YOUR NAME Ann",
    ],
)
def test_a_header_names_its_author_as_students_write_it(header):
    assert names_an_author(header)


@pytest.mark.parametrize(
    "header",
    [
        "Author: <your name>",
        "Author: YOUR NAME\n\nDouble-click this text, and put your name in the line above.",
        "Author:\n\nThe game of eights",
        "Played by two people.",
        "Played By Two People",
        "Cards match by suit or rank.",
        "You win the game by emptying your hand.",
        "# crazy8: classic; by-hand console=10",
    ],
)
def test_other_words_are_no_author(header):
    assert not names_an_author(header)


@pytest.mark.parametrize(
    ("line", "student", "result"),
    [
        ("#kyle dunn", "dunnkyle", "passed"),
        ("#Tyler Brandt period 4", "Tyler J. Brandt", "passed"),
        ("#kyle dunn", "crazy_eights", "not judged"),
        ("# Kyle", "Ann Lee", "not judged"),
        ("# This is the work of Ann Lee, who sits at the back", "a5", "not judged"),
        ("# Final Version", "final_version", "failed"),
        ("# constants", "Ann Lee", "failed"),
        ('NAMES = [\n    "Ann Lee",\n]', "Ann Lee", "failed"),
        ("", "Ann Lee", "failed"),
    ],
)
def test_a_name_with_no_label_passes_only_if_the_hand_in_has_it_too(line, student, result):
    code = starter_code(read_program_terms()).replace("import random", f"{line}\nimport random")
    assert judge_style("crazy_eights.py", code, [], student)[0].result == result


def test_a_notebooks_text_cell_may_hold_the_name():
    text = notebook("md:# Crazy Eights\nMei-Lin Chow, CS101 lab group B", "class Card: pass")
    assert judge_style("Untitled.ipynb", text, [], "Mei-Lin Chow")[0].result == "passed"
    assert judge_style("Untitled.ipynb", text, [], "b3")[0].result == "not judged"


def test_a_title_that_is_also_the_files_name_is_not_taken_for_the_students():
    assert judge_style("ocho_loco.py", "# Ocho Loco", [], "ocho_loco")[0].result == "not judged"


def test_a_teacher_is_told_what_may_be_a_name_and_what_it_is_worth(mark_file):
    row = mark_file(written(CARDS + GAME, {"Author: Ann Lee": "ann lee"}))
    assert row.points["comments"] is None
    assert '"ann lee" is your name' in row.notes
    assert (
        "for comments, passed checks earned 5 and failed checks lost 0, so give 5 to 9" in row.notes
    )


def test_the_comments_of_the_released_starters_are_not_a_students_own():
    comments = (Path(__file__).parents[3] / "cases/starter-comments.txt").read_text("utf-8")
    code = f"def f():\n{indent(comments, '    ')}    pass"
    assert not find_functions([code])[0].is_described


def test_a_name_that_a_notebook_escapes_is_an_author():
    text = notebook("md:Author: Émile", "class Card: pass")
    assert "\\u00c9" in text
    assert names_an_author(header_of("work.ipynb", text))


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("def f():\n    # Mixes them up.\n    pass", True),
        ("def f():  # Mixes them up.\n    pass", True),
        ("# Mixes them up.\ndef f():\n    pass", True),
        ("def f():\n    # Put a card in the hand.\n    # It goes last.\n    pass", True),
        ("def f():\n    # Put a card in the hand.\n    pass", False),
        ("def f():\n    #put a card in the hand\n    pass", False),
        ("def f():\n    mix('é')  # Mixes them up.", True),
        ("def f():\n    print('# of cards')", False),
        ("def f():\n    # TODO\n    pass", False),
        ("def f():\n    # print(self.cards)\n    pass", False),
        ("def f():\n    pass\n    # Mixes them up.", False),
    ],
)
def test_a_students_own_comment_at_the_top_counts_as_a_docstring(code, counts):
    assert find_functions([code])[0].is_described == counts


def test_style_is_read_from_the_files_that_were_loaded_and_from_no_other(tmp_path):
    long_and_bare = "def unused():\n" + "    print()\n" * 21
    (tmp_path / "old").mkdir()
    (tmp_path / "old/cards.py").write_text(long_and_bare)
    (tmp_path / "crazy_eights.py").write_text(written("# By Ann\nfrom cards import *\n" + GAME))
    (tmp_path / "cards.py").write_text(written(CARDS))
    assert c8.grade_programs(tmp_path).rows[0].total == 83
    (tmp_path / "cards.py").write_text(written(CARDS) + long_and_bare)
    points = c8.grade_programs(tmp_path).rows[0].points
    assert (points["comments"], points["short_functions"]) == (8, 0)
