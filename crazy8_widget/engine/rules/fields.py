"""The choices that make up a set of rules, and what follows from them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal

from ..cards.card import CARDS, Card, CardLike, Rank, Suit
from ..cards.sets import ALL_CARDS, NO_CARDS, RANK_BITS, SUIT_BITS, CardSet
from .countdown import WILD_AT, Levels
from .draw_cards import cards_named

AfterWild = Literal["call", "any", "suit"]
StarterWild = Literal["suit", "any", "bury"]
EmptyStock = Literal["pass", "reshuffle", "end"]
Blocked = Literal["cards", "points"]
Scoring = Literal["winner", "penalty"]

ACTIONS = ("draw_two", "skip", "reverse")
MOVE_LIMIT, _COUNTDOWN_MOVE_LIMIT = 1000, 4000


@dataclass(frozen=True, repr=False)
class RuleFields:
    """The values of a `Rules`, which adds the checking and the words."""

    players: int = 2
    hand_size: int | None = None
    wild: Rank = Rank.EIGHT
    after_wild: AfterWild = "call"
    wild_must_match: bool = False
    starter_wild: StarterWild = "suit"
    draw_limit: int | None = None
    free_draw: bool = False
    hand_limit: int | None = None
    empty_stock: EmptyStock = "pass"
    # These two are ways to spell one rule, `debts`, by which rules are played and compared.
    draw_two: Rank | None = field(default=None, compare=False)
    skip: Rank | None = None
    reverse: Rank | None = None
    draw_cards: Mapping[str, int] | None = field(default=None, compare=False)
    stacking: bool = True
    same_rank: bool = False
    draw_ends_turn: bool = False
    last_card: int | None = None
    countdown: bool = False
    blocked: Blocked = "cards"
    scoring: Scoring = "winner"
    debts: tuple[int, ...] = field(init=False)  # what each card makes the next player owe

    def __post_init__(self) -> None:
        owed = {card: n for key, n in self.draw_amounts.items() for card in cards_named(key)}
        object.__setattr__(self, "debts", tuple([owed.get(card, 0) for card in CARDS]))

    def is_changed(self, name: str) -> bool:
        """Whether a field is away from its default."""
        return bool(getattr(self, name) != getattr(RuleFields, name))

    def is_wild(self, card: CardLike | None) -> bool:
        """Whether a card is wild. None, the card of a draw, is not. Countdown has no one answer."""
        if self.countdown:
            raise ValueError(
                "In Countdown each player has a wild rank of their own. Use view.is_wild(card)."
            )
        return card is not None and Card(card).rank is self.wild

    @property
    def cards_dealt(self) -> int:
        """How many cards each player starts with."""
        if self.countdown:
            return self.wild.value
        return self.hand_size or (7 if self.players == 2 else 5)

    @property
    def starting_levels(self) -> Levels | None:
        """Each seat's level at the deal, under countdown."""
        return (self.cards_dealt,) * self.players if self.countdown else None

    @property
    def move_limit(self) -> int:
        """The number of moves at which a game ends as blocked."""
        return _COUNTDOWN_MOVE_LIMIT if self.countdown else MOVE_LIMIT

    def wild_rank(self, levels: Levels | None, seat: int) -> Rank:
        """The rank that is wild for a seat."""
        return WILD_AT[levels[seat]] if levels else self.wild

    def points(self, cards: Iterable[Card]) -> int:
        """What cards left in a hand are worth."""
        return sum(
            50 if rank is self.wild else 1 if rank is Rank.ACE else min(rank.value, 10)
            for rank in (card.rank for card in cards)
        )

    @cached_property
    def wild_cards(self) -> CardSet:
        """The cards of the wild rank."""
        return CardSet.of_rank(self.wild)

    @cached_property
    def calling_cards(self) -> CardSet:
        """The cards whose player calls a suit."""
        return self.wild_cards if self.after_wild == "call" else NO_CARDS

    @cached_property
    def draw_amounts(self) -> Mapping[str, int]:
        """`draw_cards`, with the entry that `draw_two` stands for."""
        return ({str(self.draw_two): 2} if self.draw_two else {}) | dict(self.draw_cards or {})

    @cached_property
    def debt_cards(self) -> CardSet:
        """The cards that make a debt."""
        return CardSet.of(card for card in CARDS if self.debts[card.index])

    @cached_property
    def action_cards(self) -> CardSet:
        """The cards that make a debt, skip or reverse."""
        return self.debt_cards | CardSet.of_rank(self.skip) | CardSet.of_rank(self.reverse)

    def fitting(
        self, top: Card, suit: Suit | None, owed: int = 0, wild: Rank | None = None
    ) -> CardSet:
        """The cards that go on `top` when `suit` is in force and `owed` cards are owed.

        `wild` is the player's wild rank, if it is not the starting one.
        """
        if suit is None:
            return ALL_CARDS
        matching = RANK_BITS[top.rank.index] | SUIT_BITS[suit.value]
        if owed:
            return CardSet(matching & self.debt_cards.mask if self.stacking else 0)
        always = 0 if self.wild_must_match else RANK_BITS[(wild or self.wild).index]
        return CardSet(matching | always)

    def suit_after(self, card: Card, called: Suit | None) -> Suit | None:
        """The suit in force once a card is played, or None if any card may follow."""
        return None if card.rank is self.wild and self.after_wild == "any" else called or card.suit


FIELDS = tuple(each.name for each in fields(RuleFields) if each.init)
