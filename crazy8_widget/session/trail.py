"""The recent positions of a table, which the page shows one after another."""

from typing import Literal

from ..engine.game.state import State

Jump = Literal["deal", "undo", "retry", "resume", "cover", "uncover", "outside"]
"""Why a position does not follow from the one before. "outside": the game itself was moved."""


class Trail:
    """The positions since the latest jump, or since just before a person's latest move.

    `jump` says why the first of `states` is on the table, and is None once a person has moved.
    `jump_count` counts the jumps.
    """

    def __init__(self) -> None:
        self.states: list[State] = []
        self.jump: Jump | None = None
        self.jump_count = 0

    def jump_to(self, state: State, jump: Jump) -> None:
        """Start again from a position that no move led to. `jump` is the reason, such as "undo"."""
        self.states = [state.copy()]
        self.jump = jump
        self.jump_count += 1

    def restart(self) -> None:
        """Forget all but the present position, because a person is about to move from it."""
        self.states = self.states[-1:]
        self.jump = None

    def add(self, state: State) -> None:
        """Add the position that a move has led to."""
        self.states.append(state.copy())

    @property
    def cards_were_just_reset(self) -> bool:
        """Whether a jump such as a deal or an undo laid out the cards, with no move made since."""
        if self.jump in ("cover", "uncover"):  # These only hide or show a hand.
            return False
        has_moved_since = len(self.states) > 1
        return self.jump is not None and not has_moved_since

    def ends_at(self, state: State) -> bool:
        """Return whether the last position kept here has had as many moves as `state`."""
        return len(self.states[-1].records) == len(state.records)
