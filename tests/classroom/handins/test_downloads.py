"""Downloads from course sites, from the export to its rows."""

import csv
import io
import json
import math
import tarfile
import zipfile
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.cli import main

pytestmark = pytest.mark.usefixtures("in_process")
CASES = [
    case
    for name in ("class-exports.json", "more-exports.json")
    for case in json.loads((Path(__file__).parents[2] / "cases" / name).read_text("utf-8"))
]
BOT = "def bot(view): return view.legal_moves[0]"


def contents(name, value):
    if isinstance(value, str):
        return value.encode()
    if "cells" in value:
        return json.dumps(
            {"cells": [{"cell_type": "code", "source": c} for c in value["cells"]]}
        ).encode()
    data = io.BytesIO()
    if "zip" in value:
        with zipfile.ZipFile(data, "w") as archive:
            for inner, file in value["zip"].items():
                archive.writestr(inner, contents(inner, file))
        return data.getvalue()
    with tarfile.open(fileobj=data, mode="w:gz" if name.endswith("gz") else "w") as archive:
        for inner, file in value["tar"].items():
            member, body = tarfile.TarInfo(inner), contents(inner, file)
            member.size = len(body)
            archive.addfile(member, io.BytesIO(body))
    return data.getvalue()


def build(path, files):
    if path.suffix == ".tgz":
        path.write_bytes(contents(path.name, {"tar": files}))
    elif path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, value in files.items():
                archive.writestr(name, contents(name, value))
    else:
        for name, value in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(contents(name, value))
    return path


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_an_export_gives_its_rows(case, tmp_path):
    rows = c8.grade(build(tmp_path / case["as"], case["files"]), games=2, seed=1).rows
    found = [row._asdict() | {"plays": not row.forfeits, "notes": bool(row.notes)} for row in rows]
    assert len(found) == len(case["rows"])
    for wanted in case["rows"]:
        assert any(wanted.items() <= row.items() for row in found), (wanted, rows)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"mine.py": BOT, "README.md": "", "notes.txt": ""}, ["work"]),
        ({"src/bot.py": BOT, "README": ""}, ["work"]),
        ({"mine.py": f"import helper\n{BOT}", "helper.py": ""}, ["work"]),
        ({"bot.py": BOT, "old/bot.py": BOT}, ["work"]),
        ({"ann.py": BOT, "bo.py": BOT, "README.md": ""}, ["ann", "bo"]),
        ({"ann/bot.py": BOT, "bo/bot.py": BOT, "README.md": ""}, ["ann", "bo"]),
    ],
)
def test_a_students_own_folder_is_told_from_a_class(tmp_path, files, names):
    rows = c8.grade(build(tmp_path / "work", files), games=2).rows
    assert [(row.name, row.reason) for row in rows] == [(name, "") for name in names]


def test_a_mark_that_is_not_safe_stays_empty_and_notes_show_everywhere(tmp_path):
    files = {"ann/a.py": BOT, "ann/b.py": BOT, "bo/bot.py": BOT, "bo/old.py": BOT}
    marks = c8.grade(build(tmp_path / "class", files), games=2)
    marks.to_csv(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert [*rows["ann"]][-7:-3] == ["reason", "id", "file", "notes"]
    assert (rows["ann"]["win_rate"], rows["bo"]["file"]) == ("", "bot.py")
    assert any(math.isnan(row.win_rate) for row in marks.rows)
    for shown in (str(marks), marks._repr_html_(), rows["bo"]["notes"]):
        assert "Ran bot.py, and passed over old.py." in shown


def test_marking_twice_gives_the_same_marks_by_a_private_seed(hand_in, home, monkeypatch):
    monkeypatch.delenv("CRAZY8_SEED", raising=False)
    first, second = (c8.grade(hand_in(), games=20) for _ in range(2))
    assert (first.seed, first.rows) == (second.seed, second.rows)
    assert (home / "marking-seed.txt").stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("CRAZY8_HOME", str(home / "another"))
    assert c8.grade(hand_in(), games=2).seed != first.seed


def test_a_students_check_finds_no_neighbour_that_the_teacher_will_lack(tmp_path, monkeypatch):
    folder = build(tmp_path / "ann", {"mine.py": f"import helper\n{BOT}", "helper.py": ""})
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    for confine in (True, False):
        assert "hand that in too" in c8.grade("mine.py", games=2, confine=confine).rows[0].reason


def test_a_sheet_that_is_held_open_is_refused_before_any_game(hand_in, monkeypatch, capsys):
    (sheet := hand_in() / "marks.csv").write_text("")
    opens = Path.open

    def held_open(path, mode="r", *more, **named):
        if path == sheet and mode == "ab":
            raise PermissionError(13, "Permission denied")
        return opens(path, mode, *more, **named)

    monkeypatch.setattr(Path, "open", held_open)
    assert main(["grade", str(sheet.parent), "--csv", str(sheet)]) == 2
    said = capsys.readouterr()
    assert (said.out, "Close it first" in said.err) == ("", True)
