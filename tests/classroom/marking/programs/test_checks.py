"""The named checks: a right program passes them all, and a bug costs the line that it is in."""

import time
from random import Random

import pytest
from models import (
    ALONE,
    CARDS,
    CLASSIC_BUGS,
    CLASSIC_STYLES,
    GAME,
    OTHER_VALUES,
    SOLITAIRE_BUGS,
    STYLES,
    emptied,
    left_open,
    lost,
    written,
)

import crazy8_widget as c8
from crazy8_widget.classroom.marking.programs.checks.listing import all_checks

GAMES = {"classic": (CARDS + GAME, c8.CLASSIC), "solitaire": (CARDS + ALONE, c8.SOLITAIRE)}
FULL_MARKS = {"classic": 83, "solitaire": 74}
SUIT_AS_TEXT = {
    "self.pile[0].suit, 0": "SUITS[self.pile[0].suit], 0",
    "card.suit == self.suit": "SUITS[card.suit] == self.suit",
    "= suit if card.rank == WILD else card.suit": "= SUITS[card.suit if suit is None else suit]",
}
STYLE_LINES = ("comments", "short_functions")


def sampled(values, every):
    """Parameters of which only one in `every` runs outside `make soak`."""
    return [
        pytest.param(*value, marks=[] if number % every == 0 else [pytest.mark.soak])
        for number, value in enumerate(values)
    ]


RIGHT = [(game, style) for game in GAMES for style in STYLES]
RIGHT += [("classic", style) for style in CLASSIC_STYLES]


@pytest.mark.parametrize(("game", "style"), sampled(RIGHT[:16], 9) + sampled(RIGHT[16:], 3))
def test_a_right_program_earns_every_point(mark_file, game, style):
    code, rules = GAMES[game]
    row = mark_file(written(code, (STYLES | CLASSIC_STYLES)[style]), rules=rules)
    assert row.total == FULL_MARKS[game], row
    assert ("took rank 6" in row.notes) == (style == "named with no digit")


@pytest.mark.parametrize("values", OTHER_VALUES)
def test_cards_that_hold_other_values_cost_only_a_check_of_setup(mark_module, values):
    row = mark_module(written(CARDS + GAME, OTHER_VALUES[values]))
    assert [key for key, result in row.checks.items() if result != "passed"] == [
        "setup.deck_numbers"
    ], row


BUGS = [("classic", *bug) for bug in CLASSIC_BUGS] + [("solitaire", *bug) for bug in SOLITAIRE_BUGS]
BUGS_IN_PLAY = [bug for bug in BUGS if bug[1] not in STYLE_LINES]


@pytest.mark.parametrize(("game", "line", "old", "new"), sampled(BUGS_IN_PLAY, 6))
def test_a_bug_costs_its_own_line_and_little_of_any_other(mark_module, game, line, old, new):
    code, rules = GAMES[game]
    row = mark_module(written(code, {old: new}), rules=rules)
    assert line in lost(row), row
    assert not left_open(row), row
    assert all(row.worth[other] - row.points[other] <= 5 for other in lost(row) - {line}), row


@pytest.mark.parametrize(
    ("line", "old", "new"), sampled(CLASSIC_BUGS[6:8] + CLASSIC_BUGS[19:27], 5)
)
def test_a_bug_is_found_in_whole_games_where_no_position_can_be_set(mark_module, line, old, new):
    row = mark_module(written(CARDS + GAME, {old: new} | CLASSIC_STYLES["keeps the top card"]))
    assert line in lost(row) | left_open(row), row
    assert any(key.startswith(line) and got == "failed" for key, got in row.checks.items()), row


def test_a_whole_game_finds_what_a_position_cannot(mark_module):
    count = "self.n = getattr(self, 'n', 0) + 1; self.turn = (1 - self.turn) * (self.n < 5)"
    assert lost(mark_module(written(CARDS + GAME, {"self.turn = 1 - self.turn": count}))) == {
        "turns"
    }


GAME_METHODS = ["play", "draw", "take_turn", "is_over", "winner", "playable"]
METHODS = [f"Game.{name}" for name in GAME_METHODS] + [
    "Card.__str__",
    "Deck.shuffle",
    "Hand.remove",
]
# A crash goes when the code that reaches it goes, so `no_crash` is left out of the comparison.
WRONG_BUT_RUNNING = [bug for bug in CLASSIC_BUGS if bug[0] not in (*STYLE_LINES, "no_crash")]


def pairs_of_bugs(count):
    """Programs with two planted bugs, each with a method to empty."""
    random, found = Random(1), []
    while len(found) < count:
        (_, old, new), (_, other_old, other_new) = random.sample(WRONG_BUT_RUNNING, 2)
        if other_old in (CARDS + GAME).replace(old, new) and "later" not in new + other_new:
            found.append(({old: new, other_old: other_new}, random.choice(METHODS)))
    return found


@pytest.mark.parametrize(("bugs", "method"), sampled(pairs_of_bugs(120), 30))
def test_emptying_a_method_never_raises_a_line(mark_module, bugs, method):
    code = written(CARDS + GAME, bugs)
    before, after = mark_module(code), mark_module(emptied(code, method))
    for line in before.points.keys() - {"no_crash"}:
        assert after.points[line] <= before.points[line], (line, before, after)


@pytest.mark.parametrize(("bugs", "_method"), sampled(pairs_of_bugs(40), 40))
def test_the_seed_changes_no_mark(mark_file, bugs, _method):
    code = written(CARDS + GAME, bugs)
    assert mark_file(code).checks == mark_file(code, seed=12345).checks


@pytest.mark.parametrize("game", GAMES)
def test_doing_nothing_passes_no_check_of_play(mark_module, game):
    code, rules = GAMES[game]
    for answer in ("None", "True", "[]"):
        stubs = "".join(
            f"    def {name}(self, *_):\n        return self and {answer}\n"
            for name in [*GAME_METHODS, "is_won", "is_lost"]
        )
        row = mark_module(code.split("if __name__")[0] + stubs, rules=rules)
        in_play = ("playing.", "drawing.", "turns.", "winning.", "playable.")
        assert {got for key, got in row.checks.items() if key.startswith(in_play)} == {"failed"}


@pytest.mark.parametrize("rules", [c8.CLASSIC, c8.SOLITAIRE, c8.Rules(wild="K", hand_size=5)])
def test_each_check_has_a_key_and_a_name_of_its_own(rules):
    checks = all_checks(rules)
    assert len({check.key for check in checks}) == len(checks)
    assert len({check.name(rules) for check in checks}) == len(checks)
    assert len(checks) == (45 if rules.players == 1 else 62)


@pytest.mark.parametrize(
    ("game", "rules", "changes"),
    [
        ("classic", c8.Rules(wild="5", hand_size=3), {"6, 7": "3, 3"}),
        ("classic", c8.Rules(wild="A"), {"6, 7": "12, 7"}),
        ("solitaire", c8.SOLITAIRE.replace(hand_size=2, hand_limit=2), {"6, 12": "2, 2"}),
        ("solitaire", c8.SOLITAIRE.replace(hand_limit=40), {"6, 12": "6, 40"}),
        ("solitaire", c8.SOLITAIRE.replace(hand_limit=None), {"6, 12": "6, 52"}),
    ],
)
def test_the_checks_follow_the_rules(mark_module, game, rules, changes):
    row = mark_module(written(GAMES[game][0], changes), rules=rules)
    assert row.points == row.worth, row


@pytest.mark.parametrize(
    "crash", ["[0][self.pile[0].rank == self.pile[0].suit == 0]", "while self.pile[0].rank == 6: 0"]
)
def test_a_rare_fault_at_the_start_costs_one_check_and_no_crash(mark_file, crash):
    start = "self.pile = [self.deck.deal()]"
    row = mark_file(written(CARDS + GAME, {start: f"{start}\n        {crash}"}))
    failed = {key for key, result in row.checks.items() if result != "passed"}
    assert failed == {"deal.made", "no_crash.anywhere"}, row


def test_right_methods_earn_their_points_although_the_game_cannot_be_dealt(mark_module):
    shuffle = "random.shuffle(self.cards)"
    row = mark_module(written(CARDS + GAME, {shuffle: f"self.cards = {shuffle}"}))
    assert "random.shuffle changes a list in place" in repr(row)
    assert (lost(row), left_open(row)) == ({"setup", "deal", "classes", "no_crash"}, set())


def test_a_game_that_never_starts_earns_only_what_was_seen_to_work_and_says_so(mark_file):
    crash = {"self.deck.shuffle()": "self.deck.mix()"}
    row = mark_file(written(CARDS + GAME, crash | {"int(b < a)": "int(b > a)"}))
    assert "Game() never worked" in row.notes
    assert (row.points["playing"], row.checks["winning.winner"] == "passed") == (9, False)


@pytest.mark.parametrize(
    ("named", "changes"),
    [
        (
            "Every Deck() shares the very same `cards`",
            {"class Deck:": "class Deck:\n    cards = []", "cards = [Card": "cards += [Card"},
        ),
        (
            "Every Hand() shares the very same `cards`",
            {"class Hand:": "class Hand:\n    cards = []", "self.cards = []": "pass"},
        ),
        (
            "Every Game() shares the very same `deck`",
            {"class Game:": "DECK = Deck()\nclass Game:", "self.deck = Deck()": "self.deck = DECK"},
        ),
    ],
)
def test_a_shared_list_is_named_and_costs_no_line_of_play(mark_file, named, changes):
    row = mark_file(written(CARDS + GAME, changes))
    assert named in repr(row)
    assert "deal" in lost(row) <= {"setup", "deal"}, row
    assert not left_open(row), row


def test_a_seed_in_a_helper_module_is_found(tmp_path):
    (tmp_path / "cards.py").write_text(written(CARDS + "random.seed(1)\n"))
    (tmp_path / "crazy_eights.py").write_text(written("# By Ann\nfrom cards import *\n" + GAME))
    (row,) = c8.grade_programs(tmp_path).rows
    assert [key for key, result in row.checks.items() if result != "passed"] == ["deal.launches"]


@pytest.mark.parametrize(
    ("changes", "lines", "reason"),
    [
        ({"pop()": "pop(len(self.cards) // 2)"}, {"drawing"}, "Deal from one end"),
        (SUIT_AS_TEXT, {"playing", "drawing"}, "sets up a position"),
        ({"self.pile": "self.discards"}, {"playing"}, "sets up a position"),
        (
            {"        seat = self.turn\n": "        seat = self.turn; open(LOG, 'a')\n"},
            {"playing", "drawing", "turns"},
            "the marker does not give it",
        ),
    ],
)
def test_what_cannot_be_judged_is_left_open_with_the_reason(
    mark_file, tmp_path, changes, lines, reason
):
    row = mark_file(written(f"LOG = {str(tmp_path / 'log')!r}\n{CARDS}{GAME}", changes))
    assert lines <= left_open(row), row
    assert (row.total, row.points["setup"], reason in row.notes) == (None, 9, True), row


def test_a_slow_machine_costs_nothing_and_a_program_that_pauses_is_left_open(
    mark_module, monkeypatch
):
    def total_when_each_call_takes(seconds):
        clock = iter(range(10**9))
        monotonic = "crazy8_widget.classroom.marking.programs.program.monotonic"
        monkeypatch.setattr(monotonic, lambda: next(clock) * seconds)
        return mark_module(written(CARDS + GAME))

    assert total_when_each_call_takes(0.05).total == 69
    slow = total_when_each_call_takes(1)
    assert (lost(slow), "take out any sleep()" in slow.notes) == (set(), True), slow


def not_passed(row):
    return {key for key, result in row.checks.items() if result != "passed"}


def test_a_computer_that_plays_only_seat_1_costs_one_check(mark_module):
    row = mark_module(written(CARDS + GAME, {"seat = self.turn": "seat = 1"}))
    assert not_passed(row) == {"turns.computer_seat"}, row


def test_a_wrong_answer_does_not_hide_a_crash_of_the_same_method(mark_module):
    draw_one = "    def draw(self):\n        self.players[self.turn].hand.add(self.deck.deal())\n"
    row = mark_module(written(CARDS + GAME, {"    def take_turn": f"{draw_one}    def take_turn"}))
    assert (row.points["no_crash"], "draw() raised IndexError" in repr(row)) == (0, True), row


@pytest.mark.parametrize(
    ("imports", "pause"), [("import time", "time.sleep(9)"), ("from time import sleep", "sleep(9)")]
)
def test_a_pause_is_skipped_and_costs_nothing(mark_file, imports, pause):
    changes = {"seat = self.turn": f"seat = self.turn; {pause}"}
    assert mark_file(written(f"{CARDS}{imports}\n{GAME}", changes)).total == 83


def test_checking_a_class_skips_its_pauses_and_then_gives_them_back():
    names = {"time": time}
    exec(CARDS.replace("random.shuffle(", "time.sleep(9); random.shuffle("), names)
    assert c8.grade_programs(names["Deck"]).rows[0].checks["deal.shuffle"] == "passed"
    assert names["time"] is time


def test_a_student_whose_ranks_are_text_is_told_to_use_numbers(mark_module):
    row = mark_module(written(CARDS + GAME, OTHER_VALUES["words"]))
    assert "has the rank '2' and the suit 'Clubs'. Make the cards from numbers" in repr(row)
