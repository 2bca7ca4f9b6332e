"""A class's programs marked from the command line, into a sheet and pages that exist."""

import csv
from pathlib import Path

import pytest
from models import CARDS, GAME, written

from crazy8_widget.classroom.marking.programs import grading
from crazy8_widget.cli import main

OUTPUT = ["--csv", "marks.csv", "--feedback", "pages"]


@pytest.fixture(autouse=True)
def class_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    for name in ("ann", "bo"):
        Path(f"class/{name}.py").write_text(CARDS)


def type_comment(name, comment):
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    next(row for row in rows if row["name"] == name)["comment"] = comment
    with Path("marks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def test_the_table_gives_extra_credit_apart_from_the_mark(capsys):
    Path("class/ann.py").write_text(written(CARDS + GAME))
    assert main(["grade-programs", "class"]) == 0
    assert "78 of 78, and 5 extra" in capsys.readouterr().out


def test_a_sheet_with_other_terms_is_refused_before_any_program_runs(monkeypatch, capsys):
    assert main(["grade-programs", "class", *OUTPUT]) == 0
    assert main(["grade-programs", "class", *OUTPUT, "--points", "deal=4"]) == 0
    monkeypatch.setattr(grading, "_mark", lambda *_, **__: pytest.fail("It was marked."))
    assert main(["grade-programs", "class/bo.py", *OUTPUT]) == 2
    assert "has ann marked with deal=4" in capsys.readouterr().err
    assert main(["grade-programs", "class", *OUTPUT, "--rules", "classic wild=7"]) == 2
    assert "It was left as it is" in capsys.readouterr().err


def test_a_comment_reaches_the_page_of_a_student_who_is_not_marked_again():
    main(["grade-programs", "class", *OUTPUT])
    page = Path("pages/ann.html")
    first = page.read_text("utf-8")
    type_comment("ann", r"See me </div> \1")
    main(["grade-programs", "class/bo.py", *OUTPUT])
    assert r"Your teacher says: See me &lt;/div&gt; \1" in page.read_text("utf-8")
    type_comment("ann", "")
    main(["grade-programs", "class/bo.py", *OUTPUT])
    assert page.read_text("utf-8") == first
