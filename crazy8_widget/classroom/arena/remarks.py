"""What is noticed about a bot while it loads and plays, apart from its moves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...engine.game.players import BUILT_IN_BOTS
from ...language import gettext
from ..handins.loading import describe_blocked
from .games import one_line


@dataclass(frozen=True)
class Remarks:
    """What was noticed about one bot. An empty value means that the thing was not seen.

    Attributes:
        warning: A warning that the bot's code caused.
        levels: The built-in bots that a hand-in called for its moves, in alphabetical order.
        blocked: An error in a move that the sandbox caused.
        load_problem: Why a hand-in may not have been loaded as its author meant it to be.
        varies: Whether the bot played the same games differently a second time.
    """

    warning: str = ""
    levels: tuple[str, ...] = ()
    blocked: str = ""
    load_problem: str = ""
    varies: bool = False

    @classmethod
    def from_answer(cls, answer: Any) -> Remarks:
        """Return the remarks in a dict that a sandbox sent, which is not trusted.

        Only the names of real built-in bots are kept, and texts are cut to one line. Raises
        TypeError or KeyError if `answer` is not such a dict.
        """
        levels = tuple(sorted(level for level in BUILT_IN_BOTS if level in answer["levels"]))
        return cls(one_line(answer["warning"]), levels, one_line(answer["blocked"]))

    def merged(self, other: Remarks) -> Remarks:
        """Return both sets of remarks as one. The result is the same in any order of merging."""
        return Remarks(
            warning=_pick_text(self.warning, other.warning),
            levels=tuple(sorted({*self.levels, *other.levels})),
            blocked=_pick_text(self.blocked, other.blocked),
            load_problem=_pick_text(self.load_problem, other.load_problem),
            varies=self.varies or other.varies,
        )

    def with_levels(self, levels: Iterable[str]) -> Remarks:
        """Return these remarks with some levels added, or this very object if none is new."""
        all_levels = tuple(sorted({*self.levels, *levels}))
        if all_levels == self.levels:
            return self
        return replace(self, levels=all_levels)

    @property
    def calls_hard_bot(self) -> bool:
        """Whether the bot asked `hard` or the coach for a move."""
        return "hard" in self.levels

    def reason_for_no_mark(self) -> str:
        """Return why the bot's results are not safe to use as its mark, or "" if they are."""
        if self.calls_hard_bot:
            return gettext("it asks `hard` or the coach for its moves. Hand in a bot of your own.")
        if self.load_problem:
            return self.load_problem
        if self.blocked:
            return describe_blocked(self.blocked)
        return ""

    def notes(self) -> list[str]:
        """Return a sentence for the teacher on each built-in bot that this bot called.

        The list is empty if the bot called `hard`. That level calls the other levels itself, and
        using it already costs the whole mark.
        """
        if self.calls_hard_bot:
            return []
        sentence = gettext("It calls the built-in `{level}` for some or all of its moves.")
        return [sentence.format(level=level) for level in self.levels]

    def full_warning(self) -> str:
        """Return all the warnings about the bot as one text, or "" if there are none.

        One is any warning that the bot's code caused. Another is added if the bot played the same
        deals in two different ways.
        """
        if not self.varies:
            return self.warning
        does_not_repeat = gettext(
            "It played the same deals differently a second time, so its results will vary with "
            "the same seed. Take chance from `view.random` or `random`, and not from the clock or "
            "from an unseeded generator such as `random.Random()`."
        )
        return f"{self.warning} {does_not_repeat}".strip()


def _pick_text(first: str, second: str) -> str:
    """Return whichever of two texts is not empty.

    If neither is empty, the text that sorts first is returned, so that the order of the arguments
    does not matter.
    """
    if first and second:
        return min(first, second)
    return first or second
