"""The games that a viewer can pick from. A file's games are read only when they are needed."""

from collections.abc import Iterable, Iterator, Sized
from os import PathLike
from typing import Any

from ...engine.checks import quoted, whole_number
from ...engine.game.game import Game
from ...engine.game.log import Log
from ...engine.game.players import Bot
from ...engine.sentences import narration
from ...engine.sentences.grammar import counted, listed
from ...logs import LogError
from ...logs.files import GameText, open_games
from ..protocol import GameRow

PAGE = 20
_CHECKED_AT_ONCE = 100
_DOWNLOADED = "To pick a file from your own computer, run c8.replay() with no name"


class GameList:
    """Games, good and bad, numbered from 0."""

    def __init__(self, source: object) -> None:
        self._games = list(_gather(source))
        if not self._games:
            raise ValueError("There is no game to replay. Give a log, a game, a table or a path.")
        self._rows: dict[int, GameRow] = {}
        for index in range(min(len(self), _CHECKED_AT_ONCE)):
            self._row(index)

    def __len__(self) -> int:
        return len(self._games)

    def read(self, index: int) -> Log:
        """One game's log. Raises LogError for a bad game."""
        game = self._games[index]
        if isinstance(game, LogError):
            raise game
        return (
            game.log if isinstance(game, Game) else game if isinstance(game, Log) else game.read()
        )

    def up_to_fault(self, index: int) -> tuple[Log, str]:
        """As much of a game as can be read, and why not all. Raises LogError if it has no deal."""
        try:
            return self.read(index), ""
        except LogError as error:
            if error.log is None:
                raise
            return error.log, str(error)

    def bots(self, index: int) -> list[Bot | None]:
        """Who played each seat of a game, with None for a person. A log does not tell."""
        game = self._games[index]
        return [player.bot for player in game.players] if isinstance(game, Game) else []

    def first_good(self) -> int:
        """The first game that can be read whole, or else the first."""
        return next((index for index in range(len(self)) if self._row(index)["good"]), 0)

    def page(self, start: int) -> list[GameRow]:
        """A line about each game from `start` on, as many as fit a page."""
        return [self._row(index) for index in range(start, min(start + PAGE, len(self)))]

    def bad(self) -> list[int]:
        """The games that cannot be read, among the first hundred and any listed since."""
        return sorted(index for index, row in self._rows.items() if not row["good"])

    def _row(self, index: int) -> GameRow:
        if index not in self._rows:
            self._rows[index] = self._read_row(index)
        return self._rows[index]

    def _read_row(self, index: int) -> GameRow:
        try:
            return {"index": index, "good": True, "text": _summary(self.read(index))}
        except LogError as error:
            return {"index": index, "good": False, "text": str(error)}


def _gather(source: Any) -> Iterator[Game | Log | GameText | LogError]:
    if isinstance(source, Log | GameText):
        yield source
    elif isinstance(game := getattr(source, "game", source), Game):
        # Away from a table, a game with no computer tells no more of its players than a log does.
        tells = game is not source or any(player.bot for player in game.players)
        log = game.log
        yield Game.from_state(log.start, game.state.copy(), game.players) if tells else log
    elif isinstance(source, str | PathLike):
        try:
            yield from open_games(source)
        except LogError as error:
            yield error
        except FileNotFoundError as error:
            reason = f"{error.strerror}. {_DOWNLOADED}"
            raise OSError(error.errno, reason, error.filename) from None
    elif isinstance(source, Iterable) and not isinstance(source, bytes | dict):
        for item in source:
            yield from _gather(item)
    else:
        raise ValueError(
            f"{quoted(source)} cannot be replayed. Give a Log, a Game, a Table, the path of a "
            "log file, or a list of them."
        )


def _summary(log: Log) -> str:
    view = Game.from_log(log).view()
    result = narration.verdict(view) if view.outcome else "unfinished"
    return f"{listed(log.names)}: {result}, {counted(len(log.moves), 'move')}"


def read_place(number: object, games: Sized) -> int:
    """The place in a list of the game with this number, which counts from 1."""
    return whole_number(number, "The game's number", 1, len(games)) - 1
