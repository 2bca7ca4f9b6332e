"""Crazy Eights for Jupyter: `import crazy8_widget as c8`, then `c8.play()`."""

import importlib as _importlib
import typing as _typing

from . import bots
from .engine.cards.card import Card, Rank, Suit
from .engine.cards.piles import Deck, Hand
from .engine.events import Event, Outcome
from .engine.game.game import Game
from .engine.game.log import Log
from .engine.game.players import Bot, Player
from .engine.game.view import View
from .engine.moves import IllegalMove, Move
from .engine.rules.rules import CLASSIC, COUNTDOWN, FAMILY, SOLITAIRE, Rules
from .language import set_language

__version__ = "1.3.0"

# These load on first use, so that a script that only plays games imports no widget or
# parallel library, and starts quickly.
_LAZY = {
    "classroom.arena.contests": ("compare", "tournament"),
    "classroom.arena.league": ("Row",),
    "classroom.arena.results": ("Comparison", "Standings"),
    "coach.hints": ("Hint",),
    "coach.par": ("par",),
    "coach.reviews": ("Mistake",),
    "logs": ("LogError", "parse_log", "read_logs"),
    "classroom.marking.bots": ("Grades", "grade"),
    "classroom.marking.programs.grading": ("grade_programs",),
    "widgets.history": ("history",),
    "classroom.marking.programs.table": ("play_program",),
    "widgets.position": ("position",),
    "widgets.practice": ("practice",),
    "widgets.quiz": ("Question", "Quiz", "quiz"),
    "widgets.still": ("show",),
    "widgets.table": ("Table", "play", "puzzle", "resume", "solitaire"),
    "widgets.viewer": ("Review", "Viewer", "replay", "review"),
}

if _typing.TYPE_CHECKING:
    from .classroom.arena.contests import compare, tournament
    from .classroom.arena.league import Row
    from .classroom.arena.results import Comparison, Standings
    from .classroom.marking.bots import Grades, grade
    from .classroom.marking.programs.grading import grade_programs
    from .classroom.marking.programs.table import play_program
    from .coach.hints import Hint
    from .coach.par import par
    from .coach.reviews import Mistake
    from .logs import LogError, parse_log, read_logs
    from .widgets.history import history
    from .widgets.position import position
    from .widgets.practice import practice
    from .widgets.quiz import Question, Quiz, quiz
    from .widgets.still import show
    from .widgets.table import Table, play, puzzle, resume, solitaire
    from .widgets.viewer import Review, Viewer, replay, review
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(_importlib.import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)


def __dir__() -> list[str]:
    return list(__all__)


__all__ = [
    "CLASSIC",
    "COUNTDOWN",
    "FAMILY",
    "SOLITAIRE",
    "Bot",
    "Card",
    "Comparison",
    "Deck",
    "Event",
    "Game",
    "Grades",
    "Hand",
    "Hint",
    "IllegalMove",
    "Log",
    "LogError",
    "Mistake",
    "Move",
    "Outcome",
    "Player",
    "Question",
    "Quiz",
    "Rank",
    "Review",
    "Row",
    "Rules",
    "Standings",
    "Suit",
    "Table",
    "View",
    "Viewer",
    "bots",
    "compare",
    "grade",
    "grade_programs",
    "history",
    "par",
    "parse_log",
    "play",
    "play_program",
    "position",
    "practice",
    "puzzle",
    "quiz",
    "read_logs",
    "replay",
    "resume",
    "review",
    "set_language",
    "show",
    "solitaire",
    "tournament",
]
