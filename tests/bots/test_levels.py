import pytest

import crazy8_widget as c8
from crazy8_widget.engine.game.players import BUILT_IN_BOTS, read_bot


def test_the_levels_run_from_easy_to_hard():
    assert list(BUILT_IN_BOTS.items()) == [
        (n, getattr(c8.bots, n)) for n in ("easy", "medium", "hard")
    ]


def test_a_level_is_read_as_people_type_it():
    assert read_bot(" Hard\n") is c8.bots.hard


def test_any_function_is_a_bot():
    assert read_bot(min) is min


@pytest.mark.parametrize("bad", ["expert", "", None, 3])
def test_a_bad_opponent_is_named_with_the_choices(bad):
    with pytest.raises(ValueError, match="'easy', 'medium' or 'hard'") as caught:
        read_bot(bad)
    assert str(caught.value).startswith(f"{bad!r} is not an opponent")


@pytest.mark.parametrize("level", BUILT_IN_BOTS)
def test_a_bot_with_no_move_says_why(level):
    game = c8.Game.from_position(["5D", "2C 3C"], top="5C", seed=0)
    with pytest.raises(ValueError, match="not this seat's turn"):
        BUILT_IN_BOTS[level](game.view(1))
    game.apply("5D")
    with pytest.raises(ValueError, match="game is over"):
        BUILT_IN_BOTS[level](game.view())
