"""The games that have ended at a table. Each counts once, with the ending that stood."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..logs.appending import append, withdraw
from .computers import LogFault
from .scores import Scores


@dataclass
class Finished:
    """Their scores, their logs, and the log `file` to which they are added."""

    scores: Scores
    logs: list[Log] = field(default_factory=list)
    file: Path | None = None
    ending: Log | None = None  # how the game on the table ended, if it has been counted

    def count(self, game: Game) -> LogFault | None:
        """Count the game on the table, in place of any other ending that it has had."""
        if self.ending == (log := game.log):
            return None
        fault = self.take_back()
        self.ending = log
        self.scores.record(game)
        self.logs.append(log)
        lost = "This game is not saved, but it is still in table.logs."
        return self._edit_file(append, log, lost) or fault

    def take_back(self) -> LogFault | None:
        """Forget any ending that the game on the table has had."""
        if not (ending := self.ending):
            return None
        self.ending = None
        self.scores.take_back(Game.from_log(ending))
        self.logs.pop()
        return self._edit_file(withdraw, ending, f"{self.file} may still hold the old ending.")

    def _edit_file(self, edit: Callable[[Path, str], None], log: Log, risk: str) -> LogFault | None:
        try:
            if self.file:
                edit(self.file, str(log))
        except (OSError, ValueError) as error:
            reason = str(getattr(error, "strerror", None) or error).rstrip(".")
            return LogFault(f"{reason}. {risk}")
        return None
