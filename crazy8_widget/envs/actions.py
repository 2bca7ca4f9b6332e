"""Moves as numbered actions. A move of several cards, or with a call, takes several actions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..engine.moves import DRAW, IllegalMove, Move
from ..engine.rules.rules import Rules

Array = NDArray[np.int8]
INT8 = np.dtype(np.int8)

# Actions 0 to 51 are the cards, and 52 to 55 call the four suits.
FIRST_CALL = 52
DRAW_ACTION = 56
PASS_ACTION = 57
PLAY_CHOSEN = 58
ACTION_COUNT = 59


class PartialMove:
    """A move that is being chosen action by action: its cards in order, then a call or PLAY_CHOSEN.

    Attributes:
        chosen: The actions taken so far.
        options: For each action that can come next, the legal moves that it still allows.
    """

    def __init__(self, moves: Sequence[Move], chosen: tuple[int, ...] = ()) -> None:
        self.chosen = chosen
        self.options: dict[int, list[Move]] = {}
        cards_chosen = len(chosen)
        for move in moves:  # Group the moves by the action that each needs next.
            action = _next_action(move, cards_chosen)
            self.options.setdefault(action, []).append(move)

    def mask(self) -> Array:
        """Return an array with 1 for each action that can be taken next."""
        return mask_of(self.options)

    def take(self, action: int) -> Move | PartialMove:
        """Take an action. Return the Move if that settles the choice, or else a PartialMove."""
        moves = self.options.get(action)
        if moves is None:
            allowed = sorted(self.options)
            raise IllegalMove(f"Action {action} is not legal here. The mask allows {allowed}.")
        if len(moves) == 1:
            return moves[0]
        return PartialMove(moves, (*self.chosen, action))


def _next_action(move: Move, cards_chosen: int) -> int:
    """Return the action that an agent must take next to make `move`.

    A play is chosen card by card, and `cards_chosen` of its cards have been chosen. The last action
    names a suit for a wild card, or else is PLAY_CHOSEN.
    """
    if cards_chosen < len(move.cards):
        return move.cards[cards_chosen].index
    if not move.cards:
        return DRAW_ACTION if move is DRAW else PASS_ACTION
    if move.suit is None:
        return PLAY_CHOSEN
    return FIRST_CALL + move.suit.value


def mask_of(actions: Iterable[int]) -> Array:
    """Return an array with 1 for each of some actions, and 0 for the rest."""
    mask = bytearray(ACTION_COUNT)
    for action in actions:
        mask[action] = 1
    return np.frombuffer(mask, INT8)


def start_move(legal: Sequence[Move], rules: Rules) -> PartialMove:
    """Begin to choose among the legal moves. Those that forget to say "last card" are left out."""
    if rules.last_card:
        # A play that leaves one card is legal in two forms: with "last card", and without.
        plays_to_announce = {move.cards for move in legal if move.last_card}
        legal = [move for move in legal if move.last_card or move.cards not in plays_to_announce]
    return PartialMove(legal)


def take_forced_actions(move: Move | PartialMove) -> Move | PartialMove:
    """While a partly chosen move allows only one action, take that action.

    Return the finished Move, or a PartialMove that offers a real choice.
    """
    while isinstance(move, PartialMove) and len(move.options) == 1:
        [only_action] = move.options
        move = move.take(only_action)
    return move
