"""Whom a chance to win is stated against."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from operator import mul
from statistics import fmean
from typing import NamedTuple

from ...engine.game.players import Bot
from ...engine.sentences.grammar import and_list, level_name
from ...language import gettext
from ..simple import easy, medium

Against = str | Sequence[str]  # one level for every opponent, or a level for each seat

# For each level, the weights of `terms` that give the log-odds of winning against it.
# training/corrections.py fits them. Estimates are made for medium, so it needs no correction.
_CORRECTIONS = {
    "easy": (0.27, 0.88, 1.01, -0.58),
    "medium": (0.0, 1.0, 1.0, 0.0),
    "hard": (-0.78, 0.74, 1.24, -1.22),
}


def terms(estimate: float, stock: int) -> tuple[float, float, float, float]:
    """A constant; an estimate's log-odds, if ahead and if behind; and how low the stock is.

    Estimates count on knowing medium's replies as the stock runs out. Once it has, search is exact.
    """
    odds = math.log(estimate / (1 - estimate))
    return 1, max(odds, 0), min(odds, 0), max(0, 1 - stock / 12) if stock else 0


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

    def corrected(self, estimate: float, stock: int, *, sloped: bool) -> float:
        """The chance against these levels, for an estimate off 0 and 1 that assumes medium."""
        if not self.levels:
            return estimate
        odds = math.log(estimate / (1 - estimate))
        fitted = [_CORRECTIONS[level] for level in self.levels]
        # The slopes suit the classic network and endgames. Other estimates are only shifted.
        changes = (
            sum(map(mul, w, terms(estimate, stock))) - odds if sloped else w[0] for w in fitted
        )
        change = fmean(changes)
        # They are fitted for two players. At a fuller table, skill counts for less.
        return round(1 / (1 + math.exp(-odds - change / len(fitted))), 6)

    def title(self) -> str:
        """Return a heading for chances, such as `chance to win against easy and hard`."""
        names = [level_name(level) for level in _CORRECTIONS if level in self.levels]
        if not names:
            return gettext("chance to win")
        # Translators: {levels} is a computer's level, such as "easy", or a list of levels.
        return gettext("chance to win against {levels}").format(levels=and_list(names))
