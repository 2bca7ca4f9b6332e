"""Moves: play cards (and call a suit, or say "last card"), draw, or pass."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, Self, SupportsIndex

from ..language import gettext
from .cards.card import (
    CARDS,
    Card,
    CardLike,
    Interned,
    Suit,
    intern,
    read_cards,
    read_suit,
    write_cards,
)
from .checks import quoted


class IllegalMove(ValueError):
    """A move that the rules refuse. The message says why, and what would be legal.

    >>> game = c8.Game.from_position(["5D KH", "2C"], top="5C")
    >>> try:
    ...     game.apply("KH")
    ... except c8.IllegalMove as error:
    ...     print(error)
    The king of hearts does not go on the 5 of clubs. Play a club, a 5 or an 8.
    """

    __module__ = "crazy8_widget"


class Move(Interned):
    """A move: `Move("5D")`, `Move("8S:H")`, `Move(card, suit)`, `Move("draw")`, `Move("pass")`.

    `Move("5D 5H")` plays several cards in that order, and `Move("5D!")` says "last card".

    >>> move = Move("8S calls hearts")
    >>> move, move.kind, move.card, move.suit
    (Move('8S:H'), 'play', Card('8S'), Suit.HEARTS)
    >>> move = Move("5d, 5h last card")
    >>> move, move.cards, move.card, move.last_card
    (Move('5D 5H!'), (Card('5D'), Card('5H')), Card('5H'), True)
    """

    __slots__ = ("card", "cards", "kind", "last_card", "mask", "order", "suit")
    kind: Literal["play", "draw", "pass"]
    cards: tuple[Card, ...]  # in the order played
    card: Card | None  # the last of them
    suit: Suit | None  # the suit that a wild card calls, and not the card's own suit
    last_card: bool  # whether the player says "last card"
    mask: int  # of its cards
    order: tuple[int, ...]  # moves sort by this, as they stand among the legal moves

    def __new__(cls, move: Move | CardLike, suit: Suit | str | None = None) -> Move:
        """Find the one move that has this text, or plays this card and calls this suit."""
        if suit is not None:
            card = Card(str(move))
            calling_moves = CALLS[card.index]  # the card's four plays, one for each suit called
            return calling_moves[read_suit(suit).value]
        if isinstance(move, Move):
            return move
        if not isinstance(move, str | Card):
            raise ValueError(f"{quoted(move)} is not a move. {_HOW_TO_WRITE_A_MOVE}")
        return _MOVE_BY_TEXT.get(str(move)) or _read_move(str(move))

    def __lt__(self, other: Self) -> bool:
        return self.order < other.order if type(other) is type(self) else NotImplemented


MoveLike = Move | CardLike
_HOW_TO_WRITE_A_MOVE = (
    "A move is a card (5D), a wild card with the suit that it calls (8S:H), draw or pass."
)
_SAYS = r"(?:\b(?:sa(?:id|ys?|ying)|call(?:s|ed|ing)?) )?"
# The end of a move that says "last card": those words, perhaps in quotes, or an exclamation mark.
_LAST_CARD_PATTERN = re.compile(
    rf"""(?:{_SAYS}["“']?\blast[ _-]?card\b["”' .!]*+|[!\uff01])\Z""", re.I
)
_BEFORE_SUIT_PATTERN = re.compile(r":|\bcall(?:s|ing)\b", re.I)
_BETWEEN_CARDS_PATTERN = re.compile(r"\band\b|[,&+]", re.I)
_MOVE_BY_TEXT: dict[str, Move] = {}


def play_of(cards: Sequence[Card], suit: Suit | None = None, last_card: bool = False) -> Move:
    """Return the move that plays these cards, which are all of one rank.

    `suit` is the suit that a wild card names, and `last_card` says whether the player announces
    "last card". Equal moves are always the same object.
    """
    text = write_cards(cards)
    if suit:
        text += f":{suit}"
    if last_card:
        text += "!"
    if text in _MOVE_BY_TEXT:
        return _MOVE_BY_TEXT[text]
    # Two threads may make the same move at once. `setdefault` gives both the object that was stored
    # first, so that equal moves are still the same object.
    return _MOVE_BY_TEXT.setdefault(text, _make_play(text, tuple(cards), suit, last_card))


def _make_play(text: str, cards: tuple[Card, ...], suit: Suit | None, last_card: bool) -> Move:
    """Make the Move object for a play. This is done once for each play, when first needed."""
    # Plays sort by `order`: by their cards, then by the suit called, and then by "last card".
    card_indexes = [card.index for card in cards]
    end_of_cards = -1  # below any card's index, so "5D" sorts before "5D 5H"
    suit_order = suit.value + 1 if suit else 0  # The suits count from 1, after 0 for no suit.
    last_card_order = not last_card  # False sorts first, so "5D!" comes before "5D".
    order = (*card_indexes, end_of_cards, suit_order, last_card_order)
    return intern(
        Move,
        text,
        index=hash(order),
        kind="play",
        cards=cards,
        card=cards[-1],
        suit=suit,
        last_card=last_card,
        mask=sum(card.bit for card in cards),
        order=order,
    )


def _make_draw_or_pass(kind: str, index: int) -> Move:
    """Make the Move for "draw" or "pass", and register it so that `Move(kind)` finds it.

    `index` is above every card's, so that the move sorts after the plays.
    """
    play_fields = {"cards": (), "card": None, "suit": None, "last_card": False, "mask": 0}
    move = intern(Move, kind, index, kind=kind, order=(index,), **play_fields)
    _MOVE_BY_TEXT[kind] = move
    return move


# By a card's index: the move that plays it, and its four moves that call a suit.
PLAYS = tuple(play_of([card]) for card in CARDS)
CALLS = tuple(tuple(play_of([card], suit) for suit in Suit) for card in CARDS)
DRAW = _make_draw_or_pass("draw", len(CARDS))
PASS = _make_draw_or_pass("pass", len(CARDS) + 1)


def _read_move(text: str) -> Move:
    """Read a move in any spelling, such as `8s calls hearts`. Other text raises ValueError."""
    # Plays are stored with capitals, so in lower case only "draw" and "pass" are found.
    draw_or_pass = _MOVE_BY_TEXT.get(text.strip().lower())
    if draw_or_pass:
        return draw_or_pass
    tidy_text = " ".join(_BETWEEN_CARDS_PATTERN.sub(" ", text).split())
    says_last_card = _LAST_CARD_PATTERN.search(tidy_text) is not None
    without_last_card = _LAST_CARD_PATTERN.sub("", tidy_text)
    cards_text, *after_call = _BEFORE_SUIT_PATTERN.split(without_last_card, maxsplit=1)
    try:
        cards = read_cards(cards_text)
    except ValueError:
        cards = []
    if not cards:
        raise ValueError(f"{quoted(text)} is not a move. {_HOW_TO_WRITE_A_MOVE}")
    suit = read_suit(after_call[0].strip()) if after_call else None
    _check_together(cards, suit, text)
    return play_of(cards, suit, says_last_card)


def _check_together(cards: list[Card], suit: Suit | None, text: str) -> None:
    """Raise IllegalMove for cards that no rules allow as one move. `text` is what was typed."""
    if len({card.rank for card in cards}) > 1:
        # Translators: {text} is what was typed as a move, in quotes.
        message = gettext("{text} is not a move: only cards of one rank can be played together.")
    elif len(set(cards)) < len(cards):
        message = gettext("{text} is not a move: it names a card twice.")
    elif suit and len(cards) > 1:
        message = gettext(
            "{text} is not a move: only a wild card calls a suit, and it is played alone."
        )
    else:
        return
    raise IllegalMove(message.format(text=quoted(text)))


class Moves(list[Move]):
    """A list of moves in which text can be looked up too: `"draw" in moves`."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        """Return whether a move, a card or a move's text is in the list. Other text gives False."""
        try:
            return super().__contains__(Move(move) if isinstance(move, (str, Card)) else move)
        except ValueError:
            return False

    def index(self, move: MoveLike, *span: SupportsIndex) -> int:
        """Return a move's place in the list."""
        return super().index(Move(move), *span)

    def count(self, move: MoveLike) -> int:
        """Return how many times a move is in the list."""
        return super().count(Move(move))

    def remove(self, move: MoveLike) -> None:
        """Take a move out of the list."""
        del self[self.index(move)]
