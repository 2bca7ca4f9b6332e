"""The checks of `Card`, `Deck`, `Hand` and `Player`, and of the members of every class."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from .....engine.cards.card import CARDS
from .....engine.rules.rules import Rules
from .....engine.sentences.grammar import card_count
from .....language import gettext, gettext_noop
from ..calls import CallError
from ..card_names import CardNames
from ..explanations import (
    explain_error,
    explain_missing,
    explain_no_class,
    explain_sharing,
    not_written,
)
from ..harness import experiments
from ..interface import members_of
from ..program import StudentProgram
from .findings import NO_LINE, Check, CheckResult, Finding

_EXAMPLE_CALLS = {"Card": "Card(rank, suit)", "Player": 'Player("Ann")'}
_FIRST_CARD, _SECOND_CARD = 0, 5  # the numbers of the cards that the experiments put in a hand


@dataclass(frozen=True)
class ObjectCheck(Check):
    """A check that runs one experiment on its subject's `method`.

    `problem` is given what the experiment saw. It returns what is wrong with that, or None.
    """

    method: str
    experiment: Callable[..., object]
    problem: Callable[[Any, CardNames], str | None]


def _problem_with_card_count(count: int, names: CardNames) -> str | None:
    """Return a sentence unless `count`, the number of different cards made, is 52."""
    if count == len(CARDS):
        return None
    sentence = gettext(
        "The 13 ranks and 4 suits did not make 52 different cards, but {count}. Keep `rank` and "
        "`suit` in the card."
    )
    return sentence.format(count=count)


def _problem_with_names(texts: list[str], names: CardNames) -> str | None:
    """Return a sentence if one of the cards' names is empty or repeated, or else None."""
    if not all(texts):
        return gettext('str(card) gives no name. Let `__str__` return one, such as "5 of Clubs".')
    text, count = Counter(texts).most_common(1)[0]
    if count == 1:
        return None
    sentence = gettext('Several cards are called "{name}". Name both the rank and the suit.')
    return sentence.format(name=text)


def _problem_with_deck(numbers: list[int | str], names: CardNames) -> str | None:
    """Return a sentence unless a new deck holds each of the 52 cards once.

    `numbers` has each card's number, or text for something that is not a card.
    """
    for number in numbers:
        if isinstance(number, str):
            sentence = gettext("A new deck holds {value}, which is not one of the 52 cards.")
            return sentence.format(value=number)
    if len(numbers) != len(CARDS):
        return gettext("A new deck holds {cards}.").format(cards=card_count(len(numbers)))
    number, count = Counter(numbers).most_common(1)[0]
    if count == 1:  # Even the commonest card is there only once.
        return None
    sentence = gettext("A new deck holds {card} more than once.")
    return sentence.format(card=names.text(names.card(number)))


def _problem_with_numbering(seen: dict[str, Any], names: CardNames) -> str | None:
    """Return a sentence unless a new deck's cards have numbers for their ranks and suits.

    `seen` has the deck's "size", and the rank and suit of any "odd_card" that has other values.
    """
    if seen["size"] == 0:
        return gettext("A new deck holds {cards}.").format(cards=card_count(0))
    if seen["odd_card"] is None:
        return None
    rank, suit = seen["odd_card"]
    sentence = gettext(
        "A card in a new deck has the rank {rank} and the suit {suit}. Make the cards from "
        "numbers, with range(13) and range(4), and look up their words only in `__str__`."
    )
    return sentence.format(rank=rank, suit=suit)


def _problem_with_shuffle(seen: dict[str, list[int | str]], names: CardNames) -> str | None:
    """Return a sentence if `shuffle` changed which cards a deck has, or kept their order.

    `seen` has the numbers of the deck's cards "before" and "after" the shuffle.
    """
    if Counter(seen["after"]) != Counter(seen["before"]):
        sentence = gettext(
            "After shuffle(), the deck held {cards}, and not the same ones. random.shuffle changes "
            "a list in place, and returns None."
        )
        return sentence.format(cards=card_count(len(seen["after"])))
    if seen["after"] == seen["before"]:
        return gettext("After shuffle(), the cards were in the same order.")
    return None


def _problem_with_dealing(seen: dict[str, list[int | str]], names: CardNames) -> str | None:
    """Return a sentence unless `deal` removed cards from one end of a deck, and returned them.

    `seen` has the numbers of the deck's cards before and after, and of those that were dealt.
    """
    before, dealt, after = seen["before"], seen["dealt"], seen["after"]
    for number in dealt:
        if number not in before:
            sentence = gettext("deal() returned {value}. It should return a card of the deck.")
            return sentence.format(value=names.text(names.card(number)))
    if Counter(dealt + after) != Counter(before):
        return gettext("deal() returned a card, but did not remove just that card from `cards`.")
    is_from_front = dealt + after == before
    is_from_end = after + dealt[::-1] == before
    if not is_from_front and not is_from_end:
        return gettext("deal() took a card from the middle of the deck. Deal from one end.")
    return None


def _problem_with_new_hand(count: int, names: CardNames) -> str | None:
    """Return a sentence unless `count`, the number of cards in a new hand, is 0."""
    if count == 0:
        return None
    return gettext("A new hand holds {cards}.").format(cards=card_count(count))


def _problem_with_adding(held: list[int | str], names: CardNames) -> str | None:
    """Return a sentence unless a hand holds just the two cards that were added to it."""
    if Counter(held) == Counter([_FIRST_CARD, _SECOND_CARD]):
        return None
    sentence = gettext("After two cards were added to a new hand, `cards` held {held}.")
    return sentence.format(held=names.list_text(names.cards(held)))


def _problem_with_removing(held: list[int | str], names: CardNames) -> str | None:
    """Return a sentence unless a hand holds just the card that was not removed from it."""
    if held == [_SECOND_CARD]:
        return None
    sentence = gettext("After two cards were added and the first was removed, `cards` held {held}.")
    return sentence.format(held=names.list_text(names.cards(held)))


def _problem_with_player(seen: dict[str, Any], names: CardNames) -> str | None:
    """Return a sentence unless `Player("Ann")` kept her name, and has an empty hand.

    `seen` has her "name", and the number of "cards" in her hand. That number is None if the hand
    has no `cards` attribute.
    """
    if "ann" not in seen["name"].lower():
        return gettext('Player("Ann") has the name {name}.').format(name=seen["name"])
    if seen["cards"] is None:
        return gettext("A player's `hand` has no `cards`. Make it with Hand().")
    return _problem_with_new_hand(seen["cards"], names)


_OBJECT_CHECKS = [
    ObjectCheck(
        "setup.cards",
        "setup",
        "Card",
        gettext_noop("Each rank and suit makes a different card."),
        "__init__",
        experiments.count_different_cards,
        _problem_with_card_count,
    ),
    ObjectCheck(
        "setup.card_names",
        "setup",
        "Card",
        gettext_noop("Each card has a name of its own."),
        "__str__",
        experiments.card_names,
        _problem_with_names,
    ),
    ObjectCheck(
        "setup.deck",
        "setup",
        "Deck",
        gettext_noop("A new deck has 52 different cards."),
        "__init__",
        experiments.new_deck,
        _problem_with_deck,
    ),
    ObjectCheck(
        "setup.deck_numbers",
        "setup",
        "Deck",
        gettext_noop("A deck's cards have the ranks 0 to 12 and the suits 0 to 3."),
        "__init__",
        experiments.inspect_deck_values,
        _problem_with_numbering,
    ),
    ObjectCheck(
        "setup.hand",
        "setup",
        "Hand",
        gettext_noop("A new hand is empty."),
        "__init__",
        experiments.new_hand,
        _problem_with_new_hand,
    ),
    ObjectCheck(
        "setup.player",
        "setup",
        "Player",
        gettext_noop("A player has a name and an empty hand."),
        "__init__",
        experiments.new_player,
        _problem_with_player,
    ),
    ObjectCheck(
        "deal.shuffle",
        "deal",
        "Deck",
        gettext_noop("`shuffle` changes the order of the cards."),
        "shuffle",
        experiments.shuffle_deck,
        _problem_with_shuffle,
    ),
    ObjectCheck(
        "deal.deal",
        "deal",
        "Deck",
        gettext_noop("`deal` removes the card at one end, and returns it."),
        "deal",
        experiments.deal_from_deck,
        _problem_with_dealing,
    ),
    # A game that relies on these two loses its points in play, so they carry none themselves.
    ObjectCheck(
        "hand.add",
        NO_LINE,
        "Hand",
        gettext_noop("`add` puts a card in the hand."),
        "add",
        experiments.add_to_hand,
        _problem_with_adding,
    ),
    ObjectCheck(
        "hand.remove",
        NO_LINE,
        "Hand",
        gettext_noop("`remove` takes a card out of the hand."),
        "remove",
        experiments.remove_from_hand,
        _problem_with_removing,
    ),
]
_CLASS_CHECKS = [
    Check("classes.card", "classes", "Card", gettext_noop("`Card` has all its members.")),
    Check("classes.deck", "classes", "Deck", gettext_noop("`Deck` has all its members.")),
    Check("classes.hand", "classes", "Hand", gettext_noop("`Hand` has all its members.")),
    Check("classes.player", "classes", "Player", gettext_noop("`Player` has all its members.")),
    Check("classes.game", "classes", "Game", gettext_noop("`Game` has all its members.")),
]


def object_checks(rules: Rules) -> list[ObjectCheck]:
    """Return the checks of the classes that a game is made of."""
    return [check for check in _OBJECT_CHECKS if check.subject in members_of(rules)]


def class_checks(rules: Rules) -> list[Check]:
    """Return the checks that each class has all its attributes and methods."""
    return [check for check in _CLASS_CHECKS if check.subject in members_of(rules)]


def judge_objects(program: StudentProgram) -> list[Finding]:
    """Return the outcomes of the checks on the small classes, and on every class's members.

    The small classes are `Card`, `Deck`, `Hand` and `Player`.
    """
    findings = [_judge_object(check, program) for check in object_checks(program.rules)]
    return findings + [_judge_class(check, program) for check in class_checks(program.rules)]


def missing_code(check: Check, method: str, program: StudentProgram) -> Finding | None:
    """Return a failure if the class under check, or its `method`, is not written. Else None."""
    if not program.has_class(check.subject):
        return Finding(check, CheckResult.FAILED, partial(explain_no_class, check.subject))
    if method in program.unwritten[check.subject]:
        return Finding(check, CheckResult.FAILED, partial(not_written, f"{check.subject}.{method}"))
    return None


def _judge_object(check: ObjectCheck, program: StudentProgram) -> Finding:
    """Run a check's experiment on one of the student's classes, and return the finding.

    A failure gives the most basic cause: a list that all objects share, then code that is not
    written, then an error, and last a wrong result.
    """
    seen, error = program.observe(check.experiment)
    if check.method == "__init__" and check.subject in program.shared:
        explain = partial(explain_sharing, check.subject, program.shared[check.subject])
        return Finding(check, CheckResult.FAILED, explain)
    if not error and check.problem(seen, program.names) is None:
        return Finding(check, CheckResult.PASSED)
    unwritten_finding = missing_code(check, check.method, program) or _missing_constructor(
        check, program
    )
    if unwritten_finding:
        return unwritten_finding
    if error:
        return finding_for_error(check, _code_of(check.subject, check.method), error)
    return Finding(check, CheckResult.FAILED, partial(check.problem, seen, program.names))


def _missing_constructor(check: ObjectCheck, program: StudentProgram) -> Finding | None:
    """Return a failure if an object for this check cannot be made yet, and otherwise None.

    The class under check must exist and have a written `__init__`. So must the class that it is
    built from, as a `Deck` is built from `Card`.
    """
    built_from = {"Deck": "Card", "Hand": "Card", "Player": "Hand"}
    needed_classes = [check.subject]
    if check.subject in built_from:
        needed_classes.append(built_from[check.subject])
    for name in needed_classes:
        if not program.has_class(name):
            return Finding(check, CheckResult.FAILED, partial(explain_no_class, name))
        if "__init__" in program.unwritten[name]:
            return Finding(check, CheckResult.FAILED, partial(not_written, f"{name}.__init__"))
    return None


def _judge_class(check: Check, program: StudentProgram) -> Finding:
    """Return the finding for whether a class has each member that the assignment names."""
    members = members_of(program.rules)[check.subject]
    missing, error = program.missing_members(check.subject, members)
    if not error and not missing:
        return Finding(check, CheckResult.PASSED)
    unwritten_finding = missing_code(check, "__init__", program)
    if unwritten_finding:
        return unwritten_finding
    if error:
        return finding_for_error(check, _code_of(check.subject, "__init__"), error)
    return Finding(check, CheckResult.FAILED, partial(explain_missing, check.subject, missing))


def finding_for_error(check: Check, code: str, error: CallError) -> Finding:
    """Return the finding of a check in which some code, such as `Deck()`, did not return."""
    result = CheckResult.FAILED if error.can_be_judged else CheckResult.NOT_JUDGED
    return Finding(check, result, partial(explain_error, code, error), crashed=error.is_crash)


def _code_of(name: str, method: str) -> str:
    """Return the code that calls a class's method, as feedback shows it."""
    if method == "__init__":
        return _EXAMPLE_CALLS.get(name, f"{name}()")
    return "str(card)" if method == "__str__" else f"{name}.{method}()"
