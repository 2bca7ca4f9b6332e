"""What hints and reviews say. Each function writes one kind of reason from its facts.

The reader is the player who is being advised. A habit's reason has two sentences: the habit, and
then the fact that makes it apply.
"""

from collections.abc import Sequence

from ..engine.cards.card import Card, Rank, Suit
from ..engine.moves import DRAW, Move
from ..engine.sentences.grammar import (
    and_list,
    capital,
    is_you,
    rank_plural,
    shown_name,
    suit_count,
    suit_name,
    the_card,
    the_cards,
)
from ..language import gettext, ngettext
from .explanations import Explanation

# Habits


def save_wild(played: Move, wild: Card) -> str:
    """Return the advice to make the move `played`, and so keep the card `wild`."""
    if wild.rank is Rank.EIGHT:
        habit = gettext("Save an eight for when you are stuck.")
    else:
        habit = gettext("Save a wild card for when you are stuck.")
    if played.cards:
        fact = gettext("You can play {cards} now, and keep {wild}.")
    elif played is DRAW:
        fact = gettext("You can draw now, and keep {wild}.")
    else:
        fact = gettext("You can pass now, and keep {wild}.")
    return f"{habit} {fact.format(cards=the_cards(played.cards), wild=the_card(wild))}"


def long_suit(suit: Suit, count: int, other: Suit, other_count: int, *, stays: bool) -> str:
    """Return the advice to make `suit` the suit to follow, and not the suit `other`.

    The hand has `count` cards of `suit`, and `other_count` of `other`. `stays` says that `suit` is
    already the suit to follow.
    """
    if stays:
        habit = gettext("Stay in your longer suit, so that you can play again.")
    else:
        habit = gettext("Switch to your longer suit, so that you can play again.")
    return f"{habit} {_suits_held(suit, count, other, other_count)}"


def easier_suit(suit: Suit, count: int, other: Suit, other_count: int) -> str:
    """Return the advice to prefer `suit` to `other`, for a hand in which a third suit is longest.

    The hand has `count` cards of `suit`, and `other_count` of `other`.
    """
    habit = gettext("Pick the suit that is easier for you to follow.")
    return f"{habit} {_suits_held(suit, count, other, other_count)}"


def _suits_held(suit: Suit, count: int, other: Suit, other_count: int) -> str:
    """Return the sentence that compares how many cards of two suits the hand has."""
    # Translators: {more} and {fewer} are phrases such as "3 hearts" and "1 club".
    fact = gettext("Not counting wild cards, you hold {more} but {fewer}.")
    more = suit_count(count, suit)
    fewer = suit_count(other_count, other)
    return fact.format(more=more, fewer=fewer)


def drew_on(name: str, suit: Suit) -> str:
    """Advise a suit on which the next player, called `name`, had to draw or pass."""
    habit = gettext("Pick a suit that the next player got stuck on.")
    if is_you(name):  # In a review of another seat, "you" already means that seat.
        fact = gettext("That player could not play on {suit} before, and probably still has none.")
    else:
        fact = gettext("{name} could not play on {suit} before, and probably still has none.")
    return f"{habit} {fact.format(name=shown_name(name), suit=suit_name(suit))}"


def scarce_suit(suit: Suit, count: int, other: Suit, other_count: int) -> str:
    """Return the advice to make `suit` the suit to follow, as it is rarer than the suit `other`.

    `count` and `other_count` are the cards of each suit in the stock and the other hands.
    """
    habit = gettext("Leave a suit that is hard to follow.")
    # Translators: {more} and {fewer} are phrases such as "6 hearts" and "1 club".
    fact = gettext("The stock and the other hands hold {more}, but only {fewer}.")
    more = suit_count(other_count, other)
    fewer = suit_count(count, suit)
    return f"{habit} {fact.format(more=more, fewer=fewer)}"


def used_up_suit(suit: Suit) -> str:
    """Advise a suit of which no card is in the stock or in another hand."""
    habit = gettext("Leave a suit that is hard to follow.")
    fact = gettext("Nobody else has any {suit}: they are all in the pile or in your hand.")
    return f"{habit} {fact.format(suit=suit_name(suit))}"


def scarce_rank(rank: Rank, count: int, other: Rank, other_count: int) -> str:
    """Return the advice to put `rank` on top of the pile, as it is rarer than the rank `other`.

    `count` and `other_count` are the cards of each rank in the stock and the other hands.
    """
    habit = gettext("Leave a card that is hard to match.")
    # Translators: {rank} and {other} are words such as "5s" and "kings".
    fact = gettext(
        "The stock and the other hands hold fewer {rank} than {other}: {fewer} against {more}."
    ).format(rank=rank_plural(rank), other=rank_plural(other), fewer=count, more=other_count)
    return f"{habit} {fact}"


def save_scarce_rank(kept: Card) -> str:
    """Advise keeping a card that is hard to match, since it would not stop the next player yet."""
    habit = gettext("Save a card that is hard to match until it can block.")
    fact = gettext("The next player could probably play on {card} now anyway.")
    return f"{habit} {fact.format(card=the_card(kept))}"


def likely_stuck(chance: float, other_chance: float) -> str:
    """Advise the move on which the next player is more likely to hold no card that fits.

    `chance` is the chance of that after the advised move, and `other_chance` after the other move.
    """
    habit = gettext("Leave what the next player may not have.")
    fact = gettext(
        "Going by the play so far, they are stuck after this about {more} times in 100, "
        "and {fewer} the other way."
    )
    return f"{habit} {fact.format(more=round(100 * chance), fewer=round(100 * other_chance))}"


def avoid_called_suit(suit: Suit) -> str:
    """Advise against the suit that the next player called with their last play."""
    habit = gettext("Keep away from the suit that the next player wants.")
    fact = gettext("That player's last play was a wild card that called {suit}.")
    return f"{habit} {fact.format(suit=suit_name(suit))}"


def plan_next_play(count: int, other_count: int) -> str:
    """Advise the move after which more cards of the hand would go on the pile.

    `count` cards would fit after the advised move, and `other_count` after the alternative.
    """
    habit = gettext("Plan your next play.")
    fact = ngettext(
        "After this, {count} of your cards goes on the pile. The other way, it is {fewer}.",
        "After this, {count} of your cards go on the pile. The other way, it is {fewer}.",
        count,
    )
    return f"{habit} {fact.format(count=count, fewer=other_count)}"


def keep_link(kept: Card, partner: Card) -> str:
    """Advise keeping a card whose rank the hand also holds in another suit."""
    habit = gettext("Keep a card that links two suits.")
    fact = gettext("You keep {kept}, which leads to {partner}.")
    return f"{habit} {fact.format(kept=the_card(kept), partner=the_card(partner))}"


def call_for_odd_card(card: Card) -> str:
    """Advise calling the suit of a card that shares no suit or rank with the hand's others."""
    habit = gettext("Use a wild card to get rid of an odd card.")
    fact = gettext("Wild cards aside, nothing else in your hand matches {card}.")
    return f"{habit} {fact.format(card=the_card(card))}"


def keep_set(cards: Sequence[Card]) -> str:
    """Advise keeping cards of one rank, under rules that let them be played together."""
    habit = gettext("Keep cards of one rank together.")
    fact = gettext("Later you can play {cards} in one turn.")
    return f"{habit} {fact.format(cards=the_cards(cards))}"


def shed_more(count: int) -> str:
    """Advise the move that plays `count` cards at once, more than the alternative does."""
    habit = gettext("Get rid of several cards at once.")
    fact = ngettext(
        "This plays {count} card in one turn.", "This plays {count} cards in one turn.", count
    )
    return f"{habit} {fact.format(count=count)}"


def skip_players(names: Sequence[str]) -> str:
    """Advise a move that makes these players miss a turn."""
    habit = gettext("Take a turn away from the others.")
    if any(is_you(name) for name in names):  # "You" already means the seat that is advised.
        count = len(names)
        fact = ngettext("This skips {count} player.", "This skips {count} players.", count)
        return f"{habit} {fact.format(count=count)}"
    shown = and_list([shown_name(name) for name in names])
    fact = gettext("This skips {names}.").format(names=shown)
    return f"{habit} {fact}"


def make_debt(count: int) -> str:
    """Advise a move after which the next player owes `count` cards."""
    habit = gettext("Make the others take cards.")
    fact = ngettext(
        "After this, the next player owes {count} card.",
        "After this, the next player owes {count} cards.",
        count,
    )
    return f"{habit} {fact.format(count=count)}"


def save_action_cards(cards: Sequence[Card]) -> str:
    """Advise keeping cards that skip a player or make one take cards."""
    habit = gettext("Save an attack for when you need it most.")
    fact = gettext("This keeps {cards}.").format(cards=the_cards(cards))
    return f"{habit} {fact}"


def say_last_card(penalty: int) -> str:
    """Advise saying "last card", since `penalty` cards must otherwise be taken."""
    habit = gettext("Always say “last card”.")
    fact = ngettext(
        "If you forget, you take {count} card.", "If you forget, you take {count} cards.", penalty
    )
    return f"{habit} {fact.format(count=penalty)}"


def go_down_a_level(level: int) -> str:
    """Advise the move that empties the hand in Countdown."""
    habit = gettext("Empty your hand when you can.")
    fact = gettext("This takes you down to level {level}.").format(level=level)
    return f"{habit} {fact}"


def take_debt(count: int, kept: Sequence[Card]) -> str:
    """Advise taking the `count` cards owed, although the cards `kept` could pass them on."""
    return ngettext(
        "Taking {count} card now keeps {cards} for later.",
        "Taking {count} cards now keeps {cards} for later.",
        count,
    ).format(count=count, cards=the_cards(kept))


def draw_for_a_run() -> str:
    """Advise a draw in solitaire, when no run, a way to play out the whole hand, is yet known."""
    return gettext("No run through the whole hand shows yet, and another card only adds choices.")


# Moves that are about equal


def either_is_fine(move: Move, other: Move, why_both: Explanation | None) -> str:
    """Return the sentence that says that the move `other` is about as good as the advised `move`.

    `why_both`, if given, is why both moves beat the remaining ones. It follows that sentence.
    """
    called_suit = other.suit  # None, unless a wild card names the next suit
    if other is DRAW:
        text = gettext("Either is fine: drawing is about as good.")
    elif not other.cards:
        text = gettext("Either is fine: passing is about as good.")
    elif called_suit is None:
        text = gettext("Either is fine: playing {cards} is about as good.")
    elif other.cards == move.cards:
        text = gettext("Either is fine: calling {suit} is about as good.")
    else:
        text = gettext("Either is fine: playing {cards} and calling {suit} is about as good.")
    suit = suit_name(called_suit) if called_suit else ""
    text = text.format(cards=the_cards(other.cards), suit=suit)
    return f"{text} {why_both}" if why_both else text


def no_habit() -> str:
    """Admit that no rule of thumb explains why the advised move is better."""
    return gettext("No simple habit explains this one, but the coach rates it higher.")


# Results that are certain


def last_cards_win(cards: Sequence[Card]) -> str:
    """Say that playing these cards empties the hand and wins."""
    text = ngettext(
        "{cards} is your last card, so it wins the game.",
        "{cards} are your last cards, so they win the game.",
        len(cards),
    )
    return capital(text.format(cards=the_cards(cards)))


def run_wins(first: Card) -> str:
    """Say that a solitaire hand plays right out, starting with this card."""
    text = gettext("Starting with {card}, the whole hand plays out with no draw.")
    return text.format(card=the_card(first))


def wins_against_any_defence() -> str:
    """Say that the move wins an endgame whatever the opponent does."""
    return gettext(
        "Every card is known now that the stock is empty, and this wins against any defence."
    )


def wins_against_medium() -> str:
    """Say that the move wins an endgame against medium's own replies."""
    return gettext("Every card is known now, and this wins if your opponent plays as medium does.")


def better_against_easy() -> str:
    """Say that the advised move wins an endgame more often, if the opponent plays at random."""
    return gettext(
        "Every card is known now, and this wins more often if your opponent plays at random."
    )


def ties_against(level: str) -> str:
    """Say that the move ties an endgame against "medium", or else against the best defence."""
    if level == "medium":
        return gettext(
            "Every card is known now, and this ties if your opponent plays as medium does."
        )
    return gettext("Every card is known now, and this ties against the best defence.")


def loses_against(level: str) -> str:
    """Say that every move loses an endgame against "medium", or else against the best defence."""
    if level == "medium":
        return gettext(
            "Every card is known now, and no move wins if your opponent plays as medium does."
        )
    return gettext("Every card is known now, and no move wins against the best defence.")


# Positions with one legal move


def only_card(card: Card) -> str:
    """Say that one card alone can be played."""
    text = gettext("{card} is the only card that can be played.")
    return capital(text.format(card=the_card(card)))


def must_take(count: int) -> str:
    """Say that the cards owed must be taken."""
    return ngettext(
        "No card in your hand can be played now, so you must take {count} card.",
        "No card in your hand can be played now, so you must take {count} cards.",
        count,
    ).format(count=count)


def nothing_fits(move: Move) -> str:
    """Say that a draw or a pass is the only move."""
    if move is DRAW:
        return gettext("No card in your hand can be played, so the only move is to draw.")
    return gettext("No card in your hand can be played, so the only move is to pass.")
