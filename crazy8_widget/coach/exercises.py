"""A player's costliest mistakes, as positions to try again.

A quick first look at each game finds suspect moves. The costliest get a second, longer look, and
those that survive it become exercises. Both stages have a time limit, so nobody waits long.
"""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from ..bots.search.hard import Search
from ..bots.search.opponents import Against
from ..engine.game.log import Log
from ..engine.game.view import View
from ..engine.moves import Move
from .explanations import Explanation
from .leads import measure_lead
from .reasons import explain
from .reviews import (
    LEAST_COST,
    Mistake,
    Suspect,
    confirm,
    effort_for_each_position,
    find_suspect,
    worst_suspects,
)

MOST_GAMES = 10
_MOST_EXERCISES = 5
_SECOND_LOOK_EFFORT = 400_000  # a count of imagined moves
_SECONDS = 4.0  # for the whole search
_FIRST_LOOK_TIME_SHARE = 0.5  # the part of that time which finding the suspects may take


class PastGame(NamedTuple):
    """A game, the seat whose play is judged, and the levels that it played against."""

    log: Log
    seat: int
    against: Against


class Exercise(NamedTuple):
    """The position of a mistake in a game, and the moves that are about as good as the best."""

    game: PastGame
    mistake: Mistake
    good_moves: tuple[Move, ...]  # best first

    def why_not(self, move: Move) -> Explanation:
        """Return why the exercise's better move beats `move`, the player's wrong answer.

        For the very move that was played in the game, the review's reason is used. Any other move
        needs a new search.
        """
        if move is self.mistake.played:
            return self.mistake.explanation
        log, seat, against = self.game
        state = log.state_after(self.mistake.step, salt=0)
        return explain(Search(View(state, seat, log.names), against), self.mistake.better, move)


class Findings(NamedTuple):
    """The result of a search for exercises."""

    exercises: tuple[Exercise, ...]  # costliest first
    games_searched: int  # those in which every move got a first look
    ran_out_of_time: bool  # before one game was searched, or before every suspect was checked


def find_exercises(games: Sequence[PastGame], progress: Callable[[int, int], object]) -> Findings:
    """Return the costliest clear mistakes in some games. The first games are searched first.

    A quick look finds *suspects*, moves that may be mistakes. Each is then checked at more length,
    while time remains. `progress(done, total)` is called as the work goes on, and last with
    `done == total`.
    """
    clock = _Clock(progress)
    suspects, games_searched = _find_suspects(games, clock)
    exercises, checks_were_cut_short = _check_suspects(suspects, clock)
    clock.finish()
    exercises.sort(key=lambda exercise: -exercise.mistake.cost)
    first_game_was_cut_short = len(games) > 0 and games_searched == 0
    ran_out_of_time = first_game_was_cut_short or checks_were_cut_short
    return Findings(tuple(exercises), games_searched, ran_out_of_time)


class _Clock:
    """Measures a search against its time limit, and reports that as its progress."""

    def __init__(self, progress: Callable[[int, int], object]) -> None:
        self._progress = progress
        self._start_time = monotonic()

    def time_share_used(self) -> float:
        """Return the share of the time limit that has passed. It is 1 or more once time is up."""
        return (monotonic() - self._start_time) / _SECONDS

    def report_progress(self, share: float) -> None:
        """Report a share, in percent. It stops at 99, since 100 would say that the work is done."""
        self._progress(min(int(100 * share), 99), 100)

    def finish(self) -> None:
        """Report that the search is over."""
        self._progress(100, 100)


def _find_suspects(
    games: Sequence[PastGame], clock: _Clock
) -> tuple[list[tuple[PastGame, Suspect]], int]:
    """Rate the games' moves quickly, to find those that may be mistakes, until time runs short.

    Return two things. The first is a list of those moves, each with its game, costliest first. The
    second is the number of games that were searched to their end.
    """
    found: list[tuple[PastGame, Suspect]] = []
    games_searched = 0
    for game in games:
        suspects, is_finished = _suspects_in(game, clock)
        found += [(game, suspect) for suspect in suspects]
        if not is_finished:
            break
        games_searched += 1
    found.sort(key=lambda game_and_suspect: -game_and_suspect[1].cost)
    return found, games_searched


def _suspects_in(game: PastGame, clock: _Clock) -> tuple[list[Suspect], bool]:
    """Return a game's likeliest mistakes, and whether there was time to rate all its moves."""
    effort = effort_for_each_position(game.log)
    suspects: list[Suspect | None] = []
    for view, played in _choices_made(game):
        time_share_used = clock.time_share_used()
        clock.report_progress(time_share_used)
        if time_share_used >= _FIRST_LOOK_TIME_SHARE:
            return worst_suspects(suspects), False
        search = Search(view, game.against)
        suspects.append(find_suspect(search, search.chances(effort), played))
    return worst_suspects(suspects), True


def _choices_made(game: PastGame) -> Iterator[tuple[View, Move]]:
    """Yield each view in which the seat had more than one move, with the move that it made."""
    for state, move in zip(game.log.states(), game.log.moves, strict=False):
        if state.turn == game.seat and len(state.legal) > 1:
            yield View(state, game.seat, game.log.names), move


def _check_suspects(
    suspects: list[tuple[PastGame, Suspect]], clock: _Clock
) -> tuple[list[Exercise], bool]:
    """Make exercises of the suspected mistakes that a longer look confirms, until there are enough.

    Return the exercises, and whether the time limit cut the work short.
    """
    exercises: list[Exercise] = []
    for game, suspect in suspects:
        if len(exercises) == _MOST_EXERCISES:
            break
        time_share_used = clock.time_share_used()
        clock.report_progress(time_share_used)
        if time_share_used >= 1:
            return exercises, True
        exercise = _make_exercise(game, suspect)
        if exercise is not None:
            exercises.append(exercise)
    return exercises, False


def _make_exercise(game: PastGame, suspect: Suspect) -> Exercise | None:
    """Return an exercise for a suspected mistake, or None unless a longer search confirms it.

    The good moves are those that the exercise accepts as answers. It is also None if the move
    played turns out to be among them, or the better move does not.
    """
    mistake = confirm(suspect)
    if mistake is None or not _playouts_agree(suspect):
        return None
    good_moves = _good_moves(suspect.search)
    if mistake.played in good_moves or mistake.better not in good_moves:
        return None
    return Exercise(game, mistake, good_moves)


def _playouts_agree(suspect: Suspect) -> bool:
    """Return whether simulated games confirm a possible mistake that only a network had shown.

    Return True at once for a mistake that simulated games found, or for a forgotten "last card".
    Those need no such check.
    """
    search = suspect.search
    was_found_by_playouts = not search.network_decides_alone
    if was_found_by_playouts or search.is_penalised(suspect.played):
        return True
    # These playouts are slow and few. The rating is evidence too, so one standard error will do.
    lead = measure_lead(
        search, suspect.better, suspect.played, _SECOND_LOOK_EFFORT, standard_errors=1
    )
    return lead.shown_by_playouts


def _good_moves(search: Search) -> tuple[Move, ...]:
    """Return the moves whose chance to win is near the best move's, best first.

    A move that is penalised for forgetting "last card" is never among them.
    """
    chances = search.chances(_SECOND_LOOK_EFFORT)
    lowest_good = max(chances.values()) - LEAST_COST
    return tuple(
        move for move in chances if chances[move] > lowest_good and not search.is_penalised(move)
    )
