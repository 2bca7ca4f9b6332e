"""Compare moves by playing each one out in the same samples of the hidden cards."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ...engine.game.inference import Likelihoods, Sampler
from ...engine.game.view import View
from ...engine.moves import Move
from .playouts import FastPlayout, StatePlayout
from .support import fast_playout_applies

M = TypeVar("M", bound=Move | None)
_MOST_SAMPLES = 4000


class Rollouts:
    """Playouts from one view. Each `run` takes fresh samples, so runs are independent."""

    def __init__(self, view: View, likelihoods: Likelihoods) -> None:
        # Not `view.random`, so that asking twice about one view gives one answer.
        source = Random(f"{view.held.mask} {view.hidden.mask} {view.step}")
        self.sampler = Sampler(view, source, likelihoods)
        playout = FastPlayout if fast_playout_applies(view.rules) else StatePlayout
        self._playout = playout(view, self.sampler)

    def run(self, moves: Sequence[M], effort: int) -> dict[M, list[float]]:
        """Each move's share of the win in each sample. A unit of effort is one fast move."""
        results: dict[M, list[float]] = {move: [] for move in moves}
        stop = self._spent() + effort
        for _ in range(_MOST_SAMPLES):
            sample = self.sampler.sample()
            for move, shares in results.items():
                shares.append(self._playout.result(sample, move))
            if self._spent() >= stop:
                break
        return results

    def _spent(self) -> int:
        return self.sampler.effort + self._playout.effort
