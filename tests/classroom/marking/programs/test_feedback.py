"""What a student reads."""

import pytest
from models import CARDS, GAME, emptied, lost, written

import crazy8_widget as c8


def test_feedback_leads_with_ticks_and_then_gives_the_rule_the_cards_and_a_sentence(mark_file):
    draw = "self.players[self.turn].hand.add(self.deck.deal())"
    row = mark_file(written(CARDS + GAME, {draw: f"{draw}; break"}))
    text, page = repr(row), row._repr_html_()
    assert text.startswith(f"work (work.py): {row.total - 5} of 78, and 5 extra\n")
    order = [
        "✓ An eight can be played on any card.",
        "✗ Drawing goes on until a card fits.",
        "Stock, next card first: 2 of Hearts, Queen of Spades, Jack of Clubs",
        "draw() drew [2 of Hearts]. It should draw [2 of Hearts, Queen of Spades, Jack of Clubs].",
    ]
    assert sorted(order, key=text.index) == order
    assert 'alt="2H QS JC 4C"' in page


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "None if a == b else",
            "-1 if a == b else",
            "winner() returned -1. It should return None.",
        ),
        ("self.turn ^= 1", "while seat := 1: pass", "draw() never ended (in draw, line"),
        ("self.turn ^= 1", "self.oops", "draw() raised AttributeError"),
        ("self.turn ^= 1", "pass", "After draw(), it was still the same player's turn."),
        ("card.suit == self.suit", "True", "take_turn() played a card that does not fit: King of"),
        ("card.rank == WILD or ", "", "did not play the card. It fits, because it is wild."),
        ("suit if card.rank", "input() if card.rank", "nobody is there to answer input()"),
    ],
)
def test_what_happened_is_told_in_a_sentence(mark_file, old, new, told):
    assert told in repr(mark_file(written(CARDS + GAME, {old: new})))


def test_a_method_that_is_not_written_is_named_once_and_is_no_crash(mark_module):
    row = mark_module(emptied(written(CARDS + GAME), "Game.draw"))
    assert repr(row).count("`draw` is not written yet.") == 1
    assert lost(row) == {"drawing", "turns"}


def test_cards_that_we_cannot_read_keep_the_students_words_and_are_not_drawn(mark_module):
    changes = {"Clubs Diamonds Hearts Spades": "Eichel Laub Herz Schellen", "b < a": "b > a"}
    page = mark_module(written(CARDS + GAME, changes))._repr_html_()
    assert ("5 of Eichel" in page, "<img" in page) == (True, False)


def test_a_class_is_shown_only_its_own_checks():
    exec(CARDS.replace("self.cards.remove(card)", "pass"), names := {"__name__": "built"})
    assert repr(c8.grade_programs(names["Card"])).splitlines() == [
        "Card: 3 of 3 checks passed",
        "",
        "What works",
        "    ✓ Each rank and suit makes a different card.",
        "    ✓ Each card has a name of its own.",
        "    ✓ `Card` has all its members.",
    ]
    told = repr(c8.grade_programs(names["Hand"]))
    assert told.startswith("Hand: 3 of 4 checks passed")
    assert told.endswith(
        "✗ `remove` takes a card out of the hand.\n    `Hand.remove` is not written yet."
    )


def test_checking_a_class_does_not_ask_the_student_for_input(monkeypatch):
    monkeypatch.setattr("builtins.input", pytest.fail)
    code = (CARDS + GAME).replace('Player("A")', 'Player(input("Name? "))')
    exec(code, names := {"__name__": "built"})
    assert "nobody is there to answer input()" in repr(c8.grade_programs(names["Game"]))
    assert "input" not in names
