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

    Fresh seeds are unpredictable, with two exceptions that make runs repeat. While a bot plays in a
    contest, they come from the contest's generator. If the CRAZY8_SEED variable is set, they come
    from a generator seeded by that variable. `series` then names a separate generator, so that one
    use of seeds does not disturb another.
    """
    if seed is not None:
        return whole_number(seed, "seed", 0, SEED_LIMIT - 1)
    source = CONTEST_CHANCE.get()
    if source is None:
        setting = os.environ.get("CRAZY8_SEED")
        source = _repeatable_source(setting + series) if setting else SystemRandom()
    return int(source.random() * 10**9)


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
