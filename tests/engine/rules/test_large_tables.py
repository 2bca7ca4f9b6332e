import pytest

import crazy8_widget as c8
from crazy8_widget.engine.game.players import usual_names

LARGE = [
    c8.Rules(players=6),
    c8.Rules(players=7, hand_size=7),
    c8.Rules(players=8),
    c8.Rules(players=8, free_draw=True, skip="Q", reverse="A"),
    c8.FAMILY.replace(players=8),
    c8.COUNTDOWN.replace(players=8, wild="3"),
]


def test_eight_hands_of_five_leave_a_stock_of_eleven():
    view = c8.Game(c8.Rules(players=8), seed=1).view()
    assert (view.hand_sizes, view.stock_size) == ((5,) * 8, 11)


@pytest.mark.parametrize(
    ("rules", "stock"), [(c8.COUNTDOWN.replace(players=6), 3), (c8.Rules(hand_size=25), 1)]
)
def test_any_deal_that_leaves_a_stock_is_allowed(rules, stock):
    assert len(c8.Game(rules, seed=1).stock) == stock


@pytest.mark.parametrize("rules", LARGE, ids=repr)
def test_hard_finishes_a_game_at_a_large_table(rules):
    players = [c8.Player(name, "hard" if name in "AE" else "medium") for name in "ABCDEFGH"]
    game = c8.Game(rules, players=players[: rules.players], seed=2)
    while not game.is_over:
        game.take_turn()
    assert game.outcome.winners


def test_a_person_may_take_a_computers_name_at_a_table_of_eight():
    assert len(set(usual_names(8, "Fox"))) == 8
