"""What each choice in solitaire is expected to cost in draws, without seeing the stock."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from ..bots.search.hard import Search, estimate
from ..bots.search.playouts import StatePlayout
from ..engine.game.inference import Sampler
from ..engine.moves import DRAW, Move

_MOST_SAMPLES = 1000
# In chance to win: what a draw is taken to cost, and what noise must overcome to displace
# hard's own move.
_DRAW_COST, _HEAD_START = 0.02, 0.03


class Forecast(NamedTuple):
    """A move's chance to win, and the draws from here on in games that it wins, if any."""

    chance: float
    draws: float | None


def forecasts(search: Search, effort: int) -> dict[Move, Forecast]:
    """Every legal move's forecast, best first."""
    samples, wins = _play_out(search, effort)
    own = search.best()

    def merit(move: Move) -> float:
        draws = wins[move]
        return (
            len(draws) / samples - _DRAW_COST * fmean(draws or [52]) + _HEAD_START * (move is own)
        )

    best = search.representative(own) if search.sure_win else max(wins, key=merit)
    rated = {move: _forecast(draws, samples) for move, draws in wins.items()}
    rated[best] = rated[best]._replace(chance=max(each.chance for each in rated.values()))
    every = {move: rated[search.representative(move)] for move in search.view.legal_moves}
    order = sorted(every, key=lambda m: (m is not best, -every[m].chance, every[m].draws or 0))
    return {move: every[move] for move in order}


def _play_out(search: Search, effort: int) -> tuple[int, dict[Move, list[int]]]:
    """How many stocks were tried, and for each distinct move the draws of each game won."""
    view = search.view
    sampler = Sampler(view, Random(f"{view.held.mask} {view.hidden.mask}"), {})
    playout, samples = StatePlayout(view, sampler), 0
    wins: dict[Move, list[int]] = {search.representative(move): [] for move in view.legal_moves}
    while not samples or (playout.effort < effort and samples < _MOST_SAMPLES):
        sample, samples = sampler.sample(), samples + 1
        for move, draws in wins.items():
            end = playout.finish(sample, move)
            if not end.hands[0]:
                draws.append(end.moves()[view.step :].count(DRAW))
    return samples, wins


def _forecast(draws: list[int], samples: int) -> Forecast:
    """A win with no draw owes nothing to the stock, and so is certain."""
    if 0 in draws:
        return Forecast(1.0, 0.0)
    return Forecast(estimate(len(draws) / samples), fmean(draws) if draws else None)
