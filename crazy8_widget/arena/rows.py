"""The standings' rows."""

from __future__ import annotations

from typing import NamedTuple

from .league import League
from .scores import Tally


class Row(NamedTuple):
    """One entrant's results. `low` and `high` bound the 95% interval of its win rate.

    A tie counts as half a win. `losses` includes `forfeits`, and `reason` tells of the first.
    At solitaire, `draws_over_par` is the mean over the games won, if par is known.
    """

    rank: int
    name: str
    win_rate: float
    low: float
    high: float
    games: int
    wins: int
    ties: int
    losses: int
    forfeits: int
    reason: str
    draws_over_par: float | None


def ranked(league: League) -> list[Row]:
    """A row for each entrant, best first. Equal win rates share a rank."""
    totals = {name: sum(league.tallies[name].values(), Tally()) for name in league.ranked_names}
    rows = []
    for name, tally in totals.items():
        rank = 1 + sum(other.win_rate > tally.win_rate for other in totals.values())
        losses, ties, wins = tally.games
        counts = sum(tally.games), wins, ties, losses, tally.forfeits
        reason = league.out.get(name) or _first_forfeit(tally)
        over_par = league.draws_over_par(name)
        rows.append(Row(rank, name, tally.win_rate, *tally.interval, *counts, reason, over_par))
    return sorted(rows, key=lambda row: (row.rank, row.name.casefold()))


def _first_forfeit(tally: Tally) -> str:
    if not (first := tally.first_forfeit):
        return ""
    against = f" against {first.opponent}" if first.opponent else ""
    return f"game {first.game}{against}: {first.reason}"
