"""Whom a chance to win is stated against."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from ...engine.game.players import Bot
from ...english.grammar import listed
from ..simple import easy, medium

Against = str | Sequence[str]  # one level for every opponent, or a level for each seat

# For each level, the slope and the shift that turn the log-odds of an estimate into those of
# winning. training/corrections.py fits them. Estimates are made for medium, so it needs none.
_CORRECTIONS = {"easy": (0.91, 0.27), "medium": (1.0, 0.0), "hard": (0.66, -0.79)}


def seated(bots: Iterable[Bot | None]) -> tuple[str, ...]:
    """The level that each seat is rated as. A person, or a bot of one's own, counts as hard."""
    return tuple("easy" if bot is easy else "medium" if bot is medium else "hard" for bot in bots)


class OpponentLevels(NamedTuple):
    """The levels of the other seats."""

    levels: tuple[str, ...]

    @classmethod
    def of(cls, against: Against, seat: int, players: int) -> OpponentLevels:
        """The opponents of one seat."""
        levels = [against] * players if isinstance(against, str) else against
        return cls((*levels[:seat], *levels[seat + 1 :]))

    def share(self, level: str) -> float:
        """The part of the opponents that has this level."""
        return self.levels.count(level) / len(self.levels)

    def corrected(self, estimate: float, *, sloped: bool) -> float:
        """The chance against these levels, for an estimate off 0 and 1 that assumes medium."""
        if not self.levels:
            return estimate
        odds = math.log(estimate / (1 - estimate))
        pairs = [_CORRECTIONS[level] for level in self.levels]
        # The slopes suit the classic network and endgames. Other estimates are only shifted.
        change = fmean([(slope - 1) * odds * sloped + shift for slope, shift in pairs])
        # The pairs are fitted for two players. At a fuller table, skill counts for less.
        return round(1 / (1 + math.exp(-odds - change / len(pairs))), 6)

    def title(self) -> str:
        """`chance to win against easy and hard`."""
        levels = [level for level in _CORRECTIONS if level in self.levels]
        return "chance to win" + (f" against {listed(levels)}" if levels else "")
