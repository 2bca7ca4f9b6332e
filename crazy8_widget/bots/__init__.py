"""The computer players. A bot is a function from a View to a move."""

from ..engine.game.players import BUILT_IN_BOTS
from .search.hard import hard
from .simple import easy, medium

BUILT_IN_BOTS.update(easy=easy, medium=medium, hard=hard)

__all__ = ["easy", "hard", "medium"]
