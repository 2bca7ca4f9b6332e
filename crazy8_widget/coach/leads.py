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
    least: float  # the same, if the playouts were as lucky as noise allows
    shown_by_playouts: bool  # whether the playouts alone favour the move by more than noise


def measure_lead(search: Search, move: Move, rival: Move, effort: int, errors: float) -> Lead:
    """Play two moves out in the same fresh deals, and return the lead of `move` over `rival`.

    `effort` is a count of imagined moves. Noise is taken to be `errors` standard errors.
    """
    results = search.rollouts.run([move, rival], effort)
    size = _blended_lead(search, results, move, rival)
    gains = [won - rival_won for won, rival_won in zip(results[move], results[rival], strict=True)]
    spread = stdev(gains) if len(gains) >= _FEWEST_DEALS else _WIDEST_SPREAD
    noise = errors * spread / sqrt(len(gains))
    without_luck = {move: [won - noise for won in results[move]], rival: results[rival]}
    least = _blended_lead(search, without_luck, move, rival)
    return Lead(size, least, shown_by_playouts=fmean(gains) > noise)


def _blended_lead(
    search: Search, results: dict[Move, list[float]], move: Move, rival: Move
) -> float:
    """Return the difference between two moves' chances, given each one's results in playouts."""
    scores = search.blend(results)
    chance = 1 if move is search.sure_win else search.chance(scores[move])
    return chance - search.chance(scores[rival])
