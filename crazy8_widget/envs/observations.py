"""What a seat knows, as an array of numbers. docs/envs.md lists the places."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.cards.card import Suit
from ..engine.cards.sets import SUIT_BITS
from ..engine.game.view import View
from .actions import INT8, Array

# Where each part of an observation is. The hand comes first, and the unseen cards follow it.
_HAND_AND_UNSEEN_PART = slice(0, 104)
_UNSEEN_START = 52
_TOP_START = 104
_CHOSEN_START = 156
_SUIT_START = 208
_WILD_START = 212
_SUIT_LENGTHS_PART = slice(225, 229)
_HAND_SIZES_START = 229
_LEVELS_START = 234
_TABLE_COUNTS_PART = slice(239, 244)
_USUAL_LENGTH = 244
# The usual observation has room for five seats. A larger table adds places for three more.
_USUAL_SEATS = 5
_MORE_HAND_SIZES_START = 244
_MORE_LEVELS_START = 247
_LONG_LENGTH = 250

_SUIT_INDEXES = {suit: suit.value for suit in Suit}  # An enum's `value` is slow to read.
_HIGHEST_COUNT = 52
_DIGITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


def observation_space(seats: int) -> spaces.Space[Any]:
    """Return the space of the observations at a table with so many seats."""
    highest = np.full(_length(seats), _HIGHEST_COUNT, np.int8)
    highest[: _SUIT_LENGTHS_PART.start] = 1  # The entries before the first count hold only 0 or 1.
    return spaces.Box(0, highest, dtype=np.int8)


def _length(seats: int) -> int:
    """Return the length of an observation at a table with so many seats."""
    return _USUAL_LENGTH if seats <= _USUAL_SEATS else _LONG_LENGTH


def observe(view: View, chosen: Sequence[int] = ()) -> Array:
    """Return the observation that an environment would give for a view.

    Args:
        view: What one seat knows, as `game.view()` gives it.
        chosen: In the middle of a move, the actions of the cards that have been chosen so far.

    >>> observation = observe(c8.Game.from_position(["2C 2H", "KS"], top="5C").view())
    >>> observation.shape, observation[:4].tolist()
    ((244,), [1, 0, 1, 0])
    """
    observation = bytearray(_length(view.rules.players))
    _write_cards(observation, view, chosen)
    _write_counts(observation, view)
    return np.frombuffer(observation, INT8)


def _write_cards(observation: bytearray, view: View, chosen: Sequence[int]) -> None:
    """Fill the entries of an observation that hold 1 or 0, each for a card, a suit or a rank.

    The entries mark the hand, the unseen cards, the top card, the suit to follow and the wild rank.
    They also mark the cards `chosen` so far in a play of several, given by their indexes.
    """
    # The hand and the unseen cards are 52-bit masks, and each bit becomes one entry. Going by way
    # of a string of binary digits is several times as fast as a loop over the cards.
    both_masks = view.held.mask | (view.hidden.mask << _UNSEEN_START)
    digits = f"{both_masks:0104b}"  # 104 digits, with the highest bit first
    lowest_bit_first = digits[::-1]
    observation[_HAND_AND_UNSEEN_PART] = lowest_bit_first.encode().translate(_DIGITS_TO_BYTES)
    top_index = chosen[-1] if chosen else view.top.index  # The last card chosen will be on top.
    observation[_TOP_START + top_index] = 1
    for card_index in chosen:
        observation[_CHOSEN_START + card_index] = 1
    if view.suit is not None:
        observation[_SUIT_START + _SUIT_INDEXES[view.suit]] = 1
    observation[_WILD_START + view.wild.index] = 1


def _write_counts(observation: bytearray, view: View) -> None:
    """Fill the entries of an observation that hold a count.

    The entries give the hand's cards in each suit, each seat's hand size and Countdown level, and
    five counts for the table.
    """
    hand_mask = view.held.mask
    suit_lengths = [(hand_mask & suit_mask).bit_count() for suit_mask in SUIT_BITS]
    observation[_SUIT_LENGTHS_PART] = suit_lengths
    sizes = _in_order_of_play(view.hand_sizes, view)
    _write_seats(observation, sizes, _HAND_SIZES_START, _MORE_HAND_SIZES_START)
    if view.levels:
        levels = _in_order_of_play(view.levels, view)
        _write_seats(observation, levels, _LEVELS_START, _MORE_LEVELS_START)
    owed = min(view.owed, _HIGHEST_COUNT)
    seat_count = len(sizes)
    observation[_TABLE_COUNTS_PART] = view.stock_size, owed, view.drawn, view.passes, seat_count


def _in_order_of_play(by_seat: tuple[int, ...], view: View) -> tuple[int, ...]:
    """Reorder a value for each seat: the view's own seat first, and then the seats that follow."""
    # The direction, 1 or -1, is the slices' step. For seat 1 of four, the slices give the seats
    # (1, 2, 3) and (0,) in one direction, and (1, 0) and (3, 2) in the other.
    before_wrapping = by_seat[view.seat :: view.direction]
    after_wrapping = by_seat[: view.seat : view.direction]
    return before_wrapping + after_wrapping


def _write_seats(observation: bytearray, values: Sequence[int], start: int, overflow: int) -> None:
    """Write a value for each seat into an observation, from index `start` on.

    There is room there for five seats. The values of any more seats go from index `overflow` on.
    """
    if len(values) <= _USUAL_SEATS:
        observation[start : start + len(values)] = values
        return
    rest = values[_USUAL_SEATS:]
    observation[start : start + _USUAL_SEATS] = values[:_USUAL_SEATS]
    observation[overflow : overflow + len(rest)] = rest
