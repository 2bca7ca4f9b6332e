"""A game's record: its start, its moves and its shuffles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from . import notation
from .cards import Card, write_cards
from .moves import DRAW, Move
from .rules import Rules
from .saving import PathLike, append, read_path
from .start import Start
from .state import Outcome, State
from .words import counted, does, listed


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

    def save(self, path: PathLike) -> None:
        """Add this game to the end of a log file, which is made if need be.

        Raises ValueError for a file that is not a UTF-8 log or is full, and OSError if the write
        fails. Either way the file is left as it was.
        """
        append(read_path(path), str(self))

    def _states(self, salt: int = 0) -> Iterator[State]:
        """One State, yielded before the first move and again after each."""
        state = State(self._start, salt)
        yield state
        for step, move in enumerate(self.moves):
            state.apply(move, self._shuffles.get(step))
            yield state

    def _lines(self) -> Iterator[str]:
        names = [notation.write_name(name) for name in self.names]
        yield from notation.write_header(self._start, names)
        yield ""
        yield from notation.write_comment(self.comments.get(0))
        state = State(self._start)
        for step, move in enumerate(self.moves):
            name, shuffle = names[state.turn], self._shuffles.get(step)
            if shuffle:
                yield f"shuffle: {write_cards(shuffle)}"
            drawn = write_cards(state.next_drawn(shuffle)) if move is DRAW else ""
            yield notation.write_move(name, move, drawn)
            yield from notation.write_comment(self.comments.get(step + 1))
            state.apply(move, shuffle)
        if state.outcome:
            yield f"result: {notation.write_result(state.outcome, names)}"

    def _outcome(self) -> Outcome | None:
        *_, state = self._states()
        return state.outcome

    def __str__(self) -> str:
        return "\n".join(self._lines()).rstrip("\n") + "\n"

    def __repr__(self) -> str:
        outcome = self._outcome()
        result = notation.write_result(outcome, self.names) if outcome else "unfinished"
        if outcome and len(outcome.winners) == 1:
            result = does(self.names[outcome.winners[0]], "win")
        facts = [notation.write_rules(self.rules), counted(len(self.moves), "move"), result]
        return notation.printable(f"<Log: {listed(self.names)}; {'; '.join(facts)}>")
