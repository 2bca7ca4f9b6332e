"""What a seat can deduce about hidden cards, and random samples of them that fit.

Each hidden card is a *slot*: the set of cards that it could be. A forced draw or pass takes the
cards that would have fitted out of all that player's slots. A reshuffle makes new stock slots.
Sets of cards are masks here, and a card is a mask of one bit.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice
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
_CARD_BY_BIT = {card.bit: card for card in CARDS}
_MOST_REPICKS = 6  # picks of a taken card, before the weights are worked out again
_MATCHING_EFFORT = 20  # how many plain deals take as long as a deal by `_match_cards_to_slots`
_LEAST_CHANCE = 0.001  # so that no card which could be held is never dealt


@dataclass
class Knowledge:
    """The slots of every other hand, oldest first, and of the stock, top first."""

    hand_slots: list[list[int]]
    stock_slots: list[int]

    @classmethod
    def of(cls, view: View) -> Knowledge:
        """Return what a view's seat can deduce of the hidden cards, by following the whole game.

        Each hidden card gets a *slot*: a bit mask of the cards that the hidden card could be.
        """
        records = view.records
        hand_sizes, stock_size = _sizes_at_deal(view, records)
        # At the deal, any card could be anywhere.
        knowledge = cls([[ALL_BITS] * size for size in hand_sizes], [ALL_BITS] * stock_size)
        for record in records:
            knowledge._learn(record)
        knowledge.hand_slots[view.seat] = []  # The seat's own cards are not hidden.
        visible_mask = ~view.hidden.mask
        knowledge._rule_out(visible_mask)
        return knowledge

    def _learn(self, record: Record) -> None:
        """Update what each hidden card could be, for one move's play, reshuffle and draw.

        Each hidden card has a *slot*: a bit mask of the cards that the hidden card could be.
        """
        hand_slots = self.hand_slots[record.seat]
        for card in record.move.cards:
            # The card could have come from several slots. The oldest of them allows the fewest
            # cards, so removing that one rules out no hand that the player could still hold.
            oldest_slot = next(slot for slot in hand_slots if slot & card.bit)
            hand_slots.remove(oldest_slot)
        reshuffled = record.effects.reshuffled
        if reshuffled:  # These cards come from the pile, so only the new stock can have them.
            self._rule_out(reshuffled.mask)
            self.stock_slots += [reshuffled.mask] * len(reshuffled)
        if record.forced:  # The player had to draw or pass, and so held no card that fitted.
            hand_slots[:] = [slot & ~record.fitting.mask for slot in hand_slots]
        # The slots of the cards drawn move from the top of the stock to the hand.
        hand_slots += self.stock_slots[: record.drawn]
        del self.stock_slots[: record.drawn]

    def _rule_out(self, cards_mask: int) -> None:
        """Learn that no hidden card, in a hand or in the stock, is one of `cards_mask`.

        Each hidden card has a *slot*: a bit mask of the cards that the hidden card could be.
        """
        for slots in (*self.hand_slots, self.stock_slots):
            slots[:] = [slot & ~cards_mask for slot in slots]


def _sizes_at_deal(view: View, records: Sequence[Record]) -> tuple[list[int], int]:
    """Return the size of each hand, and of the stock, before the first move.

    The sizes start as they are in `view`, and the move in each of its `records` is undone.
    """
    hand_sizes = list(view.hand_sizes)
    stock_size = view.stock_size
    for record in records:
        hand_sizes[record.seat] += len(record.move.cards)  # Cards played go back to the hand.
        hand_sizes[record.seat] -= record.drawn  # Cards drawn go back to the stock.
        stock_size += record.drawn
        stock_size -= len(record.effects.reshuffled)  # Reshuffled cards go back to the pile.
    return hand_sizes, stock_size


class Sample(NamedTuple):
    """One way that the cards could lie: a mask for each hand, and the stock's bits, top last."""

    hands: list[int]
    stock: list[int]


class _SlotGroup(NamedTuple):
    """Equal slots in one hand, with the cards that they could be and a weight for each card."""

    seat: int
    size: int
    card_bits: list[int]
    weights: list[float]
    running_totals: list[float]  # of the weights


def sample_state(view: View, source: Random) -> State:
    """Return a random state that fits all that a seat has seen."""
    sampler = Sampler(view, source, likelihoods={})
    return sampler.state(sampler.sample(), salt=int(source.random() * 2**53))


class Sampler:
    """Deals the hidden cards in ways that fit a view, favouring what any `likelihoods` expect.

    `effort` counts the work done, roughly in cards dealt.
    """

    def __init__(self, view: View, source: Random, likelihoods: Likelihoods) -> None:
        self.effort = 0
        self._view = view
        self._source = source
        self._knowledge = Knowledge.of(view)
        self._own_hand_mask = view.held.mask
        self._hidden_bits = [card.bit for card in view.hidden]
        # If each card of the stock could be any hidden card, a shuffled stock needs no checking.
        hidden_mask = view.hidden.mask
        self._any_stock_fits = all(slot == hidden_mask for slot in self._knowledge.stock_slots)
        self._slot_groups = _group_slots(self._knowledge, likelihoods)

    def sample(self) -> Sample:
        """Return a random deal of the hidden cards that agrees with all that the seat has seen.

        A quick method is tried first. If that reaches a dead end, a slow method that cannot fail is
        used.
        """
        self.effort += len(self._hidden_bits)  # The work is counted in cards dealt.
        hands = self._deal_hands()
        if hands is not None:
            stock = self._deal_stock(taken_mask=sum(hands))  # The sum joins the hands' masks.
            if stock is not None:
                return Sample(hands, stock)
        return self._deal_by_matching()

    def shuffled(self, bits: list[int]) -> list[int]:
        """Return a list of cards, each given as its bit, in a random order."""
        random = self._source.random
        return sorted(bits, key=lambda _: random())

    def state(self, sample: Sample, salt: int) -> State:
        """Return the view's position as a State, with the hands and the stock of a sampled deal.

        `salt` seeds any later reshuffle.
        """
        state = self._public_state.copy()
        state.hands = sample.hands.copy()
        state.stock = [_CARD_BY_BIT[bit] for bit in sample.stock]
        state.salt = salt
        state.legal = () if state.outcome else state.find_legal()
        return state

    @cached_property
    def _public_state(self) -> State:
        """The view's position as a State, without its hands, its stock and its legal moves."""
        view = self._view
        empty_hands = ((),) * view.rules.players
        state = State(Start(view.rules, empty_hands, pile=(view.top,), stock=()))
        state.pile = list(view.pile)
        state.piled = to_bits(state.pile)
        state.sizes = list(view.hand_sizes)
        state.records = list(view.records)
        state.suit, state.fitting = view.suit, view.fitting
        state.turn, state.direction = view.turn, view.direction
        state.owed, state.cards_due = view.owed, view.cards_due
        state.drawn, state.passes = view.drawn, view.passes
        state.levels = view.levels
        state.outcome = view.outcome
        return state

    def _deal_hands(self) -> list[int] | None:
        """Deal the other seats' hidden cards at random, and return a bit mask for each hand.

        Each group is `card_count` cards for one `seat`, picked from `card_bits` by their `weights`.
        Return None at a dead end, where a group needs a card and all of its cards are taken.
        """
        hand_masks = [0] * len(self._knowledge.hand_slots)
        taken_mask = 0
        random = self._source.random
        for seat, card_count, card_bits, weights, running_totals in self._slot_groups:
            for _ in range(card_count):
                # Make a weighted pick, and pick again while the card is taken. That is usually
                # quicker than working out the weights anew after every card.
                card_bit = card_bits[bisect(running_totals, random() * running_totals[-1])]
                miss_count = 0
                while card_bit & taken_mask:
                    miss_count += 1
                    if miss_count == _MOST_REPICKS:  # Give up on luck: leave out the taken cards.
                        running_totals = _running_totals_without(taken_mask, card_bits, weights)
                        self.effort += len(card_bits) // 2  # as slow as dealing this many cards
                        free_weight = running_totals[-1]
                        if free_weight == 0:
                            return None
                    card_bit = card_bits[bisect(running_totals, random() * running_totals[-1])]
                hand_masks[seat] |= card_bit
                taken_mask |= card_bit
        hand_masks[self._view.seat] = self._own_hand_mask
        return hand_masks

    def _deal_stock(self, taken_mask: int) -> list[int] | None:
        """Shuffle the hidden cards outside `taken_mask`. Return their bits as a stock, top last.

        Return None if a card lands where it is known not to be. Each place in the stock has a
        *slot*, top first: the mask of the cards that could lie there.
        """
        stock_bits = self.shuffled([bit for bit in self._hidden_bits if not bit & taken_mask])
        if self._any_stock_fits:
            return stock_bits
        bits_and_slots = zip(reversed(stock_bits), self._knowledge.stock_slots, strict=True)
        every_card_fits = all(bit & slot for bit, slot in bits_and_slots)
        return stock_bits if every_card_fits else None

    def _deal_by_matching(self) -> Sample:
        """Return a random deal of the hidden cards, by a slow method that cannot fail.

        Each hidden card has a *slot*: a bit mask of the cards that it could be. All the slots are
        given a card at once, without regard to which cards are likelier.
        """
        self.effort += _MATCHING_EFFORT * len(self._hidden_bits)
        slots_by_seat = self._knowledge.hand_slots
        all_slots = [*chain(*slots_by_seat), *self._knowledge.stock_slots]
        undealt_bits = iter(_match_cards_to_slots(all_slots, self._source))
        # Each hand in turn takes a card for each of its slots. The sum of their bits is its mask.
        hand_masks = [sum(islice(undealt_bits, len(slots))) for slots in slots_by_seat]
        hand_masks[self._view.seat] = self._own_hand_mask
        stock_top_first = list(undealt_bits)
        return Sample(hand_masks, stock_top_first[::-1])


def _group_slots(knowledge: Knowledge, likelihoods: Likelihoods) -> list[_SlotGroup]:
    """Return the hidden cards of the hands, grouped so that they can be dealt at random.

    A card's *slot* is the mask of what it could be, and a group is one hand's equal slots. The
    groups that allow fewest cards come first, before other groups can take those cards.
    """
    groups = []
    for seat, hand_slots in enumerate(knowledge.hand_slots):
        for slot, size in Counter(hand_slots).items():
            card_bits = [card.bit for card in from_bits(slot)]
            weights = _weights(card_bits, hand_slots, likelihoods.get(seat))
            groups.append(_SlotGroup(seat, size, card_bits, weights, list(accumulate(weights))))
    return sorted(groups, key=lambda group: len(group.card_bits))


def _weights(
    card_bits: list[int], hand_slots: list[int], chances: Mapping[int, float] | None
) -> list[float]:
    """Return a weight for dealing each card, so that a hand gets it as often as `chances` say.

    `chances` maps a card's bit to the chance that the hand holds it. With none, weights are equal.
    `hand_slots` has a *slot* for each hidden card of the hand: the mask of what it could be. A card
    that many slots allow is often dealt anyway, so it needs less weight to reach its chance.
    """
    if not chances:
        return [1.0] * len(card_bits)
    # With equal weights, `count` equal slots share their picks among the cards that they allow.
    per_mille_by_slot = {
        slot: 1000 * count // slot.bit_count() for slot, count in Counter(hand_slots).items()
    }
    weights = []
    for card_bit in card_bits:
        wanted_chance = chances[card_bit] + _LEAST_CHANCE
        unweighted_per_mille = sum(
            per_mille for slot, per_mille in per_mille_by_slot.items() if slot & card_bit
        )
        weights.append(wanted_chance / unweighted_per_mille)  # Only the weights' ratios matter.
    return weights


def _running_totals_without(
    taken_mask: int, card_bits: list[int], weights: list[float]
) -> list[float]:
    """Return the running totals of the cards' weights, counting each card of `taken_mask` as 0."""
    pairs = zip(card_bits, weights, strict=True)
    return list(accumulate(0 if bit & taken_mask else weight for bit, weight in pairs))


def _match_cards_to_slots(slots: list[int], source: Random) -> list[int]:
    """Return the bit of a different random card for each slot, in the slots' order.

    A slot stands for one hidden card, and is the bit mask of the cards that it could be. If all of
    a slot's cards are taken, earlier slots are given other cards to free one.
    """
    slot_index_by_bit: dict[int, int] = {}  # for each card that is taken, the slot that has it
    taken_mask = 0
    # Slots that allow the fewest cards pick first, so that they seldom find all their cards taken.
    narrowest_first = sorted(range(len(slots)), key=lambda index: slots[index].bit_count())
    for index in narrowest_first:
        free_cards = from_bits(slots[index] & ~taken_mask)
        if free_cards:
            card_bit = free_cards[int(source.random() * len(free_cards))].bit
            slot_index_by_bit[card_bit] = index
        else:
            card_bit = _reassign(index, slots, slot_index_by_bit, tried=set())
        taken_mask |= card_bit
    return sorted(slot_index_by_bit, key=lambda bit: slot_index_by_bit[bit])


def _reassign(
    index: int, slots: list[int], slot_index_by_bit: dict[int, int], tried: set[int]
) -> int:
    """Give `slots[index]` a card, taking it if need be from a slot that can be given another.

    A slot is the bit mask of the cards that one hidden card could be. `slot_index_by_bit` says
    which slot has each taken card, and is updated. `tried` has the bits of the cards already
    looked at. This is the augmenting path of a bipartite matching.

    A chain of such swaps ends at a free card. Return that card's bit, or 0 if there is no chain.
    """
    for card in from_bits(slots[index]):
        if card.bit in tried:
            continue
        tried.add(card.bit)
        if card.bit in slot_index_by_bit:
            holder_index = slot_index_by_bit[card.bit]
            newly_used_bit = _reassign(holder_index, slots, slot_index_by_bit, tried)
        else:
            newly_used_bit = card.bit
        if newly_used_bit:  # The card was free, or its holder now has another.
            slot_index_by_bit[card.bit] = index
            return newly_used_bit
    return 0
