import warnings

import pytest

import crazy8_widget as c8


@pytest.mark.parametrize(
    "text",
    ["10d", "TD", "10♦", "10♢", "10♦\ufe0f", "D10", "♦t", "Ten of Diamonds", " 10 of\xa0diamonds "],
)
def test_every_spelling_is_the_same_card(text):
    assert c8.Card(text) is c8.Card(c8.Rank.TEN, c8.Suit.DIAMONDS)
    assert str(c8.Hand(f"2C,{text}, queen of spades")) == "2C 10D QS"


def test_every_card_reads_its_own_text():
    assert [c8.Card(str(card)) for card in c8.Deck()] == list(c8.Deck())
    assert len(set(c8.Deck())) == 52


@pytest.mark.parametrize("bad", ["", "1H", "11H", "5X", "5", "5D 6D", "joker", 5, None, b"5D"])
def test_a_bad_card_is_named_with_the_choices(bad):
    with pytest.raises(ValueError, match=r"is not a card\. Give a rank \(2-10") as caught:
        c8.Card(bad)
    assert str(caught.value).startswith(repr(bad))


def test_a_huge_bad_value_gives_a_short_error():
    for bad in ("x" * 10**6, 10**5000):
        with pytest.raises(ValueError, match="is not a card") as caught:
            c8.Card(bad)
        assert len(str(caught.value)) < 200


def test_cards_sort_by_rank_and_then_suit():
    assert c8.Card("2S") < c8.Card("3C") <= c8.Card("3C") < c8.Card("3D")


def test_cards_and_moves_cannot_be_changed():
    for value in (c8.Card("5D"), c8.Move("5D")):
        with pytest.raises(AttributeError, match="cannot be changed"):
            value.suit = c8.Suit.CLUBS
        with pytest.raises(AttributeError, match="cannot be changed"):
            del value.suit


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("5d", ("5D", "play", c8.Card("5D"), None)),
        ("8♠:hearts", ("8S:H", "play", c8.Card("8S"), c8.Suit.HEARTS)),
        ("eight of spades calls clubs", ("8S:C", "play", c8.Card("8S"), c8.Suit.CLUBS)),
        (" Draw ", ("draw", "draw", None, None)),
        ("PASS", ("pass", "pass", None, None)),
    ],
)
def test_a_move_is_read_from_text(text, parts):
    move = c8.Move(text)
    assert (str(move), move.kind, move.card, move.suit) == parts


def test_a_list_of_moves_takes_text(position):
    moves = position(["5D KC", "3H"], "5C", "9H", free_draw=True).legal_moves()
    assert ("draw" in moves, c8.Card("5D") in moves, "junk" in moves) == (True, True, False)
    assert (moves.index("KC"), moves.count("pass")) == (1, 0)
    moves.remove("draw")
    assert moves == [c8.Move("5D"), c8.Move("KC")]


@pytest.mark.parametrize(
    ("value", "text", "way_out"),
    [
        (c8.Suit.HEARTS, "hearts", "c8.Suit.HEARTS"),
        (c8.Rank.EIGHT, "8", "c8.Rank.QUEEN"),
        (c8.Card("5D"), "5D", "c8.Card("),
        (c8.Move("draw"), "draw", "c8.Move("),
    ],
)
def test_comparing_with_text_is_false_and_warns_once_at_that_line(value, text, way_out, recwarn):
    warnings.simplefilter("default")
    for _ in range(3):
        assert [value == text, text == value, value != text] == [False, False, True]
    (warning,) = recwarn
    assert (way_out in str(warning.message), warning.filename) == (True, __file__)


def test_a_ranks_number_is_the_one_on_its_card():
    assert [int(str(c8.Rank(number))) for number in range(2, 11)] == list(range(2, 11))
    assert c8.Card("8H").rank is c8.Rank.EIGHT is c8.Rank("8") is c8.Rank(8)
    assert [card for card in c8.Hand("6H 8H 10H") if card.rank == 8] == [c8.Card("8H")]
    assert {8: "wild"}[c8.Rank.EIGHT] == "wild"
    with pytest.raises(ValueError, match="1 is not a rank"):
        c8.Rank(1)


@pytest.mark.parametrize("member", [c8.Rank.ACE, c8.Suit.DIAMONDS])
def test_a_number_that_could_never_be_equal_is_warned_of(member):
    with pytest.warns(UserWarning, match="never equals 1. Compare like this"):
        assert member != 1
