"""Turns a learned policy into an ordinary bot."""

from collections.abc import Callable
from typing import SupportsInt

from ..bots.simple import choices
from ..engine.game.players import Bot
from ..engine.game.view import View
from ..engine.moves import Move
from .actions import Array, PartialMove, start_move, take_forced_actions
from .observations import observe


def as_bot(policy: Callable[[Array, Array], SupportsInt]) -> Bot:
    """Return a bot that plays by a policy.

    Args:
        policy: A function from an observation and a mask of legal actions to an action. It is
            asked only where there is a choice.

    >>> lowest_card = as_bot(lambda observation, mask: mask.argmax())
    >>> lowest_card(c8.Game.from_position(["5D 9C", "2H"], top="5C").view())
    Move('5D')
    """

    def bot(view: View) -> Move:
        """Ask the policy for one action after another, until they make up a whole move."""
        move = take_forced_actions(start_move(choices(view), view.rules))
        while isinstance(move, PartialMove):
            action = policy(observe(view, move.chosen), move.mask())
            move = take_forced_actions(move.take(int(action)))
        return move

    bot.__name__ = getattr(policy, "__name__", "policy")
    return bot
