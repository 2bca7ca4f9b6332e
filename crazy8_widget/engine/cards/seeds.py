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
    """Check a seed. For None, pick a fresh one that is short enough to tell a friend.

    Under CRAZY8_SEED the fresh ones repeat, and taking from one `series` leaves the others alone.
    """
    if seed is None:
        setting = os.environ.get("CRAZY8_SEED", "")
        source = CONTEST_CHANCE.get() or _source(setting and setting + series)
        return int(source.random() * 10**9)
    return whole_number(seed, "seed", 0, SEED_LIMIT - 1)


@cache
def _source(setting: str) -> Random:
    return Random(setting) if setting else SystemRandom()


def shuffled(items: Iterable[T], source: Random) -> list[T]:
    """Shuffle by `random()` alone, the one method whose results Python promises to keep."""
    result, random = list(items), source.random
    for last in range(len(result) - 1, 0, -1):
        other = floor(random() * (last + 1))
        result[last], result[other] = result[other], result[last]
    return result
