import pytest

import crazy8_widget as c8
from crazy8_widget.engine.sentences import narration, refusals

HANDS = ["5D 8S KH 2C", "3H 9D 2S"]
FITS = "Play a club, a 5 or an 8."


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("KH", f"The king of hearts does not go on the 5 of clubs. {FITS}"),
        ("3H", f"The 3 of hearts is not in your hand. {FITS}"),
        ("draw", f"You cannot draw while you hold a card that fits. {FITS}"),
        ("pass", f"You cannot pass while you hold a card that fits. {FITS}"),
        ("8S", "The 8 of spades must call a suit. Play 8S:C, 8S:D, 8S:H or 8S:S."),
        ("5D:H", "The 5 of diamonds is not wild, so it calls no suit. Play it as 5D."),
    ],
)
def test_a_refusal_says_why_and_what_would_be_legal(position, move, message):
    with pytest.raises(c8.IllegalMove) as caught:
        position(HANDS, "5C", "9H").apply(move)
    assert str(caught.value) == message


@pytest.mark.parametrize("junk", ["", "8S:X", None, 3, ["5D"]])
def test_what_is_no_move_at_all_is_an_illegal_move_with_advice(position, junk):
    with pytest.raises(c8.IllegalMove, match=f"is not a (move|suit).*{FITS}"):
        position(HANDS, "5C", "9H").apply(junk)


@pytest.mark.parametrize(
    ("moves", "changes", "move", "words"),
    [
        ("8S:H", {}, "2S", "8 of spades, which called hearts. Play a heart or an 8."),
        ("8S:C", {}, "pass", "cannot pass while you can draw. No card fits, so draw"),
        ("8S:C draw", {"draw_limit": 1}, "draw", "drawn the one card that a turn allows"),
        ("8S:C draw draw", {}, "draw", "You cannot draw: the stock is empty."),
        ("2C", {"draw_two": "2"}, "3H", "you owe 2 cards. Play a 2 or take 2."),
        ("", {"wild_must_match": True}, "8S", "must match too. Play a club or a 5."),
        ("", {"after_wild": "any"}, "8S:H", "rules without calls"),
    ],
)
def test_why_not_names_the_rule_in_the_way(position, moves, changes, move, words):
    assert words in position(HANDS, "5C", "9H 4D", moves, **changes).view().why_not(move)


def test_why_not_is_none_for_a_card_that_can_be_played(position):
    game = position(HANDS, "5C")
    assert [game.view().why_not(card) for card in ("5D", "8S", "8S:H")] == [None] * 3
    assert game.view(1).why_not("3H").startswith("It is not your turn.")


def test_a_move_after_the_end_is_refused(position):
    with pytest.raises(c8.IllegalMove, match="The game is over: You win"):
        position(["5D", "3D"], "5C", "", "5D").apply("3D")


@pytest.mark.parametrize(
    ("hands", "moves", "changes", "told"),
    [
        (["KH", "5D"], "pass 5D", {}, "Computer wins. Computer played every card."),
        (["KH", "3D"], "pass pass", {}, "You and Computer tie. Blocked: everyone passed"),
        (["KH", "3D 4D"], "pass", {"empty_stock": "end"}, "You win. Blocked: a player passed"),
        (["KH", "3D 4D"], "pass pass", {}, "to draw. The smallest hand wins, with 1 card."),
        (["KH KD", "3D 4D 6D"], "pass pass", {}, "The smallest hand wins, with 2 cards."),
        (["KH"], "", {}, "You lose. No card fits, and the stock is empty."),
        (["KH"], "", {"hand_size": 1, "hand_limit": 1}, "the hand is full at 1 card."),
    ],
)
def test_an_ending_says_who_won_and_why(position, hands, moves, changes, told):
    ending = position(hands, "5C", "", moves, **changes).view()
    assert told in f"{narration.verdict(ending)}. {narration.cause(ending)}"


def test_a_debt_is_told_as_the_cards_that_can_be_taken(position):
    game = position(["2C 5D 9H", "2D 3S 4S"], "5C", "KH QH", "2C 2D", draw_two="2")
    assert narration.advice(game.view()) == "Take 2 cards: the stock cannot pay all 4."


@pytest.mark.parametrize("seed", range(20))
def test_a_refusal_about_a_named_player_never_says_you(seed, random_rules, random_play):
    rules = random_rules(seed)
    for game in random_play(c8.Game(rules, players=list("ABCDEFGH"[: rules.players]), seed=seed)):
        view = game.view()
        for move in map(c8.Move, ["draw", "pass", "5D", *[f"{card}:H" for card in view.hand[:2]]]):
            if move not in view.legal_moves:
                assert "you" not in refusals.refusal(view, move, "Kim").lower()
