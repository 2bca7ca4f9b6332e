"""Plays a block's games, and holds the bots to the rules and the time limit."""

import linecache
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from random import Random
from random import seed as seed_random  # A hand-in may write `random.seed = 42`.
from time import monotonic
from typing import Any, NamedTuple, Protocol

from ..bots.faults import OutOfTime, call_within, describe_crash, describe_illegal
from ..engine.cards.seeds import CONTEST_CHANCE
from ..engine.game.game import Game
from ..engine.game.view import View
from ..engine.moves import IllegalMove, MoveLike
from .handins import HandIn
from .importing import Unfit
from .schedule import Block, Terms
from .scores import LOSS, TIE, WIN

# Whether bots are running here, so that one cannot start a contest inside the contest.
REFEREEING = ContextVar("REFEREEING", default=False)
NOT_LOADED = "did not load: "
_REASON_LIMIT = 400
_NO_MODULE = ". If it is your own file, put both in one folder, and hand in or grade that."


class Foul(Exception):
    """One side forfeits. After a `final` foul it plays no more games of the block."""

    def __init__(self, side: int, reason: str, final: bool = False) -> None:
        self.side, self.reason, self.final = side, _tidied(reason), final
        super().__init__(side, self.reason, final)


def _tidied(reason: str) -> str:
    # An address would make the standings differ from run to run.
    reason = re.sub(r" at 0x[0-9a-fA-F]+", "", " ".join(reason.split()))
    return reason.encode(errors="replace").decode()[:_REASON_LIMIT]


def late_move(terms: Terms, side: int) -> Foul:
    """The foul of a move that took too long."""
    return Foul(side, f"took more than {terms.move_seconds:g} s for a move.", final=True)


def late_load(terms: Terms, side: int) -> Foul:
    """The foul of a bot that took too long to load."""
    why = f"it took more than {terms.load_seconds:g} s. Look for an endless loop outside `bot`."
    return Foul(side, NOT_LOADED + why, final=True)


class Played(NamedTuple):
    """One game: its moves, a line each; each side's result; who forfeits, and why; any warnings."""

    moves: str
    results: Sequence[int]
    faults: dict[int, str]
    warnings: Sequence[str] = ()


def forfeited(terms: Terms, faults: dict[int, str], moves: str = "") -> Played:
    """A game that is lost by the sides in `faults`."""
    results = [LOSS if side in faults else WIN for side in range(terms.rules.players)]
    return Played(moves, results, faults)


class Seat(Protocol):
    """One side's bot, wherever it runs. `warning` is the first that it was given, or empty."""

    warning: str

    def move(self, game: Game, number: int) -> None:
        """Make the next move of the game with this number, or raise Foul."""


class LocalSeat:
    """A bot in this process. It is timed, but only under Pyodide can it be stopped from here."""

    def __init__(self, block: Block, side: int) -> None:
        """Load the bot, or raise Foul."""
        self.terms, self.side, entrant = block.terms, side, block.entrants[side]
        self._file = entrant.source.main if isinstance(entrant.source, HandIn) else None
        seed_chance(self.terms.seed_for("load", block.pairing, side))
        self.warning, start = "", monotonic()
        warnings.showwarning = self._keep_warning
        try:
            self._bot = call_within(self.terms.load_seconds, entrant.load, f"crazy8_hand_in_{side}")
        except OutOfTime:
            raise late_load(self.terms, side) from None
        except BaseException as error:
            why = str(error) if isinstance(error, Unfit) else self.describe(error)
            raise Foul(side, NOT_LOADED + why, final=True) from None
        if monotonic() - start > self.terms.load_seconds:
            raise late_load(self.terms, side)

    def move(self, game: Game, number: int) -> None:
        """Make the bot's move, or raise Foul."""
        warnings.showwarning = self._keep_warning  # Two seats may share the process.
        move = self._ask(game.view())
        try:
            game.apply(move)
        except IllegalMove as refusal:
            raise Foul(self.side, describe_illegal(move, refusal)) from None
        except Exception as error:  # Reading a move of the bot's own class runs the bot's code.
            raise Foul(self.side, self.describe(error)) from None

    def _ask(self, view: View) -> MoveLike:
        """The one place where a bot is called."""
        deadline = monotonic() + self.terms.move_seconds
        try:
            move = call_within(self.terms.move_seconds, self._bot, view)
        except OutOfTime:
            raise late_move(self.terms, self.side) from None
        except BaseException as error:
            raise Foul(self.side, self.describe(error), isinstance(error, MemoryError)) from None
        if monotonic() > deadline:
            raise late_move(self.terms, self.side)
        return move

    def _keep_warning(
        self,
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        *_: Any,
        **__: Any,
    ) -> None:
        """Keep what nobody would see printed, such as that a suit never equals text."""
        if category is UserWarning and not self.warning:
            code = linecache.getline(filename, lineno).strip()
            self.warning = _tidied(f"{message} (line {lineno}{code and ': '}{code})")

    def describe(self, error: BaseException) -> str:
        """Why the bot crashed. An interrupt may be a person's, so it is raised again."""
        if isinstance(error, KeyboardInterrupt):
            raise error
        exited = "called exit(): " if isinstance(error, SystemExit) else ""
        advice = _NO_MODULE if self._file and isinstance(error, ModuleNotFoundError) else ""
        return exited + describe_crash(error, self._file and f"<{self._file}>") + advice


def seed_chance(seed: int) -> None:
    """Seed the generators that a bot may use without seeding them."""
    seed_random(seed)
    CONTEST_CHANCE.set(Random(f"worlds {seed}"))
    if numpy_random := sys.modules.get("numpy.random.mtrand"):
        numpy_random.seed(seed % 2**32)


def start_game(block: Block, number: int) -> Game:
    """Deal a game, and seed the bots' chance for it."""
    seed_chance(block.terms.seed_for("chance", block.pairing, number))
    return block.terms.deal(block.pairing, number)


def play_block(block: Block, seat: Callable[[Block, int], Seat]) -> Iterator[Played]:
    """Each game of a block, between the bots that `seat` loads."""
    unplayed = len(block.numbers)
    try:
        seats = [seat(block, side) for side in range(len(block.entrants))]
    except Foul as failure:
        yield from [forfeited(block.terms, {failure.side: failure.reason})] * unplayed
        return
    for number in block.numbers:
        played, foul = _play_game(block, number, seats)
        yield played._replace(warnings=[seat.warning for seat in seats])
        unplayed -= 1
        if foul and foul.final:
            reason = f"in game {number + 1}, it {foul.reason}"
            yield from [forfeited(block.terms, {foul.side: reason})] * unplayed
            return


def _play_game(block: Block, number: int, seats: Sequence[Seat]) -> tuple[Played, Foul | None]:
    game, seating = start_game(block, number), block.terms.seating(number)
    try:
        while (outcome := game.outcome) is None:
            seats[seating[game.turn]].move(game, number)
    except Foul as foul:
        return forfeited(block.terms, {foul.side: foul.reason}, _moves(game)), foul
    won = [seating[seat] for seat in outcome.winners]
    results = [TIE if len(won) > 1 else WIN if side in won else LOSS for side in sorted(seating)]
    return Played(_moves(game), results, {}), None


def _moves(game: Game) -> str:
    return "\n".join(map(str, game.state.moves()))
