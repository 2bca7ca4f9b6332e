"""What came of a turn, in the sentences that follow its move."""

from collections.abc import Iterator, Sequence

from ..engine.events import Record
from .grammar import counted, does, listed, rank_name
from .narration import Position

ENDS_TURN = "which ends the turn"


def aftermath(view: Position, turn: Sequence[Record]) -> Iterator[str]:
    """A sentence for each thing that a turn's moves did. `view` is from just after them."""
    effects = turn[-1].effects
    if any(record.effects.reshuffled for record in turn):
        yield "The pile was shuffled into a new stock."
    if skipped := [view.names[seat] for seat in effects.skipped]:
        yield (
            f"{listed(skipped)} are skipped."
            if skipped[1:]
            else f"{does(skipped[0], 'are')} skipped."
        )
    if effects.reversed and view.rules.players > 2:
        yield "Play changes direction."
    if effects.nothing_to_take:
        yield "There is nothing to draw, so it makes no debt."
    if effects.lapsed:
        yield f"Nothing is left to draw, so the debt of {effects.lapsed} lapses."
    if turn[-1].move.card and (left := _cards_left(view, turn[-1])):
        yield left


def _cards_left(view: Position, play: Record) -> str:
    """What comes of a play that leaves one card or none."""
    name, effects = view.names[play.seat], play.effects
    if effects.level:
        wild = rank_name(view.rules.wild_rank(view.levels, play.seat))
        return f"{name} went down to level {effects.level}, where {wild}s are wild."
    if effects.forgot:
        cost = f"which costs {counted(effects.to_take)}"
        then = cost if effects.to_take else "but there is nothing to take"
        return f"{name} went down to one card without saying “last card”, {then}."
    one_left = view.hand_sizes[play.seat] == 1 and view.rules.players > 1
    return f"{does(name, 'have')} one card left." if one_left and not play.move.last_card else ""
