"""A student's program, seen from outside the process that it runs in."""

from collections import Counter, defaultdict
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from ....engine.cards.card import Suit
from ....engine.rules.rules import Rules
from ...sandbox.sandboxes import START_SECONDS, AnySandbox, has_processes
from .calls import CallError, CallReport, CardLayout, ErrorCause, MethodCall, OtherValue, Returned
from .card_names import CardNames, read_card_names
from .harness import experiments
from .harness.worker import ProgramWorker
from .interface import methods_of

CALL_SECONDS = 3.0 if has_processes() else 15.0  # A browser counts lines several times slower.
# Only calls that pause add up. Quick ones are thousands, and their sum would judge the machine.
_PAUSE_SECONDS = 0.1
_MOST_SECONDS_PAUSED = 60.0  # for each method
_MOST_RESTARTS = 2  # for each method
_TRIES = 8  # `Game()` may go wrong on some deals only, and that has a check of its own.


class Observation(NamedTuple):
    """What the worker saw, or the error that the student's code raised instead."""

    value: Any = None
    error: CallError | None = None


class NewGame(NamedTuple):
    """What `Game()` made. `unread` names each part of the layout that could not be read.

    `keeps_more` is true if the game has members that the assignment does not name.
    """

    layout: CardLayout
    unread: tuple[str, ...] = ()
    keeps_more: bool = False
    error: CallError | None = None


class StudentProgram:
    """Sends requests to a loaded program, and returns its answers in our own cards.

    The program is loaded in `sandbox`. If it hangs or exits, `load_again` returns another sandbox
    in which it is loaded. Call `study` first, and `close` last.
    """

    def __init__(
        self,
        sandbox: AnySandbox,
        load_again: Callable[[], AnySandbox],
        rules: Rules,
        has_files: bool,
    ) -> None:
        self.rules = rules
        self.has_files = has_files  # Without them, it cannot be launched again.
        self.names = CardNames()
        self.has_cards = False  # whether it can make 52 different ones
        self.unwritten: dict[str, list[str]] = {}  # the empty methods of each class that exists
        self.shared: dict[str, str] = {}  # by class, a member that all its objects share
        self.asked_for_input = False  # while it was loaded
        self.has_made_a_game = False  # whether `Game()` has returned even once
        self._sandbox = sandbox
        self._load_again = load_again
        self._deals_from: str = "end"  # or "front", or "middle"
        self._seconds_paused: dict[str, float] = defaultdict(float)
        self._restarts: Counter[str] = Counter()

    def close(self) -> None:
        """End the program's process."""
        self._sandbox.close()

    @property
    def seconds_paused(self) -> float:
        """The time that its slow calls have taken in all."""
        return sum(self._seconds_paused.values())

    def has_class(self, name: str) -> bool:
        """Return whether the program defines the assignment's class of this name."""
        return name in self.unwritten

    def study(self) -> None:
        """Examine the student's program, and keep what is learned in this object's attributes.

        That is which methods are written, which lists its objects wrongly share, how it names its
        cards, and which end of the deck it deals from.
        """
        self.asked_for_input = bool(self._prepare().value)
        self.unwritten |= self._find_unwritten_methods()
        self.shared = self._find_shared_lists()
        if self.shared:
            # Preparing again tells the worker to reload such a program before each game.
            self._prepare()
        labels = self.observe(experiments.card_labels).value
        self.names = read_card_names(labels)
        self.has_cards = bool(labels)
        self._deals_from = _end_dealt_from(self.observe(experiments.deal_from_deck).value)

    def _prepare(self) -> Observation:
        """Have the worker find the program's classes and cards.

        The value that is returned says whether the program asked for input while it was loaded.
        """
        is_solitaire = self.rules.players == 1
        # A list that all objects share would carry one game's cards into the next.
        reloads_for_each_game = bool(self.shared) and self.has_files
        return self._ask("prepare", ProgramWorker.prepare, is_solitaire, reloads_for_each_game)

    def _find_unwritten_methods(self) -> dict[str, list[str]]:
        """Return the missing or empty methods of each class that the program defines."""
        unwritten = {}
        for name, methods in methods_of(self.rules).items():
            found = self.observe(experiments.unwritten_methods, name, methods).value
            if found is not None:  # It is None if the program has no such class.
                unwritten[name] = list(found)
        return unwritten

    def _find_shared_lists(self) -> dict[str, str]:
        """Return, for each class whose objects all share a list or a deck, that member's name.

        `Card` is not looked at, since a card holds no list.
        """
        shared = {}
        defined_classes = self.unwritten.keys()
        for name in defined_classes:
            if name != "Card":
                member = self._observe_with_retries(experiments.shared_list, name).value
                if member:
                    shared[name] = str(member)
        return shared

    def observe(self, experiment: Callable[..., object], *arguments: object) -> Observation:
        """Run one of the functions in `experiments` on the program."""
        return self._ask(experiment.__name__, ProgramWorker.observe, experiment, *arguments)

    def _observe_with_retries(
        self, experiment: Callable[..., object], *arguments: object
    ) -> Observation:
        """Run an experiment on the student's classes, and return what it saw.

        If the student's code raises, the experiment is run again a few times, since the error may
        depend on the deal. The last try is returned.
        """
        for _ in range(_TRIES):
            seen = self.observe(experiment, *arguments)
            if not seen.error:
                break
        return seen

    def missing_members(self, name: str, members: list[str]) -> Observation:
        """Return an observation whose value lists those of `members` that the class `name` lacks.

        A member may be set on some deals only, so a few objects are tried before any is called
        missing.
        """
        for _ in range(_TRIES):
            seen = self._observe_with_retries(experiments.missing_members, name, members)
            has_every_member = not seen.value
            if seen.error or has_every_member:
                break
        return seen

    def is_the_other_game(self) -> bool:
        """Return whether `Game` is written for solitaire under classic rules, or the reverse.

        The classic game has `is_over` and `players`, where solitaire has `is_won` and `hand`. Both
        the method and the attribute must point to the other game.
        """
        endings = ["is_over", "is_won"]
        unwritten = self.observe(experiments.unwritten_methods, "Game", endings).value
        expected_ending = "is_won" if self.rules.players == 1 else "is_over"
        has_only_other_ending: bool = unwritten == [expected_ending]
        return has_only_other_ending and self._lacks_attribute_for_hands()

    def _lacks_attribute_for_hands(self) -> bool:
        """Return whether `Game` has no `players` under classic rules, or no `hand` in solitaire."""
        member = "hand" if self.rules.players == 1 else "players"
        return bool(self.missing_members("Game", [member]).value)

    def launch(self, seed: int) -> None:
        """Load the program's files afresh, with its `random` module at this seed."""
        self._ask("launch", ProgramWorker.launch, seed)

    def helper_code(self) -> list[str]:
        """Return the code of each helper module that the program has imported."""
        return [str(code) for code in self._ask("helpers", ProgramWorker.helper_code).value or []]

    def deal(self) -> NewGame:
        """Have the student's program make a new `Game`, and return where its cards lie.

        Later uses of `call_live` play that game.
        """
        members, error = self._ask("Game", ProgramWorker.deal)
        if error:
            return NewGame(self._read_layout({}), error=error)
        self.has_made_a_game = True
        parts = ["stock", "hands", "pile"]
        if self.rules.players > 1:
            parts += ["suit", "turn"]
        unreadable_parts = tuple(part for part in parts if part not in members)
        return NewGame(self._read_layout(members), unreadable_parts, bool(members["keeps_more"]))

    def call_live(self, layout: CardLayout, call: MethodCall) -> CallReport:
        """Call a method of the game that was last dealt, and return what it did.

        `layout` is where that game's cards lie now. If the call could not be made, the report has
        that layout unchanged, and an error.
        """
        error = self._reason_not_to_call(layout, call)
        if error:
            return CallReport(layout, error=error)
        answer, error = self._ask(
            call.method, ProgramWorker.call_live, *self._call_for_worker(call)
        )
        return CallReport(layout, error=error) if error else self._read_report(answer)

    def call_in_position(self, layout: CardLayout, call: MethodCall) -> CallReport:
        """Call a method of a new game whose cards are put as in `layout`, and return what it did.

        The report has the error NOT_SET if the game could not be put into that position.
        """
        error = self._reason_not_to_call(layout, call)
        if error:
            return CallReport(layout, error=error)
        request = ProgramWorker.call_in_position
        answer, error = self._ask(
            call.method, request, self._layout_for_worker(layout), *self._call_for_worker(call)
        )
        if error and error.cause in (ErrorCause.TIMEOUT, ErrorCause.EXITED, ErrorCause.GIVEN_UP):
            return CallReport(layout, error=error)
        if error:  # The method's own errors come inside `answer`, so this one is from setting up.
            return CallReport(layout, error=CallError(ErrorCause.NOT_SET, error.text))
        layout_as_set = self._read_layout(answer["before"])
        if layout_as_set.with_sorted_hands() != layout.with_sorted_hands():
            return CallReport(layout, error=CallError(ErrorCause.NOT_SET))
        return self._read_report(answer)

    def _reason_not_to_call(self, layout: CardLayout, call: MethodCall) -> CallError | None:
        """Return why making a call would show nothing, or None if it should be made."""
        if not self.has_class("Game") or call.method in self.unwritten["Game"]:
            return CallError(ErrorCause.UNWRITTEN)
        if not self.has_cards:
            return CallError(ErrorCause.NOT_SET)
        # If the deck deals from its middle, nobody can say which of several cards should be drawn.
        may_draw = call.method in ("draw", "take_turn") and len(layout.stock) > 1
        if may_draw and self._deals_from == "middle":
            return CallError(ErrorCause.NO_TOP_CARD)
        return None

    def _ask(self, name: str, request: Callable[..., object], *arguments: object) -> Observation:
        """Run a request in the student's process, and return its value or its error.

        Slow calls, hangs and exits are counted under `name`, which is usually the student's method.
        After too many of those, a request with that name is not sent, and gets the error GIVEN_UP.
        """
        has_hung_too_often = self._restarts[name] >= _MOST_RESTARTS
        if has_hung_too_often or self._seconds_paused[name] > _MOST_SECONDS_PAUSED:
            return Observation(error=CallError(ErrorCause.GIVEN_UP))
        runs_whole_file = name == "launch"  # That may take much longer than a call of one method.
        limit = START_SECONDS if runs_whole_file else CALL_SECONDS
        began = monotonic()
        try:
            answer = self._sandbox.call(limit, request, *arguments)
        except TimeoutError:
            return self._restart(name, ErrorCause.TIMEOUT)
        except EOFError:
            return self._restart(name, ErrorCause.EXITED)
        seconds = monotonic() - began
        if seconds > _PAUSE_SECONDS:
            self._seconds_paused[name] += seconds
        return Observation(answer.get("value"), _error_in(answer))

    def _restart(self, name: str, cause: ErrorCause) -> Observation:
        """Load the program into a new process, and return the error that ended the old one.

        `name` is the request that hung or exited, against which the restart is counted.
        """
        self._restarts[name] += 1
        self._sandbox.close()
        self._sandbox = self._load_again()
        if name != "prepare":  # Preparing again would only fail again.
            self._prepare()
        return Observation(error=CallError(cause))

    def _call_for_worker(self, call: MethodCall) -> tuple[str, int | None, int | None]:
        """Return a call as plain data for the student's process: (method, card, suit).

        The card and the suit are given as numbers, or as None if the call has no such argument.
        """
        card_number = None if call.card is None else self.names.number(call.card)
        suit_number = None if call.suit is None else self.names.suit_number(call.suit)
        return call.method, card_number, suit_number

    def _layout_for_worker(self, layout: CardLayout) -> dict[str, Any]:
        """Return a layout as plain data for the student's process, with a number for each card.

        Our stock has its top card first, so it is reversed for a deck that deals from its end.
        """
        number = self.names.number
        stock = layout.stock if self._deals_from == "front" else layout.stock[::-1]
        return {
            "stock": [number(card) for card in stock],
            "pile": [number(card) for card in layout.pile],
            "hands": [[number(card) for card in hand] for hand in layout.hands],
            "suit": self.names.suit_number(layout.suit) if isinstance(layout.suit, Suit) else None,
            "turn": layout.turn,
        }

    def _read_layout(self, members: dict[str, Any]) -> CardLayout:
        """Return the layout for a game's members, as the student's process sent them in numbers.

        A member that could not be read is empty. The stock is turned to have its top card first.
        """
        hands = members.get("hands", [[]] * self.rules.players)
        stock = self.names.cards(members.get("stock", []))
        turn = members.get("turn", 0)
        return CardLayout(
            hands=tuple(self.names.cards(hand) for hand in hands),
            pile=self.names.cards(members.get("pile", [])),
            stock=stock if self._deals_from == "front" else stock[::-1],
            suit=self.names.suit(members["suit"]) if "suit" in members else None,
            turn=turn if isinstance(turn, int) else OtherValue(str(turn)),
        )

    def _read_report(self, answer: dict[str, Any]) -> CallReport:
        """Return a CallReport for the plain data that the student's process sent after a call.

        `answer` has the position "after" the call. It also has either an "error", or the returned
        "value" in several forms: as text, as true or false, and as a number or cards.
        """
        after = self._read_layout(answer["after"])
        if "value" not in answer:
            return CallReport(after, error=_error_in(answer))
        value = answer["value"]
        cards = self.names.cards(value["cards"]) if "cards" in value else None
        returned = Returned(str(value["text"]), bool(value["truth"]), value.get("number"), cards)
        return CallReport(after, returned)


def _error_in(answer: dict[str, Any]) -> CallError | None:
    """Return the error in one of the worker's answers, if it has one."""
    if "error" not in answer:
        return None
    return CallError(ErrorCause(answer["error"]["cause"]), str(answer["error"]["text"]))


def _end_dealt_from(seen: dict[str, list[int | str]] | None) -> str:
    """Return where `Deck.deal` takes its cards from: "front", "middle" or "end".

    `seen` has a deck's cards "before" and "after" a few were dealt, and the cards that were
    "dealt". If the deck could not be tried, `seen` is None and the answer is "end".
    """
    if not seen:
        return "end"
    before, dealt, after = seen["before"], seen["dealt"], seen["after"]
    last_card_first = before[::-1]
    if dealt == last_card_first[: len(dealt)]:
        return "end"
    if dealt == before[: len(dealt)]:
        return "front"
    if Counter(dealt + after) == Counter(before):
        return "middle"
    # `deal` is faulty: the cards that it returns are not those that it removes. The student meant
    # the front if either the returned or the removed cards came from there.
    returns_first_card = dealt[0] in before[:1]
    removes_first_cards = after == before[len(dealt) :]
    return "front" if returns_first_card or removes_first_cards else "end"
