"""Bots against bots: `compare` two, or hold a `tournament`."""

from .contests import compare, tournament
from .results import Comparison, Standings
from .rows import Row

__all__ = ["Comparison", "Row", "Standings", "compare", "tournament"]
