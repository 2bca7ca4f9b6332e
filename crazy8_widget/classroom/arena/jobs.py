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

    def entrant(self, bot_number: int) -> Entrant:
        """Return the entrant that a bot plays for: the first for bot 0, and else the second."""
        return self.sides[side_of(bot_number)]


class BlockResult(NamedTuple):
    """A block's games, and the remarks on each side.

    `was_cut_short` says that the block was cut short, and `did_not_load` that a bot did not load.
    """

    pairing: Pairing
    numbers: range
    games: list[PlayedGame]
    remarks: list[Remarks]
    was_cut_short: bool = False
    did_not_load: bool = False


class Job(NamedTuple):
    """One task for a worker: trial games for any `newcomer`, and then `blocks` of real games.

    The blocks are not played if the newcomer fails its trial. `newcomer_is_ranked` is false only
    for the opponent that all students meet in grading, which gets no mark.
    """

    terms: Terms
    newcomer: Entrant | None = None
    blocks: Sequence[Block] = ()
    newcomer_is_ranked: bool = True


class JobResult(NamedTuple):
    """A job's newcomer as its trial left it, the remarks from that trial, and the blocks played."""

    newcomer: Entrant | None
    remarks: Remarks
    blocks: list[BlockResult]

    @property
    def game_count(self) -> int:
        """How many real games the job played. Trial games do not count."""
        return sum(len(block.games) for block in self.blocks)
