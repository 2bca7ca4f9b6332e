"""A class's programs marked from the command line, into a sheet and pages that exist."""

import csv
import json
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


def type_in(name, **cells):
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    next(row for row in rows if row["name"] == name).update(cells)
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


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_kept_students_page_is_the_page_that_marking_them_again_would_write(language):
    command = ["grade-programs", *OUTPUT, "--by-hand", "style=10"]
    main([*command, "class", "--language", language])
    page = Path("pages/ann.html")
    type_in("ann", style="8,5", deal="2", adjustment="-1", comment=r"See me </section> \1")
    main([*command, "class/bo.py"])
    updated = page.read_text("utf-8")
    assert (r"See me &lt;/section&gt; \1" in updated, ">8.5 " in updated) == (True, True)
    main([*command, "class/ann.py", "--language", language])
    assert page.read_text("utf-8") == updated
    type_in("ann", style="85", comment="")
    main([*command, "class/bo.py"])
    assert [text for text in ("See me", ">8.5 ", ">85 ") if text in page.read_text("utf-8")] == []


def test_a_line_that_the_teacher_has_filled_in_is_no_longer_called_open(capsys):
    Path("class/ann.py").write_text(written(CARDS + GAME, {"Author: Ann Lee": "kyle dunn"}))
    main(["grade-programs", "class", "--csv", "marks.csv"])
    assert "ann: Left open (comments)" in capsys.readouterr().out
    type_in("ann", comments="4")
    main(["grade-programs", "class", "--csv", "marks.csv"])
    printed = capsys.readouterr().out
    assert ("Left open" in printed, "so give" in printed) == (False, False)
    assert "No page was updated." in printed


def test_a_page_says_that_a_cell_that_was_passed_over_cost_nothing(mark_file):
    sources = [written(CARDS + GAME), "[][0]"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    row = mark_file(json.dumps({"nbformat": 4, "cells": cells}), "work.ipynb")
    assert "Passed over cell 2: IndexError" in repr(row)
    assert ("costs no points by itself" in row._repr_html_(), row.total) == (True, 83)
