"""A student's game, seen from outside the process that it runs in."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from time import monotonic
from types import ModuleType
from typing import Any

from ....engine.showing import card_named
from ...handins.hand_in import HandIn
from ...handins.loading import Loader, LoadError
from ...sandbox.sandboxes import AnySandbox, LocalSandbox, Sandbox, has_processes
from .judge import Call, Cards, Position, Result
from .room import ProgramRoom

_LOAD_SECONDS = 10.0
_CALL_SECONDS = 3.0 if has_processes() else 15.0  # A browser counts lines several times slower.
# Only calls that pause add up. Quick ones are thousands, and their sum would judge the machine.
_PAUSE_SECONDS = 0.1
# The lines that one call may run. A method that has been caught in a loop gets fewer.
_LINES, _LINES_ONCE_CAUGHT = 1_000_000, 20_000
Own = ModuleType | type


class Unjudgeable(LoadError):
    """Why a program's marks would be a guess, and the way out."""


class Program:
    """Call `study_cards` before any position, and `close` after the last."""

    def __init__(self, start: Callable[[], AnySandbox]) -> None:
        self._start, self._guest = start, start()
        self._caught: dict[str, dict[str, Any] | None] = {}  # with the answer, if it hangs
        self._ours: dict[str, str] = {}  # our name for each of theirs
        self._numbers: dict[str, tuple[int, int]] = {}
        self.deals_last, self.paused = True, 0.0

    @classmethod
    def of_hand_in(cls, hand_in: HandIn, main: str, confined: bool, seed: int | None) -> Program:
        """Run a hand-in's main file, but for its console game. Raises LoadError."""
        loader, files = Loader(main, as_main=False), hand_in.contents()

        def start() -> AnySandbox:
            if not has_processes():
                return LocalSandbox(ProgramRoom, files)
            guest = Sandbox(ProgramRoom, files, confined=confined)
            guest.call(_LOAD_SECONDS, ProgramRoom.seed, seed)
            return guest

        program = cls(lambda: loader.load(start, _LOAD_SECONDS))
        hand_in.notes += loader.notes
        return program

    @classmethod
    def of_own(cls, own: Own) -> Program:
        """A module of this process, or the classes beside a class."""
        names = dict(vars(own) if isinstance(own, ModuleType) else _beside(own))
        guest = LocalSandbox(ProgramRoom)
        guest.call(_LOAD_SECONDS, ProgramRoom.adopt, names)
        return cls(lambda: guest)

    def close(self) -> None:
        """End its process."""
        self._guest.close()

    def ask(self, name: str, *arguments: object, about: str = "") -> dict[str, Any]:
        """The room's answer. A call that hangs or kills Python is not made a second time."""
        about, began = about or name, monotonic()
        lines = _LINES_ONCE_CAUGHT if about in self._caught else _LINES
        try:
            answer = self._caught.get(about) or dict(
                self._guest.call(_CALL_SECONDS, ProgramRoom.ask, name, lines, *arguments)
            )
        except (TimeoutError, EOFError, TypeError, ValueError) as error:
            slow = f"never ended, or took over {_CALL_SECONDS:g} s"
            answer = {"error": slow if isinstance(error, TimeoutError) else "crashed Python itself"}
            self._caught[about] = answer
            self.close()
            self._guest = self._start()
        if answer.get("endless"):
            self._caught[about] = None
        elif not self._caught.get(about) and (took := monotonic() - began) > _PAUSE_SECONDS:
            self.paused += took
        return answer

    def study_cards(self) -> str:
        """Learn which number is which rank and suit. Returns why that cannot be done, if so."""
        answer = self.ask("cards")
        if "names" not in answer:
            return f"str(Card(rank, suit)) {answer['error']}. Let __str__ return the name."
        for at, name in enumerate(answer["names"]):
            rank, suit = divmod(at, 4)
            card, said = card_named(name), f"str(Card({rank}, {suit})) gives {name!r}"
            if card is None:
                return f"{said}. Let __str__ return a name such as '5 of Diamonds'."
            if str(card) in self._numbers or self._suit(suit) not in (None, str(card.suit)):
                return f"{said}. Give each of the 13 ranks, and each of the 4 suits, its own name."
            self._ours[name], self._numbers[str(card)] = str(card), (rank, suit)
        return ""

    def _suit(self, number: object) -> str | None:
        return next((name[-1] for name, (_, at) in self._numbers.items() if at == number), None)

    def ours(self, names: list[str]) -> Cards:
        """Our names for some of theirs. What is no card keeps its own."""
        return tuple(self._ours.get(name, repr(name)) for name in names)

    def position(self, told: dict[str, Any], alone: bool) -> Position:
        """A game's members, as the room told them."""
        stock, pile, *hands = map(self.ours, told["piles"])
        held = tuple(tuple(sorted(hand)) for hand in hands)
        suit = self._suit(told["suit"]) or str(told["suit"])
        rest = (None, 0) if alone else (suit, told["turn"])
        return Position(held, pile, stock[:: -1 if self.deals_last else 1], *rest)

    def call(
        self, position: Position, call: Call, live: bool = False, held: tuple[Cards, ...] = ()
    ) -> Result:
        """Make a call in a game that is put in this position or, if `live`, has reached it.

        `held` is the order in which to put in its hands.
        """
        theirs = {ours: name for name, ours in self._ours.items()}.get(call.card, "")
        suit = self._numbers[f"2{call.suit}"][1] if call.suit else -1
        packed = None if live else self._packed(position._replace(hands=held or position.hands))
        alone = position.suit is None
        answer = self.ask("call", packed, call.method, theirs, suit, about=call.method)
        if "before" in answer and not live and self.position(answer["before"], alone) != position:
            raise Unjudgeable(
                "a position cannot be put into its Game. Let `pile`, `suit`, `turn` and each "
                "`cards` be set from outside, and give each Hand a list of its own."
            )
        after = self.position(answer["after"], alone) if "after" in answer else position
        value = answer.get("value")
        value = sorted(self.ours(value)) if isinstance(value, list) else value
        held = tuple(map(self.ours, answer["before"]["piles"][2:])) if "before" in answer else ()
        error = str(answer.get("error", ""))
        return Result(after, value, error, bool(answer.get("may_refuse")), held)

    def _packed(self, position: Position) -> dict[str, Any]:
        hands, pile, stock, suit, turn = position
        piles = [stock[:: -1 if self.deals_last else 1], pile, *hands]
        members = {"suit": self._numbers[f"2{suit}"][1], "turn": turn} if suit else {}
        return {"piles": [[self._numbers[c] for c in each] for each in piles], "members": members}


def _beside(own: type) -> dict[str, Any]:
    """The names that a class's own methods see."""
    seen = (each.__globals__ for each in vars(own).values() if inspect.isfunction(each))
    module = vars(sys.modules[own.__module__]) if own.__module__ in sys.modules else {}
    names = next((each for each in seen if each.get(own.__name__) is own), module)
    return {**names, "Game" if hasattr(own, "play") else own.__name__: own}
