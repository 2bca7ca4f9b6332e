"""The tasks that a league hands to its referees, and what it gets back."""

from collections.abc import Sequence
from typing import NamedTuple

from .entrants import Entrant
from .games import PlayedGame
from .remarks import Remarks
from .terms import Pairing, Terms, side_of


class Block(NamedTuple):
    """Some of one pairing's games, to be played in order by bots that start as they were loaded."""

    terms: Terms
    pairing: Pairing
    numbers: range
    sides: Sequence[Entrant]

    def entrant(self, bot: int) -> Entrant:
        """Return the entrant for which the bot with this number plays."""
        return self.sides[side_of(bot)]


class BlockResult(NamedTuple):
    """A block's games, and the remarks on each side.

    `was_ended` says that the block was cut short, and `load_fault` that a bot did not load.
    """

    pairing: Pairing
    numbers: range
    games: list[PlayedGame]
    remarks: list[Remarks]
    was_ended: bool = False
    load_fault: bool = False


class Job(NamedTuple):
    """One task: to try out any `newcomer`, and then, unless that puts it out, to play `blocks`.

    A newcomer that is `ranked` is one whose result counts, and not the opponent in grading.
    """

    terms: Terms
    newcomer: Entrant | None = None
    blocks: Sequence[Block] = ()
    ranked: bool = True


class JobResult(NamedTuple):
    """A job's newcomer as its trial left it, the remarks from that trial, and the blocks played."""

    newcomer: Entrant | None
    remarks: Remarks
    blocks: list[BlockResult]
