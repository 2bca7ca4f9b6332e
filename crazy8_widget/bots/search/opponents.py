"""The opponents' levels, and how they change a chance to win."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from ...engine.game.players import Bot, level_of
from ...engine.sentences.grammar import and_list, level_name
from ...language import gettext

Against = str | Sequence[str]  # one level for every opponent, or a level for each seat

# For each level, the weights of `regression_terms` that give the log-odds of beating it.
# training/corrections.py fits them. Estimates are made for medium, so it needs no correction.
_WEIGHTS_BY_LEVEL = {
    "easy": (0.27, 0.88, 1.01, -0.58),
    "medium": (0.0, 1.0, 1.0, 0.0),
    "hard": (-0.78, 0.74, 1.24, -1.22),
}
_LOW_STOCK_SIZE = 12  # cards


def regression_terms(estimate: float, stock: int) -> tuple[float, float, float, float]:
    """Return the four inputs of the regression that corrects an estimated chance to win.

    The inputs are a constant, the log-odds if above 0, the log-odds if below 0, and how low the
    stock is. `stock` is its number of cards. A low stock matters because the estimate then relies
    on knowing the medium bot's replies.
    """
    log_odds = _log_odds(estimate)
    if stock > 0:
        stock_lowness = max(0, 1 - stock / _LOW_STOCK_SIZE)  # It nears 1 as the stock runs out.
    else:
        stock_lowness = 0  # With no stock, the endgame search is exact.
    return 1, max(log_odds, 0), min(log_odds, 0), stock_lowness


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _chance_from_log_odds(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _fitted_log_odds(level: str, estimate: float, stock: int) -> float:
    """Return the log-odds of beating a level, from a chance against medium and the stock's size."""
    weights = _WEIGHTS_BY_LEVEL[level]
    terms = regression_terms(estimate, stock)
    return sum(weight * term for weight, term in zip(weights, terms, strict=True))


def _constant_term(level: str) -> float:
    """Return the constant term of the regression that gives the log-odds of beating a level."""
    return _WEIGHTS_BY_LEVEL[level][0]


def rated_levels(bots: Iterable[Bot | None]) -> tuple[str, ...]:
    """Return the level that each seat is rated as. A person or a user's bot counts as hard."""
    return tuple(level_of(bot) or "hard" for bot in bots)


class OpponentLevels(NamedTuple):
    """The levels of the other seats."""

    levels: tuple[str, ...]

    @classmethod
    def of(cls, against: Against, seat: int, players: int) -> OpponentLevels:
        """Return the levels of every seat but `seat`, at a table of `players`."""
        levels = [against] * players if isinstance(against, str) else against
        return cls((*levels[:seat], *levels[seat + 1 :]))

    def share(self, level: str) -> float:
        """Return the fraction of the opponents that has this level."""
        return self.levels.count(level) / len(self.levels)

    def corrected(self, estimate: float, stock: int, *, full_regression: bool) -> float:
        """Return the chance to win against these levels, given an `estimate` against medium bots.

        Each opponent's level changes the log-odds. With `full_regression`, the change depends on
        the estimate and on `stock`, the stock's size. Otherwise it is a constant for each level.
        """
        if not self.levels:
            return estimate
        log_odds = _log_odds(estimate)
        if full_regression:
            changes = [_fitted_log_odds(level, estimate, stock) - log_odds for level in self.levels]
        else:
            changes = [_constant_term(level) for level in self.levels]
        # The changes are fitted for one opponent. Skill counts for less among more opponents.
        opponent_count = len(self.levels)
        change = fmean(changes) / opponent_count
        return round(_chance_from_log_odds(log_odds + change), 6)

    def title(self) -> str:
        """Return a heading for chances, such as `chance to win against easy and hard`.

        With no opponents, as in solitaire, the heading is just `chance to win`.
        """
        easiest_first = [level for level in _WEIGHTS_BY_LEVEL if level in self.levels]
        names = [level_name(level) for level in easiest_first]
        if not names:
            return gettext("chance to win")
        # Translators: {levels} is a computer's level, such as "easy", or a list of levels.
        return gettext("chance to win against {levels}").format(levels=and_list(names))
