import csv
import os
import re
import runpy
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.cli import main

games = runpy.run_path(str(Path(__file__).with_name("student_game.py")))["games"]
TEACHING = (Path(__file__).parents[2] / "docs" / "marking.md").read_text("utf-8")
RULES = ["--rules", "classic draw_limit=1"]
BUGS = {
    "no tens": "The deck has 48 cards",
    "three cards": "The hand of Ann has 3 cards. Deal 7.",
    "no shuffle": "The stock is in order",
    "seed": "the same deal as at class.zip/seed/games.c8:1.",
    "no moves": "stops after 0 moves",
    "no result": "has no result. End it with 'result: ",
    "wrong winner": "not how the game ended",
    "bottom draw": "The stock's top card is",
    "call ignored": "which called",
    "own rules": "Play by those that were set: 'classic draw_limit=1'",
}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zipped(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return Path(name).read_bytes()


def marks():
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_the_manuals_recipe_finds_each_planted_bug():
    files = {f"{bug}/games.c8": games(bug) for bug in BUGS}
    zipped("class.zip", files | {"kim/games.c8": games(), "lee/games.c8": games("no tens")})
    assert main(shlex.split(re.search(r"crazy8 (check --strict .*)", TEACHING)[1])) == 1
    rows = marks()
    for bug, reason in BUGS.items():
        assert rows[bug]["passed"] == "no"
        assert reason in rows[bug]["reason"].replace("\\", "/")
    for name in ("kim", "lee"):
        shown = " ".join(f"| {' | '.join([*rows[name].values()][:6])} |".split())
        assert shown.replace("\\", "/") in TEACHING


def test_only_strict_minds_a_legal_game_from_a_bad_deal():
    Path("a.c8").write_text("".join(map(games, ["no tens", "no shuffle", "seed", "no moves"])))
    assert (main(["check", *RULES, "a.c8"]), main(["check", "--strict", *RULES, "a.c8"])) == (0, 1)


def test_the_engines_own_games_pass_under_any_rules(random_rules, random_play):
    for seed in range(100):
        rules = random_rules(seed, family=seed < 25)  # A random Countdown is long.
        *_, game = random_play(c8.Game(rules, seed=seed, first=seed % rules.players), seed)
        game.log.save("a.c8")
    assert main(["check", "--strict", "a.c8"]) == 0


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "order", [lambda at: at, lambda at: at % 13 * 4 + at // 13, lambda at: at % 13 * 4 + at % 4]
)
@pytest.mark.parametrize("players", [2, 5])
def test_any_new_deck_is_seen_to_be_in_order(capsys, order, step, players):
    deck = [c8.Deck()[order(at)] for at in range(52)][::step]
    c8.Game(c8.Rules(players=players), deck=deck).log.save("a.c8")
    main(["check", "--strict", "a.c8"])
    assert "The stock is in order" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "rules", "reason"),
    [
        (r"(pile: \w+)\nstock: (\w+)", r"\1 \2\nstock:", "classic", "pile starts with 2 cards"),
        ("rules: classic", "", "classic starter_wild=bury", "cannot start the pile"),
        ("stock:", "suit: H\nstock:", "classic", "Remove the 'suit:' line"),
        ("rules: classic", "", "Rules: classic players=3", "Deal 3 hands"),
        ("", "", "solitaire", "Deal 1 hand."),
    ],
)
def test_a_start_that_the_rules_do_not_deal_is_a_fault(capsys, old, new, rules, reason):
    deals = (c8.Game(seed=seed) for seed in range(1000))
    log = next(game.log for game in deals if game.top == c8.Card("8S"))
    Path("a.c8").write_text(re.sub(old, new, str(log)))
    assert main(["check", "--strict", "--rules", rules, "a.c8"]) == 1
    assert reason in capsys.readouterr().out


def test_every_student_of_a_sites_export_has_a_row_with_the_way_out():
    good = games(count=1)
    work = {
        "Zoë Ng": {"out.txt": good.encode("utf-16"), "report.docx": "PK\x03\x04"},
        "Zipper": {"work.zip": zipped("work.zip", {"src/games.c8": good})},
        "Twice": {"1.c8": good, "2.c8": good},
        "Coder": {"Game.java": f'String sample = """\n{good}""";'},
        "Word": {"games.docx": "PK\x03\x04"},
        "Torn": {"work.zip": "PK"},
        "=1+1": {"": ""},
    }
    folder = "{}_17_assignsubmission_file_/{}".format
    zipped("class.zip", {folder(s, n): data for s in work for n, data in work[s].items()})
    assert main(["check", "--strict", *RULES, "--csv", "marks.csv", "class.zip"]) == 1
    reasons = {name: row["reason"] for name, row in marks().items()}
    assert (reasons.pop("Zoë Ng"), reasons.pop("Zipper")) == ("", "")
    assert "same deal" in reasons.pop("Twice")
    assert "only Game.java. Save the games as plain text" in reasons.pop("Coder")
    assert "Save the game as plain text" in reasons.pop("Word")
    assert "Zip it again" in reasons.pop("Torn")
    assert "Nothing was handed in" in reasons.pop("'=1+1")
    assert not reasons


def test_a_flat_folder_can_be_marked_again_with_the_sheet_in_it():
    Path("kim.c8").write_text(games(count=2))
    Path("lee.c8.txt").write_text(games(count=1))
    for _ in range(2):
        assert main(["check", *RULES, "--csv", "marks.csv", "."]) == 0
        assert {name: row["good_games"] for name, row in marks().items()} == {
            "kim": "2",
            "lee": "1",
        }


def test_zips_are_opened_with_no_option_too(capsys):
    Path("in").mkdir()
    zipped("in/a.zip", {"kim/a.c8": games(count=2), "lee/notes.txt": "Sorry"})
    zipped("empty.zip", {"notes.txt": "Sorry"})
    assert main(["check", *RULES, "in"]) == main(["check", *RULES, "in/a.zip"]) == 0
    assert "2 good games, 0 faults. Skipped 1 other file." in capsys.readouterr().out
    assert main(["check", "empty.zip"]) == 1


def test_a_missing_path_and_an_empty_folder_have_rows():
    Path("empty").mkdir()
    assert main(["check", "--csv", "marks.csv", "empty", "gone.zip"]) == 1
    assert [row["passed"] for row in marks().values()] == ["no", "no"]


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        (["--csv", "a.c8"], "holds other work"),
        (["--csv", "no/marks.csv"], "no folder"),
        (["--rules", "uno"], "not 'uno'"),
        (["--rules", "classic players=3 jokers=2"], "'jokers' is not a rule"),
    ],
)
def test_a_bad_option_stops_the_check_before_it_starts(capsys, option, reason):
    Path("a.c8").write_text(text := games(count=1))
    assert main(["check", *option, "a.c8"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, Path("a.c8").read_text()) == ("", text)
    assert reason in printed.err


def test_a_sheet_is_always_strict():
    Path("kim.c8").write_text(games("no moves"))
    assert main(["check", *RULES, "--csv", "marks.csv", "kim.c8"]) == 1
    assert (marks()["kim"]["passed"], marks()["kim"]["file"]) == ("no", "kim.c8")


def test_a_pattern_is_expanded_and_any_name_is_printed_on_a_windows_pipe():
    c8.Game(seed=1).log.save("李.c8")
    command = [Path(sys.executable).with_name("crazy8"), "html", "*.c8"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stdout.strip()) == (0, rb"Wrote \u674e.html.")
