"""A seat's chance to win over a game, and the moves that cost it most."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from ..bots.search.hard import Search
from ..bots.search.opponents import Against, OpponentLevels
from ..bots.search.playouts import share_of_win
from ..bots.search.support import endgame_applies
from ..engine.game.log import Log
from ..engine.game.view import View
from ..engine.moves import Move
from .reasons import explain

# Efforts are counts of imagined moves. A long game spreads the same total more thinly.
POSITION_EFFORT, _GAME_EFFORT = 60_000, 3_000_000
_CONFIRM_EFFORT = 400_000
_MOST_CANDIDATES = 6
_LEAST_COST = 0.03
_FALSE_ALARMS = 0.01  # the chance that noise alone puts any mistake in a review


@dataclass(frozen=True, repr=False)
class Mistake:
    """A move that cost `cost` of the chance to win. `step` moves were made before it."""

    step: int
    played: Move
    better: Move
    cost: float
    reason: str

    def __repr__(self) -> str:
        cost = f"cost {self.cost:.0%} beside {self.better}"
        return f"<Mistake: move {self.step + 1}, {self.played}, {cost}. {self.reason}>"


class Analysis(NamedTuple):
    """A seat's chance to win after each number of moves, and its mistakes, costliest first."""

    seat: int
    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    against: OpponentLevels
    choices: dict[int, dict[Move, float]]  # by step, each of the seat's moves, best first


class _Candidate(NamedTuple):
    """A move that a first look rated `gap` below the best, and so may be a mistake."""

    gap: float
    step: int
    played: Move
    better: Move
    search: Search


def review(
    log: Log,
    seat: int = 0,
    progress: Callable[[int, int], object] | None = None,
    against: Against = "medium",
) -> Analysis:
    """Judge one seat's play by what it could know at each move.

    `progress(done, total)` is called as the work goes on, and last with `done == total`.
    `against` is one level for every opponent, or a level for each seat.
    """
    opponents = OpponentLevels.of(against, seat, log.rules.players)
    report, total = progress or (lambda *_: None), len(log.moves) + 1 + _MOST_CANDIDATES
    chances: list[float] = []
    candidates: list[_Candidate] = []
    choices: dict[int, dict[Move, float]] = {}
    for chance, candidate in _first_look(log, seat, against, choices):
        chances.append(chance)
        if candidate:
            candidates = nlargest(
                _MOST_CANDIDATES, [*candidates, candidate], key=lambda each: each.gap
            )
        report(len(chances), total)
    confirmed = []
    for done, candidate in enumerate(candidates, len(chances)):
        report(done, total)
        confirmed.append(_confirm(candidate))
    report(total, total)
    mistakes = sorted(filter(None, confirmed), key=lambda mistake: -mistake.cost)
    return Analysis(seat, tuple(chances), tuple(mistakes), opponents, choices)


def _first_look(
    log: Log, seat: int, against: Against, choices: dict[int, dict[Move, float]]
) -> Iterator[tuple[float, _Candidate | None]]:
    """Each position's chance, with the move made there if it looks costly. It fills `choices`."""
    effort = min(POSITION_EFFORT, _GAME_EFFORT // (len(log.moves) + 1))
    for step, state in enumerate(log.states()):
        search = Search(View(state, seat, log.names), against)
        if state.outcome:
            yield share_of_win(state.outcome, seat), None
        elif state.turn != seat:
            yield search.outlook(effort), None
        elif step == len(log.moves):
            choices[step] = search.chances(effort)
            yield max(choices[step].values()), None
        else:
            chances, played = search.chances(effort), log.moves[step]
            choices[step] = chances
            better = next(iter(chances))
            gap = chances[better] - chances[played]
            candidate = _Candidate(gap, step, played, better, search)
            yield chances[better], candidate if gap >= _LEAST_COST else None


def _confirm(candidate: _Candidate) -> Mistake | None:
    """The mistake, if it is proved, owes nothing to sampling, or shows again in fresh samples."""
    cost, step, played, better, search = candidate
    if endgame_applies(search.view):
        cost = _proved_cost(candidate)
    elif not (search.ratings_suffice or search.is_fined(played)):
        cost = _sampled_cost(candidate)
    if cost < _LEAST_COST:
        return None
    return Mistake(step, played, better, cost, explain(search, better, played))


def _proved_cost(candidate: _Candidate) -> float:
    """Only a forced win counts: nobody should be blamed for not guessing a bot's replies."""
    search = candidate.search
    lost = search.exact_shares.get(candidate.played, 1) < 1
    return candidate.gap if search.sure_win and lost else 0


def _sampled_cost(candidate: _Candidate) -> float:
    """Measure again: the first look chose `better` for its score, and so flatters it."""
    search, better, played = candidate.search, candidate.better, candidate.played
    results = search.rollouts.run([better, played], _CONFIRM_EFFORT)
    gains = [one - other for one, other in zip(results[better], results[played], strict=True)]
    bar = NormalDist().inv_cdf(1 - _FALSE_ALARMS / _MOST_CANDIDATES)
    if len(gains) < 30 or fmean(gains) <= bar * stdev(gains) / len(gains) ** 0.5:
        return 0
    scores = search.blend(results)
    best = 1 if better is search.sure_win else search.chance(scores[better])
    return best - search.chance(scores[played])
