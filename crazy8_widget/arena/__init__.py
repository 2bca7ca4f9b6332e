"""Bots against bots: `compare` two, hold a `tournament`, or `grade` a class.

A contest reads its `entrants`, and `league` cuts their games into blocks by the `schedule`. One of
the `runners` takes each block to a `worker`, where the `referee` plays it in processes that are
thrown away. The `results` are made from the league's tallies.
"""

from .contests import compare, grade, tournament
from .league import Row
from .results import Comparison, Grades, Standings

__all__ = ["Comparison", "Grades", "Row", "Standings", "compare", "grade", "tournament"]
