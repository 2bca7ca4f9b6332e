"""What `position` makes of a teacher's hands, feedback and replies."""

import pytest

import crazy8_widget as c8

TASK = {"hand": "8S 5D KH", "top": "5C", "others": "9D 2D 4S", "stock": "3H JC"}


@pytest.mark.parametrize(
    ("others", "hands"),
    [
        (c8.Hand("9H 2D"), ["2D 9H"]),
        ([c8.Card("9H"), c8.Card("2D")], ["2D 9H"]),
        (c8.Card("9H"), ["9H"]),
        (["9H", "2D"], ["9H", "2D"]),
        ([c8.Hand("9H 2D"), c8.Hand("3S")], ["2D 9H", "3S"]),
    ],
)
def test_a_collection_of_cards_is_one_opponents_hand(others, hands):
    players = c8.position("5D", "5C", others=others).game.players
    assert [str(player.hand) for player in players[1:]] == hands


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"feedback": {"9D": "No."}}, "feedback on 9D can never be shown: the student holds 5D"),
        ({"feedback": {"JC": "No."}, "goal": "5D"}, "cannot get JC during the task"),
        ({"feedback": {"5D:H": "No."}}, "5D is not wild"),
        ({"feedback": {"5D!": "No."}}, "no “last card”"),
        ({"feedback": {"5D 5H": "No."}, "hand": "5D 5H"}, "only one card to a move"),
        ({"replies": "QD"}, r"reply QD \(number 1\) can never be played"),
        ({"replies": "4S", "goal": "5D"}, r"reply 4S \(number 1\)"),
        ({"replies": ["2D", "2D"]}, r"reply 2D \(number 2\)"),
        ({"replies": "3H"}, "Each draw and each pass is a reply too"),
        ({"replies": "2D", "others": None}, "needs 2D, which no other seat is sure to get"),
        ({"replies": ["9D", "QD"], "stock": None}, "needs QD, which no other seat is sure to get"),
        ({"replies": "2D", "others": None, "rules": c8.SOLITAIRE}, "Solitaire has no other seat"),
        ({"feedback": {"JC": "No."}, "stock": None}, "to be drawn must be named in stock="),
    ],
)
def test_what_could_never_come_into_play_is_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        c8.position(**TASK | changes)


@pytest.mark.parametrize(
    ("changes", "moves", "top"),
    [
        ({"replies": "4S"}, ["8S:S"], "4S"),
        ({"replies": ["draw", "3H"]}, ["8S:H"], "3H"),
        ({"feedback": {"KH": "Refused.", "JC": "Drawn.", "pass": "No."}, "goal": "win"}, [], "5C"),
    ],
)
def test_what_some_try_can_reach_is_taken(changes, moves, top):
    table = c8.position(**TASK | changes)
    for move in moves:
        table.apply(move)
    assert str(table.game.top) == top


def test_luck_in_the_stock_never_decides_whether_a_cell_runs():
    for _ in range(20):
        assert c8.position("2S KH", "5C", others="9D", replies="9D")
