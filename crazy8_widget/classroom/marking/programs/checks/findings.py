"""A named check, and what it found in one program."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from .....engine.cards.card import Rank
from .....engine.rules.rules import Rules
from .....engine.sentences.grammar import a_rank, capital, card_count
from .....language import gettext
from ..calls import CardLayout

NO_LINE = ""  # the line of a check that only gives advice


@dataclass(frozen=True)
class Check:
    """One rule that a program should follow. `key` names it in every language.

    `line` is the line of the rubric that the check counts towards, and `weight` is its share among
    that line's checks. `message` is the check's name in English. `subject` is the class that the
    check is about, or "".
    """

    key: str
    line: str
    subject: str
    message: str
    weight: int = field(default=1, kw_only=True)

    def name(self, rules: Rules) -> str:
        """Return the rule in a student's words, in the current language."""
        wild = gettext("an eight") if rules.wild is Rank.EIGHT else a_rank(rules.wild)
        hand_size = card_count(rules.cards_dealt)
        hand_limit = card_count(rules.hand_limit or 0)  # With no limit, no message uses this.
        sentence = gettext(self.message)
        return capital(sentence.format(wild=wild, hand_size=hand_size, hand_limit=hand_limit))


class CheckResult(StrEnum):
    """What a check made of a program."""

    PASSED = "passed"
    FAILED = "failed"
    NOT_JUDGED = "not judged"


@dataclass(frozen=True)
class Finding:
    """The result of one check. Unless it passed, `explain` returns what happened.

    `layout` is the position in which it happened. `crashed` is true for an exception or an endless
    loop. A failed check still earns `part_earned` of its weight.
    """

    check: Check
    result: CheckResult
    explain: Callable[[], str | None] = str
    layout: CardLayout | None = None
    crashed: bool = False
    part_earned: int = 0

    @property
    def weight_earned(self) -> int:
        """How much of the check's weight the program has earned."""
        return self.check.weight if self.result is CheckResult.PASSED else self.part_earned
