"""What each move of a solitaire may bring: its chance to win, and the draws that it will cost."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from ..bots.search.hard import Search, estimate
from ..bots.search.playouts import StatePlayout
from ..engine.cards.card import CARDS
from ..engine.game.inference import Sampler
from ..engine.moves import DRAW, Move

_MOST_STOCKS = 1000
_DRAW_COST = 0.02  # the chance to win that one draw is taken to be worth
_HEAD_START = 0.03  # the chance to win by which another move must beat hard's own


class Forecast(NamedTuple):
    """A move's chance to win, and its mean draws from here on in the games that it wins, if any."""

    chance: float
    draws: float | None


class _Playouts(NamedTuple):
    """How many stocks one move was played out with, and the draws of each game that it won."""

    stocks: int
    draws_when_won: list[int]


def forecast_moves(search: Search, effort: int) -> dict[Move, Forecast]:
    """Return every legal move's forecast, best first. `effort` is a count of imagined moves."""
    playouts = _play_out(search, effort)
    best = _choose_best(search, playouts)
    distinct = {move: _forecast(results) for move, results in playouts.items()}
    # Noise must not show the advised move below another.
    highest_chance = max(forecast.chance for forecast in distinct.values())
    distinct[best] = distinct[best]._replace(chance=highest_chance)
    forecasts = {move: distinct[search.representative(move)] for move in search.view.legal_moves}

    def place(move: Move) -> tuple[bool, float, float]:
        return move is not best, -forecasts[move].chance, forecasts[move].draws or 0

    return {move: forecasts[move] for move in sorted(forecasts, key=place)}


def _play_out(search: Search, effort: int) -> dict[Move, _Playouts]:
    """Play each distinct move out with the same shuffled stocks, and return the results."""
    view = search.view
    sampler = Sampler(view, Random(f"{view.held.mask} {view.hidden.mask}"), {})
    playout = StatePlayout(view, sampler)
    draws: dict[Move, list[int]] = {search.representative(move): [] for move in view.legal_moves}
    stocks = 0
    while stocks == 0 or (playout.effort < effort and stocks < _MOST_STOCKS):
        sample = sampler.sample()
        stocks += 1
        for move, draws_when_won in draws.items():
            end = playout.finish(sample, move)
            if not end.hands[0]:
                draws_when_won.append(end.moves()[view.step :].count(DRAW))
    return {move: _Playouts(stocks, draws_when_won) for move, draws_when_won in draws.items()}


def _choose_best(search: Search, playouts: dict[Move, _Playouts]) -> Move:
    """Return the move that wins most often with fewest draws. Hard's own move wins a near tie."""
    hards_move = search.best()
    if search.sure_win:
        return search.representative(hards_move)

    def merit(move: Move) -> float:
        stocks, draws_when_won = playouts[move]
        chance = len(draws_when_won) / stocks
        mean_draws = fmean(draws_when_won) if draws_when_won else len(CARDS)
        head_start = _HEAD_START if move is hards_move else 0
        return chance - _DRAW_COST * mean_draws + head_start

    return max(playouts, key=merit)


def _forecast(playouts: _Playouts) -> Forecast:
    """Return a move's forecast from the results of its playouts."""
    stocks, draws_when_won = playouts
    if 0 in draws_when_won:  # A win with no draw owes nothing to the stock, so it is certain.
        return Forecast(1.0, 0.0)
    mean_draws = fmean(draws_when_won) if draws_when_won else None
    return Forecast(estimate(len(draws_when_won) / stocks), mean_draws)
