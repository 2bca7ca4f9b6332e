"""A seat's chance to win over a game, and the moves that cost it most."""

from collections.abc import Callable
from dataclasses import dataclass

from ..bots.search import chances
from ..engine.log import Log
from ..engine.moves import Move
from ..engine.view import View


@dataclass(frozen=True)
class Mistake:
    """A move that cost `cost` of the chance to win. `step` moves were made before it."""

    step: int
    played: Move
    better: Move
    cost: float
    reason: str


@dataclass(frozen=True, repr=False)
class Review:
    """A seat's chance to win after each number of moves, and its mistakes, costliest first."""

    seat: int
    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]

    def __repr__(self) -> str:
        return f"<Review: seat {self.seat}; mistakes: {len(self.mistakes)}>"


def review(log: Log, seat: int = 0, progress: Callable[[int, int], object] | None = None) -> Review:
    """Judge one seat's play by what it could know at each move."""
    curve, mistakes = [], []
    for step, state in enumerate(log._states()):
        view = View(state, seat, log.names)
        if state.outcome:
            curve.append((seat in state.outcome.winners) / (len(state.outcome.winners) or 1))
        elif view.legal_moves:
            rated = chances(view, 10_000)
            better = next(iter(rated))
            curve.append(rated[better])
            played = log.moves[step] if step < len(log.moves) else better
            if (cost := rated[better] - rated[played]) > 0.15:
                mistakes.append(Mistake(step, played, better, cost, "It won more playouts."))
        else:
            curve.append(curve[-1] if curve else 1 / log.rules.players)
        if progress:
            progress(step + 1, len(log.moves) + 1)
    return Review(seat, tuple(curve), tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)))
