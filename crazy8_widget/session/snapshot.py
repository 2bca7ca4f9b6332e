"""All that a session needs to start, or to go on from where another stopped."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from ..engine.game.game import Game
from ..engine.game.log import Log
from .scores import Scores
from .settings import Settings


class Snapshot(NamedTuple):
    """A table between two moves."""

    game: Game
    first_step: int  # the moves made before people sat down, which Undo leaves alone
    in_force: Settings  # those of this game
    settings: Settings  # those of the next
    scores: Scores
    logs: list[Log]  # of the finished games, and so of this one too if it has been scored
    save: Path | None  # the log file to which games are added
    ending: Log | None = None  # how this game ended, if it has been scored

    @classmethod
    def fresh(cls, game: Game, settings: Settings, save: Path | None = None) -> Snapshot:
        """A table at which nothing has happened yet."""
        scores = Scores(settings.names, settings.target, settings.rules)
        return cls(game, game.view().step, settings, settings, scores, [], save)
