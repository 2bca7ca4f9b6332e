"""The games that have ended at a table: their results and their comments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..logs.appending import append, rewrite, withdraw
from . import history
from .history_format import RecordedGame
from .scores import Scores

FileEdit = Literal["append", "withdraw", "rewrite"]
_FILE_EDITS: dict[FileEdit, Callable[..., None]] = {
    "append": append,
    "withdraw": withdraw,
    "rewrite": rewrite,
}


class LogFault(NamedTuple):
    """An `edit` of the table's log file failed with this error."""

    file: Path
    edit: FileEdit
    error: OSError | ValueError


@dataclass
class FinishedGame:
    """One counted game, whose `log` holds its comments. `index` is its place in a table's logs."""

    game_id: str
    log: Log
    index: int
    in_my_games: bool
    is_taken_back: bool = False


@dataclass
class FinishedGames:
    """The one owner of a table's results and comments.

    It keeps the scores, the logs, the log `file` and My games in step. Each game counts once, with
    the ending that stood. `game_id`, `in_match` and `ending` describe the game on the table.
    """

    scores: Scores
    game_id: str  # its key in My games; a game that was taken up from a replay has none
    logs: list[Log] = field(default_factory=list)
    file: Path | None = None
    in_match: bool = True  # False for a deal that is played again, whose points do not count
    ending: FinishedGame | None = None  # its latest ending, even one that was taken back
    _earlier_endings: dict[str, FinishedGame] = field(default_factory=dict)  # by game_id
    _my_games_edits: list[Callable[[], object]] = field(default_factory=list)

    def start_game(self, game_id: str, scores: Scores, in_match: bool = True) -> None:
        """Turn to a new game. The results so far can no longer be taken back."""
        if self.counted:
            self._earlier_endings[self.game_id] = self.counted
        self.game_id = game_id
        self.scores = scores
        self.in_match = in_match
        self.ending = None

    @property
    def counted(self) -> FinishedGame | None:
        """The ending of the game on the table that counts now, if there is one."""
        if self.ending is None or self.ending.is_taken_back:
            return None
        return self.ending

    def ending_of(self, game: Game) -> FinishedGame | None:
        """Return the ending that counts, if the game on the table now stands at that ending."""
        counted = self.counted
        if counted and game.is_over and counted.log.moves == game.state.moves():
            return counted
        return None

    def log_of(self, game: Game) -> Log:
        """Return the log of the game on the table, with any comments that were written on it."""
        ending = self.ending_of(game)
        return ending.log if ending else game.log

    def find(self, game_id: str, log: Log) -> FinishedGame | None:
        """Return the game of this table that My games holds under an id and with a log, if any."""
        counted = self.counted
        if counted and counted.game_id == game_id:
            return counted if counted.log == log else None
        earlier_games = counted.index if counted else len(self.logs)
        for index in reversed(range(earlier_games)):
            if self.logs[index] == log:
                return FinishedGame(game_id, log, index, in_my_games=True)
        return None

    def current_log(self, game: FinishedGame) -> Log:
        """Return a finished game's log with every comment so far, whichever viewer wrote it."""
        return game.log if game.is_taken_back else self.logs[game.index]

    def count(self, game: Game, entry: RecordedGame | None) -> LogFault | None:
        """Count the game on the table, in place of any earlier ending of it.

        `entry` is what My games is to hold of it, if anything. Returns any fault of the log file.
        """
        log = game.log
        if self.ending:
            log = _with_shared_comments(log, self.ending.log)
        withdrawal_fault = self.take_back(from_my_games=False)
        self.ending = FinishedGame(self.game_id, log, len(self.logs), entry is not None)
        self.scores.record(game, self.in_match)
        self.logs.append(log)
        if entry:
            entry = entry._replace(text=str(log))
            self._my_games_edits.append(partial(history.record, self.game_id, entry))
        return self._edit_file("append", str(log)) or withdrawal_fault

    def take_back(self, from_my_games: bool) -> LogFault | None:
        """Forget any ending of the game on the table. Returns any fault of the log file."""
        fault = None
        for text in self._endings_in_file():
            fault = self._edit_file("withdraw", text) or fault
        ending = self.counted
        if ending:
            ending.is_taken_back = True
            self.scores.take_back(Game.from_log(ending.log), self.in_match)
            self.logs.pop()
            if from_my_games and ending.in_my_games:
                self._my_games_edits.append(partial(history.record, self.game_id, None))
        return fault

    def annotate(self, game: FinishedGame, step: int, text: str) -> LogFault | None:
        """Set a comment on a finished game, wherever it is kept. Returns any fault of the file."""
        log = self.current_log(game).annotate(step, text)
        if game.is_taken_back:
            game.log = log
            return None
        if game.in_my_games:
            self._my_games_edits.append(partial(history.save_comment, game.game_id, log, step))
        return self._replace_log(game, log)

    def lacks_comments_of(self, recorded: RecordedGame) -> bool:
        """Return whether this table counts the same game as My games, but with other comments."""
        game = self._with_id(recorded.id)
        if game is None:
            return False
        log = self.current_log(game)
        return log.moves == recorded.log.moves and str(log) != recorded.text

    def take_comments(self, recorded: RecordedGame) -> LogFault | None:
        """Give a game the comments that it has in My games. Returns any fault of the log file."""
        game = self._with_id(recorded.id)
        assert game is not None
        return self._replace_log(game, replace(game.log, comments=recorded.log.comments))

    def _with_id(self, game_id: str) -> FinishedGame | None:
        """Return the counted game that has this id in My games, if this table knows of it."""
        if game_id == self.game_id:
            return self.counted
        return self._earlier_endings.get(game_id)

    def _replace_log(self, game: FinishedGame, log: Log) -> LogFault | None:
        """Put a log with other comments in the logs and the file. Returns any fault of the file."""
        old_log = self.logs[game.index]
        game.log = log
        self.logs[game.index] = log
        return self._edit_file("rewrite", str(old_log), str(log))

    def write_my_games(self) -> None:
        """Make the changes to My games that are due. A click's answer does not wait for this."""
        while self._my_games_edits:
            edit = self._my_games_edits.pop(0)
            with suppress(OSError):  # The table already tells of a folder that cannot be written.
                edit()

    def _endings_in_file(self) -> set[str]:
        """Return the text of each ending of the game on the table that the log file may hold.

        A resumed game can be open at two tables. My games knows how it ended at the other one.
        """
        if self.file is None:
            return set()
        texts = {str(self.counted.log)} if self.counted else set()
        recorded = history.recorded_game(self.game_id)
        if recorded:
            texts.add(recorded.text)
        return texts

    def _edit_file(self, edit: FileEdit, *texts: str) -> LogFault | None:
        """Change a game in the log file, if there is one. Returns the fault if that fails."""
        if self.file is None:
            return None
        try:
            _FILE_EDITS[edit](self.file, *texts)
        except (OSError, ValueError) as error:
            return LogFault(self.file, edit, error)
        return None


def _with_shared_comments(log: Log, earlier: Log) -> Log:
    """Return a log with the comments that an earlier ending had on the moves that both share."""
    comments = {
        step: text
        for step, text in earlier.comments.items()
        if earlier.moves[:step] == log.moves[:step]
    }
    return replace(log, comments=comments)
