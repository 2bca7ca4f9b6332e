"""The family rules, beyond the worked positions: their records, refusals and words."""

import pickle

import pytest

import crazy8_widget as c8
from crazy8_widget.engine.events import Effects
from crazy8_widget.engine.sentences import narration

STOCK = "4S KH JD 6C 10D 7S QC AH"


def effects(game):
    return [record.effects for record in game.view().records]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("5d, 5h", "5D 5H"),
        ("5♦ and 5♥ !", "5D 5H!"),
        ("five of diamonds, five of hearts, Last Card!", "5D 5H!"),
        ("8s calls hearts, last card", "8S:H!"),
        ("8S:H!", "8S:H!"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, text):
    move = c8.Move(typed)
    assert (str(move), pickle.loads(pickle.dumps(move))) == (text, move)
    assert (move.card, move.last_card) == (move.cards[-1], text.endswith("!"))


@pytest.mark.parametrize("text", ["draw!", "!", "last card", "5D 6D", "5D 5D", "8C 8H:S", "5D!!5H"])
def test_text_that_is_no_move_under_any_rules(text):
    with pytest.raises(ValueError, match="is not a move"):
        c8.Move(text)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("9H", "The 9 of hearts does not go on the 5 of clubs."),
        ("9H 9C", "The first card must fit, so start with the 9 of clubs."),
        ("9C 9S", "The 9 of spades is not in your hand."),
        ("9C 8C", "only cards of one rank can be played together. Play a club"),
        ("8C 8H", "A wild card is played alone."),
        ("9C!", "this leaves 3 cards. Play it as 9C."),
    ],
)
def test_why_several_cards_or_a_call_are_refused(position, move, reason):
    assert reason in position(["9C 9H 8C 8H", "3D"], "5C", preset=c8.FAMILY).view().why_not(move)


def test_classic_says_that_it_has_neither_rule(position):
    view = position(["9C 9H", "3D"], "5C").view()
    assert "cards are played one at a time" in view.why_not("9C 9H")
    assert view.why_not("9C!") == "These rules have no “last card” to say. Play it as 9C."


def test_advice_names_the_cards_that_answer_a_debt(position):
    game = position(["QS 2D", "2S 9H"], "5S", STOCK, "QS", preset=c8.COUNTDOWN)
    assert narration.advice(game.view()) == "Play the 2 of spades or take 5."
    game.apply("2S")
    assert narration.advice(game.view()) == "Play a 2 or the queen of spades, or take 7."


def test_a_draw_card_under_its_plain_twin_still_makes_a_debt(position, legal):
    game = position(["QS QH 3C", "2S 2H"], "5S", STOCK, ["QS QH"], preset=c8.COUNTDOWN)
    assert (game.view().owed, legal(game)) == (5, "2H 2H 2S draw")


def test_skips_wait_for_the_penalty(position):
    hands = ["QD QH 3C", "3D", "4D", "6D"]
    game = position(hands, "5D", STOCK, ["QD QH"], preset=c8.FAMILY)
    assert game.view().why_not("3C").endswith("Take 2 cards for not saying “last card”.")
    game.apply("draw")
    assert game.turn == 3
    assert effects(game) == [Effects((1, 2), forgot=True, to_take=2), Effects(took="penalty")]
    assert [record.ends_turn for record in game.view().records] == [False, True]


def test_a_debt_lapses_when_the_penalty_leaves_nothing_to_draw(position, legal):
    game = position(["2C KD", "3C 4D"], "5C", "4S", "2C draw", draw_two="2", last_card=2)
    assert (game.view().hand_sizes, game.view().owed, legal(game)) == ((2, 2), 0, "3C! 3C")
    assert effects(game)[-1] == Effects(took="penalty", lapsed=2)


def test_a_last_card_above_level_1_calls_and_acts(position, legal):
    game = position(
        ["2D", "QS 2H AC"], "5C", STOCK, "2D:S draw", levels=[2, 1], preset=c8.COUNTDOWN
    )
    assert (game.levels, game.view().hand_sizes, legal(game)) == ((1, 1), (1, 3), "2H QS draw")
    assert effects(game) == [Effects(owed=2, level=1, to_take=1), Effects(owed=2, took="level")]


def test_a_computers_turn_includes_the_cards_that_it_takes():
    players = [c8.Player("Fox", "medium"), "Kim"]
    game = c8.Game.from_position(["9C", "3D"], "5C", rules=c8.COUNTDOWN, players=players, seed=1)
    game.take_turn()
    assert (game.turn, game.levels, game.view().hand_sizes) == (1, (7, 8), (7, 1))
    assert repr(game).endswith("; levels 7 8>")
    assert all(words in game._repr_svg_() for words in (">Level 7<", ">Level 8<", "Kim 8, Fox 7"))


def test_each_seat_has_its_own_wild_rank(position):
    game = position(["8H", "3D"], "7C", STOCK, suit="D", levels=[1, 7], preset=c8.COUNTDOWN)
    wild = [[game.view(seat).is_wild(card) for card in ("AS", "7S", "8S")] for seat in (0, 1)]
    assert wild == [[True, False, False], [False, True, False]]
    assert (c8.Game().levels, c8.Game().view().levels) == (None, None)
    with pytest.raises(ValueError, match=r"Use view\.is_wild"):
        game.rules.is_wild("8S")
    with pytest.raises(ValueError, match="put a card of rank 7 or A on top"):
        position(["8H", "3D"], "8C", suit="D", levels=[1, 7], preset=c8.COUNTDOWN)


@pytest.mark.parametrize("levels", [[8], [0, 8], [9, 8], "38", 3, [3.0, 8], {0: 3, 1: 8}])
def test_bad_levels_are_refused(position, levels):
    with pytest.raises(ValueError, match="levels"):
        position(["8H", "3D"], "7C", levels=levels, preset=c8.COUNTDOWN)


def test_levels_need_countdown(position):
    with pytest.raises(ValueError, match="levels are for countdown"):
        position(["8H", "3D"], "7C", levels=[8, 8])


def test_a_blocked_countdown_goes_to_the_lowest_level_and_then_the_fewest_cards(position):
    hands = ["3D", "4D 6D", [card for card in c8.Deck() if str(card) not in "3D 4D 6D 5C"]]
    game = position(
        hands, "5C", "", "pass " * 3, levels=[8, 7, 7], preset=c8.COUNTDOWN, free_draw=True
    )
    assert game.outcome == ((1,), "blocked")
    assert narration.cause(game.view()).endswith(
        "Level 7 is the lowest, and the smallest hand there wins, with 2 cards."
    )
