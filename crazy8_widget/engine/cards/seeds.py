"""Seeds and shuffles that are the same on every platform and in every release."""

import os
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from math import floor
from random import Random, SystemRandom
from typing import TypeVar

from ..checks import whole_number

T = TypeVar("T")
SEED_LIMIT = 2**64
# Where a bot's unseeded games come from while it plays in a contest, so that the contest repeats.
CONTEST_CHANCE: ContextVar[Random | None] = ContextVar("CONTEST_CHANCE", default=None)


def read_seed(seed: object, series: str = "") -> int:
    """Check a seed and return it. For None, return a fresh seed of at most nine digits.

    `series` names what the seed is for. Where CRAZY8_SEED makes fresh seeds repeat, taking a seed
    from one series does not change the seeds of another.
    """
    if seed is not None:
        return whole_number(seed, "seed", 0, SEED_LIMIT - 1)
    return int(_source_of_seeds(series).random() * 10**9)


def _source_of_seeds(series: str) -> Random:
    """Return the generator for fresh seeds. It is unpredictable, unless a run has to repeat.

    While a bot plays in a contest, it is the contest's generator. Otherwise, if the environment
    variable CRAZY8_SEED is set, each `series` of seeds has a generator seeded from that variable.
    """
    contest_source = CONTEST_CHANCE.get()
    if contest_source is not None:
        return contest_source
    if fixed_seed := os.environ.get("CRAZY8_SEED"):
        return _repeatable_source(fixed_seed + series)
    return SystemRandom()


@cache
def _repeatable_source(name: str) -> Random:
    """Return the process's one random generator that is seeded by this name."""
    return Random(name)


def shuffled(items: Iterable[T], source: Random) -> list[T]:
    """Return the items in a random order, by a Fisher-Yates shuffle.

    It uses `source.random()` alone, the one method whose results Python promises to keep.
    """
    result = list(items)
    random = source.random
    for last in range(len(result) - 1, 0, -1):
        other = floor(random() * (last + 1))
        result[last], result[other] = result[other], result[last]
    return result
