"""Moves as numbered actions, and a view as an array."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import SupportsInt

import numpy as np
from numpy.typing import NDArray

from ..bots.simple import choices
from ..engine.cards.sets import SUIT_BITS
from ..engine.game.players import Bot
from ..engine.game.view import View
from ..engine.moves import DRAW, IllegalMove, Move
from ..engine.rules.rules import Rules

Array = NDArray[np.int8]
Actions = tuple[int, ...]

# The 52 cards come first, and then the four suits.
CALL, DRAW_ACTION, PASS_ACTION, PLAY_CHOSEN = 52, 56, 57, 58
ACTIONS = 59
# Where each part of an observation starts, after the hand and the unseen cards.
_TOP, _CHOSEN, _SUIT, _WILD = 104, 156, 208, 212
_LENGTHS, _SIZES, _LEVELS, _REST, _END = 225, 229, 234, 239, 244
_C, _D, _H, _S = SUIT_BITS
HIGHEST = np.array([1] * _LENGTHS + [52] * (_END - _LENGTHS), np.int8)
_BLANK, _FROM_DIGITS, _INT8 = bytes(_END - _TOP), bytes.maketrans(b"01", b"\0\1"), HIGHEST.dtype


class Choice:
    """A move, as it is chosen action by action: its cards in order, then a call or PLAY_CHOSEN.

    `options` leads from each action that can come next to the moves that it leaves.
    """

    def __init__(self, moves: Sequence[Move], chosen: Actions = ()) -> None:
        self.chosen, at = chosen, len(chosen)
        self.options: dict[int, list[Move]] = {}
        for move in moves:
            if at < len(move.cards):
                action = move.cards[at].index
            elif move.cards:
                action = CALL + move.suit.value if move.suit else PLAY_CHOSEN
            else:
                action = DRAW_ACTION if move is DRAW else PASS_ACTION
            self.options.setdefault(action, []).append(move)

    def mask(self) -> Array:
        """1 for each action that can be taken next."""
        mask = bytearray(ACTIONS)
        for action in self.options:
            mask[action] = 1
        return np.frombuffer(mask, _INT8)

    def take(self, action: int) -> Move | Choice:
        """The move, once only one is left; or else the next choice. Raises IllegalMove."""
        if not (moves := self.options.get(action)):
            allowed = sorted(self.options)
            raise IllegalMove(f"Action {action} is not legal here. The mask allows {allowed}.")
        return moves[0] if len(moves) == 1 else Choice(moves, (*self.chosen, action))


def first_choice(legal: Sequence[Move], rules: Rules) -> Choice:
    """The choice among legal moves. "Last card" is always said."""
    if rules.last_card:
        said = {move.cards for move in legal if move.last_card}
        legal = [move for move in legal if move.last_card or move.cards not in said]
    return Choice(legal)


def unforced(step: Move | Choice) -> Move | Choice:
    """Take each next action for as long as it is the only one."""
    while isinstance(step, Choice) and len(step.options) == 1:
        step = step.take(*step.options)
    return step


def observe(view: View, chosen: Actions = ()) -> Array:
    """What a seat knows, with the other seats in the order in which they follow it."""
    hand, seat, way = view.held.mask, view.seat, view.direction
    seen = bytearray(
        f"{view.hidden.mask << 52 | hand:0104b}"[::-1].encode().translate(_FROM_DIGITS)
    )
    seen += _BLANK
    seen[_TOP + (chosen[-1] if chosen else view.top.index)] = seen[_WILD + view.wild.index] = 1
    for card in chosen:
        seen[_CHOSEN + card] = 1
    if view.suit is not None:
        seen[_SUIT + view.suit._value_] = 1
    seats = len(sizes := view.hand_sizes)
    seen[_SIZES : _SIZES + seats] = sizes[seat::way] + sizes[:seat:way]
    if levels := view.levels:
        seen[_LEVELS : _LEVELS + seats] = levels[seat::way] + levels[:seat:way]
    seen[_LENGTHS:_SIZES] = map(int.bit_count, (hand & _C, hand & _D, hand & _H, hand & _S))
    seen[_REST:] = view.stock_size, min(view.owed, 52), view.drawn, view.passes, seats
    return np.frombuffer(seen, _INT8)


def as_bot(policy: Callable[[Array, Array], SupportsInt]) -> Bot:
    """Make a bot of a function from an observation and a mask to an action.

    It is asked only where there is a choice.
    """

    def bot(view: View) -> Move:
        step: Move | Choice = first_choice(choices(view), view.rules)
        while isinstance(step := unforced(step), Choice):
            step = step.take(int(policy(observe(view, step.chosen), step.mask())))
        return step

    bot.__name__ = getattr(policy, "__name__", "policy")
    return bot
