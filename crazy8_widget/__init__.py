"""Crazy Eights for Jupyter: `import crazy8_widget as c8`, then `c8.play()`."""

import importlib as _importlib
import typing as _typing

from . import bots
from .engine.cards import Card, Rank, Suit
from .engine.game import Game
from .engine.log import Log
from .engine.moves import IllegalMove, Move
from .engine.piles import Deck, Hand
from .engine.players import Player
from .engine.rules import CLASSIC, SOLITAIRE, Rules
from .engine.view import View

# These load on first use, so that a script that only plays games imports no widget or
# parallel library, and starts quickly.
_LAZY = {
    "LogError": "logs",
    "Quiz": "widgets.quiz",
    "Table": "widgets.table",
    "Viewer": "widgets.viewer",
    "compare": "arena",
    "par": "coach.par",
    "parse_log": "logs",
    "play": "widgets.table",
    "position": "widgets.table",
    "quiz": "widgets.quiz",
    "read_logs": "logs",
    "replay": "widgets.viewer",
    "review": "widgets.viewer",
    "solitaire": "widgets.table",
    "tournament": "arena",
}

if _typing.TYPE_CHECKING:
    from .arena import compare, tournament
    from .coach.par import par
    from .logs import LogError, parse_log, read_logs
    from .widgets.quiz import Quiz, quiz
    from .widgets.table import Table, play, position, solitaire
    from .widgets.viewer import Viewer, replay, review
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
        return getattr(_importlib.import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)


__all__ = [
    "CLASSIC",
    "SOLITAIRE",
    "Card",
    "Deck",
    "Game",
    "Hand",
    "IllegalMove",
    "Log",
    "LogError",
    "Move",
    "Player",
    "Quiz",
    "Rank",
    "Rules",
    "Suit",
    "Table",
    "View",
    "Viewer",
    "bots",
    "compare",
    "par",
    "parse_log",
    "play",
    "position",
    "quiz",
    "read_logs",
    "replay",
    "review",
    "solitaire",
    "tournament",
]
