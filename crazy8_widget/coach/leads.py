"""A second look at two moves, in fresh deals, to tell a real lead from the noise of sampling.

A first look picks the best move for its high score, so the deals of that look flatter the move.
"""

from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ..bots.search.hard import Search
from ..engine.moves import Move

_FEWEST_DEALS = 30  # With fewer, the spread of the results cannot be estimated.
_WIDEST_SPREAD = 1  # the standard deviation if one move or the other won each deal at random


class Lead(NamedTuple):
    """How much more chance to win one move has than another, as measured in fresh deals."""

    size: float  # by the playouts and the network's ratings together
    lower_bound: float  # the same, once the noise is taken off the playouts' results
    shown_by_playouts: bool  # whether the playouts alone favour the move by more than noise


def measure_lead(
    search: Search, move: Move, other_move: Move, effort: int, standard_errors: float
) -> Lead:
    """Simulate games after each of two moves, and return how far `move` leads `other_move`.

    Both moves get the same fresh random deals. A game's result is 1 for a win and 0 for a loss.
    `effort` is the number of simulated moves to spend. A lead of up to `standard_errors` standard
    errors is noise: it is put down to the luck of the deals.
    """
    results = search.playouts.run([move, other_move], effort)
    size = _blended_lead(search, results, move, other_move)
    pairs = zip(results[move], results[other_move], strict=True)
    gain_by_deal = [result - other_result for result, other_result in pairs]
    noise = _noise_in_mean(gain_by_deal, standard_errors)
    # The lower bound is the lead that is left if all that luck was on the side of `move`.
    results_without_luck = {
        move: [result - noise for result in results[move]],
        other_move: results[other_move],
    }
    lower_bound = _blended_lead(search, results_without_luck, move, other_move)
    return Lead(size, lower_bound, shown_by_playouts=fmean(gain_by_deal) > noise)


def _noise_in_mean(gain_by_deal: list[float], standard_errors: float) -> float:
    """Return how far luck may have moved the mean gain: so many standard errors of that mean."""
    deal_count = len(gain_by_deal)
    # Too few deals cannot show how much the gains vary, so the worst is then assumed.
    spread = stdev(gain_by_deal) if deal_count >= _FEWEST_DEALS else _WIDEST_SPREAD
    return standard_errors * spread / sqrt(deal_count)


def _blended_lead(
    search: Search, results: dict[Move, list[float]], move: Move, other_move: Move
) -> float:
    """Return the chance to win after `move`, less the chance after `other_move`.

    Each chance blends the network's rating of the move with the move's `results` in simulated
    games. If `move` is proved to win, its chance is 1 instead.
    """
    scores = search.blend(results)
    chance = 1 if move is search.sure_win else search.chance(scores[move])
    return chance - search.chance(scores[other_move])
