"""What each move of a solitaire may bring: its chance to win, and the draws that it will cost."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from ..bots.search.hard import Search, clamp_chance
from ..bots.search.playouts import StatePlayout
from ..engine.cards.card import CARDS
from ..engine.game.inference import Sampler
from ..engine.moves import DRAW, Move

_MOST_STOCK_ORDERS = 1000
_CHANCE_COST_PER_DRAW = 0.02  # the chance to win that one draw is taken to be worth
_HARD_BOT_HEAD_START = 0.03  # the chance to win by which another move must beat hard's own


class Forecast(NamedTuple):
    """A move's chance to win, and its mean draws from here on in the games that it wins, if any."""

    chance: float
    draws: float | None


class _MoveResults(NamedTuple):
    """How many games were simulated after one move, and the draws made in each game won."""

    games_played: int
    draws_when_won: list[int]


def forecast_moves(search: Search, effort: int) -> dict[Move, Forecast]:
    """Return each legal move of a solitaire with its chance to win and its draws, best first.

    `effort` is the number of simulated moves to spend. Of moves that have the same effect, only one
    is simulated, and they all share its forecast.
    """
    playouts = _play_out(search, effort)
    best = _choose_best(search, playouts)
    distinct = {move: _forecast(results) for move, results in playouts.items()}
    # The advised move is given the highest chance, so that noise never shows it below another.
    highest_chance = max(forecast.chance for forecast in distinct.values())
    distinct[best] = distinct[best]._replace(chance=highest_chance)
    forecasts = {move: distinct[search.representative(move)] for move in search.view.legal_moves}

    def best_first(move: Move) -> tuple[bool, float, float]:
        """Return a sort key: the advised move first, then the highest chance and fewest draws."""
        return move is not best, -forecasts[move].chance, forecasts[move].draws or 0

    return {move: forecasts[move] for move in sorted(forecasts, key=best_first)}


def _play_out(search: Search, effort: int) -> dict[Move, _MoveResults]:
    """Play a solitaire to its end after each distinct move, with many random orders of the stock.

    Every move gets the same orders. There is at least one order, and more are added until `effort`
    simulated moves are spent. Return, for each move, the number of orders and the draws made in
    each game won.
    """
    view = search.view
    # The cards are the seed, so that the same position always gets the same forecast.
    sampler = Sampler(view, Random(f"{view.held.mask} {view.hidden.mask}"), likelihoods={})
    playout = StatePlayout(view, sampler)
    draws_by_move: dict[Move, list[int]] = {
        search.representative(move): [] for move in view.legal_moves
    }
    games_played = 0
    while games_played == 0 or (playout.effort < effort and games_played < _MOST_STOCK_ORDERS):
        sample = sampler.sample()
        games_played += 1
        for move, draws_when_won in draws_by_move.items():
            final_state = playout.finish(sample, move)
            final_hand_mask = final_state.hands[0]
            if final_hand_mask == 0:  # The hand is empty, so the game is won.
                moves_from_here = final_state.moves()[view.step :]
                draws_when_won.append(moves_from_here.count(DRAW))
    return {
        move: _MoveResults(games_played, draws_when_won)
        for move, draws_when_won in draws_by_move.items()
    }


def _choose_best(search: Search, playouts: dict[Move, _MoveResults]) -> Move:
    """Return the solitaire move that does best in simulated games: most wins and fewest draws.

    `playouts` has each move's results. The hard bot's own move is chosen if that move is a sure
    win, or is nearly the best.
    """
    hard_bot_move = search.best()
    if search.sure_win:
        return search.representative(hard_bot_move)

    def merit(move: Move) -> float:
        """Return a move's chance to win, less a cost for each draw that it needs."""
        games_played, draws_when_won = playouts[move]
        chance = len(draws_when_won) / games_played
        more_than_any_win_needs = len(CARDS)
        mean_draws = fmean(draws_when_won) if draws_when_won else more_than_any_win_needs
        # The results are noisy, so another move must be clearly better than the hard bot's.
        head_start = _HARD_BOT_HEAD_START if move is hard_bot_move else 0
        return chance - _CHANCE_COST_PER_DRAW * mean_draws + head_start

    return max(playouts, key=merit)


def _forecast(playouts: _MoveResults) -> Forecast:
    """Return a solitaire move's chance to win and mean draws, from its simulated games."""
    games_played, draws_when_won = playouts
    if 0 in draws_when_won:  # A win with no draw owes nothing to the stock, so it is certain.
        return Forecast(1.0, 0.0)
    mean_draws = fmean(draws_when_won) if draws_when_won else None
    return Forecast(clamp_chance(len(draws_when_won) / games_played), mean_draws)
