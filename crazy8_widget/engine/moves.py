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
    """A move that the rules refuse. The message says why, and what would be legal."""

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
    suit: Suit | None
    last_card: bool
    mask: int  # of its cards
    order: tuple[int, ...]  # moves sort by this, as they stand among the legal moves

    def __new__(cls, move: Move | CardLike, suit: Suit | str | None = None) -> Move:
        """Find the one move that has this text, or plays this card and calls this suit."""
        if suit is not None:
            return CALLS[Card(str(move)).index][read_suit(suit).value]
        if isinstance(move, Move):
            return move
        if not isinstance(move, str | Card):
            raise ValueError(f"{quoted(move)} is not a move. {_FORMS}")
        return _BY_TEXT.get(str(move)) or _read(str(move))

    def __lt__(self, other: Self) -> bool:
        return self.order < other.order if type(other) is type(self) else NotImplemented


MoveLike = Move | CardLike
_FORMS = "A move is a card (5D), a wild card with the suit that it calls (8S:H), draw or pass."
_SAYS = r"(?:\b(?:sa(?:id|ys?|ying)|call(?:s|ed|ing)?) )?"
_LAST_CARD = re.compile(rf"""(?:{_SAYS}["“']?\blast[ _-]?card\b["”' .!]*+|[!\uff01])\Z""", re.I)
_JOINTS = re.compile(r"\band\b|[,&+]", re.I)
_BY_TEXT: dict[str, Move] = {}


def play_of(cards: Sequence[Card], suit: Suit | None = None, last_card: bool = False) -> Move:
    """The one move that plays these cards of a rank. Most are made only when first needed."""
    text = write_cards(cards) + (f":{suit}" if suit else "") + "!" * last_card
    if text in _BY_TEXT:
        return _BY_TEXT[text]
    order = (*(card.index for card in cards), -1, suit.value + 1 if suit else 0, not last_card)
    move = intern(
        Move,
        text,
        hash(order),
        kind="play",
        cards=tuple(cards),
        card=cards[-1],
        suit=suit,
        last_card=last_card,
        mask=sum(card.bit for card in cards),
        order=order,
    )
    return _BY_TEXT.setdefault(text, move)


def _without_cards(kind: str, index: int) -> Move:
    nothing = {"cards": (), "card": None, "suit": None, "last_card": False, "mask": 0}
    move = intern(Move, kind, index, kind=kind, order=(index,), **nothing)
    return _BY_TEXT.setdefault(kind, move)


PLAYS = tuple(play_of([card]) for card in CARDS)
CALLS = tuple(tuple(play_of([card], suit) for suit in Suit) for card in CARDS)
DRAW, PASS = _without_cards("draw", len(CARDS)), _without_cards("pass", len(CARDS) + 1)


def _read(text: str) -> Move:
    if word := _BY_TEXT.get(text.strip().lower()):
        return word
    rest, last_card = _LAST_CARD.subn("", " ".join(_JOINTS.sub(" ", text).split()))
    named, *called = re.split(r":|\bcall(?:s|ing)\b", rest, maxsplit=1, flags=re.IGNORECASE)
    try:
        cards = read_cards(named)
    except ValueError:
        cards = []
    if not cards:
        raise ValueError(f"{quoted(text)} is not a move. {_FORMS}")
    suit = read_suit(called[0].strip()) if called else None
    _check_together(cards, suit, text)
    return play_of(cards, suit, bool(last_card))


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
        try:
            return super().__contains__(Move(move) if isinstance(move, (str, Card)) else move)
        except ValueError:
            return False

    def index(self, move: MoveLike, *span: SupportsIndex) -> int:
        """A move's place in the list."""
        return super().index(Move(move), *span)

    def count(self, move: MoveLike) -> int:
        """How many times a move is in the list."""
        return super().count(Move(move))

    def remove(self, move: MoveLike) -> None:
        """Take a move out of the list."""
        del self[self.index(move)]
