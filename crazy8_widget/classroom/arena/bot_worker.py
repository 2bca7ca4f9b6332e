"""Where bots live while they play. They are sent what a seat may see, and answer with a move."""

import importlib
import inspect
import io
import linecache
import pickle
import sys
import threading
import warnings
from contextlib import suppress
from functools import cache
from random import Random
from random import seed as seed_random  # A hand-in may write `random.seed = 42`.
from types import FunctionType, SimpleNamespace
from typing import Any

from ...engine.cards.card import CARDS, Suit
from ...engine.cards.seeds import CONTEST_CHANCE
from ...engine.cards.sets import CardSet
from ...engine.checks import quoted
from ...engine.events import NO_EFFECTS, PlainRecord
from ...engine.game.players import Bot, usual_names
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.moves import IllegalMove, Move
from ...engine.rules.rules import Rules
from ...engine.sentences.refusals import describe_illegal
from ..sandbox.worker import Worker

THREADS_LIMIT = 32
WRITE_BOT = "Write `def bot(view):`"
_SUITS = {None: None} | {str(suit): suit for suit in Suit}
_LETTERS = {suit: letter for letter, suit in _SUITS.items()}
_move_of = cache(Move)  # Every view brings several moves as text.


def pack_view(state: State, known: int) -> tuple[Any, ...]:
    """What the seat to move may see, but for `known` moves, in values that pickle quickly."""
    news = [*map(_pack_record, state.records[known:])]
    pile = bytes([card.index for card in state.pile])
    cards = state.hands[state.turn], pile, state.piled, len(state.stock)
    turn = state.turn, state.direction, state.owed, state.drawn, state.passes, state.sizes
    fits = _LETTERS[state.suit], state.fitting.mask, [*map(str, state.legal)]
    return known, news, cards, turn, fits, state.levels, state.cards_due


def _pack_record(record: PlainRecord) -> tuple[Any, ...]:
    seat, move, drawn, top, suit, owed, fits, forced, ends, effects = record
    faced = top.index, _LETTERS[suit], owed, fits.mask
    return seat, str(move), drawn, *faced, forced, ends, None if effects is NO_EFFECTS else effects


def _unpack_record(packed: tuple[Any, ...]) -> PlainRecord:
    seat, move, drawn, top, suit, owed, fits, forced, ends, effects = packed
    faced = CARDS[top], _SUITS[suit], owed, CardSet(fits)
    return seat, _move_of(move), drawn, *faced, forced, ends, effects or NO_EFFECTS


class _Chair:
    """A bot, and the game as its seat has seen it."""

    def __init__(self, bot: Bot, rules: Rules) -> None:
        self.bot, self._names = bot, usual_names(rules.players)
        self._seen: Any = SimpleNamespace(rules=rules, outcome=None, records=[])

    def update(self, packed: tuple[Any, ...]) -> None:
        seen = self._seen
        known, news, cards, turn, fitting, seen.levels, seen.cards_due = packed
        hand, pile, seen.piled, stock = cards
        seen.turn, seen.direction, seen.owed, seen.drawn, seen.passes, seen.sizes = turn
        seen.hands, seen.stock = {seen.turn: hand}, range(stock)
        seen.pile = [CARDS[at] for at in pile]
        suit, fits, legal = fitting
        seen.suit, seen.fitting, seen.legal = _SUITS[suit], CardSet(fits), [*map(_move_of, legal)]
        seen.records = seen.records if known else []
        seen.records += map(_unpack_record, news)

    def view(self) -> View:
        return View(self._seen, self._seen.turn, self._names)


class BotWorker(Worker):
    """A hand-in's bot, or those of the user's own bots that meet in one block."""

    def __init__(self, folder: str | None, shares_process: bool = False) -> None:
        super().__init__(folder, shares_process)
        self._chairs: dict[int, _Chair] = {}
        self._seed, self._warning = 0, ""

    def seed(self, seed: int, with_numpy: bool = False) -> None:
        """Seed the generators that a bot may use without seeding them."""
        if with_numpy:  # It must be loaded to be seeded, and loading it is slow.
            with suppress(ImportError):
                importlib.import_module("numpy.random")
        self._seed, warnings.showwarning = seed, self._keep_warning  # type: ignore[assignment]
        seed_random(seed)
        CONTEST_CHANCE.set(Random(f"worlds {seed}"))
        if numpy_random := sys.modules.get("numpy.random.mtrand"):
            numpy_random.seed(seed % 2**32)

    def seat(self, chair: int, rules: Rules, bot: bytes | Bot | None) -> str:
        """Seat a bot: the hand-in's, if none is given. Returns why that cannot be done, if so."""
        try:
            found = _unpack(bot) if isinstance(bot, bytes) else bot or self.names.get("bot")
        except BaseException as error:
            return self.describe(error)
        self._chairs[chair] = _Chair(found, rules)  # type: ignore[arg-type]
        return "" if bot else self._fault_in(found)

    def _fault_in(self, bot: object) -> str:
        if "bot" not in self.names:
            others = [name for name, value in self.names.items() if _parameters(value) == ["view"]]
            rename = f", or add the line `bot = {others[-1]}`" if others else ""
            where = 'outside any class or function, and outside `if __name__ == "__main__":`'
            return f"it defines no `bot`. {WRITE_BOT} {where}{rename}."
        if isinstance(bot, type) or not callable(bot):
            what = "a class" if isinstance(bot, type) else quoted(bot)
            return f"`bot` is {what}, not a function. {WRITE_BOT}."
        if not isinstance(bot, FunctionType):
            return ""
        wanted = inspect.signature(bot, follow_wrapped=False)
        try:
            wanted.bind("view")
        except TypeError:
            return f"`bot{wanted}` must take one argument. {WRITE_BOT}."
        return ""

    def move(self, chair: int, seed: int, packed: tuple[Any, ...]) -> tuple[str, str, bool, str]:
        """A bot's move, or its fault and whether that is final; and any warning."""
        if seed != self._seed:
            self.seed(seed)
        seated, warnings.showwarning = self._chairs[chair], self._keep_warning  # type: ignore[assignment]
        seated.update(packed)
        try:
            move, fault, final = *_ask(seated), False
        except BaseException as error:
            move, fault, final = "", self.describe(error), isinstance(error, MemoryError)
        if not self._shares_process and threading.active_count() > THREADS_LIMIT + 1:
            fault = f"left over {THREADS_LIMIT} threads running. End each before `bot` returns."
            final = True
        warning, self._warning = self._warning, ""
        return move, fault, final, warning

    def _keep_warning(self, message: object, kind: type, file: str, line: int, *_: object) -> None:
        """Keep what nobody would see printed, such as that a suit never equals text."""
        if kind is UserWarning and not self._warning:
            code = linecache.getline(file, line).strip()
            self._warning = f"{message} (line {line}{code and ': '}{code})"


def _ask(chair: _Chair) -> tuple[str, str]:
    """The one place where a bot is called. The referee checks its move again."""
    move = chair.bot(chair.view())
    try:
        return str(move if type(move) is Move else chair.view().legal_move(move)), ""
    except IllegalMove as refusal:
        return "", describe_illegal(move, refusal)


def _parameters(value: object) -> list[str]:
    return list(inspect.signature(value).parameters) if isinstance(value, FunctionType) else []


def _unpack(packed: bytes) -> Bot:
    """A copy of a bot that `packing.pack` was given, with its source for tracebacks to quote."""
    stream = io.BytesIO(packed)
    bot: Bot = pickle.load(stream)
    for file, lines in pickle.load(stream).items():
        linecache.cache[file] = sum(map(len, lines)), None, lines, file
    return bot
