"""From hand-ins to marks: loading, a teacher's terms, and a whole class."""

import csv
import tarfile

import pytest
from models import ALONE, CARDS, GAME, left_open, notebook, written

import crazy8_widget as c8
from crazy8_widget.cli import main

RIGHT = written(CARDS + GAME)


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("work.py", RIGHT.replace("class Game:", "class Game"), "SyntaxError"),
        ("work.ipynb", notebook(CARDS, GAME.replace("class Game:", "class Game")), "SyntaxError"),
        ("work.ipynb", notebook(CARDS, GAME, "class Game:\n  x = y"), "NameError"),
        ("work.ipynb", notebook("md:Author: Ann", "def bot(view):\n  'A bot.'"), "right file?"),
        ("work.py", CARDS + ALONE, "give --rules solitaire"),
    ],
    ids=["script", "cell", "later cell", "other notebook", "other game"],
)
def test_work_that_does_not_load_has_no_mark_and_says_why(mark_file, name, code, reason):
    row = mark_file(code, name)
    assert (row.total, left_open(row)) == (None, set(row.worth)), row
    assert reason in row.notes
    assert "no mark" in repr(row)


@pytest.mark.parametrize(
    "changes",
    [
        {'if __name__ == "__main__":': "if True:"},
        {"import random": "import random\nname = input('Name? ')\nprint(name)"},
    ],
)
def test_a_console_game_that_starts_by_itself_is_passed_over_with_advice(mark_file, changes):
    row = mark_file(written(CARDS + GAME, changes))
    assert (row.total, 'if __name__ == "__main__":' in row.notes) == (83, True), row


def test_a_line_is_reweighed_and_then_earns_whole_points_or_all(mark_file):
    row = mark_file(RIGHT.replace("b < a", "b > a"), points={"deal": 1.5, "winning": 4.5})
    assert (row.points["deal"], row.points["winning"]) == (1.5, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": c8.FAMILY}, "cannot vary"),
        ({"points": {"style": 1}}, "no line 'style'"),
        ({"points": {"deal": -1}}, "0 or more"),
        ({"by_hand": {"total": 1}}, "has a column 'total' already"),
        ({"by_hand": {"a b": 1}}, "one word"),
    ],
)
def test_bad_terms_are_refused(mark_file, options, message):
    with pytest.raises(ValueError, match=message):
        mark_file(RIGHT, **options)


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_class_is_marked_from_a_tar_with_notebooks_and_helpers(tmp_path, capsys):
    cells = [CARDS.partition("\n")[2], GAME, "import crazy8_widget as c8\nc8.play_program(Game)"]
    files = {
        "ann/crazy_eights.py": written(
            "# By Ann\nfrom cards import Deck, Hand, SIZE, WILD\n" + GAME
        ),
        "ann/cards.py": written(CARDS),
        "bo/work.ipynb": notebook("md:Author: Bo", *map(written, cells)),
        "=<b>cy/game.py": written(
            CARDS + GAME, {"return None if a == b": "return '<script>' if a == b"}
        ),
        "di/game.py": f"open({str(tmp_path / 'marks.csv')!r}, 'w')\n{RIGHT}",
    }
    with tarfile.open(tmp_path / "class.tgz", "w:gz") as tar:
        for name, text in files.items():
            (tmp_path / "part").write_text(text)
            tar.add(tmp_path / "part", name)
    sheet, pages = tmp_path / "marks.csv", tmp_path / "pages"
    main(
        [
            "grade-programs",
            str(tmp_path / "class.tgz"),
            "--csv",
            str(sheet),
            "--feedback",
            str(pages),
        ]
    )
    rows = {row["name"]: row for row in read_sheet(sheet)}
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals == {"'=<b>cy": "81", "ann": "83", "bo": "83", "di": ""}
    assert rows["bo"]["notes"] == ""
    assert "PermissionError" in capsys.readouterr().out
    page = (pages / "b-cy.html").read_text("utf-8")
    assert ("&lt;script&gt;" in page, "<script" in page, "<b>cy" in page) == (True, False, False)
    assert "Equal hands tie." in (pages / "index.html").read_text("utf-8")


def test_the_teachers_own_cells_reach_the_students_page(tmp_path):
    (tmp_path / "ann.py").write_text(RIGHT)
    sheet, pages = tmp_path / "marks.csv", tmp_path / "pages"
    command = ["grade-programs", str(tmp_path / "ann.py"), "--by-hand", "console=10"]
    main([*command, "--csv", str(sheet)])
    (row,) = read_sheet(sheet)
    assert (row["console"], row["total"]) == ("", "")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, row)
        writer.writeheader()
        writer.writerow(row | {"console": "7", "adjustment": "-2", "comment": "Neat."})
    main([*command, "--csv", str(sheet), "--feedback", str(pages)])
    page = (pages / "ann.html").read_text("utf-8")
    for words in ("83 of 88, and 5 extra", "7 of 10", "adjustment of -2", "Neat."):
        assert words in page


def test_work_beside_an_untouched_starter_is_what_is_marked(tmp_path):
    main(["starter", str(tmp_path / "ann")])
    (tmp_path / "ann/mine.py").write_text(RIGHT)
    (row,) = c8.grade_programs(tmp_path).rows
    assert (row.file, row.total) == ("mine.py", 83)
    assert "passed over crazy_eights.py" in row.notes
