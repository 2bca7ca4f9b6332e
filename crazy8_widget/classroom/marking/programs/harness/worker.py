"""The worker in which a student's program runs. It answers each request with plain data."""

import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from ....sandbox.cells import assigned_names
from ....sandbox.errors import raised_by_input
from ....sandbox.worker import Status, Worker
from .cards import CardCatalogue, catalogue_cards, short_text
from .classes import StudentClasses, find_classes, is_module_in
from .games import add_missing_members, hands_of, has_other_members, read_game, set_game
from .line_limit import TooManyLines, call_with_line_limit
from .pauses import skip_pauses

# These come from a slip in the code. Any other exception is a fair way to refuse a move.
_SLIPS = (TypeError, NameError, AttributeError, IndexError, KeyError, RecursionError)
_LINE_LIMIT = 1_000_000
_LINE_LIMIT_AFTER_A_LOOP = 20_000  # It keeps the many calls of a method that loops quick.
_TRIES_TO_MAKE_A_GAME = 8
Answer = dict[str, Any]


class ProgramWorker(Worker):
    """Holds a student's classes, and one game of theirs that is being played through.

    An answer has the `value` that was asked for, or an `error`.
    """

    def __init__(self, folder: str | None, shares_process: bool = False) -> None:
        super().__init__(folder, shares_process)
        self._statements_run: list[tuple[str, int]] = []
        self._asked_for_input = False  # while it was loaded
        self._caught_looping: set[str] = set()
        self._cards = catalogue_cards(StudentClasses({}))
        self._live_game: Any = None
        self._game_failed_every_try = False
        self._is_solitaire = False
        self._reloads_for_each_game = False

    def run(self, cell: str, number: int) -> tuple[Status, str]:
        """Run one top-level statement of a cell, and return its status and any reason for failing.

        Each statement that succeeds is remembered, so that the program can be loaded again.

        Nobody answers `input()`, so a console game fails while it loads. Once the program has asked
        for input, a failed statement counts as done, unless it defines a class or a function.
        """
        status, reason = super().run(cell, number)
        statement = self._cells[cell][number]
        if status is Status.DONE:
            self._statements_run.append((cell, number))
        is_part_of_console_game = self._asked_for_input and not statement.defines
        if status is Status.FAILED and is_part_of_console_game:
            # Its variables were never set. Later code that needs one will name input() as why.
            for name in assigned_names(statement):
                self._unset_names[name] = "input()"
            return Status.DONE, ""
        return status, reason

    def _describe_load_error(self, error: BaseException) -> str:
        """Describe an error in a top-level statement, and remember if it asked for input."""
        if raised_by_input(error):
            self._asked_for_input = True
        return super()._describe_load_error(error)

    def adopt(self, names: dict[str, Any]) -> None:
        """Take classes that this process already has, in place of a file's."""
        self.names = names

    def seed(self, seed: int | None) -> None:
        """Make the student's shuffles repeat, unless this process is the user's own."""
        if not self._shares_process:
            random.seed(seed)

    def prepare(self, is_solitaire: bool, reloads_for_each_game: bool) -> Answer:
        """Find the student's classes and cards, and answer with whether loading asked for input.

        `reloads_for_each_game` is for a program whose objects share a list. Its files are then run
        again before each game, so that no cards are left over from the last.
        """
        self._is_solitaire = is_solitaire
        self._reloads_for_each_game = reloads_for_each_game
        self._skip_pauses()
        classes = find_classes(self.names)
        # This is used if listing the student's cards fails or never ends.
        without_cards = CardCatalogue(classes, [], from_deck=False)
        self._cards = self._attempt(catalogue_cards, classes).get("value", without_cards)
        return {"value": self._asked_for_input}

    def helper_code(self) -> Answer:
        """Answer with the code of each of the student's modules that has been imported."""
        files = [Path(str(sys.modules[name].__file__)) for name in self._helper_modules()]
        scripts = sorted(file for file in files if file.suffix == ".py")
        return {"value": [file.read_text("utf-8", errors="replace") for file in scripts]}

    def _helper_modules(self) -> list[str]:
        """Return the names of the hand-in's imported modules, without the main one."""
        folder = Path(self._folder or "").resolve()
        return [
            name
            for name, module in list(sys.modules.items())
            if is_module_in(module, folder) and not self._is_main_module(module)
        ]

    def _is_main_module(self, module: ModuleType) -> bool:
        """Return whether a module is the hand-in's main file, whose globals are `self.names`."""
        return vars(module) is self.names

    def launch(self, seed: int | None) -> Answer:
        """Run the program's files again, as a new launch with this seed would."""
        self.seed(seed)
        self._reload()
        return {"value": None}

    def _reload(self) -> None:
        """Run again each statement that loaded the program, and import its modules afresh."""
        for name in self._helper_modules():
            del sys.modules[name]
        with self._silenced():
            for cell, number in self._statements_run:
                super().run(cell, number)  # `self.run` would add it to `_statements_run` again.
        self._skip_pauses()
        self._cards.classes = find_classes(self.names)

    def _skip_pauses(self) -> None:
        """Make `sleep` return at once in each file of a hand-in.

        The user's own module or class is left alone here, since a change to it would last.
        """
        if self._runs_hand_in:
            skip_pauses(self.names)
            for name in self._helper_modules():
                skip_pauses(vars(sys.modules[name]))

    def observe(self, experiment: Callable[..., object], *arguments: object) -> Answer:
        """Answer with what one of the functions in `experiments` sees.

        If the program's objects share a list, its files are first run again, so that no cards are
        left over from an earlier experiment.
        """
        if self._reloads_for_each_game:
            self._reload()
        return self._attempt(experiment, self._cards, *arguments)

    def deal(self) -> Answer:
        """Make a new `Game` for `call_live` to play, and answer with where its cards lie."""
        if self._reloads_for_each_game:
            self._reload()
        return self._attempt(self._deal)

    def _deal(self) -> Answer:
        """Make and keep a new `Game` of the student's, and return its position as plain data.

        The entry "keeps_more" says whether the game has attributes that the assignment does not
        name.
        """
        self._live_game = self._cards.classes["Game"]()
        members = read_game(self._live_game, self._cards, self._is_solitaire)
        return members | {"keeps_more": has_other_members(self._live_game)}

    def call_live(self, method: str, card_number: int | None, suit_number: int | None) -> Answer:
        """Call a method of the game that `deal` last made, and answer with what the call did."""
        return self._attempt(self._call, self._live_game, method, card_number, suit_number)

    def call_in_position(
        self,
        position: dict[str, Any],
        method: str,
        card_number: int | None,
        suit_number: int | None,
    ) -> Answer:
        """Make a new game, put it into `position`, call a method, and answer with what it did."""
        game = self._new_or_blank_game()
        return self._attempt(
            self._call_in_position, game, position, method, card_number, suit_number
        )

    def _new_or_blank_game(self) -> Any:
        """Return a new object of the student's `Game`, into which a position can be put.

        If `Game()` keeps failing, the object is blank: its `__init__` has not run. The result is
        None if even that cannot be made.
        """
        # `Game()` may fail on some deals only. But if every try failed last time, one is enough.
        tries = 1 if self._game_failed_every_try else _TRIES_TO_MAKE_A_GAME
        answer = self._try_to_make_game(tries)
        self._game_failed_every_try = "error" in answer
        if self._game_failed_every_try:
            answer = self._attempt(object.__new__, self._cards.classes["Game"])
        return answer.get("value")

    def _try_to_make_game(self, tries: int) -> Answer:
        """Call `Game()` up to `tries` times. Answer with the first game, or else the last error."""
        for _ in range(tries):
            if self._reloads_for_each_game:
                self._reload()
            answer = self._attempt(self._cards.classes["Game"])
            if "value" in answer:
                break
        return answer

    def _call_in_position(
        self,
        game: Any,
        position: dict[str, Any],
        method: str,
        card_number: int | None,
        suit_number: int | None,
    ) -> Answer:
        """Put a student's game into `position`, and call one of its methods.

        The answer has the position as read back "before" the call and "after" it, and what the
        method returned or raised.
        """
        add_missing_members(game, self._cards.classes, self._is_solitaire)
        set_game(game, position, self._cards, self._is_solitaire)
        before = read_game(game, self._cards, self._is_solitaire)
        return {"before": before} | self._call(game, method, card_number, suit_number)

    def _call(
        self, game: Any, method: str, card_number: int | None, suit_number: int | None
    ) -> Answer:
        """Call a game's method. Return what it returned or raised, and the position afterwards.

        `card_number` and `suit_number` stand for the method's arguments. Each is None if the method
        is not given that argument. The card is also left out if no hand holds it.
        """
        arguments = []
        if card_number is not None:
            held = [card for hand in hands_of(game, self._is_solitaire) for card in hand.cards]
            # The very object in the hand is passed, since the student's Card may have no `__eq__`.
            matching = [card for card in held if self._cards.number(card) == card_number]
            if matching:
                arguments.append(matching[0])
        if suit_number is not None:
            arguments.append(self._cards.suit_value(suit_number))
        answer = self._attempt(self._call_for_value, game, method, arguments, name=method)
        return answer | {"after": read_game(game, self._cards, self._is_solitaire)}

    def _call_for_value(self, game: Any, method: str, arguments: list[object]) -> Answer:
        """Call a game's method, and return its value in each form that a check may want.

        The "truth" and the "text" of the value are always given. A collection also gives its
        "cards", as numbers. Any other value gives its "number", which is None unless the value is
        an int.
        """
        value = getattr(game, method)(*arguments)
        if isinstance(value, list | tuple | set | frozenset | Iterator):
            cards = self._cards.numbers(value)
            return {"cards": cards, "truth": bool(cards), "text": short_text(value)}
        number = int(value) if isinstance(value, int) else None
        return {"number": number, "truth": bool(value), "text": short_text(value)}

    def _attempt(
        self, function: Callable[..., object], *arguments: object, name: str = ""
    ) -> Answer:
        """Call a function that runs the student's code, and answer with its value or its error.

        An endless loop is stopped by a limit on the lines run. A function that has looped once gets
        a lower limit from then on. Such functions are remembered by `name` or, if that is empty, by
        their own `__name__`.
        """
        key = name or getattr(function, "__name__", "")
        limit = _LINE_LIMIT_AFTER_A_LOOP if key in self._caught_looping else _LINE_LIMIT
        try:
            with self._silenced():
                return {"value": call_with_line_limit(limit, function, *arguments)}
        except TooManyLines as error:
            self._caught_looping.add(key)
            # The text has our exception's name, which would puzzle a student, and then their line.
            _, _, where_it_looped = self.describe(error).partition(TooManyLines.__name__)
            return {"error": {"cause": "endless", "text": where_it_looped.strip()}}
        except BaseException as error:
            return {"error": {"cause": self._cause(error), "text": self.describe(error)}}

    def _cause(self, error: BaseException) -> str:
        """Return the kind of an error that the student's code raised, as a value of `ErrorCause`.

        The kind is "blocked" if the marker caused the error, by skipping a statement or by
        withholding something. A "slip" is a plain bug, such as a NameError. Any other "exception"
        may be the student's way to refuse a move.
        """
        needs_skipped_code = isinstance(error, NameError) and error.name in self._unset_names
        if needs_skipped_code or self.is_blocked(error):
            return "blocked"
        if isinstance(error, NotImplementedError):
            return "unwritten"
        is_exit_or_interrupt = not isinstance(error, Exception)
        if isinstance(error, _SLIPS) or is_exit_or_interrupt:
            return "slip"
        return "exception"

    @contextmanager
    def _silenced(self) -> Iterator[None]:
        """Throw away what the student's code prints. A process of its own does that anyway."""
        if not self._shares_process:
            yield
            return
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
