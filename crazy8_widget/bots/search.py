"""Try each legal move in many worlds that fit a view."""

from random import Random

from ..engine.inference import Knowledge
from ..engine.moves import Move
from ..engine.view import View
from .simple import medium


def chances(view: View, effort: int) -> dict[Move, float]:
    """Each legal move's chance to win, best first, from about `effort` imagined moves."""
    knowledge, source = Knowledge(view), Random(view._hand)
    wins, worlds = dict.fromkeys(view.legal_moves, 0.0), 0
    while effort > 0:
        world, worlds = knowledge.sample(source), worlds + 1
        for move in wins:
            state = world.copy()
            state.apply(move)
            while state.outcome is None:
                state.apply(medium(View(state, state.turn, view._names)))
                effort -= 1
            effort -= 10
            if view.seat in state.outcome.winners:
                wins[move] += 1 / len(state.outcome.winners)
    return {move: wins[move] / worlds for move in sorted(wins, key=lambda move: -wins[move])}


def hard(view: View) -> Move:
    """Play out worlds that fit what this seat has seen, and make the move that wins most."""
    moves = view.legal_moves
    return next(iter(chances(view, 10_000))) if len(moves) > 1 else moves[0]
