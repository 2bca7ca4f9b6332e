"""What a teacher may ask of a game beyond legal moves: set rules, a proper deal and an ending."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import chain, pairwise

from ...engine.cards.card import Rank, write_cards
from ...engine.game.log import Log
from ...engine.game.start import Start, deal, usual_rules
from ...engine.game.state import State
from ...engine.notation import write_name, write_result, write_rules
from ...engine.rules.rules import Rules
from ...engine.sentences.grammar import card_name, counted
from ...logs.errors import LogError
from ...logs.files import GameText
from ...logs.grammar import MARKS, SPACE
from ...logs.header import parse_rules

_RESULT = re.compile(rf"^{MARKS}result{SPACE}*+:", re.IGNORECASE | re.MULTILINE)
# By chance, fewer than one shuffled stock in a million repeats one step this often.
_ORDERED_STEPS = 13

# Where each deal among one student's games was first seen.
Deals = dict[Hashable, str]


class Assignment:
    """The work that was set. `rules` is the text of a `rules:` line; bad text raises ValueError."""

    def __init__(self, rules: str | None = None, *, strict: bool = False) -> None:
        self._rules, self._strict = rules, strict
        if rules is not None:
            self._seats = parse_rules(rules).players

    def check(self, entry: GameText, deals: Deals) -> None:
        """Referee one game, or raise LogError. Its deal is added to the student's `deals`."""
        log = entry.read(self._rules_for)
        try:
            self._check_rules(log)
            if self._strict:
                _check_deal(log)
                _check_shuffled(log.start, deals, f"{entry.file}:{entry.line}")
                _check_ending(log, entry.text)
        except ValueError as error:
            raise LogError(str(error), entry.line, entry.file) from None

    def _rules_for(self, hands: int) -> Rules:
        if self._rules is None:
            return usual_rules(hands)
        try:
            return parse_rules(self._rules, hands)
        except ValueError:
            raise ValueError(
                f"This game has {counted(hands, 'hand')}, which the rules that were set do not "
                f"allow. Deal {counted(self._seats, 'hand')}."
            ) from None

    def _check_rules(self, log: Log) -> None:
        if self._rules is not None and log.rules != (due := self._rules_for(len(log.names))):
            raise ValueError(
                f"This game's rules are '{write_rules(log.rules)}'. "
                f"Play by those that were set: '{write_rules(due)}'."
            )


def _check_deal(log: Log) -> None:
    """Compare the start with what the engine deals from the same cards."""
    start = log.start
    if missing := start.unnamed():
        raise ValueError(
            f"The deck has {52 - len(missing)} cards, not 52. Add {write_cards(missing)}."
        )
    deck = [*chain(*start.hands), *start.pile, *start.stock]
    proper = deal(start.rules, deck, start.first, start.seed)
    for name, hand, due in zip(log.names, start.hands, proper.hands, strict=True):
        if len(hand) != len(due):
            raise ValueError(f"The hand of {name} has {counted(len(hand))}. Deal {len(due)}.")
    _check_starter(start, proper)
    if proper._replace(hands=start.hands, suit=start.suit) != start:
        raise ValueError("This game starts from a position. Start from a fresh deal.")


def _check_starter(start: Start, proper: Start) -> None:
    if len(start.pile) != len(proper.pile):
        raise ValueError(
            f"The pile starts with {counted(len(start.pile))}. Turn up {len(proper.pile)}."
        )
    if start.pile != proper.pile:
        raise ValueError(
            f"Under these rules the {card_name(start.pile[-1])} cannot start the pile. "
            "Put it under the stock, and turn up the next card."
        )
    if State(start).suit != State(proper).suit:
        raise ValueError("Nobody calls a suit at the deal. Remove the 'suit:' line.")


def _check_shuffled(start: Start, deals: Deals, place: str) -> None:
    # However a new deck is laid out, and from whichever end it is dealt, most cards are the same
    # number of ranks from the last. Hands say nothing, since a program may sort them.
    steps = Counter((b.rank.value - a.rank.value) % len(Rank) for a, b in pairwise(start.stock))
    if max(steps.values(), default=0) >= max(_ORDERED_STEPS, steps.total() / 2):
        raise ValueError("The stock is in order. Shuffle the deck before the deal.")
    cards = frozenset(map(frozenset, start.hands)), start.pile, start.stock
    if cards in deals:
        raise ValueError(
            f"This is the same deal as at {deals[cards]}. Shuffle afresh for each game, "
            "and do not reuse a seed."
        )
    deals[cards] = place


def _check_ending(log: Log, text: str) -> None:
    if (outcome := log.outcome) is None:
        moves = counted(len(log.moves), "move")
        raise ValueError(f"This game stops after {moves}, and is not over. Play it to its end.")
    if not _RESULT.search(text):
        result = write_result(outcome, [*map(write_name, log.names)])
        raise ValueError(f"This game has no result. End it with 'result: {result}'.")
