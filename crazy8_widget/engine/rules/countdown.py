"""Countdown's levels. A player's level is also their wild rank, and level 1 is the ace."""

from collections.abc import Iterable, Mapping, Set

from ..cards.card import Rank
from ..checks import quoted, whole_number

Levels = tuple[int, ...]
WILD_AT = {1: Rank.ACE} | {rank.value: rank for rank in Rank if rank < Rank.JACK}


def read_levels(levels: object, starting: Levels | None) -> Levels | None:
    """Check a position's levels against the rules' starting ones. None if they are the same."""
    if levels is None:
        return None
    if starting is None:
        raise ValueError("levels are for countdown. Leave them out, or use the countdown rules.")
    if isinstance(levels, str | bytes | Mapping | Set) or not isinstance(levels, Iterable):
        raise ValueError(f"levels must be a list such as [3, 8], not {quoted(levels)}.")
    read = tuple(whole_number(level, "Each of the levels", 1, starting[0]) for level in levels)
    if len(read) != len(starting):
        raise ValueError(
            f"levels has {len(read)} for {len(starting)} players. Give one level for each player."
        )
    return None if read == starting else read
