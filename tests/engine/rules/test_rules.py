import json
import pickle
import re
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.engine.rules.rules import FIELDS, changes_from


def test_the_presets_never_change_meaning():
    classic = (2, None, c8.Rank.EIGHT, "call", False, "suit", None, False, None, "pass")
    solitaire = (1, 6, c8.Rank.EIGHT, "any", False, "any", None, True, 12, "pass")
    unused = (None, None, None, None, True, False, False, None, False, "cards", "winner")
    assert tuple(getattr(c8.CLASSIC, name) for name in FIELDS) == (*classic, *unused)
    assert tuple(getattr(c8.SOLITAIRE, name) for name in FIELDS) == (*solitaire, *unused)
    both = {"same_rank": True, "empty_stock": "reshuffle"}
    family = {"draw_two": "2", "skip": "Q", "reverse": "A", "last_card": 2, "draw_limit": 3}
    countdown = {"countdown": True, "draw_cards": {"2": 2, "QS": 5}, "skip": "J", "draw_limit": 1}
    assert changes_from(c8.CLASSIC, c8.FAMILY) == both | family
    assert changes_from(c8.CLASSIC, c8.COUNTDOWN) == both | countdown


def test_draw_cards_is_a_read_only_mapping_in_no_order():
    given = {c8.Card("QS"): 5, "two": 2}
    rules = c8.Rules(draw_cards=given)
    given["3"] = 3
    assert rules.draw_cards == {"2": 2, "QS": 5}
    assert len({rules, c8.Rules(draw_cards={c8.Rank.TWO: 2, "Q♠": 5})}) == 1
    assert c8.Rules(draw_cards={}).draw_cards is None
    assert c8.Rules(draw_two="2") == c8.Rules(draw_cards={"2": 2})
    with pytest.raises(TypeError):
        rules.draw_cards["3"] = 3


def test_rules_are_told_from_the_preset_that_needs_the_least_undoing():
    assert repr(c8.FAMILY.replace(players=4)) == "FAMILY.replace(players=4)"
    assert repr(c8.COUNTDOWN) == "COUNTDOWN"
    assert repr(c8.Rules(draw_cards={"QS": 5, "2": 2})) == "Rules(draw_cards={'2': 2, 'QS': 5})"
    assert repr(c8.FAMILY.replace(same_rank=False, last_card=None)).startswith("FAMILY.")
    assert repr(c8.FAMILY.replace(same_rank=False, last_card=None, draw_limit=None))[:6] == "Rules("


def test_any_rules_survive_pickle_and_json(random_rules):
    varied = set()
    for rules in map(random_rules, range(200)):
        changes = json.loads(json.dumps(changes_from(c8.CLASSIC, rules)))
        assert len({rules, c8.Rules(**changes), pickle.loads(pickle.dumps(rules))}) == 1
        varied |= changes.keys()
    assert varied == set(FIELDS)


@pytest.mark.parametrize("name", list(FIELDS)[-8:])
def test_no_family_rule_is_for_one_player(name):
    values = {"draw_cards": {"2": 2}, "stacking": False, "last_card": 2}
    value = (values | {"blocked": "points", "scoring": "penalty"}).get(name, True)
    with pytest.raises(ValueError, match=f"{name} needs two or more players"):
        c8.SOLITAIRE.replace(**{name: value})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"empty_stock": "pass"}, "Set empty_stock='reshuffle'"),
        ({"hand_size": 8}, "takes no hand_size"),
        ({"after_wild": "any"}, "takes no after_wild"),
        ({"blocked": "points"}, "takes no blocked"),
        ({"scoring": "penalty"}, "takes no scoring"),
        ({"wild": "A"}, "wild must be '2' to '10'"),
        ({"wild": "2"}, "draw_cards has '2' and wild is '2'"),
        ({"players": 8}, "wild='8' and players=8 deals too many cards .* Set wild to '6' or lower"),
    ],
)
def test_what_countdown_refuses(changes, message):
    with pytest.raises(ValueError, match=message):
        c8.COUNTDOWN.replace(**changes)


def test_the_published_rule_sets_in_the_manual_can_be_played(random_play):
    page = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
    rows = re.findall(r"^\| .* \| `(.*)` \|", page.partition("## Published")[2], re.MULTILINE)
    assert len(rows) >= 6
    for code in rows:
        *_, game = random_play(c8.Game(eval(code, vars(c8).copy()), seed=1))
        assert game.outcome.winners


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
        ({"players": 0}, "players must be a whole number from 1 to 8, not 0"),
        ({"players": 9}, "from 1 to 8, not 9. .* one deck .* no second deck or jokers"),
        ({"players": True}, "players must be"),
        ({"players": 2.0}, "players must be"),
        ({"players": None}, "players must be"),
        ({"hand_size": 0}, "hand_size must be"),
        ({"hand_size": 26}, "hand_size=26 with players=2 leaves too few cards for a stock"),
        ({"players": 8, "hand_size": 7}, "Deal at most 6"),
        ({"players": 8, "hand_size": 6, "starter_wild": "bury"}, "Deal at most 5"),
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
        ({"draw_cards": "2"}, "draw_cards must be a dict"),
        ({"draw_cards": {2: 2}}, "draw_cards: 2 is not a rank or a card"),
        ({"draw_cards": {"2": 0}}, r"draw_cards\['2'\] must be a whole number"),
        ({"draw_cards": {"Q": 2, "QS": 5}}, "draw_cards names QS twice"),
        ({"draw_cards": {"2": 2, "two": 2}}, "draw_cards names 2C twice"),
        ({"draw_cards": {"QS": 5}, "skip": "Q"}, "draw_cards has 'QS' and skip is 'Q'"),
        ({"draw_cards": {"2S": 5}, "draw_two": "2"}, "draw_cards has '2S' and draw_two is '2'"),
        ({"draw_cards": {"8S": 5}}, "draw_cards has '8S' and wild is '8'"),
        ({"draw_ends_turn": True, "draw_limit": 1}, "draw_ends_turn .* draw_limit=1"),
        ({"last_card": True}, "last_card must be a whole number"),
        ({"blocked": "point"}, "blocked must be 'cards' or 'points'"),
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
        ({"draw_cards": {"2": 2, "QS": 5}}, "2 cards after a 2 and 5 cards after the queen of"),
        ({"draw_two": "2", "stacking": False}, "A debt must be taken"),
        ({"same_rank": True}, "several cards of one rank"),
        ({"draw_ends_turn": True}, "A draw ends your turn"),
        ({"last_card": 3}, "If you forget, take 3 cards"),
        ({"blocked": "points"}, "the fewest points win. An 8 is worth 50."),
        ({"countdown": True, "empty_stock": "reshuffle"}, "Everyone starts at level 8"),
        ({"countdown": True, "empty_stock": "reshuffle"}, "4,000 moves is blocked"),
    ],
)
def test_each_house_rule_is_described_only_when_in_force(changes, words):
    assert words in c8.Rules(**changes).describe()
    assert words not in c8.CLASSIC.describe()
