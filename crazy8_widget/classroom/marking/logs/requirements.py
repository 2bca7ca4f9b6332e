"""What a teacher may ask of a logged game: legal moves, set rules, a proper deal and an ending."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from ....engine.cards.card import CARDS, Rank, write_cards
from ....engine.game.log import Log
from ....engine.game.start import Start, deal, usual_rules
from ....engine.game.state import State
from ....engine.notation import printable, write_name, write_result, write_rules
from ....engine.rules.rules import Rules
from ....engine.sentences.grammar import card_name, counted
from ....logs.errors import LogError
from ....logs.files import GameText
from ....logs.grammar import MARKS, SPACE
from ....logs.header import parse_rules

HAS_A_LOG = "A log is handed in, as plain text"
_IS_LEGAL = "Each game can be read, and its moves are legal"
_RESULT_LINE = re.compile(rf"^{MARKS}result{SPACE}*+:", re.IGNORECASE | re.MULTILINE)
# By chance, fewer than one shuffled stock in a million repeats one step this often.
_ORDERED_STEPS = 13

# Where each deal among one student's games was first seen, as "file:line".
SeenDeals = dict[Hashable, str]


class FaultInLogs(NamedTuple):
    """Something wrong in a student's logs: where it is, why, and the check that it fails."""

    file: str
    line: int
    reason: str
    check: str

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}: {self.reason}")


@dataclass(frozen=True)
class LogRequirements:
    """The work that was set.

    Attributes:
        rules_text: The rules, as on a log's `rules:` line, or None if any will do.
        strict: Whether each game must be a whole one, from a fair deal.
    """

    rules_text: str | None = None
    strict: bool = False

    def rules(self) -> Rules | None:
        """Return the rules that were set, if any were. Bad text raises ValueError."""
        return None if self.rules_text is None else parse_rules(self.rules_text)

    def first_fault(self, game: GameText, file: str, deals: SeenDeals) -> FaultInLogs | None:
        """Check one logged game against the requirements, and return its first fault, or None.

        `file` is the log's name, for the fault's message. `deals` holds the deals of the student's
        earlier games. The strict checks look there for a repeat, and then add this game's deal.
        """
        try:
            log = game.read(self._rules_for)
        except LogError as error:
            return FaultInLogs(file, error.line, error.reason, _IS_LEGAL)
        # Each check, under its name, returns why the game fails it, or "".
        checks: dict[str, Callable[[], str]] = {
            "The rules are those that were set": lambda: self._wrong_rules(log)
        }
        if self.strict:
            checks |= _strict_checks(log, game.text, f"{file}:{game.line}", deals)
        for check, find_reason in checks.items():
            reason = find_reason()
            if reason:
                return FaultInLogs(file, game.line, reason, check)
        return None

    def _rules_for(self, hand_count: int) -> Rules:
        """Return the rules by which to read a logged game that has this many hands.

        They are the rules that the teacher set, or else the usual ones. Raises ValueError if the
        teacher's rules do not allow that many players.
        """
        if self.rules_text is None:
            return usual_rules(hand_count)
        try:
            return parse_rules(self.rules_text, hand_count)
        except ValueError:
            seats = parse_rules(self.rules_text).players
            raise ValueError(
                f"This game has {counted(hand_count, 'hand')}, which the rules that were set do "
                f"not allow. Deal {counted(seats, 'hand')}."
            ) from None

    def _wrong_rules(self, log: Log) -> str:
        """Return how a game's rules differ from those that were set, or "" if they do not."""
        if self.rules_text is None:
            return ""
        try:
            required = self._rules_for(len(log.names))
        except ValueError as error:
            return str(error)
        if log.rules == required:
            return ""
        return (
            f"This game's rules are '{write_rules(log.rules)}'. "
            f"Play by those that were set: '{write_rules(required)}'."
        )


def _strict_checks(
    log: Log, text: str, place: str, deals: SeenDeals
) -> dict[str, Callable[[], str]]:
    """Return, by name, the checks that a logged game is complete and fairly dealt.

    Each check is a function that returns why the game fails, or "" if it passes. `text` is the game
    as written, and `place` is its "file:line". `deals` are the deals that were seen before.
    """
    return {
        "The deck has all 52 cards": lambda: _missing_cards_message(log.start),
        "The deal is as the rules say": lambda: _improper_deal(log),
        "The stock is shuffled": lambda: _ordered_stock(log.start),
        "Each game has a fresh deal": lambda: _repeated_deal(log.start, place, deals),
        "Each game ends, and has its result": lambda: _missing_ending(log, text),
    }


def _missing_cards_message(start: Start) -> str:
    """Return a message that names the cards that a deal lacks, or "" if it has them all."""
    missing = start.unplaced_cards()
    if not missing:
        return ""
    return f"The deck has {len(CARDS) - len(missing)} cards, not 52. Add {write_cards(missing)}."


def _improper_deal(log: Log) -> str:
    """Return why a logged game does not start from a proper deal, or "" if it does.

    The engine deals the game's own cards by the game's rules, and the two starts are compared.
    """
    start = log.start
    deck = [*chain(*start.hands), *start.pile, *start.stock]
    proper = deal(start.rules, deck, start.first, start.seed)
    for name, hand, proper_hand in zip(log.names, start.hands, proper.hands, strict=True):
        if len(hand) != len(proper_hand):
            return f"The hand of {name} has {counted(len(hand), 'card')}. Deal {len(proper_hand)}."
    reason = _improper_pile(start, proper)
    if reason:
        return reason
    # `deck` lists whole hands, but the engine deals one card to each in turn, so its hands differ.
    # The hands are therefore left out of the comparison, as is the suit, which was checked above.
    expected_start = proper._replace(hands=start.hands, suit=start.suit)
    if start != expected_start:  # It sets something that no deal does, such as Countdown levels.
        return "This game starts from a position. Start from a fresh deal."
    return ""


def _improper_pile(start: Start, proper: Start) -> str:
    """Return what is wrong with the pile or the suit at the `start` of a game, or else "".

    `proper` is the start that the engine deals from the same cards.
    """
    if len(start.pile) != len(proper.pile):
        turned_up = counted(len(start.pile), "card")
        return f"The pile starts with {turned_up}. Turn up {len(proper.pile)}."
    if start.pile != proper.pile:
        return (
            f"Under these rules the {card_name(start.pile[-1])} cannot start the pile. "
            "Put it under the stock, and turn up the next card."
        )
    if State(start).suit != State(proper).suit:
        return "Nobody calls a suit at the deal. Remove the 'suit:' line."
    return ""


def _ordered_stock(start: Start) -> str:
    """Return a complaint if the stock is in a new deck's order, or else "".

    In an unshuffled deck, the step in rank from each card to the next is nearly always the same.
    That holds however the deck is laid out, and from whichever end it is dealt. The hands are not
    looked at, since a program may sort them.
    """
    count_by_step: Counter[int] = Counter()
    for card, next_card in pairwise(start.stock):
        ranks_up = (next_card.rank.value - card.rank.value) % len(Rank)
        count_by_step[ranks_up] += 1
    commonest_step_count = max(count_by_step.values(), default=0)
    is_beyond_chance = commonest_step_count >= _ORDERED_STEPS
    covers_half_the_stock = commonest_step_count >= count_by_step.total() / 2
    if is_beyond_chance and covers_half_the_stock:
        return "The stock is in order. Shuffle the deck before the deal."
    return ""


def _repeated_deal(start: Start, place: str, deals: SeenDeals) -> str:
    """Return a complaint if this deal is already in `deals`, or else "".

    `deals` has the "file:line" of each deal seen so far. A new deal is added to `deals`, with
    `place` as its "file:line".
    """
    hands_in_any_order = frozenset(frozenset(hand) for hand in start.hands)
    deal_key = (hands_in_any_order, start.pile, start.stock)
    if deal_key in deals:
        return (
            f"This is the same deal as at {deals[deal_key]}. Shuffle afresh for each game, "
            "and do not reuse a seed."
        )
    deals[deal_key] = place
    return ""


def _missing_ending(log: Log, text: str) -> str:
    """Return a complaint if a game is not over or its text has no `result:` line, or else ""."""
    outcome = log.outcome
    if outcome is None:
        moves = counted(len(log.moves), "move")
        return f"This game stops after {moves}, and is not over. Play it to its end."
    if not _RESULT_LINE.search(text):
        result = write_result(outcome, [write_name(name) for name in log.names])
        return f"This game has no result. End it with 'result: {result}'."
    return ""
