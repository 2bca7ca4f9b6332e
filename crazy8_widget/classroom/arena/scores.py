"""Counting results, and how far a win rate can be trusted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

WIN = 840  # A game's worth, which up to eight winners can share in whole numbers.
_Z_95 = 1.96  # standard errors to each side of the mean, for a 95% interval


class Forfeit(NamedTuple):
    """A game given up, and why. The earliest sorts first."""

    game: int
    opponent: str
    reason: str


@dataclass
class Tally:
    """One side's results, in the same space however many games they cover."""

    # How many games brought each share of WIN, and how many deals had each part of their games won.
    games: Counter[int] = field(default_factory=Counter)
    deals: Counter[float] = field(default_factory=Counter)
    forfeits: int = 0
    first_forfeit: Forfeit | None = None

    def count_deal(self, shares: Sequence[int], times: int = 1) -> None:
        """Count the games of one deal, which is played once from each seat, `times` over.

        `shares` has what each game brought: WIN for a win, 0 for a loss, and a part of WIN for a
        tie.
        """
        for share in shares:
            self.games[share] += times
        part_won = sum(shares) / WIN / len(shares)
        self.deals[part_won] += times

    def __add__(self, other: Tally) -> Tally:
        first_forfeits = [tally.first_forfeit for tally in (self, other) if tally.first_forfeit]
        return Tally(
            self.games + other.games,
            self.deals + other.deals,
            self.forfeits + other.forfeits,
            min(first_forfeits, default=None),
        )

    @property
    def win_rate(self) -> float:
        """The share of games won. A tie splits the win."""
        shares_won = sum(share * count for share, count in self.games.items())
        return shares_won / WIN / self.games.total()

    @property
    def interval(self) -> tuple[float, float]:
        """The low and high ends of the win rate's 95% confidence interval.

        Each deal is one sample, whose score is the part of its games that was won. Games cannot be
        the samples, because those of one deal are not independent.
        """
        # One deal lost and one won are added, after Agresti and Coull, so that a few
        # deals that happen to agree do not look like certainty.
        padded = self.deals + Counter([0.0, 1.0])
        # Sorted, since the last digits of a sum of floats depend on the order of adding.
        deals = sorted(padded.items())
        total = padded.total()
        mean = sum(count * score for score, count in deals) / total
        squares = sum(count * (score - mean) ** 2 for score, count in deals)
        variance = squares / (total - 1)
        margin = _Z_95 * math.sqrt(variance / total)
        return max(mean - margin, 0.0), min(mean + margin, 1.0)
