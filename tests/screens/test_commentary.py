"""What the table says has just happened."""

import pytest

import crazy8_widget as c8
from crazy8_widget.screens import commentary

RULES = c8.Rules(players=3, draw_two="2", skip="Q", reverse="A", draw_limit=2)


@pytest.mark.parametrize(
    ("hand", "stock", "moves", "words"),
    [
        ("KH 3D", "4S 8D", "draw", "Owl is drawing…"),
        ("KH 3D", "4S 6S", "draw draw pass", "Owl drew 2 cards and passed."),
        (
            "KH 3D",
            "8D",
            "draw 8D:H",
            "Owl drew a card, played the 8 of diamonds and called hearts.",
        ),
        ("QC 3D 4D", "4S", "QC", "Owl played the queen of clubs. You are skipped."),
        ("AC 3D 4D", "4S", "AC", "Owl played the ace of clubs. Play changes direction."),
        ("9C 3D", "4S", "9C", "Owl played the 9 of clubs. Owl has one card left."),
        ("QC", "4S", "QC", "Owl played the queen of clubs."),
        ("2C 3D 4D", "4S", "2C draw", "You took a card."),
    ],
)
def test_a_turn_is_told_in_one_piece(hand, stock, moves, words):
    game = c8.Game.from_position(["7H 9H", "7S 9S", hand], "5C", stock=stock, rules=RULES, first=2)
    for move in moves.split():
        game.apply(move)
    assert commentary.tell_turn(game.view(0)) == words
