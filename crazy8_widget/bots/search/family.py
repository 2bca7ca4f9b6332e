"""What the networks for the family rules make of a position, with nothing played out."""

from __future__ import annotations

from ...engine.game.view import View
from ...engine.moves import DRAW, Move
from ...engine.rules.rulings import actions
from .family_features import FamilyFeatures, Position
from .network import evaluate
from .opponents import Opponents

_IDLE_COST = 0.01  # The networks never drew or passed by choice, so that is never rated best.


class FamilyEvaluation:
    """Rates a view, and the position after each of its moves."""

    def __init__(self, view: View, opponents: Opponents) -> None:
        self._view, self._features = view, FamilyFeatures(view, opponents)
        self._network = "countdown" if view.rules.countdown else "family"

    def of_waiting(self) -> float:
        """The chance to win while another seat is to move, or this one has no card to play."""
        return self._rate(standing(self._view))

    def of_moves(self, moves: list[Move]) -> dict[Move, float]:
        """The chance to win after each of the seat's moves."""
        rated = {move: self._rate(after(self._view, move)) for move in moves}
        plays = [chance for move, chance in rated.items() if move.card]
        ceiling = max(plays) - _IDLE_COST if plays and not self._view.owed else 1
        return {move: rated[move] if move.card else min(rated[move], ceiling) for move in moves}

    def _rate(self, at: Position) -> float:
        if not at.sizes[self._view.seat]:
            return 1.0
        return evaluate(self._features.of(at), self._network)


def standing(view: View) -> Position:
    """A view's position, once any cards that are due for a player's own play are taken."""
    sizes, turn, owed = list(view.hand_sizes), view.turn, view.owed
    if view.taking:
        sizes[turn] += owed
        turn, owed = view.taking.next_turn, view.taking.next_owed
    levels, suit = list(view.levels or [1] * len(sizes)), view.suit or view.top.suit
    hand = view.held.mask
    return Position(hand, sizes, levels, turn, view.direction, view.top, suit, owed, view.drawn)


def after(view: View, move: Move) -> Position:
    """The position after a move of the view's seat. A test holds it to the engine's."""
    at, rules, seat = standing(view), view.rules, view.seat
    if move.card is None:
        return at if view.taking else _after_no_play(view, at, move)
    can_draw = view.stock_size > 0 or rules.empty_stock == "reshuffle"
    effects = actions(rules, move.cards, seat, at.direction, at.owed, can_draw)
    direction = -at.direction if effects.reversed else at.direction
    at.sizes[seat] -= len(move.cards)
    if not at.sizes[seat]:
        at.sizes[seat] = at.levels[seat] = at.levels[seat] - 1
    if view.forgets(move) and can_draw:
        at.sizes[seat] += rules.last_card or 0
    turn = (seat + direction * (1 + len(effects.skipped))) % rules.players
    hand, suit = at.hand ^ move.mask, move.suit or move.card.suit
    return Position(hand, at.sizes, at.levels, turn, direction, move.card, suit, effects.owed, 0)


def _after_no_play(view: View, at: Position, move: Move) -> Position:
    if move is DRAW:
        at.sizes[view.seat] += at.owed or 1
        if not (at.owed or view.rules.draw_ends_turn):
            return at._replace(drawn=at.drawn + 1)
    return at._replace(turn=(at.turn + at.direction) % view.rules.players, owed=0, drawn=0)
