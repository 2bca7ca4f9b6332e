"""A game's record: its start, its moves and its shuffles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from ...files.reading import PathLike, read_path
from .. import notation
from ..cards.card import Card, write_cards
from ..checks import ReadOnlyDict, quoted, whole_number
from ..events import Outcome
from ..moves import DRAW, Move
from ..rules.rules import Rules
from ..sentences.grammar import counted, is_you, listed
from .start import Start
from .state import State


class _Comments(ReadOnlyDict[int, str]):
    advice = "A log cannot be changed. Make another: log = log.annotate(step, text)."


@dataclass(frozen=True, repr=False)
class Log:
    """The record of one game, finished or not. `str(log)` is its text.

    Get one from `game.log`, `parse_log` or `read_logs`. It has the players' `names`, the `moves`,
    and `comments` by the number of moves made before each.

    >>> game = c8.Game.from_position(["5D", "2C"], top="5C", stock="")
    >>> game.apply("5D")
    >>> game.log.moves, game.log.outcome
    ((Move('5D'),), Outcome(winners=(0,), reason='out'))
    """

    names: tuple[str, ...]
    moves: tuple[Move, ...]
    start: Start
    # By the number of moves made before the draw that needed the shuffle.
    shuffles: Mapping[int, tuple[Card, ...]] = field(default_factory=dict, hash=False)
    # By the number of moves above the comment: 0 is a comment on the deal.
    comments: Mapping[int, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        # Sort the comments and make them read-only. The dataclass is frozen, hence `object`.
        object.__setattr__(self, "comments", _Comments(sorted(self.comments.items())))

    def annotate(self, step: int, text: str) -> Log:
        """Return this log with `text` as the comment after `step` moves. "" removes the comment.

        >>> log = c8.Game(seed=3).log.annotate(0, "A good hand.")
        >>> log.comments
        {0: 'A good hand.'}
        """
        step = whole_number(step, "step", 0, len(self.moves))
        if not isinstance(text, str):
            raise ValueError(f"A comment is text, not {quoted(text)}. Put it in quotes.")
        comments = dict(self.comments)
        comments.pop(step, None)
        lines = [line.rstrip() for line in text.strip().splitlines()]
        if lines:
            comments[step] = "\n".join(lines)
        return replace(self, comments=comments)

    @property
    def rules(self) -> Rules:
        """The rules that the game was played under."""
        return self.start.rules

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or None for a game that was not finished."""
        *_, state = self.states()
        return state.outcome

    def save(self, path: PathLike) -> None:
        """Add this game to the end of the log file at `path`, which is made if need be.

        Raises ValueError for a file that is not a UTF-8 log or is full, and OSError if the write
        fails. Either way the file is left as it was.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     c8.Game(seed=3).log.save(f"{folder}/games.c8")
        ...     len(c8.read_logs(f"{folder}/games.c8"))
        1
        """
        from ...logs.appending import append  # Only a log that is saved needs the reader's grammar.

        append(read_path(path), str(self))

    def states(self, salt: int = 0) -> Iterator[State]:
        """Replay the game, and yield its State before the first move and after each move.

        The same State object is changed and yielded each time, so copy it to keep a position.
        `salt` is the seed of any reshuffle in moves that are made after the log's own.
        """
        state = State(self.start, salt)
        yield state
        for step, move in enumerate(self.moves):
            state.apply(move, self.shuffles.get(step))
            yield state

    def state_after(self, step: int, salt: int) -> State:
        """Return a new State after the first `step` moves. `salt` seeds any later reshuffle."""
        return next(islice(self.states(salt), step, None))

    def _lines(self) -> Iterator[str]:
        """Yield the lines of the log's text: header, moves with their comments, and result."""
        names = [notation.write_name(name) for name in self.names]
        yield from _header(self.start, names)
        yield ""
        yield from notation.write_comment(self.comments.get(0))  # the comment before any move
        state = State(self.start)
        for step, move in enumerate(self.moves):
            shuffle = self.shuffles.get(step)
            if shuffle:
                yield f"shuffle: {write_cards(shuffle)}"
            drawn_text = write_cards(state.next_drawn(shuffle)) if move is DRAW else ""
            yield notation.write_move(names[state.turn], move, drawn_text)
            moves_made = step + 1  # A comment is keyed by the number of moves above it.
            yield from notation.write_comment(self.comments.get(moves_made))
            state.apply(move, shuffle)
        if state.outcome:
            yield f"result: {notation.write_result(state.outcome, names)}"

    def __str__(self) -> str:
        return "\n".join(self._lines()).rstrip("\n") + "\n"

    def __repr__(self) -> str:
        facts = [
            listed(self.names),
            notation.write_rules(self.rules),
            counted(len(self.moves), "move"),
            self._result(),
        ]
        return notation.printable(f"<Log: {'; '.join(facts)}>")

    def _result(self) -> str:
        """Return the result for the repr: `Ann wins`, `You win`, `tie`, `lost` or `unfinished`."""
        outcome = self.outcome
        if outcome is None:
            return "unfinished"
        if len(outcome.winners) == 1 and is_you(self.names[outcome.winners[0]]):
            return f"{self.names[outcome.winners[0]]} win"  # not "You wins"
        return notation.write_result(outcome, self.names)


def _header(start: Start, names: Sequence[str]) -> Iterator[str]:
    """Yield the log's lines that give a starting position.

    `names` are the players' names as a log writes them, in quotes where they need them.
    """
    yield "crazy8 log 1"
    yield f"rules: {notation.write_rules(start.rules)}"
    if start.seed is not None:
        yield f"seed: {start.seed}"
    for name, hand in zip(names, start.hands, strict=True):
        yield f"hand {name}: {write_cards(hand)}"
    if start.levels:
        yield f"levels: {' '.join(map(str, start.levels))}"
    yield f"pile: {write_cards(start.pile)}"
    yield f"stock: {write_cards(start.stock)}".rstrip()
    if start.suit:
        yield f"suit: {start.suit}"
    if start.first != 0:
        yield f"first: {names[start.first]}"
