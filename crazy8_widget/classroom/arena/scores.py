"""Counting results, and how far a win rate can be trusted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

WIN = 60  # A game's worth, which up to five winners can share in whole numbers.
_Z_95 = 1.96


class Forfeit(NamedTuple):
    """A game given up, and why. The earliest sorts first."""

    game: int
    opponent: str
    reason: str


@dataclass
class Tally:
    """One side's results, in the same space however many games they cover."""

    games: Counter[int] = field(default_factory=Counter)  # by the share of WIN that each brought
    deals: Counter[float] = field(default_factory=Counter)  # by the part of its games that was won
    forfeits: int = 0
    first_forfeit: Forfeit | None = None

    def count_deal(self, shares: Sequence[int], times: int = 1) -> None:
        """Count the games of one deal."""
        for share in shares:
            self.games[share] += times
        self.deals[sum(shares) / WIN / len(shares)] += times

    def __add__(self, other: Tally) -> Tally:
        first = min(filter(None, (self.first_forfeit, other.first_forfeit)), default=None)
        return Tally(
            self.games + other.games,
            self.deals + other.deals,
            self.forfeits + other.forfeits,
            first,
        )

    @property
    def win_rate(self) -> float:
        """The share of games won. A tie splits the win."""
        return sum(share * count for share, count in self.games.items()) / WIN / self.games.total()

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval, over deals: the games of a deal are not independent."""
        # One deal lost and one won are added, after Agresti and Coull, so that a few
        # deals that happen to agree do not look like certainty.
        padded = self.deals + Counter([0.0, 1.0])
        deals, total = sorted(padded.items()), padded.total()
        mean = sum(count * score for score, count in deals) / total
        squares = sum(count * (score - mean) ** 2 for score, count in deals)
        margin = _Z_95 * math.sqrt(squares / (total - 1) / total)
        return max(mean - margin, 0.0), min(mean + margin, 1.0)
