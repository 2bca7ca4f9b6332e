"""One game, stepped by actions. Both environments are built on it."""

import operator
from collections.abc import Mapping
from typing import SupportsIndex

from ..engine.game.game import Game
from ..engine.game.players import Bot
from ..engine.game.view import View
from ..engine.moves import Move
from ..engine.rules.rules import Rules
from ..engine.sentences import narration
from .actions import (
    ACTION_COUNT,
    PASS_ACTION,
    Array,
    PartialMove,
    mask_of,
    start_move,
    take_forced_actions,
)
from .observations import observe

# An episode with no seed of its own gets a deal whose number is below this.
DEAL_NUMBERS = 10**9


class Episode:
    """A game in which `bots` play their seats, and agents play the others by actions.

    Attributes:
        game: The game.
        skip_forced: Whether an agent's only legal action is taken for it.
        offender: The seat that ended the episode by an illegal action, if one did.
    """

    def __init__(self, game: Game, bots: Mapping[int, Bot], skip_forced: bool) -> None:
        self.game = game
        self.skip_forced = skip_forced
        self.offender: int | None = None
        self._bots = bots
        self._pending_move: PartialMove | None = None

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self.game.state.turn

    @property
    def is_over(self) -> bool:
        """Whether no agent is left with an action to take."""
        return self._pending_move is None

    def play_on(self) -> None:
        """Make the bots' moves and the forced ones, until an agent must act or the game ends.

        The agent's choices are then left in `_pending_move`. A move is forced if it is the only
        legal move, and it is made for an agent only with `skip_forced`.
        """
        state = self.game.state
        # A game that is over has no legal moves.
        while state.legal and self._pending_move is None:
            bot = self._bots.get(state.turn)
            if len(state.legal) == 1 and (self.skip_forced or bot):  # Nobody needs to be asked.
                state.apply(state.legal[0])
            elif bot:
                self.game.apply(bot(self.game.view()))
            else:
                self._make_or_wait(start_move(state.legal, state.rules))

    def _make_or_wait(self, move: Move | PartialMove) -> None:
        """Make an agent's move if it is complete, or else wait for the agent's next action."""
        if self.skip_forced:
            move = take_forced_actions(move)
        if isinstance(move, PartialMove):
            self._pending_move = move
        else:
            self._pending_move = None
            self.game.state.apply(move)

    def step(self, action: SupportsIndex) -> None:
        """Take an action for the seat to move. An illegal action ends the episode."""
        if self._pending_move is None:
            raise ValueError("The episode is over. Call reset().")
        number = operator.index(action)
        if not 0 <= number < ACTION_COUNT:
            raise ValueError(f"An action is a whole number below {ACTION_COUNT}, not {action!r}.")
        if number in self._pending_move.options:
            self._make_or_wait(self._pending_move.take(number))
            self.play_on()
        else:
            self.offender = self.seat
            self._pending_move = None  # With no move pending, the episode is over.

    def observe(self, seat: int) -> tuple[Array, Array]:
        """Return a seat's observation and its mask of legal actions.

        A seat with nothing to do gets a mask of only "pass". Vector environments ask a policy for
        an action even after an episode's end, and an empty mask would make the policy fail.
        """
        view = View(self.game.state, seat, self.game.names)
        if self._pending_move is None or seat != self.seat:
            return observe(view), mask_of([PASS_ACTION])
        return observe(view, self._pending_move.chosen), self._pending_move.mask()

    def reward(self, seat: int) -> float:
        """Return a seat's reward: 1 for a win, -1 for a loss or an illegal action, and otherwise 0.

        `offender` is the seat that ended the episode with an illegal action, if any did.
        """
        if self.offender is not None:
            return -1.0 if seat == self.offender else 0.0
        outcome = self.game.outcome
        if outcome is None:
            return 0.0
        if seat not in outcome.winners:
            return -1.0
        is_tie = len(outcome.winners) > 1
        return 0.0 if is_tie else 1.0

    def render(self, mode: str | None) -> str | None:
        """Return the table in one line, as the seat to move sees it. "human" mode prints it."""
        text = narration.summary(self.game.view())
        if mode == "human":
            print(text)
            return None
        return text


def start_episode(rules: Rules, deal: int, bots: Mapping[int, Bot], skip_forced: bool) -> Episode:
    """Deal the game whose seed is `deal`, and play on until an agent must act.

    `bots` play their seats. With `skip_forced`, an agent's only legal action is taken for it.
    """
    # The seed also picks the seat that starts, so that no seat always has the first move.
    game = Game(rules, seed=deal, first=deal % rules.players)
    episode = Episode(game, bots, skip_forced)
    episode.play_on()
    every_action_was_skipped = skip_forced and episode.is_over
    if every_action_was_skipped:
        # An episode must have at least one step. So deal it again, and stop at the first action.
        episode = start_episode(rules, deal, bots, skip_forced=False)
        episode.skip_forced = True  # The later forced actions are still skipped.
    return episode
