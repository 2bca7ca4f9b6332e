"""The whole truth of a game, what is legal in it, and what a move does to it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from .cards import Card, Suit, from_bits, to_bits, write_cards
from .chance import shuffled
from .moves import CALLS, DRAW, PASS, PLAYS, Move
from .rules import MOVE_LIMIT
from .start import Start

# The fields of view.Event. A plain tuple is several times quicker to make.
Record = tuple[int, Move, int, Card, Suit | None, int]


class Outcome(NamedTuple):
    """How a game ended: the seats that won (none in a lost solitaire), and why."""

    winners: tuple[int, ...]
    reason: Literal["out", "blocked", "stuck"]


@lru_cache(maxsize=1 << 14)
def _moves(cards: int, calling: int, other: Move | None) -> tuple[Move, ...]:
    moves: list[Move] = []
    for card in from_bits(cards):
        moves += CALLS[card._index] if card._bit & calling else (PLAYS[card._index],)
    return (*moves, other) if other else tuple(moves)


class State:
    """Every card's place. `apply` trusts its caller to pick from `legal`."""

    __slots__ = (
        "direction",
        "drawn",
        "hands",
        "history",
        "legal",
        "outcome",
        "owed",
        "passes",
        "pile",
        "reshuffled",
        "rules",
        "salt",
        "shuffles",
        "stock",
        "suit",
        "turn",
    )

    def __init__(self, start: Start, salt: int = 0) -> None:
        self.rules = rules = start.rules
        self.hands = [to_bits(hand) for hand in start.hands]
        self.pile = [*start.unnamed(), *start.pile]  # top card last
        self.stock = list(reversed(start.stock))  # top card last
        top = self.pile[-1]
        anything = top.rank is rules.wild and rules.starter_wild == "any"
        self.suit = start.suit or (None if anything else top.suit)  # None: any card may follow
        self.turn, self.direction = start.first, 1
        self.owed = self.drawn = self.passes = 0
        self.history: list[Record] = []
        self.salt = salt
        # Both by the number of the move that needed the reshuffle. Only the order is secret.
        self.shuffles: dict[int, tuple[Card, ...]] = {}
        self.reshuffled: tuple[tuple[int, int], ...] = ()
        self.outcome: Outcome | None = None
        self.settle()

    def settle(self) -> None:
        """Work out `legal`: the one place that says what may be done."""
        rules, hand = self.rules, self.hands[self.turn]
        cards = hand & rules._fits(self.pile[-1], self.suit, self.owed)
        other = None
        if self.owed:
            other = DRAW
        elif rules.free_draw or not cards:
            at_limit = self.drawn == rules.draw_limit or hand.bit_count() == rules.hand_limit
            if not at_limit and (self.stock or self.can_reshuffle()):
                other = DRAW
            elif rules.players > 1:
                other = PASS
        calls = rules.after_wild == "call" and hand & (hand - 1)
        self.legal = _moves(cards, rules._wild_bits if calls else 0, other)
        if not self.legal or len(self.history) >= MOVE_LIMIT:
            self._block()

    def can_reshuffle(self) -> bool:
        """Whether the pile could make a new stock."""
        return self.rules.empty_stock == "reshuffle" and len(self.pile) > 1

    def needs_shuffle(self) -> bool:
        """Whether a draw now would reshuffle the pile."""
        return len(self.stock) < (self.owed or 1) and self.can_reshuffle()

    def next_drawn(self, shuffle: Sequence[Card] | None) -> list[Card]:
        """The cards that a draw would take, given the order of any reshuffle that it needs."""
        count = self.owed or 1
        return [*self.stock[: -count - 1 : -1], *(shuffle or ())][:count]

    def apply(self, move: Move, shuffle: Sequence[Card] | None = None) -> None:
        """Make a legal move. `shuffle` is the order, top first, for a reshuffle that it needs."""
        if move is DRAW:
            self._draw(shuffle)
        else:
            self.history.append((self.turn, move, 0, self.pile[-1], self.suit, self.owed))
            if move.card is None:
                self._pass()
            else:
                self._play(move.card, move.suit)
        if self.outcome is None:
            self.settle()

    def _play(self, card: Card, called: Suit | None) -> None:
        rules, rank = self.rules, card.rank
        self.hands[self.turn] ^= card._bit
        self.pile.append(card)
        self.suit = called or card.suit
        self.passes = self.drawn = 0
        if not self.hands[self.turn]:
            self.owed, self.legal, self.outcome = 0, (), Outcome((self.turn,), "out")
            return
        if rank is rules.wild and rules.after_wild == "any":
            self.suit = None
        elif rank is rules.draw_two and (self.stock or self.can_reshuffle()):
            self.owed += 2
        elif rank is rules.reverse:
            self.direction = -self.direction
        elif rank is rules.skip:
            self.turn += self.direction
        self.turn = (self.turn + self.direction) % rules.players

    def _draw(self, shuffle: Sequence[Card] | None) -> None:
        seat, owed, stock = self.turn, self.owed, self.stock
        if (owed or not stock) and self.needs_shuffle():
            self._reshuffle(shuffle)
        if owed:
            count = min(owed, len(stock))
            self.hands[seat] |= to_bits(stock.pop() for _ in range(count))
            self.owed = 0
            self._end_turn()
        else:
            count = 1
            self.hands[seat] |= stock.pop()._bit
            self.drawn += 1
        self.history.append((seat, DRAW, count, self.pile[-1], self.suit, owed))

    def _reshuffle(self, order: Sequence[Card] | None) -> None:
        cards, step = self.pile[:-1], len(self.history)
        if order is None:
            # Seeded by the position, so that an undo or a replay meets the same shuffle.
            source = Random(f"{self.salt} {step} {self.hands} {write_cards(cards)}")
            order = shuffled(cards, source)
        self.shuffles[step] = tuple(order)
        self.reshuffled += ((step, to_bits(cards)),)
        self.stock[:0] = reversed(order)
        del self.pile[:-1]

    def _pass(self) -> None:
        if not self.stock and not self.can_reshuffle():
            self.passes += 1
            if self.passes == self.rules.players or self.rules.empty_stock == "end":
                self._block()
                return
        self._end_turn()

    def _end_turn(self) -> None:
        self.drawn = 0
        self.turn = (self.turn + self.direction) % self.rules.players

    def _block(self) -> None:
        sizes = [hand.bit_count() for hand in self.hands]
        fewest = tuple(seat for seat, size in enumerate(sizes) if size == min(sizes))
        self.outcome = Outcome(fewest, "blocked") if len(sizes) > 1 else Outcome((), "stuck")
        self.legal = ()

    def copy(self) -> State:
        """A state that can be played on without changing this one."""
        twin = State.__new__(State)
        for name in self.__slots__:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if isinstance(value, list | dict) else value)
        return twin
