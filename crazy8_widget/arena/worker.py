"""A worker: the process that takes blocks from a contest, and never runs a bot itself.

The bots of a block first share one new process, which is fast. There a fault may be the other
bot's doing, so unless that bot is built in, the block starts again with a process for each.
"""

import builtins
import gc
import importlib
import os
import pickle
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from time import monotonic

from ..bots.faults import describe_illegal
from ..engine.events import Record
from ..engine.game.game import Game
from ..engine.moves import IllegalMove
from . import referee
from .processes import Disposable
from .referee import Foul, LocalSeat, Played, play_block
from .schedule import Block

THREADS_LIMIT = 32
_HEARTBEAT = 0.1  # seconds between a shared process's signs of life
_GRACE = 0.25  # seconds past a limit before a process is given up; it times the bot exactly itself
_DIED = "crashed Python itself, or ran out of memory."


def serve(import_path: list[str]) -> None:
    """Answer each pickled block on standard input with its games, until the input ends."""
    with os.fdopen(os.dup(0), "rb") as blocks, os.fdopen(os.dup(1), "wb") as answers:
        _prepare(import_path)
        lifelines = []
        if sys.platform != "win32":
            lifelines.append(blocks.fileno())
            os.register_at_fork(after_in_child=answers.close)
        while blocks.peek(1):
            pickle.dump(play_fairly(pickle.load(blocks), lifelines), answers)
            answers.flush()


def _prepare(import_path: list[str]) -> None:
    """Set up what every bot's process inherits."""
    with suppress(ImportError):  # It must be loaded to be seeded, and loading it is slow.
        importlib.import_module("numpy.random")
    sys.path[:] = import_path
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    gc.freeze()  # A collection in a fork would copy every page that it looks at.


def play_fairly(block: Block, lifelines: Sequence[int] = ()) -> list[Played]:
    """A block's games, in which a bot forfeits only for what it did in a process of its own."""
    if len(block.numbers) > 1 and (games := _play_together(block, lifelines)):
        return games
    with ExitStack() as processes:
        return list(play_block(block, partial(_RemoteSeat, processes, lifelines)))


def _play_together(block: Block, lifelines: Sequence[int]) -> list[Played] | None:
    with closing(Disposable(lifelines, _host_block, block)) as process:
        message = block.terms.load_seconds
        with suppress(TimeoutError, EOFError):
            while isinstance(message, float):
                message = process.receive(message + _HEARTBEAT + _GRACE)
            return message
    return None


class _RemoteSeat:
    """A bot in a process of its own, which follows the game from the moves that it is told."""

    def __init__(
        self, processes: ExitStack, lifelines: Sequence[int], block: Block, side: int
    ) -> None:
        self._process = Disposable(lifelines, _host_seat, block, side)
        processes.callback(self._process.close)
        self._side, self._seconds = side, block.terms.move_seconds
        self._late = referee.late_move(block.terms, side)
        self._number, self._told, self.warning = -1, 0, ""
        self._answer(block.terms.load_seconds, referee.late_load(block.terms, side))

    def move(self, game: Game, number: int) -> None:
        self._process.send((number, _moves_since(game, self._told * (number == self._number))))
        try:
            game.apply(move := self._answer(self._seconds, self._late))
        except IllegalMove as refusal:  # The bot has upset its own process's copy of the game.
            raise Foul(self._side, describe_illegal(move, refusal)) from None
        self._number, self._told = number, len(game.state.records)

    def _answer(self, seconds: float, late: Foul) -> str:
        try:
            answer, self.warning = self._process.receive(seconds + _GRACE)
        except TimeoutError:
            raise late from None
        except EOFError:
            raise Foul(self._side, _DIED, final=True) from None
        if isinstance(answer, Foul):
            raise answer
        return str(answer)


def _moves_since(game: Game, step: int) -> list[str]:
    return [str(Record(*record).move) for record in game.state.records[step:]]


# The rest runs in the processes that are thrown away.


class _HostedSeat(LocalSeat):
    """A bot in a process that nobody types at. A shared one gives its `watcher` signs of life."""

    def __init__(self, block: Block, side: int, watcher: Connection | None = None) -> None:
        referee.REFEREEING.set(True)
        vars(builtins)["display"] = print  # A bot from a notebook has it with no import.
        self._watcher, self._next_beat = watcher, 0.0
        if watcher:
            watcher.send(block.terms.load_seconds)
        super().__init__(block, side)

    def move(self, game: Game, number: int) -> None:
        if self._watcher and (now := monotonic()) > self._next_beat:
            self._watcher.send(self.terms.move_seconds)
            self._next_beat = now + _HEARTBEAT
        LocalSeat.move(self, game, number)
        threads = threading.active_count() - 1
        if threads and self._watcher:  # Even one takes the other bot's time, so give up sharing.
            self._watcher.send(None)
        if threads > THREADS_LIMIT:
            reason = f"left over {THREADS_LIMIT} threads running. End each before `bot` returns."
            raise Foul(self.side, reason, final=True)

    def describe(self, error: BaseException) -> str:
        if isinstance(error, KeyboardInterrupt):
            return "raised KeyboardInterrupt."
        return super().describe(error)


def _host_block(connection: Connection, block: Block) -> None:
    """Send the seconds to wait for the next message, again and again; then the games, or None."""
    games = []
    for played in play_block(block, partial(_HostedSeat, watcher=connection)):
        others = (e for side, e in enumerate(block.entrants) if side not in played.faults)
        if played.faults and not all(other.built_in for other in others):
            connection.send(None)
            return
        games.append(played)
    connection.send(games)


def _host_seat(connection: Connection, block: Block, side: int) -> None:
    """Load one bot, and answer a game's number and news with a move or a Foul, and any warning."""
    try:
        seat = _HostedSeat(block, side)
    except Foul as foul:
        connection.send((foul, ""))
        return
    connection.send(("ready", ""))
    playing = None
    while True:
        number, moves = connection.recv()
        if number != playing:
            playing, game = number, referee.start_game(block, number)
        connection.send((_next_move(seat, game, number, moves), seat.warning))


def _next_move(seat: LocalSeat, game: Game, number: int, news: list[str]) -> str | Foul:
    for move in news:
        game.apply(move)
    try:
        seat.move(game, number)
    except Foul as foul:
        return foul
    return _moves_since(game, -1)[0]
