"""What a seat can deduce about hidden cards, and random samples of them that fit.

Each hidden card is a slot: the set of cards that it could be. A forced draw or pass takes the
cards that would have fitted out of all that player's slots. A reshuffle makes new stock slots.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ..cards.card import CARDS
from ..cards.sets import ALL_BITS, from_bits, to_bits
from ..events import Record
from .start import Start
from .state import State
from .view import View

# By seat, and then by a card's bit, the chance that the seat holds the card.
Likelihoods = Mapping[int, Mapping[int, float]]
_CARD_OF = {card.bit: card for card in CARDS}
_TRIES = 6  # picks of a card that is taken, before the weights are worked out again


class Knowledge:
    """The slots of every other hand, oldest first, and of the stock, top first."""

    def __init__(self, view: View) -> None:
        records, sizes, stock = view.records, list(view.hand_sizes), view.stock_size
        for record in records:  # Work back to the sizes at the start.
            sizes[record.seat] += len(record.move.cards) - record.drawn
            stock += record.drawn - len(record.effects.reshuffled)
        self.hands = [[ALL_BITS] * size for size in sizes]
        self.stock = [ALL_BITS] * stock
        for record in records:
            self._learn(record)
        self.hands[view.seat] = []
        self._rule_out(~view.hidden.mask)

    def _learn(self, record: Record) -> None:
        slots = self.hands[record.seat]
        for card in record.move.cards:
            # The oldest slot that fits is the narrowest, so using it up rules out no true hand.
            slots.remove(next(slot for slot in slots if slot & card.bit))
        if reshuffled := record.effects.reshuffled:
            self._rule_out(reshuffled.mask)
            self.stock += [reshuffled.mask] * len(reshuffled)
        if record.forced:
            slots[:] = [slot & ~record.fitting.mask for slot in slots]
        slots += self.stock[: record.drawn]
        del self.stock[: record.drawn]

    def _rule_out(self, cards: int) -> None:
        for slots in (*self.hands, self.stock):
            slots[:] = [slot & ~cards for slot in slots]


class Sample(NamedTuple):
    """One way that the cards could lie: a mask for each hand, and the stock's bits, top last."""

    hands: list[int]
    stock: list[int]


def sample_state(view: View, source: Random) -> State:
    """A random state that fits all that a seat has seen."""
    sampler = Sampler(view, source, {})
    return sampler.state(sampler.sample(), salt=int(source.random() * 2**53))


class Sampler:
    """Deals the hidden cards in ways that fit a view, leaning toward any `likelihoods`.

    `effort` counts the work done, roughly in cards dealt.
    """

    def __init__(self, view: View, source: Random, likelihoods: Likelihoods) -> None:
        self._view, self._source, self.effort = view, source, 0
        self._known, hidden = Knowledge(view), view.hidden
        self._held, self._hidden = view.held.mask, [card.bit for card in hidden]
        self._any_stock_fits = set(self._known.stock) <= {hidden.mask}
        self._slots = [
            (seat, count, *_weighted(slot, slots, likelihoods.get(seat)))
            for seat, slots in enumerate(self._known.hands)
            for slot, count in Counter(slots).items()
        ]
        self._slots.sort(key=lambda slot: len(slot[2]))

    def sample(self) -> Sample:
        """Another deal of the hidden cards."""
        self.effort += len(self._hidden)
        if (hands := self._deal_hands()) and (stock := self._deal_stock(sum(hands))) is not None:
            return Sample(hands, stock)
        # A dead end. Matching cards to slots cannot fail, but is slow and takes no weights.
        self.effort += 20 * len(self._hidden)
        slots = [slot for group in (*self._known.hands, self._known.stock) for slot in group]
        cards = iter(_match(slots, self._source))
        hands = [sum(next(cards) for _ in hand) for hand in self._known.hands]
        hands[self._view.seat] = self._held
        return Sample(hands, list(cards)[::-1])

    def shuffled(self, bits: list[int]) -> list[int]:
        """These cards in a random order."""
        random = self._source.random
        return sorted(bits, key=lambda _: random())

    def state(self, sample: Sample, salt: int) -> State:
        """The view's position with a sample's cards in it. `salt` steers its reshuffles."""
        state = self._public_state.copy()
        state.hands, state.stock = sample.hands.copy(), [_CARD_OF[bit] for bit in sample.stock]
        state.salt, state.legal = salt, () if state.outcome else state.find_legal()
        return state

    @cached_property
    def _public_state(self) -> State:
        """All of the state but its hands, its stock and its legal moves."""
        view = self._view
        state = State(Start(view.rules, ((),) * view.rules.players, (view.top,), ()))
        state.pile, state.sizes = list(view.pile), list(view.hand_sizes)
        state.piled = to_bits(state.pile)
        state.suit, state.fitting, state.owed = view.suit, view.fitting, view.owed
        state.turn, state.direction = view.turn, view.direction
        state.levels, state.cards_due = view.levels, view.cards_due
        state.drawn, state.passes = view.drawn, view.passes
        state.records, state.outcome = list(view.records), view.outcome
        return state

    def _deal_hands(self) -> list[int] | None:
        """Fill the narrowest slots first. None if some slot has no card left."""
        hands, taken, random = [0] * len(self._known.hands), 0, self._source.random
        for seat, count, bits, weights, totals in self._slots:
            for _ in range(count):
                tries = 0
                while (bit := bits[bisect(totals, random() * totals[-1])]) & taken:
                    if (tries := tries + 1) == _TRIES:
                        self.effort += len(bits) // 2
                        pairs = zip(bits, weights, strict=True)
                        totals = list(accumulate(0 if bit & taken else w for bit, w in pairs))
                        if not totals[-1]:
                            return None
                hands[seat] |= bit
                taken |= bit
        hands[self._view.seat] = self._held
        return hands

    def _deal_stock(self, taken: int) -> list[int] | None:
        """Shuffle the cards that are left. None if they do not fit the stock's slots."""
        stock = self.shuffled([bit for bit in self._hidden if not bit & taken])
        pairs = zip(reversed(stock), self._known.stock, strict=True)
        return stock if self._any_stock_fits or all(bit & slot for bit, slot in pairs) else None


def _weighted(
    slot: int, hand: list[int], chances: Mapping[int, float] | None
) -> tuple[list[int], list[float], list[float]]:
    """The cards that a slot of a hand could be, their weights, and the weights' running totals."""
    bits = [card.bit for card in from_bits(slot)]
    weights = [1.0] * len(bits)
    if chances:
        # The slots already favour a card that many of them allow; only the rest is a weight.
        parts = [(each, 1000 * count // each.bit_count()) for each, count in Counter(hand).items()]
        even = [sum(part for each, part in parts if each & bit) for bit in bits]
        weights = [(chances[bit] + 0.001) / part for bit, part in zip(bits, even, strict=True)]
    return bits, weights, list(accumulate(weights))


def _match(slots: list[int], source: Random) -> list[int]:
    """Give each slot a different card that it allows, narrowest slot first."""
    owner: dict[int, int] = {}
    taken = 0
    for index in sorted(range(len(slots)), key=lambda index: slots[index].bit_count()):
        if free := from_bits(slots[index] & ~taken):
            bit = free[int(source.random() * len(free))].bit
            owner[bit] = index
        else:
            bit = _make_room(index, slots, owner, set())
        taken |= bit
    return sorted(owner, key=owner.__getitem__)


def _make_room(index: int, slots: list[int], owner: dict[int, int], tried: set[int]) -> int:
    """Seat a slot by moving others along. Returns the card newly taken, or 0 at a dead end."""
    for card in from_bits(slots[index]):
        bit = card.bit
        if bit not in tried:
            tried.add(bit)
            if taken := (_make_room(owner[bit], slots, owner, tried) if bit in owner else bit):
                owner[bit] = index
                return taken
    return 0
