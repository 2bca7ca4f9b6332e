"""One game, stepped by actions. Both environments are this, in their library's clothes."""

from collections.abc import Mapping
from operator import index
from typing import SupportsIndex

import numpy as np

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.game.players import Bot
from ..engine.game.view import View
from ..engine.moves import Move
from ..engine.rules.rules import Rules
from ..engine.sentences import narration
from .encoding import ACTIONS, Array, Choice, first_choice, observe, unforced


class Episode:
    """The deal that `seed` names. It stands at an agent's next step, with `bots` played for."""

    def __init__(self, rules: Rules, seed: int, bots: Mapping[int, Bot], skip_forced: bool) -> None:
        self._bots = bots
        self.offender: int | None = None  # the seat that took an illegal action
        # A game with no choice in it still has one step, since an episode cannot start at its end.
        for self._skip_forced in (skip_forced, False):
            self.game = Game(rules, seed=seed, first=seed % rules.players)
            self._play_on()
            if not self.game.is_over:
                break
        self._skip_forced = skip_forced

    def _play_on(self) -> None:
        game, state = self.game, self.game.state
        while legal := state.legal:
            if len(legal) == 1 and (self._skip_forced or state.turn in self._bots):
                state.apply(legal[0])
            elif bot := self._bots.get(state.turn):
                game.apply(bot(game.view()))
            elif not self._reach(first_choice(legal, state.rules)):
                break
        self.seat, self.is_over = state.turn, not legal

    def _reach(self, step: Move | Choice) -> bool:
        """Make a move, or else wait at a choice. Says whether a move was made."""
        if isinstance(step := unforced(step) if self._skip_forced else step, Choice):
            self._choice = step
            return False
        self.game.state.apply(step)
        return True

    def step(self, action: SupportsIndex) -> None:
        """Take an action for the `seat` to move. An illegal one ends the episode."""
        if self.is_over:
            raise ValueError("The episode is over. Call reset().")
        if (number := index(action)) in self._choice.options:
            if self._reach(self._choice.take(number)):
                self._play_on()
        elif 0 <= number < ACTIONS:
            self.offender, self.is_over = self.seat, True
        else:
            raise ValueError(f"An action is a whole number below {ACTIONS}, not {action!r}.")

    def observe(self, seat: int) -> tuple[Array, Array]:
        """A seat's observation and its mask of legal actions."""
        view = View(self.game.state, seat, self.game.names)
        if self.is_over or seat != self.seat:
            return observe(view), np.zeros(ACTIONS, np.int8)
        return observe(view, self._choice.chosen), self._choice.mask()

    def reward(self, seat: int) -> float:
        """1 for a win, 0 for a share of one, and -1 for a loss or an illegal action."""
        if self.offender is not None or not (outcome := self.game.outcome):
            return -1.0 if seat == self.offender else 0.0
        return float(len(outcome.winners) == 1) if seat in outcome.winners else -1.0


class Rendered:
    """What both environments tell of their episode."""

    episode: Episode
    render_mode: str | None

    @property
    def log(self) -> Log:
        """The game so far, for `c8.replay`."""
        return self.episode.game.log

    def render(self) -> str | None:
        """The table in a line, as the seat to move sees it. In "human" mode it is printed."""
        text = narration.summary(self.episode.game.view())
        return print(text) if self.render_mode == "human" else text
