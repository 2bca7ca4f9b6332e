"""The best move, each choice's chance to win or, in solitaire, its cost in draws, and why."""

from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import NamedTuple

from ..bots.search.hard import Search, estimate
from ..bots.search.opponents import Against, OpponentLevels
from ..bots.search.playouts import StatePlayout
from ..engine.game.inference import Sampler
from ..engine.game.view import View
from ..engine.moves import DRAW, Move
from .reasons import explain

_EFFORT = 400_000


@dataclass(frozen=True, repr=False)
class Hint:
    """The best move, every legal move's chance to win (best first), and a reason.

    In solitaire, `draws` has the draws to expect from here on, for each move that may still win.
    """

    move: Move
    chances: dict[Move, float] = field(hash=False)
    reason: str
    against: OpponentLevels
    draws: dict[Move, float] = field(hash=False)

    def __repr__(self) -> str:
        chances = ", ".join(f"{move} {chance:.0%}" for move, chance in self.chances.items())
        return f"<Hint: {self.move}. {self.reason} Chances to win: {chances}>"


def hint(view: View, against: Against = "medium") -> Hint:
    """Advise the seat to move, from only what it may see. Raises ValueError if it has no move.

    `against` is one level for every opponent, or a level for each seat.
    """
    _check(view)
    search = Search(view, against)
    if view.rules.players == 1:
        found = forecasts(search, _EFFORT)
        chances = {move: each.chance for move, each in found.items()}
        draws = {move: each.draws for move, each in found.items() if each.draws is not None}
    else:
        chances, draws = search.chances(_EFFORT), {}
    best, *others = chances
    reason = explain(search, best, _runner_up(search, best, others))
    return Hint(best, chances, reason, search.opponents, draws)


def _runner_up(search: Search, best: Move, others: list[Move]) -> Move | None:
    """The next best move that is a real alternative, or failing that any other."""
    unlike = [m for m in others if search.representative(m) is not search.representative(best)]
    sensible = [move for move in unlike if not search.is_fined(move)]
    return next(iter(sensible or unlike or others), None)


def _check(view: View) -> None:
    if view.outcome:
        raise ValueError("The game is over, so there is no move to hint at. Start a new game.")
    if not view.legal_moves:
        raise ValueError(
            f"It is the turn of {view.names[view.turn]!r}, so this seat has no move to hint at. "
            "Ask again on its turn."
        )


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
                draws.append(sum(record[1] is DRAW for record in end.records[view.step :]))
    return samples, wins


def _forecast(draws: list[int], samples: int) -> Forecast:
    """A win with no draw owes nothing to the stock, and so is certain."""
    if 0 in draws:
        return Forecast(1.0, 0.0)
    return Forecast(estimate(len(draws) / samples), fmean(draws) if draws else None)
