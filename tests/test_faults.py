import pytest

import crazy8_widget as c8
from crazy8_widget.engine.sentences.refusals import describe_illegal
from crazy8_widget.faults import describe_crash


def crash(bot):
    with pytest.raises(Exception) as caught:
        bot(c8.Game(seed=0).view())
    return caught.value


def test_a_crash_names_the_error_and_the_innermost_line_of_the_bot():
    def pick(moves):
        return moves[99]

    told = describe_crash(crash(lambda view: pick(view.legal_moves)))
    line = pick.__code__.co_firstlineno + 1
    assert told == f"IndexError: list index out of range (in pick, line {line}: return moves[99])"


def test_a_crash_inside_the_package_points_at_the_bot_that_called_it():
    def careless(view):
        return view.hand.of_suit("cups")

    told = describe_crash(crash(careless))
    assert told.startswith("ValueError: 'cups' is not a suit.")
    assert "in careless" in told


def test_a_long_message_is_cut_short():
    assert len(describe_crash(ValueError("x" * 10_000))) == 300


def test_an_illegal_move_is_shown_with_the_refusal_and_no_address():
    told = describe_illegal(object(), ValueError("Play a club."))
    assert told == "returned <object object>. Play a club."
