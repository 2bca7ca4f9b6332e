"""The computer players. A bot is a function from a View to a move."""

from .search import hard
from .simple import easy, medium

__all__ = ["easy", "hard", "medium"]
