"""A game's record: its start, its moves and its shuffles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .cards import Card
from .moves import Move
from .rules import Rules
from .start import Start
from .state import State


@dataclass(frozen=True, repr=False)
class Log:
    """The record of one game, finished or not. `str(log)` is its text."""

    names: tuple[str, ...]
    moves: tuple[Move, ...]
    _start: Start
    # By the number of moves made before the draw that needed the shuffle.
    _shuffles: Mapping[int, tuple[Card, ...]] = field(default_factory=dict, hash=False)
    # By the number of moves above the comment: 0 is a comment on the deal.
    comments: Mapping[int, str] = field(default_factory=dict, hash=False)

    @property
    def rules(self) -> Rules:
        """The rules that the game was played under."""
        return self._start.rules

    def _states(self, salt: int = 0) -> Iterator[State]:
        """One State, yielded before the first move and again after each."""
        state = State(self._start, salt)
        yield state
        for step, move in enumerate(self.moves):
            state.apply(move, self._shuffles.get(step))
            yield state
