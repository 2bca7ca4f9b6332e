import sys

import pytest

import crazy8_widget as c8
from crazy8_widget.cli import main

pytestmark = pytest.mark.usefixtures("in_process")


def run(*words):
    return main(["tournament", *map(str, words)])


def test_the_command_prints_standings_and_writes_them(hand_in, tmp_path, capsys):
    folder = hand_in(ann="")
    (folder / "bob.py.txt").write_text("")
    assert run(folder, "--seed", 5, "--csv", tmp_path / "class.csv") == 0
    out, err = capsys.readouterr()
    assert out.startswith("3 bots, 200 games a pair, seed 5")
    assert "ann forfeited 400 of 400 games; did not load" in out
    assert "bob.py.txt is not named as Python" in out
    assert err == ""
    assert len((tmp_path / "class.csv").read_bytes().splitlines()) == 4


@pytest.mark.parametrize("csv", ["nowhere/class.csv", ".", "ann.py"])
def test_a_bad_place_for_the_csv_is_refused_before_any_game(hand_in, capsys, csv):
    folder = hand_in(ann="# Ann's work")
    assert run(folder, "--games", 2, "--csv", folder / csv) == 2
    assert capsys.readouterr().out == ""
    assert (folder / "ann.py").read_text() == "# Ann's work"


def test_a_folder_of_one_hand_in_is_refused(hand_in, capsys):
    assert run(hand_in()) == 2
    assert "needs two bots or more" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("classic skip=Q", c8.Rules(skip="Q")),
        ("Solitaire", c8.SOLITAIRE),
        ("rules: solitaire", c8.SOLITAIRE),
        ("family players=2", c8.FAMILY),
    ],
)
def test_grade_takes_rules_as_a_log_writes_them(hand_in, tmp_path, capsys, text, rules):
    words = [hand_in(), "--against", "easy", "--games", 20, "--seed", 1, "--rules", text]
    assert main(["grade", *map(str, words), "--csv", str(tmp_path / "marks.csv")]) == 0
    expected = c8.grade(hand_in(), "easy", games=20, seed=1, rules=rules)
    assert capsys.readouterr().out == f"{expected}\n"
    assert len((tmp_path / "marks.csv").read_bytes().splitlines()) == 2


def test_mistyped_rules_are_refused(hand_in, capsys):
    assert run(hand_in(ann=""), "--rules", "classic skip") == 2
    assert "'skip' sets no rule" in capsys.readouterr().err
    assert run(hand_in(), "--rules", "family players=4") == 2
    assert "bots meet two at a time" in capsys.readouterr().err


def test_a_terminal_gets_a_progress_bar(hand_in, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run(hand_in(ann=""), "--games", 4) == 0
    assert "0/4" in capsys.readouterr().err
