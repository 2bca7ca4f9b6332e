import dataclasses

import pytest

import crazy8_widget as c8


def test_the_presets_never_change_meaning():
    classic = (2, None, c8.Rank.EIGHT, "call", False, "suit", None, False, None, "pass")
    solitaire = (1, 6, c8.Rank.EIGHT, "any", False, "any", None, True, 12, "pass")
    assert dataclasses.astuple(c8.CLASSIC) == (*classic, None, None, None)
    assert dataclasses.astuple(c8.SOLITAIRE) == (*solitaire, None, None, None)


def test_rules_are_an_immutable_value():
    rules = c8.CLASSIC.replace(skip="queen")
    assert {rules, c8.Rules(skip=c8.Rank.QUEEN), c8.Rules()} == {c8.Rules(skip="Q"), c8.CLASSIC}
    assert (rules.skip, c8.CLASSIC.skip) == (c8.Rank.QUEEN, None)
    with pytest.raises(AttributeError):
        rules.skip = None


def test_is_wild_takes_a_card_its_text_or_the_card_of_a_draw():
    cards = (c8.Card("8S"), "eight of clubs", "10S", c8.Move("draw").card)
    assert [c8.CLASSIC.is_wild(card) for card in cards] == [True, True, False, False]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"skips": "Q"}, "'skips' is not a rule. Choose from: players, "),
        ({"players": 0}, "players must be a whole number from 1 to 5, not 0"),
        ({"players": 6}, "players must be a whole number from 1 to 5, not 6"),
        ({"players": True}, "players must be"),
        ({"players": 2.0}, "players must be"),
        ({"players": None}, "players must be"),
        ({"hand_size": 0}, "hand_size must be"),
        ({"hand_size": 24}, "hand_size=24 with players=2 leaves fewer than 5 cards"),
        ({"players": 1, "hand_size": 48}, "Deal at most 47"),
        ({"draw_limit": 0}, "draw_limit must be"),
        ({"wild": 8}, "wild: 8 is not a rank"),
        ({"wild": None}, "wild: None is not a rank"),
        ({"skip": "8"}, "wild and skip are both '8'"),
        ({"skip": "2", "draw_two": "2"}, "draw_two and skip are both '2'"),
        ({"after_wild": "all"}, "after_wild must be 'call' or 'any' or 'suit', not 'all'"),
        ({"free_draw": "false"}, "free_draw must be False or True"),
        ({"free_draw": 1}, "free_draw must be False or True"),
        ({"hand_limit": 12}, "hand_limit is for one player"),
        ({"players": 1, "hand_limit": 4}, "hand_limit=4 is below the 5 cards dealt"),
        ({"players": 1, "draw_limit": 1}, "draw_limit needs two or more players"),
        ({"players": 1, "draw_two": "2"}, "draw_two needs two or more players"),
        ({"players": 1, "skip": "Q"}, "skip needs two or more players"),
        ({"players": 1, "reverse": "A"}, "reverse needs two or more players"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_by_field(changes, message):
    with pytest.raises(ValueError, match=message):
        c8.Rules(**changes)


def test_a_repr_is_python_for_the_same_rules(random_rules):
    assert repr(c8.SOLITAIRE.replace(hand_limit=7)) == "SOLITAIRE.replace(hand_limit=7)"
    assert repr(c8.Rules(skip="Q")) == "Rules(skip='Q')"
    for rules in map(random_rules, range(200)):
        assert eval(repr(rules), vars(c8).copy()) == rules


def test_classic_in_words():
    assert c8.CLASSIC.describe().splitlines() == [
        "Each of 2 players gets 7 cards. One card is turned up to start the pile; "
        "the rest are the stock.",
        "Play a card that matches the top card's suit or rank.",
        "An 8 is wild and goes on any card. It calls a suit: the next card must be of that suit, "
        "or another 8. As a last card it calls nothing.",
        "If an 8 is turned up at the start, it counts as its own suit.",
        "If you can play, you must. If you cannot, draw until you can.",
        "When the stock is empty, a player who cannot play passes.",
        "The first player with no cards wins. If everyone passes with nothing to draw, "
        "the game is blocked and the fewest cards win.",
    ]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": 4}, "Each of 4 players gets 5 cards"),
        ({"hand_size": 1}, "gets 1 card."),
        ({"wild": "J"}, "A jack is wild"),
        ({"after_wild": "any"}, "Any card goes on it"),
        ({"after_wild": "suit"}, "It calls no suit"),
        ({"wild_must_match": True}, "must match like any other card"),
        ({"starter_wild": "any"}, "at the start, any card goes on it"),
        ({"starter_wild": "bury"}, "goes under the stock"),
        ({"draw_limit": 3}, "at most 3 cards in a turn"),
        ({"free_draw": True}, "draw even when you could play"),
        ({"players": 1, "hand_limit": 7}, "cannot draw while you hold 7 cards"),
        ({"players": 1}, "neither play nor draw, you lose"),
        ({"empty_stock": "reshuffle"}, "is shuffled"),
        ({"empty_stock": "reshuffle"}, "1,000 moves is blocked"),
        ({"empty_stock": "end"}, "The first such pass blocks"),
        ({"draw_two": "2"}, "After a 2, the next player takes two cards"),
        ({"skip": "Q"}, "A queen skips"),
        ({"reverse": "A"}, "An ace reverses"),
    ],
)
def test_each_house_rule_is_described_only_when_in_force(changes, words):
    assert words in c8.Rules(**changes).describe()
    assert words not in c8.CLASSIC.describe()
