import pytest

import crazy8_widget as c8


def test_a_hand_stays_sorted_and_takes_text():
    hand = c8.Hand("KH 5D")
    hand.add("5C")
    hand.remove("king of hearts")
    assert (str(hand), "5d" in hand, hand.index("5D"), hand.count("KH")) == ("5C 5D", True, 1, 0)


def test_a_hand_picks_out_a_suit_or_a_rank():
    hand = c8.Hand("5D 5H KH")
    assert hand.of_suit("hearts") == hand.of_suit(c8.Suit.HEARTS) == c8.Hand("5H KH")
    assert hand.of_rank("5") == c8.Hand("5D 5H")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda hand: hand.add("5D"), "5D is named twice"),
        (lambda hand: hand.remove("2C"), "2C is not here. The cards are: 5D KH"),
        (lambda hand: hand.of_rank(5), "5 is not a rank"),
        (lambda hand: hand.of_suit("X"), "'X' is not a suit"),
    ],
)
def test_a_refused_change_leaves_the_hand_alone(change, message):
    hand = c8.Hand("5D KH")
    with pytest.raises(ValueError, match=message):
        change(hand)
    assert str(hand) == "5D KH"


def test_a_deck_deals_from_the_top_until_it_is_empty():
    deck = c8.Deck("KH 2C")
    assert [str(deck.deal()), str(deck.deal())] == ["KH", "2C"]
    with pytest.raises(ValueError, match="The deck is empty"):
        deck.deal()


def test_changing_what_a_game_or_a_view_handed_out_never_changes_the_game():
    game, twin = c8.Game(seed=1), c8.Game(seed=1)
    view = game.view()
    for pile in (game.stock, game.players[0].hand, view.hand, view.pile, view.unseen):
        pile.remove(pile[0])
    view.legal_moves.clear()
    game.legal_moves().clear()
    assert (repr(game), game.legal_moves()) == (repr(twin), twin.legal_moves())
    assert (game.stock, view.hand, view.pile) == (twin.stock, twin.view().hand, twin.view().pile)


def test_a_game_neither_takes_from_nor_follows_the_deck_that_it_was_given():
    deck = c8.Deck()
    game = c8.Game(deck=deck)
    assert deck == c8.Deck()
    deck.shuffle(1)
    assert game.stock == c8.Game(deck=c8.Deck()).stock
