"""Try some moves in the same random worlds, and keep each world's result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import fsum
from typing import TypeVar

from ..engine.moves import Move
from ..engine.view import View
from .patience import SoloPlayout
from .playout import Playout
from .worlds import Dealer

M = TypeVar("M", bound=Move | None)
_MOST_WORLDS = 4000


class Trials:
    """Playouts from one view. Each `run` deals fresh worlds, so runs are independent."""

    def __init__(self, view: View, leanings: Mapping[int, Mapping[int, float]]) -> None:
        self.dealer = Dealer(view, leanings)
        alone = view.rules.players == 1
        self._playout = SoloPlayout(view) if alone else Playout(view, self.dealer.shuffle)

    def run(self, moves: Sequence[M], effort: int) -> dict[M, list[float]]:
        """Each move's result in each world. One unit of effort is about one imagined move."""
        results: dict[M, list[float]] = {move: [] for move in moves}
        stop = self._spent() + effort
        for _ in range(_MOST_WORLDS):
            world = self.dealer.deal()
            for move, shares in results.items():
                shares.append(self._playout.result(world, move))
            if self._spent() >= stop:
                break
        return results

    def _spent(self) -> int:
        return self.dealer.effort + self._playout.effort


def mean(values: Sequence[float]) -> float:
    """The mean, the same to the last bit in every version of Python."""
    return fsum(values) / len(values)
