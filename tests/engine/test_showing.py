"""Drawing students' own cards."""

from itertools import repeat
from xml.etree import ElementTree

import pytest

import crazy8_widget as c8


class Nameless:
    pass


class TheirCard:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def __str__(self):
        return f"{self.rank} of {self.suit}"


class TheirHand:
    """It can be looped over only by index, as in many textbooks."""

    def __getitem__(self, index):
        return [TheirCard("King", "Spades"), TheirCard(2, "Hearts"), TheirCard(2, "Hearts")][index]


def test_order_and_repeats_are_kept():
    shown = c8.show(TheirHand())
    assert repr(shown) == "<3 cards: KS 2H 2H>"
    assert 'alt="KS 2H 2H"' in shown._repr_html_()


@pytest.mark.parametrize(
    ("cards", "text"),
    [("5d, 5♦", "<2 cards: 5D 5D>"), (c8.Card("AS"), "<1 card: AS>"), ([], "<0 cards>")],
)
def test_text_one_card_and_none_are_shown_too(cards, text):
    assert repr(c8.show(cards)) == text


@pytest.mark.parametrize("count", [1, 8, 9, 13, 14, 53, 520])
def test_every_card_has_a_place_of_its_own_inside_the_picture(count):
    svg = ElementTree.fromstring(c8.show(["5D"] * count)._repr_svg_())
    places = {tuple(map(float, g.get("transform")[10:].split(")")[0].split())) for g in svg}
    assert len(places) == count
    assert max(x for x, _ in places) + 35 <= int(svg.get("width"))
    assert max(y for _, y in places) + 49 <= int(svg.get("height"))


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (["5D", TheirCard(1, "Cups")], "index 1 names no card. '1 of Cups' is not a card"),
        ([None], "index 0 names no card. 'None' is not a card"),
        ([Nameless()], "Give Nameless a __str__ method"),
        (Nameless(), r"cannot be looped over. .* show\(deck.cards\)"),
        (repeat("5D"), "over 520 cards"),
    ],
)
def test_what_is_no_card_is_named(cards, message):
    with pytest.raises(ValueError, match=message):
        c8.show(cards)


@pytest.mark.parametrize(
    "hand",
    [
        {"Hearts": [1, "8"], "Clubs": [], "S": ["King"]},
        {0: ["AH", "8H"], 3: [c8.Card("KS")]},
        {"AH": 1, "8H": 1, "2C": 0, "KS": 1},
        ["1 of Hearts", "8 of Hearts", "King of Spades"],
        [("A", "Hearts"), (8, "♥"), ("Spades", "K")],
    ],
)
def test_cards_as_students_keep_them(hand):
    assert repr(c8.show(hand)) == "<3 cards: AH 8H KS>"


@pytest.mark.parametrize(
    ("hand", "cause"),
    [([(8, 2)], "several cards"), (["13 of Hearts"], "several cards"), ({"Hearts": 8}, "a list")],
)
def test_what_could_be_several_cards_is_refused_with_the_cause(hand, cause):
    with pytest.raises(ValueError, match=cause):
        c8.show(hand)
