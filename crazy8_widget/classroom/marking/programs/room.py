"""Where a student's game lives. It is sent positions and calls, and answers with plain data."""

import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from ...sandbox.worker import Worker

_SLIPS = (TypeError, NameError, AttributeError, IndexError, KeyError, RecursionError)
_MOST_CARDS = 200


class _Endless(BaseException):
    """Raised inside a call that has run too many lines. A count is the same on every machine."""


class ProgramRoom(Worker):
    """The student's classes, and one game of theirs that is being played through."""

    _live: Any = None

    def adopt(self, names: dict[str, Any]) -> None:
        """Take classes that this process already has, in place of a file's."""
        self.names = names

    def seed(self, seed: int | None) -> None:
        """Make the student's shuffles repeat, unless this process is the user's own."""
        if not self._shares_process:
            random.seed(seed)

    def ask(self, name: str, lines: int, *arguments: object) -> dict[str, Any]:
        """Call one of the methods below. What they answer before any error still counts."""
        self._answer: dict[str, Any] = {}
        try:
            with redirect_stdout(io.StringIO()):
                self._lines, method = lines, getattr(self, f"_{name}")
                # Counting lines is slow, so `_call` counts only those of the method that it tries.
                if name == "call":
                    method(*arguments)
                else:
                    self._within(method, *arguments)
        except BaseException as error:
            self._note(error)
        return self._answer

    def _within(self, function: Callable[..., object], *arguments: object) -> object:
        lines, outer = count(), sys.gettrace()

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if next(lines) > self._lines:
                raise _Endless
            return None if frame.f_code.co_filename == __file__ else trace

        sys.settrace(trace)
        try:
            return function(*arguments)
        finally:
            sys.settrace(outer)

    def _note(self, error: BaseException) -> None:
        text, endless = self.describe(error), isinstance(error, _Endless)
        text = "never ended" + text.partition("_Endless")[2] if endless else f"raised {text}"
        refusal = isinstance(error, Exception) and not isinstance(error, _SLIPS)
        self._answer |= {"error": text, "endless": endless, "may_refuse": refusal}

    @cached_property
    def _namespaces(self) -> list[dict[str, Any]]:
        """The main file's names, and then those of the modules that it draws on."""
        found, home = [self.names], Path(self.names.get("__file__", "main.py")).resolve().parent
        for names in found:
            for each in [*names.values()]:
                module = sys.modules.get(each.__module__) if isinstance(each, type) else each
                file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
                is_own = file and "site-packages" not in file and Path(file).is_relative_to(home)
                if is_own and not any(vars(module) is seen for seen in found):
                    found.append(vars(module))
        return found

    def _class(self, name: str) -> Any:
        found = (names.get(name) for names in self._namespaces)
        own = (c for c in found if isinstance(c, type) and "crazy8_widget" not in c.__module__)
        return next(own, None)

    def _members(self, name: str, members: list[str]) -> None:
        """Those that a class lacks, and whether an object of it holds anything at all."""
        self._answer["exists"] = bool(made := self._class(name))
        if made:
            each = made(*{"Card": (0, 0), "Player": ("Ann",)}.get(name, ()))
            self._answer["missing"] = [member for member in members if not hasattr(each, member)]
            self._answer["empty"] = not getattr(each, "__dict__", True)
            if "cards" in members and isinstance(getattr(each, "cards", None), list):
                self._answer["shared"] = each.cards is made().cards

    def _cards(self) -> None:
        card = self._class("Card")
        self._answer["names"] = _named(card(rank, suit) for rank in range(13) for suit in range(4))

    def _deck(self) -> None:
        deck = self._class("Deck")()
        self._answer["cards"] = _named(deck.cards)
        self._answer["dealt"] = _named([deck.deal(), deck.deal()])
        self._answer["left"] = _named(deck.cards)
        (deck := self._class("Deck")()).shuffle()
        self._answer["shuffled"] = _named(deck.cards or ())

    def _hand(self) -> None:
        hand, cards = self._class("Hand")(), [self._class("Card")(0, suit) for suit in range(2)]
        for card in cards:
            hand.add(card)
        hand.remove(cards[0])
        self._answer["works"] = _named(hand.cards) == _named(cards[1:])

    def _deal(self) -> None:
        self._live = self._class("Game")()
        self._answer["after"] = _position(self._live)

    def _call(self, position: dict[str, Any] | None, method: str, card: str, suit: int) -> None:
        """Call a method of a game that is put in a position or, with none, of the live one."""
        game = self._live if position is None else self._set_up(position)
        self._answer["before"] = _position(game)
        hand = _hands(game)[getattr(game, "turn", 0) if hasattr(game, "players") else 0]
        arguments = [each for each in hand.cards if str(each) == card][:1] + [suit] * (suit >= 0)
        try:
            if hasattr(game, method):
                self._answer["value"] = _plain(self._within(getattr(game, method), *arguments))
        except BaseException as error:
            self._note(error)
        self._answer["after"] = _position(game)

    def _set_up(self, position: dict[str, Any]) -> Any:
        """Lists are first filled in place, since the game may know one by two names."""
        game, card = self._class("Game")(), self._class("Card")
        places = [(game.deck, "cards"), (game, "pile"), *((h, "cards") for h in _hands(game))]
        piles = [[card(*numbers) for numbers in pile] for pile in position["piles"]]
        for fill in (_in_place, setattr, _card_by_card):
            for (holder, name), cards in zip(places, piles, strict=False):
                if not _holds(holder, name, cards):
                    with suppress(AttributeError, TypeError):
                        fill(holder, name, cards.copy())
        for name, value in position["members"].items():
            with suppress(AttributeError):
                setattr(game, name, value)
        return game


def _holds(holder: object, name: str, cards: list[Any]) -> bool:
    order: Callable[[list[str]], list[str]] = sorted if hasattr(holder, "add") else list
    return order(_named(getattr(holder, name))) == order(_named(cards))


def _in_place(holder: object, name: str, cards: list[Any]) -> None:
    getattr(holder, name).clear()
    getattr(holder, name).extend(cards)


def _card_by_card(hand: Any, _name: str, cards: list[Any]) -> None:
    for card in list(hand.cards):
        hand.remove(card)
    for card in cards:
        hand.add(card)


def _hands(game: Any) -> list[Any]:
    return [player.hand for player in game.players] if hasattr(game, "players") else [game.hand]


def _named(cards: Any) -> list[str]:
    """Each card's name. An object's address differs from run to run, and so is left out."""
    return [str(card).partition(" at 0x")[0][:60] for card in islice(cards, _MOST_CARDS)]


def _plain(value: object) -> object:
    if isinstance(value, list | tuple | set | frozenset | Iterator):
        return _named(value)
    if value is None or isinstance(value, bool):
        return value
    return int(value) % 10**9 if isinstance(value, int) else f"a {type(value).__name__}"


def _position(game: Any) -> dict[str, Any]:
    piles = [game.deck.cards, game.pile, *(hand.cards for hand in _hands(game)[:8])]
    members = {name: _plain(getattr(game, name, None)) for name in ("suit", "turn")}
    return {"piles": [*map(_named, piles)], **members}
