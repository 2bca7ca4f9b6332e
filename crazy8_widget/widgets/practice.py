"""`practice`: a table that sets a player's own mistakes as tasks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from ..coach.exercises import MOST_GAMES, PastGame, find_exercises
from ..engine.checks import whole_number
from ..engine.rules.validation import MAX_PLAYERS
from ..language import gettext
from ..screens.viewer.game_list import GameList, games_in
from ..screens.viewer.viewed_game import ViewedGame
from ..session.history import read_history
from ..session.practice import practice_session, recent_games
from ..session.storage import saving_is_on
from .table import Table
from .viewer import ReplaySource


def practice(source: ReplaySource | None = None, seat: int = 0) -> Table:
    """Return a table that sets your costliest mistakes as tasks, one after another.

    `source` is what `review` takes: a Log, a Game, a Table, the path of a log file, or a list of
    them, in which you held `seat`. With no source, it is your recent games in My games. If the
    coach finds no clear mistake, the table says so and deals a new game.

    >>> game = c8.Game.from_position(["8C 2H", "3S 4S 6D"], top="5H", seed=0)
    >>> game.apply("8C:S")
    >>> table = c8.practice(game)
    >>> table.apply("2H")
    >>> table.solved
    True
    """
    seat = whole_number(seat, "seat", 0, MAX_PLAYERS - 1)
    if source is None:
        if seat != 0:  # Any seat but the default was named by the caller.
            raise ValueError(
                "My games knows your seat in each game. Leave seat out, or give a source."
            )
        recorded_games, _damaged_count = read_history()
        games = recent_games(recorded_games)
    else:
        games = _latest_games_in(source, seat)
    with _progress_in_cell() as progress:
        findings = find_exercises(games, progress)
    return Table.of_session(practice_session(findings))


def _latest_games_in(source: ReplaySource, seat: int) -> list[PastGame]:
    """Return a source's last few games in which `seat` can be practised, the last first.

    A game is passed over if it is unreadable, is a solitaire or lacks the seat. If every game is
    passed over, the error of the source's first game is raised.
    """
    listed = GameList(games_in(source))
    games: list[PastGame] = []
    errors_by_index = {}
    for index in reversed(range(len(listed))):
        try:
            games.append(_past_game(listed.open(index), seat))
        except ValueError as error:
            errors_by_index[index] = error
        if len(games) == MOST_GAMES:
            break
    if games:
        return games
    if errors_by_index:
        raise errors_by_index[0]
    raise ValueError("There is no game to practise from. Give a log, a game, a table or a path.")


def _past_game(game: ViewedGame, seat: int) -> PastGame:
    """Return a game as one seat played it. Raises ValueError for solitaire, or a missing seat.

    `game.levels` says how strongly the coach should take each seat to play.
    """
    player_count = game.log.rules.players
    if player_count == 1:
        raise ValueError(
            "Practice is for games against others. To see where a solitaire lost its par, "
            "use review."
        )
    return PastGame(game.log, whole_number(seat, "seat", 0, player_count - 1), game.levels)


@contextmanager
def _progress_in_cell() -> Iterator[Callable[[int, int], object]]:
    """Yield a function that draws a progress bar under the cell, given `done` and `total`.

    The bar is removed when the `with` statement ends. Nothing is drawn outside a notebook, or while
    saving is off, as under nbval, where the outputs must be the same at each run.
    """
    is_in_notebook = hasattr(get_ipython(), "kernel")
    if not (is_in_notebook and saving_is_on()):
        yield lambda done, total: None
        return
    label = gettext("Looking for positions to practise…")
    nothing = {"text/plain": ""}
    output = DisplayHandle()
    output.display(nothing, raw=True)  # This makes an empty output for `draw` to update.

    def draw(done: int, total: int) -> None:
        bar = f'<label>{label} <progress value="{done}" max="{total}"></progress></label>'
        output.update({"text/html": bar}, raw=True)

    try:
        yield draw
    finally:
        output.update(nothing, raw=True)
