"""Marking programs: a right one earns everything, and one bug costs one line."""

import json
import re
import shlex
import subprocess
import sys
import tarfile
from itertools import count

import pytest
from models import ALONE, CARDS, CLASSIC_BUGS, GAME, SOLITAIRE_BUGS, STYLES, written

import crazy8_widget as c8
from crazy8_widget.cli import main

GAMES = {"classic": (CARDS + GAME, c8.CLASSIC), "solitaire": (CARDS + ALONE, c8.SOLITAIRE)}


@pytest.fixture
def mark(tmp_path):
    def mark(changes=(), game="classic", seed=1, **options):
        code, rules = GAMES[game]
        (tmp_path / "work.py").write_text(written(code, changes), encoding="utf-8")
        options = {"rules": rules, "seed": seed} | options
        return c8.grade_programs(tmp_path / "work.py", **options).rows[0]

    return mark


def lost(row):
    return {line for line, points in row.points.items() if points < row.worth[line]}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("style", STYLES)
def test_a_right_program_earns_every_point(mark, style, game):
    row = mark(STYLES[style], game)
    assert (row.total, row.notes) == ({"classic": 83, "solitaire": 74}[game], ""), row


SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 12))]
BUGS = [("classic", *bug) for bug in CLASSIC_BUGS] + [("solitaire", *bug) for bug in SOLITAIRE_BUGS]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "line", "old", "new"), BUGS)
def test_a_bug_costs_its_own_line_and_no_other(mark, game, line, old, new, seed):
    row = mark({old: new}, game, seed)
    assert lost(row) == {line}, row


def test_feedback_has_the_smallest_position_and_draws_it(mark):
    row = mark({"int(b < a)": "int(b > a)"})
    position = row.faults["winning"].position
    assert (sum(map(len, position.hands)) <= 3, position.stock, len(position.pile)) == (True, (), 1)
    assert "winner() gave" in repr(row)
    assert f"Top card {position.pile[0]}" in row._repr_html_()


@pytest.mark.parametrize(
    ("new", "told"),
    [
        ("while seat := 1: pass", "never ended (in draw, line"),
        ("self.oops", "raised AttributeError"),
    ],
)
def test_a_crash_or_a_loop_names_the_students_line(mark, new, told):
    row = mark({"self.turn ^= 1": new})
    assert ("no_crash" in lost(row), told in repr(row), f": {new})" in repr(row)) == (True,) * 3
    assert not lost(row) & {"playing", "winning", "setup", "deal"}


def test_a_whole_game_finds_what_a_position_cannot(mark):
    count = "self.n = getattr(self, 'n', 0) + 1; self.turn = (1 - self.turn) * (self.n < 5)"
    row = mark({"self.turn = 1 - self.turn": count})
    assert (lost(row), "in the course of a whole game" in repr(row)) == ({"turns"}, True)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"class Deck:": "class Deck"}, "SyntaxError"),
        ({"def __str__": "def name"}, "Let __str__ return"),
        ({"self.pile": "self.discards"}, "has no pile"),
        ({"pop()": "pop(len(self.cards) // 2)"}, "Deal from one end"),
        (
            {
                "self.pile[-1].rank": "self.top.rank",
                "self.pile[0].suit, 0": "self.pile[0].suit, 0; self.top = self.pile[0]",
                "self.pile.append(card)": "self.pile.append(card); self.top = card",
            },
            "keep no copy",
        ),
    ],
)
def test_a_program_that_cannot_be_judged_has_no_mark_and_a_way_out(mark, changes, reason):
    row = mark(changes)
    assert (row.total, row.points) == (None, {}), row
    assert reason in row.notes


def test_other_rules_and_points(mark):
    rules = c8.Rules(wild="7", hand_size=5)
    assert lost(mark(rules=rules)) == {"deal", "playing"}
    assert mark({"6, 7": "5, 5"}, rules=rules, points={"deal": 1.5}).total == 75.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": c8.FAMILY}, "cannot vary"),
        ({"points": {"style": 1}}, "no line 'style'"),
        ({"points": {"deal": -1}}, "0 or more"),
    ],
)
def test_bad_terms_are_refused(mark, options, message):
    with pytest.raises(ValueError, match=message):
        mark(**options)


@pytest.mark.parametrize("rules", ["classic", "solitaire wild=Q hand_limit=9"])
def test_the_starter_earns_nothing_overwrites_nothing_and_has_a_console(tmp_path, rules, capsys):
    assert [main(["starter", str(tmp_path), "--rules", rules]) for _ in range(2)] == [0, 2]
    (file,) = tmp_path.glob("*.py")
    command = (tmp_path / "handout.md").read_text().split("    crazy8 ")[1].split("\n")[0]
    assert main([*shlex.split(command.replace(file.name, file.as_posix()))]) == 0
    assert f"({file.name}): 0 of " in capsys.readouterr().out
    code = written(GAMES[rules.split()[0]][0]).split("if __name__")[0]
    file.write_text(code + "\nif __name__" + file.read_text().split("if __name__")[1])
    keys = "".join(f"{n}\nh\nd\n" for n in range(1, 20)) * 200
    played = subprocess.run(
        [sys.executable, "-I", file], input=keys, text=True, capture_output=True
    )
    assert re.search(r"(wins?|tie|stuck)\.\n$", played.stdout), played.stderr


def test_a_class_is_marked_from_a_tar_with_notebooks_and_helpers(tmp_path, capsys):
    cells = [{"cell_type": "markdown", "source": ["Author: Bo"]}]
    parts = [CARDS.partition("\n")[2], GAME, "import crazy8_widget as c8\nc8.play_program(Game)"]
    cells += [{"cell_type": "code", "source": [written(part)]} for part in parts]
    files = {
        "ann/crazy_eights.py": written(
            "# By Ann\nfrom cards import Deck, Hand, SIZE, WILD\n" + GAME
        ),
        "ann/cards.py": written(CARDS),
        "bo/work.ipynb": json.dumps({"cells": cells}, indent=1),
        "=<b>cy/game.py": written(CARDS + GAME, {"return False": "raise TypeError('<script>')"}),
        "di/game.py": f"open({str(tmp_path / 'marks.csv')!r}, 'w')\n" + written(CARDS + GAME),
    }
    with tarfile.open(tmp_path / "class.tgz", "w:gz") as tar:
        for name, text in files.items():
            (tmp_path / "part").write_text(text)
            tar.add(tmp_path / "part", name)
    csv, pages = tmp_path / "marks.csv", tmp_path / "pages"
    main(
        ["grade-programs", str(tmp_path / "class.tgz"), "--csv", str(csv), "--feedback", str(pages)]
    )
    rows = [line.split(",")[:3] for line in csv.read_text("utf-8-sig").splitlines()[1:]]
    assert sorted(rows) == [
        ["'=<b>cy", "", "80"],
        ["ann", "", "83"],
        ["bo", "", "83"],
        ["di", "", ""],
    ]
    assert "PermissionError" in capsys.readouterr().out
    page = (pages / "b-cy.html").read_text()
    assert ("&lt;script&gt;" in page, "<script" in page, "<b>" in page) == (True, False, False)


def test_a_program_is_checked_class_by_class_as_it_is_built():
    exec(CARDS.replace("self.cards.remove(card)", "pass"), names := {"__name__": "built"})
    told = repr(c8.grade_programs(names["Hand"], seed=1))
    assert "Working so far: Card, Deck. Adding two cards" in told


@pytest.mark.parametrize(
    ("header", "named"),
    [
        ("Author(s): Ann, Bo", True),
        ("Author:\n    Ann Lee\n", True),
        ("Name: 20231234 [Ann]", True),
        ("Author: <your name>", False),
        ("Author:\n\nThe game of eights", False),
    ],
)
def test_a_header_as_students_write_it(mark, header, named):
    assert mark({"Author: Ann Lee": header}).points["comments"] == 5 + 4 * named


def test_a_game_that_cannot_deal_is_told_why_and_keeps_its_deck_and_classes(mark):
    row = mark({"random.shuffle(self.cards)": "self.cards = random.shuffle(self.cards)"})
    assert "shuffle() left 0 cards" in repr(row)
    assert not lost(row) & {"setup", "classes"}


def test_a_crash_in_play_is_not_charged_to_the_turn_that_calls_it(mark):
    assert lost(mark({"suit if card.rank": "input() if card.rank"})) == {"playing", "no_crash"}


def test_a_slow_machine_costs_no_mark_but_a_program_that_sleeps_has_none(mark, monkeypatch):
    def clock(step):
        monkeypatch.setattr(
            "crazy8_widget.classroom.marking.programs.program.monotonic", count(0, step).__next__
        )

    clock(0.05)
    assert mark().total == 83
    clock(1)
    assert "Take out any sleep()" in mark().notes


def test_work_beside_an_untouched_starter_is_what_is_marked(tmp_path):
    main(["starter", str(tmp_path / "ann")])
    (tmp_path / "ann/mine.py").write_text(written(CARDS + GAME))
    (row,) = c8.grade_programs(tmp_path, seed=1).rows
    assert (row.file, row.total) == ("mine.py", 83)
    assert "passed over crazy_eights.py" in row.notes


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("Deck", {"class Deck:": "class Deck:\n    cards = []", "cards = [Card": "cards += [Card"}),
        ("Hand", {"class Hand:": "class Hand:\n    cards = []", "self.cards = []": "pass"}),
    ],
)
def test_a_list_that_objects_share_is_named_as_the_cause(mark, name, changes):
    told = repr(mark(changes))
    assert f"Every {name}() has the very same `cards` list" in told, told
