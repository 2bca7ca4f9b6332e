"""What a seat knows, as an array of numbers. docs/envs.md lists the places."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from ..engine.cards.card import Suit
from ..engine.cards.sets import SUIT_BITS
from ..engine.game.view import View
from .actions import INT8, Array

# Where each part starts. The hand is at 0, and the unseen cards follow it.
_UNSEEN = 52
_TOP = 104
_CHOSEN = 156
_SUIT = 208
_WILD = 212
_SUIT_LENGTHS = 225
_HAND_SIZES = 229
_LEVELS = 234
_COUNTS = 239
_USUAL_LENGTH = 244
# The usual observation has room for five seats. A larger table adds places for three more.
_USUAL_SEATS = 5
_MORE_HAND_SIZES = 244
_MORE_LEVELS = 247
_LONG_LENGTH = 250

_SUIT_PLACES = {suit: suit.value for suit in Suit}  # An enum's `value` is slow to read.
_HIGHEST_COUNT = 52
_DIGITS_TO_BYTES = bytes.maketrans(b"01", b"\0\1")


def observation_space(seats: int) -> spaces.Space[Any]:
    """Return the space of the observations at a table with so many seats."""
    highest = np.full(_length(seats), _HIGHEST_COUNT, np.int8)
    highest[:_SUIT_LENGTHS] = 1  # The places before the first count hold only 0 or 1.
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
    They also mark the cards `chosen` so far in a play of several, given by their indexes. Each
    constant is the index at which a part starts.
    """
    # The hand and the unseen cards are 52-bit masks, and fill the first 104 entries. The masks are
    # joined and written as binary digits, and each digit becomes a byte of 0 or 1. That is several
    # times as fast as a loop over the cards.
    both_masks = view.held.mask | (view.hidden.mask << _UNSEEN)
    lowest_bit_first = f"{both_masks:0104b}"[::-1]
    observation[:_TOP] = lowest_bit_first.encode().translate(_DIGITS_TO_BYTES)
    top_index = chosen[-1] if chosen else view.top.index  # The last card chosen will be on top.
    observation[_TOP + top_index] = 1
    for card_index in chosen:
        observation[_CHOSEN + card_index] = 1
    if view.suit is not None:
        observation[_SUIT + _SUIT_PLACES[view.suit]] = 1
    observation[_WILD + view.wild.index] = 1


def _write_counts(observation: bytearray, view: View) -> None:
    """Fill the entries of an observation that hold a count.

    The entries give the hand's cards in each suit, each seat's hand size and Countdown level, and
    five counts for the table. Each constant is the index at which a part starts.
    """
    hand_mask = view.held.mask
    observation[_SUIT_LENGTHS:_HAND_SIZES] = [
        (hand_mask & suit_mask).bit_count() for suit_mask in SUIT_BITS
    ]
    sizes = _in_order_of_play(view.hand_sizes, view)
    _write_seats(observation, sizes, _HAND_SIZES, _MORE_HAND_SIZES)
    if view.levels:
        _write_seats(observation, _in_order_of_play(view.levels, view), _LEVELS, _MORE_LEVELS)
    owed = min(view.owed, _HIGHEST_COUNT)
    seat_count = len(sizes)
    observation[_COUNTS:_USUAL_LENGTH] = view.stock_size, owed, view.drawn, view.passes, seat_count


def _in_order_of_play(by_seat: tuple[int, ...], view: View) -> tuple[int, ...]:
    """Reorder a value for each seat: the view's own seat first, and then the seats that follow."""
    # The direction is 1 or -1, so as a slice's step it goes round the table either way.
    to_the_end = by_seat[view.seat :: view.direction]
    round_the_table = by_seat[: view.seat : view.direction]
    return to_the_end + round_the_table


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
