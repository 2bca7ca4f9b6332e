"""Looks ahead through the ways in which a task could be tried, without touching the table."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from ..engine.game.game import Game
from ..engine.moves import Move

# It says whether a game solves a task: True, False, or None if the try goes on.
Judge = Callable[[Game], bool | None]
# It gives the moves to try for the seat whose turn it is.
MovesToTry = Callable[[Game], Sequence[Move]]


class Try(NamedTuple):
    """A game that a try could reach, and whether it is `right`. None means that it goes on."""

    game: Game
    right: bool | None

    @property
    def is_undecided(self) -> bool:
        """Whether the task is neither solved nor failed yet."""
        return self.right is None


def after_move(game: Game, move: Move) -> Game:
    """Return a copy of a game in which one more move has been made."""
    later = copy(game)
    later.apply(move)
    return later


def tries_from(game: Game, judge: Judge, moves_to_try: MovesToTry) -> Iterator[Try]:
    """Yield `game` and each game that can follow it, breadth first, with `judge`'s verdict on each.

    `moves_to_try` gives the moves to follow from a game. The search goes on only from a game that
    is judged None, for undecided. There may be millions, so the caller must stop in time.
    """
    waiting = deque([game])
    while waiting:
        reached = waiting.popleft()
        right = judge(reached)
        yield Try(reached, right)
        if right is None and not reached.is_over:
            waiting.extend(after_move(reached, move) for move in moves_to_try(reached))
