"""What a seat can deduce about hidden cards, and random worlds that fit it.

Each hidden card is a slot: the set of cards that it could be. A forced draw or pass takes the
cards that would have fitted out of all that player's slots. A reshuffle makes new stock slots.
"""

from __future__ import annotations

from random import Random

from .cards import ALL_BITS, CARDS, from_bits
from .moves import DRAW
from .state import State
from .view import Event, View


class Knowledge:
    """The slots of every other hand, oldest first, and of the stock, top first."""

    def __init__(self, view: View) -> None:
        self.view = view
        history, reshuffled = view.history, dict(view._reshuffled)
        sizes, stock = _opening_sizes(view, history)
        self.hands = [[ALL_BITS] * size for size in sizes]
        self.stock = [ALL_BITS] * stock
        for step, event in enumerate(history):
            if step in reshuffled:
                self._rule_out(reshuffled[step])
                self.stock += [reshuffled[step]] * reshuffled[step].bit_count()
            self._learn(event)
        self.hands[view.seat] = []
        self._rule_out(~view._unseen)

    def _learn(self, event: Event) -> None:
        slots, card, rules = self.hands[event.seat], event.move.card, self.view.rules
        if card is not None:
            # The oldest slot that fits is the narrowest, so using it up rules out no true hand.
            slots.remove(next(slot for slot in slots if slot & card._bit))
            return
        if not rules.free_draw and not event.owed:
            fits = rules._fits(event.top, event.suit)
            slots[:] = [slot & ~fits for slot in slots]
        slots += self.stock[: event.drawn]
        del self.stock[: event.drawn]

    def _rule_out(self, cards: int) -> None:
        for slots in (*self.hands, self.stock):
            slots[:] = [slot & ~cards for slot in slots]

    def sample(self, source: Random) -> State:
        """A random state that fits all that the seat has seen."""
        slots = [slot for group in (*self.hands, self.stock) for slot in group]
        cards = iter(_fill(slots, source))
        hands = [sum(next(cards) for _ in hand) for hand in self.hands]
        hands[self.view.seat] = self.view._hand
        return self.world(hands, list(cards), salt=int(source.random() * 2**53))

    def world(self, hands: list[int], stock: list[int], salt: int = 0) -> State:
        """The state with these hands and this stock (single bits, top first)."""
        view, state = self.view, State.__new__(State)
        state.rules, state.hands, state.pile = view.rules, hands, list(view._pile)
        state.stock = [CARDS[bit.bit_length() - 1] for bit in reversed(stock)]
        state.suit, state.turn, state.direction = view.suit, view.turn, view.direction
        state.owed, state.drawn, state.passes = view.owed, view._drawn, view._passes
        state.history, state.reshuffled = list(view._history), view._reshuffled
        state.salt, state.shuffles, state.outcome, state.legal = salt, {}, view._outcome, ()
        if state.outcome is None:
            state.settle()
        return state


def _opening_sizes(view: View, history: tuple[Event, ...]) -> tuple[list[int], int]:
    sizes = list(view.hand_sizes)
    stock = view.stock_size - sum(cards.bit_count() for _, cards in view._reshuffled)
    for event in history:
        sizes[event.seat] += (event.move.card is not None) - event.drawn
        stock += event.drawn if event.move is DRAW else 0
    return sizes, stock


def _fill(slots: list[int], source: Random) -> list[int]:
    """Give each slot a different card that it allows, narrowest slot first."""
    owner: dict[int, int] = {}
    taken = 0
    for index in sorted(range(len(slots)), key=lambda index: slots[index].bit_count()):
        if free := from_bits(slots[index] & ~taken):
            bit = free[int(source.random() * len(free))]._bit
            owner[bit] = index
        else:
            bit = _make_room(index, slots, owner, set())
        taken |= bit
    return sorted(owner, key=owner.__getitem__)


def _make_room(index: int, slots: list[int], owner: dict[int, int], tried: set[int]) -> int:
    """Seat a slot by moving others along. Returns the card newly taken, or 0 at a dead end."""
    for card in from_bits(slots[index]):
        bit = card._bit
        if bit not in tried:
            tried.add(bit)
            if taken := (_make_room(owner[bit], slots, owner, tried) if bit in owner else bit):
                owner[bit] = index
                return taken
    return 0
