"""The starter, its console game, the handout, and the terms that a starter records."""

import subprocess
import sys

import pytest
from models import ALONE, CARDS, GAME, written

import crazy8_widget as c8
from crazy8_widget.classroom.marking.programs.checks.listing import all_checks
from crazy8_widget.cli import main
from crazy8_widget.language import languages

SEVENS = written(CARDS + GAME, {"6, 7": "5, 7"})


@pytest.mark.parametrize(
    ("rules", "language"),
    [*(("classic", language) for language in languages()), ("solitaire wild=Q hand_limit=9", "en")],
)
def test_an_untouched_starter_earns_nothing_and_is_not_written_over(tmp_path, rules, language):
    command = ["starter", str(tmp_path), "--rules", rules, "--language", language]
    assert [main(command), main(command)] == [0, 2]
    (file,) = tmp_path.glob("*.py")
    (row,) = c8.grade_programs(file).rows
    assert (row.total, row.notes) == (0, ""), row
    file.write_text(file.read_text("utf-8").replace("        pass", "        print()"), "utf-8")
    assert c8.grade_programs(file).rows[0].points["comments"] == 0


def test_an_unknown_language_is_refused(tmp_path, capsys):
    assert main(["starter", str(tmp_path), "--language", "xx"]) == 2
    assert ("Choose from: en" in capsys.readouterr().err, [*tmp_path.iterdir()]) == (True, [])


def test_the_handout_lists_every_check_that_has_points(tmp_path):
    main(["starter", str(tmp_path), "--rules", "classic wild=7", "--by-hand", "console=10"])
    handout, rules = (tmp_path / "handout.md").read_text("utf-8"), c8.Rules(wild="7")
    assert all(f"- {check.name(rules)}" in handout for check in all_checks(rules) if check.line)
    assert "- A 7 can be played on any card." in handout
    assert ("`console`: 10 points" in handout, "Full marks are 88" in handout) == (True, True)


@pytest.mark.parametrize(
    ("rules", "game", "said"),
    [
        ("classic", GAME, ["The computer played: ", "You cannot draw while", "It called: "]),
        ("solitaire", ALONE, ["You drew: "]),
    ],
    ids=["classic", "solitaire"],
)
def test_the_console_game_explains_itself_and_plays_again(tmp_path, rules, game, said):
    main(["starter", str(tmp_path), "--rules", rules])
    (file,) = tmp_path.glob("*.py")
    classes = (CARDS + game).split("    def playable")[0]
    console = file.read_text("utf-8").partition("\nif __name__")[2]
    file.write_text(f"{classes}random.seed(1)\nif __name__{console}", "utf-8")
    keys = "".join(f"{number}\nh\nd\n" for number in range(1, 14)) * 28 + "q\n" * 3
    command = [sys.executable, "-I", file]
    played = subprocess.run(command, input=keys, text=True, capture_output=True)
    assert played.returncode == 0, played.stderr
    assert played.stdout.count("Play again?") > 1
    for words in ["\n* 1. ", "\n  1. ", " does not fit. ", *said]:
        assert words in played.stdout


def console_with(folder, classes):
    """Run the starter's console game with some classes, quit, and return all that it printed."""
    main(["starter", str(folder)])
    file = folder / "crazy_eights.py"
    console = file.read_text("utf-8").partition("\nif __name__")[2]
    file.write_text(f"{classes.partition('if __name__')[0]}if __name__{console}", "utf-8")
    played = subprocess.run([sys.executable, file], input="q\n", text=True, capture_output=True)
    return played.stdout + played.stderr


def test_the_console_game_names_the_members_that_are_missing(tmp_path):
    printed = console_with(tmp_path, CARDS + GAME.replace("self.pile", "pile"))
    assert "has yet to set: self.pile." in printed


def test_the_console_game_never_waits_at_a_hidden_prompt(tmp_path):
    asks = {"        if not self.fits": "        input('Suit?')\n        if not self.fits"}
    printed = console_with(tmp_path, written(CARDS + GAME, asks))
    assert ("Take input() out of play()" in printed, "Traceback" in printed) == (True, False)


def test_a_students_check_needs_no_options(tmp_path, capsys):
    options = ["--rules", "classic wild=7", "--points", "comments=4", "--by-hand", "console=10"]
    main(["starter", str(tmp_path), *options])
    file = tmp_path / "crazy_eights.py"
    file.write_text(file.read_text("utf-8").partition("import random")[0] + SEVENS, "utf-8")
    assert main(["grade-programs", str(file)]) == 0
    printed = capsys.readouterr().out
    assert "records: classic wild=7; points comments=4; by-hand console=10." in printed
    assert "73 of 73 so far, and 5 extra\nLeft for your teacher to mark: `console`." in printed


def test_a_class_is_marked_by_the_terms_that_most_record_and_by_no_other_rules(tmp_path):
    records = {"ann": "classic wild=7", "bo": "classic wild=7", "cy": "classic; points deal=99"}
    for name, record in records.items():
        (tmp_path / f"{name}.py").write_text(f"# crazy8: {record}\n{SEVENS}")
    rows = c8.grade_programs(tmp_path).rows
    assert [row.total for row in rows] == [83, 83, 83]
    assert "was marked for 'classic wild=7'" in rows[2].notes
    with pytest.raises(ValueError, match="Most of the hand-ins record the rules 'classic wild=7'"):
        c8.grade_programs(tmp_path, rules=c8.CLASSIC)
