"""The whole truth of a game, what is legal in it, and what a move does to it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from .cards import Card, Suit, to_bits, write_cards
from .chance import shuffled
from .menus import ONLY_PLAYS, OR_DRAW, OR_PASS, menu
from .moves import DRAW, PASS, Move
from .rules import MOVE_LIMIT
from .start import Start

# The fields of view.Event. A plain tuple is several times quicker to make.
Record = tuple[int, Move, int, Card, Suit | None, int]
_LAST_CARD = menu(0)  # It calls no suit.


class Outcome(NamedTuple):
    """How a game ended: the seats that won (none in a lost solitaire), and why."""

    winners: tuple[int, ...]
    reason: Literal["out", "blocked", "stuck"]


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
        self.legal: tuple[Move, ...] = ()
        self.settle()

    def settle(self) -> None:
        """Work out `legal`: the one place that says what may be done."""
        rules, hand = self.rules, self.hands[self.turn]
        cards, size = hand & rules._fits(self.pile[-1], self.suit, self.owed), hand.bit_count()
        if self.owed:
            other = OR_DRAW
        elif cards and not rules.free_draw:
            other = ONLY_PLAYS
        elif (
            (self.stock or self.can_reshuffle())
            and self.drawn < rules._most_drawn
            and size < rules._most_held
        ):
            other = OR_DRAW
        else:
            other = OR_PASS if rules.players > 1 else ONLY_PLAYS
        menu = rules._menu if size > 1 else _LAST_CARD
        self.legal = menu.known.get(key := cards * 4 + other) or menu.learn(key)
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
        if move.card is not None:
            self._play(move, move.card)
        elif move is not DRAW:
            self._pass()
        elif self.stock and not self.owed:  # Nearly half of all moves, so it has a short way.
            self.history.append((self.turn, move, 1, self.pile[-1], self.suit, 0))
            self.hands[self.turn] |= self.stock.pop()._bit
            self.drawn += 1
        else:
            self._draw(shuffle)
        if self.outcome is None:
            self.settle()

    def _play(self, move: Move, card: Card) -> None:
        seat, pile, rules = self.turn, self.pile, self.rules
        self.history.append((seat, move, 0, pile[-1], self.suit, self.owed))
        self.hands[seat] = hand = self.hands[seat] ^ card._bit
        pile.append(card)
        self.suit = move.suit or card.suit
        self.passes = self.drawn = 0
        if not hand:
            self.owed, self.legal, self.outcome = 0, (), Outcome((seat,), "out")
            return
        if card._bit & rules._special:
            self._act(card)
        self.turn = (self.turn + self.direction) % rules.players

    def _act(self, card: Card) -> None:
        rules, rank = self.rules, card.rank
        if rank is rules.wild:  # It is special only when anything may follow it.
            self.suit = None
        elif rank is rules.draw_two and (self.stock or self.can_reshuffle()):
            self.owed += 2
        elif rank is rules.reverse:
            self.direction = -self.direction
        elif rank is rules.skip:
            self.turn += self.direction

    def _draw(self, shuffle: Sequence[Card] | None) -> None:
        """Take a debt, or a card from a stock that must first be made."""
        if self.needs_shuffle():
            self._reshuffle(shuffle)
        count = min(self.owed or 1, len(self.stock))
        self.history.append((self.turn, DRAW, count, self.pile[-1], self.suit, self.owed))
        self.hands[self.turn] |= to_bits(self.stock[-count:])
        del self.stock[-count:]
        if self.owed:
            self.owed = 0
            self._end_turn()
        else:
            self.drawn += 1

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
        self.history.append((self.turn, PASS, 0, self.pile[-1], self.suit, 0))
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
