import pytest

import crazy8_widget as c8

ELEVEN = "2D 3D 4D 6D 7D 9D 10D JD QD KD AD"


def test_one_player_gets_six_cards():
    assert c8.Game(c8.SOLITAIRE).view().hand_sizes == (6,)


def test_an_eight_goes_on_anything_and_calls_nothing(position, legal):
    game = position(["8S 3H"], "5C", "9H")
    assert legal(game) == "8S draw"
    game.apply("8S")
    assert (legal(game), game.suit) == ("3H draw", None)


def test_anything_goes_on_a_turned_up_eight(position, legal):
    assert legal(position(["3H KD"], "8C")) == "3H KD"


def test_an_empty_hand_wins(position):
    assert position(["5D"], "5C", "9H", "5D").outcome == ((0,), "out")


def test_a_full_hand_may_draw_again_after_a_play(position, legal):
    assert legal(position([ELEVEN], "5C", "2C 3C", "draw 2C")) == "2D draw"


def test_a_hand_that_would_need_a_thirteenth_card_is_lost(position):
    assert position([ELEVEN], "5C", "2H 3C", "draw").outcome == ((), "stuck")


def test_without_free_draw_only_a_stuck_player_draws(position, legal):
    assert legal(position(["5D KH"], "5C", "9H", free_draw=False)) == "5D"
    assert legal(position(["4D KH"], "5C", "9H", free_draw=False)) == "draw"


@pytest.mark.parametrize("empty_stock", ["pass", "end"])
@pytest.mark.parametrize("preset", [c8.SOLITAIRE, c8.Rules(players=1)])
def test_a_lone_player_never_passes(preset, empty_stock, legal):
    rules = preset.replace(empty_stock=empty_stock)
    game = c8.Game.from_position(["5D KH"], "5C", stock="", rules=rules)
    assert legal(game) == "5D"
    game.apply("5D")
    assert game.outcome == ((), "stuck")


def test_a_position_can_be_lost_before_a_move(position):
    assert position(["KH"], "5C").outcome == ((), "stuck")
