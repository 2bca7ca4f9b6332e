"""A seat's chance to win over a game, and the moves that cost it most."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from statistics import NormalDist
from typing import NamedTuple

from ..bots.search.hard import Search
from ..bots.search.opponents import Against, OpponentLevels
from ..bots.search.playouts import share_of_win
from ..bots.search.support import endgame_applies
from ..engine.game.log import Log
from ..engine.game.view import View
from ..engine.moves import Move
from ..language import ENGLISH, use_language
from .explanations import Explanation
from .leads import measure_lead
from .reasons import explain

# Efforts are counts of imagined moves. A long game spreads the same total more thinly.
POSITION_EFFORT = 60_000
_GAME_EFFORT = 3_000_000
_CONFIRM_EFFORT = 400_000
_MOST_SUSPECTS = 6
LEAST_COST = 0.03  # in chance to win
_FALSE_ALARMS = 0.01  # the chance that noise alone puts any mistake in a review
_STANDARD_ERRORS = NormalDist().inv_cdf(1 - _FALSE_ALARMS / _MOST_SUSPECTS)


@dataclass(frozen=True, repr=False)
class Mistake:
    """A costly move, as `review(...).mistakes` lists it.

    `step` moves were made before the move `played`. The move `better` would have had `cost` more
    chance to win, and `reason` says why.

    >>> game = c8.Game.from_position(["8C 2H", "3S 4S 6D"], top="5H", seed=0)
    >>> game.apply("8C:S")
    >>> (mistake,) = c8.review(game).mistakes
    >>> mistake.step, mistake.played, mistake.better
    (0, Move('8C:S'), Move('2H'))
    >>> mistake.reason.startswith("Save an eight for when you are stuck.")
    True
    """

    step: int
    played: Move
    better: Move
    cost: float
    explanation: Explanation

    @property
    def reason(self) -> str:
        """Why the better move is better, in the current language."""
        return str(self.explanation)

    def __repr__(self) -> str:
        cost = f"cost {self.cost:.0%} beside {self.better}"
        with use_language(ENGLISH):
            return f"<Mistake: move {self.step + 1}, {self.played}, {cost}. {self.reason}>"


class Analysis(NamedTuple):
    """A seat's chance to win after each number of moves, and its mistakes, costliest first."""

    seat: int
    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    against: OpponentLevels
    choices: dict[int, dict[Move, float]]  # by step, each of the seat's moves, best first


class Suspect(NamedTuple):
    """A move that a first look rated `cost` below the best one, so that it may be a mistake."""

    cost: float
    step: int
    played: Move
    better: Move
    search: Search


class _RatedPosition(NamedTuple):
    """A first look at one position of a game."""

    chance: float
    choices: dict[Move, float]  # best first; empty unless the seat is to move
    suspect: Suspect | None


def review(
    log: Log,
    seat: int = 0,
    progress: Callable[[int, int], object] = lambda done, total: None,
    against: Against = "medium",
) -> Analysis:
    """Return one seat's chance to win through a game, and its mistakes.

    Each move is judged by what the seat could know then. A quick look finds *suspects*, moves that
    may be mistakes, and a longer look confirms them.

    `progress(done, total)` is called as the work goes on, and last with `done == total`. `against`
    is one level for every opponent, or a level for each seat.
    """
    position_count = len(log.moves) + 1  # the deal, and the position after each move
    total = position_count + _MOST_SUSPECTS  # Each position is rated, and each suspect checked.
    positions: list[_RatedPosition] = []
    for position in _rate_positions(log, seat, against):
        positions.append(position)
        progress(len(positions), total)
    mistakes = []
    suspects = worst_suspects(position.suspect for position in positions)
    # The count of work done goes on from the positions that were rated.
    for done, suspect in enumerate(suspects, start=len(positions)):
        progress(done, total)
        mistake = confirm(suspect)
        if mistake is not None:
            mistakes.append(mistake)
    progress(total, total)
    return Analysis(
        seat,
        chances=tuple(position.chance for position in positions),
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        against=OpponentLevels.of(against, seat, log.rules.players),
        choices={step: rated.choices for step, rated in enumerate(positions) if rated.choices},
    )


def _rate_positions(log: Log, seat: int, against: Against) -> Iterator[_RatedPosition]:
    """Yield the seat's chance to win in each position of a game, from the deal to the end.

    On the seat's own turns, the result also has each legal move's chance. If the move that was
    played may be a mistake, the result names it as a suspect.
    """
    effort = effort_for_each_position(log)
    for step, state in enumerate(log.states()):
        search = Search(View(state, seat, log.names), against)
        if state.outcome:
            yield _RatedPosition(share_of_win(state.outcome, seat), {}, None)
        elif state.turn != seat:
            yield _RatedPosition(search.outlook(effort), {}, None)
        else:
            choices = search.chances(effort)
            # The states start at the deal, so `log.moves[step]` is the move made from this one.
            has_next_move = step < len(log.moves)
            suspect = find_suspect(search, choices, log.moves[step]) if has_next_move else None
            yield _RatedPosition(max(choices.values()), choices, suspect)


def effort_for_each_position(log: Log) -> int:
    """Return how many simulated moves a quick review may spend on each position of a game."""
    return min(POSITION_EFFORT, _GAME_EFFORT // (len(log.moves) + 1))


def find_suspect(search: Search, chances: dict[Move, float], played: Move) -> Suspect | None:
    """Return the move `played` as a possible mistake, or None if it is nearly as good as the best.

    `chances` has each legal move's chance to win, best first.
    """
    better = next(iter(chances))
    cost = chances[better] - chances[played]
    if cost < LEAST_COST:
        return None
    return Suspect(cost, search.view.step, played, better, search)


def worst_suspects(suspects: Iterable[Suspect | None]) -> list[Suspect]:
    """Return the few costliest of a game's possible mistakes, costliest first, ignoring None."""
    found = (suspect for suspect in suspects if suspect is not None)
    return nlargest(_MOST_SUSPECTS, found, key=lambda suspect: suspect.cost)


def confirm(suspect: Suspect) -> Mistake | None:
    """Check a possible mistake more closely. Return a Mistake, or None if the move costs little.

    The cost is the chance to win that the move gave up. An endgame move is judged by the exact
    search. A cost that came from random deals is measured again in new deals. Any other cost has no
    sampling noise, and is kept.
    """
    search = suspect.search
    if endgame_applies(search.view):
        cost = _proved_cost(suspect)
    elif search.network_decides_alone or search.is_penalised(suspect.played):
        cost = suspect.cost
    else:
        cost = _sampled_cost(suspect)
    if cost < LEAST_COST:
        return None
    explanation = explain(search, suspect.better, suspect.played)
    return Mistake(suspect.step, suspect.played, suspect.better, cost, explanation)


def _proved_cost(suspect: Suspect) -> float:
    """Return the chance to win that an endgame move gave up if it spoiled a forced win, or else 0.

    Only a forced win counts, since nobody should be blamed for not guessing a bot's replies.
    """
    search = suspect.search
    if suspect.played not in search.exact_shares:  # The search could not solve the move played.
        return 0
    had_forced_win = search.sure_win is not None
    gave_up_the_win = search.exact_shares[suspect.played] < 1  # A share of 1 is a win.
    return suspect.cost if had_forced_win and gave_up_the_win else 0


def _sampled_cost(suspect: Suspect) -> float:
    """Return the chance to win that a move gave up, as measured again in fresh random deals.

    Return 0 if the luck of the deals could explain the difference.
    """
    search = suspect.search
    lead = measure_lead(search, suspect.better, suspect.played, _CONFIRM_EFFORT, _STANDARD_ERRORS)
    return lead.size if lead.shown_by_playouts else 0
