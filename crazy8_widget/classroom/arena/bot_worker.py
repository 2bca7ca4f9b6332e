"""The worker that holds bots inside a sandbox, and calls them for their moves."""

import inspect
import linecache
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict
from time import monotonic
from types import FunctionType
from typing import Any

from ...bots.usage import levels_called
from ...engine.checks import quoted
from ...engine.game.game import Game
from ...engine.game.players import Bot
from ...engine.game.view import View
from ...engine.moves import IllegalMove, Move
from ...engine.rules.rules import Rules
from ...engine.sentences.refusals import describe_illegal
from ...faults import OutOfTime, call_within
from ...language import gettext
from ..sandbox.worker import Worker
from .chance import import_libraries, seed_generators
from .games import Contestant, Foul, LevelContestant, late_move, play_games
from .packing import unpack
from .remarks import Remarks
from .terms import Pairing, Terms
from .views import ViewUnpacker

THREADS_LIMIT = 32
HEARTBEAT_SECONDS = 0.05


class BotWorker(Worker):
    """Holds a hand-in's bot, or those of the user's own bots that meet in one block."""

    needed_names = ("bot",)

    def __init__(self, folder: str | None, shares_process: bool = False) -> None:
        super().__init__(folder, shares_process)
        # Each of these is by the bot's number in the block.
        self._bots: dict[int, Bot] = {}
        self._views: dict[int, ViewUnpacker] = {}
        self._remarks: dict[int, Remarks] = {}
        self._moving_bot_number = 0  # of the bot that is being called
        self._seed = 0
        self._next_heartbeat = 0.0

    def seed(self, seed: int, libraries: Sequence[str] = ()) -> None:
        """Seed the generators that a bot may use, after importing these libraries that have one."""
        import_libraries(libraries)
        seed_generators(seed)
        self._seed = seed

    def add_bot(self, number: int, rules: Rules, own_bot: bytes | Bot | None) -> str:
        """Keep a bot under its `number` for the coming games. Return why it cannot play, or "".

        `own_bot` is one of the user's own bots, or the pickle of one. If `own_bot` is None, the bot
        is the function `bot` in the student's file, which has been run already.
        """
        if own_bot is None:
            fault = self._why_hand_in_cannot_play()
            if fault:
                return fault
        bot = self.names["bot"] if own_bot is None else own_bot
        try:
            self._bots[number] = unpack(bot) if isinstance(bot, bytes) else bot
        except BaseException as error:
            return self.describe(error)
        self._views[number] = ViewUnpacker(rules)
        self._remarks[number] = Remarks()
        return ""

    def _why_hand_in_cannot_play(self) -> str:
        """Return why the loaded file has no `bot` that can be called with a view, or else ""."""
        if "bot" not in self.names:
            return self._describe_missing_bot()
        bot = self.names["bot"]
        if isinstance(bot, type):
            return gettext("`bot` is a class, not a function. Write `def bot(view):`.")
        if not callable(bot):
            sentence = gettext("`bot` is {value}, not a function. Write `def bot(view):`.")
            return sentence.format(value=quoted(bot))
        if isinstance(bot, FunctionType):
            signature = inspect.signature(bot, follow_wrapped=False)
            try:
                signature.bind("view")
            except TypeError:
                sentence = gettext("`{call}` must take one argument. Write `def bot(view):`.")
                return sentence.format(call=f"bot{signature}")
        return ""

    def _describe_missing_bot(self) -> str:
        """Return the message for a file with no `bot`. It names any function that is like one."""
        lookalikes = [name for name, value in self.names.items() if _takes_only_view(value)]
        if lookalikes:
            return gettext(
                "it defines no `bot`. Write `def bot(view):` outside any class or function, and "
                'outside `if __name__ == "__main__":`, or add the line `bot = {name}`.'
            ).format(name=lookalikes[-1])
        return gettext(
            "it defines no `bot`. Write `def bot(view):` outside any class or function, and "
            'outside `if __name__ == "__main__":`.'
        )

    def move(self, number: int, packed: bytes, forced_count: int) -> str | dict[str, Any]:
        """Call the bot with this `number` for each view in `packed`, and return its last move.

        In the first `forced_count` views only one move is legal, and the referee has made it.
        Usually the move is returned as text. If the bot forfeits, a dict with the "fault" is
        returned. If something new was noticed about the bot, a dict with the "move" is returned.
        Both dicts have the "remarks", which are all that has been noticed.
        """
        remarks_before = self._remarks[number]
        try:
            move = str(self._answer_views(number, packed, forced_count))
        except Foul as foul:
            remarks = asdict(self._remarks[number])
            return {"fault": foul.reason, "ends_block": foul.ends_block, "remarks": remarks}
        if self._remarks[number] is not remarks_before:  # Remarks are replaced, never changed.
            return {"move": move, "remarks": asdict(self._remarks[number])}
        return move

    def _answer_views(self, number: int, packed: bytes, forced_count: int) -> Move:
        """Call the bot with this `number` for each view in `packed`, and return its last move.

        In the first `forced_count` views only one move is legal, and the referee has made it.
        Raises Foul if the bot crashes, or chooses anything else there.
        """
        unpacker = self._views[number]
        for index, facts in enumerate(unpacker.unpack(packed)):
            unpacker.update(facts)
            if unpacker.seed != self._seed:  # A new game has begun.
                self.seed(unpacker.seed)
            move = self.ask(number, unpacker.view)
            was_forced = index < forced_count
            if was_forced and move is not unpacker.state.legal[0]:
                # This text is never shown. The games are played again to find the exact fault.
                raise Foul("not the forced move")
        return move

    def ask(self, number: int, new_view: Callable[[], View]) -> Move:
        """Call the bot with this `number`, and return its move. Raises Foul if it crashes.

        `new_view` makes a fresh View of the position. The bot's warnings, and any built-in bots
        that a student's code calls, are kept as remarks. The referee checks that the move is legal.
        """
        self._moving_bot_number = number
        warnings.showwarning = self._keep_warning  # type: ignore[assignment]
        levels_called.clear()  # Each built-in bot adds its name to this when it is called.
        try:
            move = _read_move(self._bots[number](new_view()), new_view)
        except Foul:
            raise
        except BaseException as error:
            raise self._foul_for(error) from None
        finally:
            if levels_called and self._runs_hand_in:
                self._remarks[number] = self._remarks[number].with_levels(levels_called)
            self._check_threads()
        return move

    def _foul_for(self, error: BaseException) -> Foul:
        """Return the Foul by which the bot that is moving forfeits its game for raising `error`.

        An error that the sandbox caused is also kept as a remark, since it is not the author's
        fault. Running out of memory also forfeits the rest of this run of games.
        """
        reason = self.describe(error)
        if self.is_blocked(error):
            self._add_remarks(Remarks(blocked=reason))
        return Foul(reason, ends_block=isinstance(error, MemoryError))

    def _check_threads(self) -> None:
        """Raise Foul if the bots have left too many threads running.

        Nothing is checked if the bots run in the user's own process, which has other threads too.
        """
        if self._shares_process:
            return
        bot_thread_count = threading.active_count() - 1  # The main thread is not a bot's.
        if bot_thread_count > THREADS_LIMIT:
            sentence = gettext("left over {limit} threads running. End each before `bot` returns.")
            raise Foul(sentence.format(limit=THREADS_LIMIT), ends_block=True)

    def _keep_warning(self, message: object, kind: type, file: str, line: int, *_: object) -> None:
        """Stand in for `warnings.showwarning`, and keep the moving bot's first UserWarning.

        The warning and its line of code are kept for the report, since nobody sees what a sandbox
        prints.
        """
        if kind is not UserWarning or self._remarks[self._moving_bot_number].warning:
            return
        code = linecache.getline(file, line).strip()
        if code:
            sentence = gettext("{warning} (line {number}: {code})")
        else:
            sentence = gettext("{warning} (line {number})")
        self._add_remarks(Remarks(warning=sentence.format(warning=message, number=line, code=code)))

    def _add_remarks(self, remarks: Remarks) -> None:
        """Add to what has been noticed about the bot that is moving."""
        number = self._moving_bot_number
        self._remarks[number] = self._remarks[number].merged(remarks)

    def play_block(
        self, terms: Terms, pairing: Pairing, numbers: range, levels: list[str]
    ) -> dict[str, Any]:
        """Play a run of games in this process, and return their results in a form fit for JSON.

        `terms` are the contest's settings, `pairing` says which entrants meet, and `numbers` which
        of their games to play. `levels` has the name of each bot's built-in level, or "" for a bot
        that was given to `add_bot`. The result has the "games" and each bot's "warnings". Its
        "was_cut_short" says whether a bot's failure left games unplayed.
        """
        contestants: list[Contestant] = []
        for number, level in enumerate(levels):
            if level:
                contestants.append(LevelContestant(level))
            else:
                contestants.append(_OwnContestant(self, number, terms, pairing))
        games, was_cut_short = play_games(
            terms, pairing, numbers, contestants, self._send_heartbeat_if_due
        )
        return {
            "games": [(game.moves, game.share, list(game.faults.items())) for game in games],
            "was_cut_short": was_cut_short,
            "warnings": [(number, each.warning) for number, each in self._remarks.items()],
        }

    def _send_heartbeat_if_due(self) -> None:
        """Tell the referee, now and then, that no bot is stuck."""
        now = monotonic()
        if now > self._next_heartbeat:
            self.send_heartbeat()
            self._next_heartbeat = now + HEARTBEAT_SECONDS


class _OwnContestant:
    """One of the user's own bots, called in the process that also holds the game."""

    def __init__(self, worker: BotWorker, number: int, terms: Terms, pairing: Pairing) -> None:
        self._worker = worker
        self._number = number
        self._terms = terms
        self._pairing = pairing

    def start_game(self, number: int) -> None:
        """Seed the generators for the game with this number."""
        self._worker.seed(self._terms.seed_for("chance", self._pairing, number))

    def choose(self, game: Game) -> Move:
        """Return the bot's move. Raises Foul, also if the move comes late."""
        seconds = self._terms.move_seconds
        deadline = monotonic() + seconds
        try:
            move = call_within(seconds, self._worker.ask, self._number, game.view)
        except OutOfTime:
            raise late_move(seconds) from None
        if monotonic() > deadline:  # Outside a browser, `call_within` does not stop a slow call.
            raise late_move(seconds)
        return move


def _read_move(answer: Any, new_view: Callable[[], View]) -> Move:
    """Return a bot's `answer`, which may be a Move, a card or text, as a Move.

    `new_view` makes a fresh View of the position. Raises Foul for text or a card that is not legal.
    A Move is returned unchecked, because the game checks it.
    """
    if type(answer) is Move:
        return answer
    try:
        return new_view().legal_move(answer)  # The bot may have changed the view that it was given.
    except IllegalMove as refusal:
        raise Foul(describe_illegal(answer, refusal)) from None


def _takes_only_view(value: object) -> bool:
    """Return whether a value is a function whose one parameter is named `view`."""
    return isinstance(value, FunctionType) and list(inspect.signature(value).parameters) == ["view"]
