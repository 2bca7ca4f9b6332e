"""The Gymnasium environment, in which the agent has seat 0."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..engine.cards.seeds import read_seed
from ..engine.game.log import Log
from ..engine.game.players import Bot, read_bot
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from .actions import ACTION_COUNT, Array
from .episode import DEAL_NUMBERS, Episode, start_episode
from .observations import observation_space

_AGENTS_SEAT = 0


class CrazyEightsEnv(gymnasium.Env[Array, np.int64]):
    """A game against bots. `opponent` is a level's name or a bot, and plays every other seat."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: Bot | str = "medium",
        rules: Rules = CLASSIC,
        skip_forced: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self._rules = read_rules(rules)
        self._skip_forced = skip_forced
        self._bots = dict.fromkeys(range(1, self._rules.players), read_bot(opponent))
        self._episode: Episode | None = None
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self.observation_space = observation_space(self._rules.players)

    @property
    def episode(self) -> Episode:
        """The episode that `reset` last started."""
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call env.reset() first.")
        return self._episode

    @property
    def log(self) -> Log:
        """The game so far, for `c8.replay`."""
        return self.episode.game.log

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start a new game, and return the agent's first observation and info.

        `seed` names the deal, and also starts the series of deals that later resets with no seed
        use.
        """
        super().reset(seed=seed)
        deal_seed = self._next_deal() if seed is None else read_seed(seed)
        episode = start_episode(self._rules, deal_seed, self._bots, self._skip_forced)
        while episode.is_over:  # Skip cards let a bot win before the agent had a turn.
            episode = start_episode(self._rules, self._next_deal(), self._bots, self._skip_forced)
        self._episode = episode
        return self._observation_and_info()

    def _next_deal(self) -> int:
        """Return the seed of the next deal, from the random series that `reset` last seeded."""
        return int(self.np_random.integers(DEAL_NUMBERS))

    def _observation_and_info(self) -> tuple[Array, dict[str, Any]]:
        """Return what the agent is told after a reset or step. "human" mode prints the table."""
        if self.render_mode == "human":
            self.render()
        observation, mask = self.episode.observe(_AGENTS_SEAT)
        info: dict[str, Any] = {"action_mask": mask}
        if self.episode.offender is not None:  # A seat took an illegal action.
            info["illegal_action"] = True
        return observation, info

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Take an action, and let the bots answer."""
        episode = self.episode
        episode.step(action)
        observation, info = self._observation_and_info()
        truncated = False
        return observation, episode.reward(_AGENTS_SEAT), episode.is_over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal, in the form that maskable learners ask for."""
        _, mask = self.episode.observe(_AGENTS_SEAT)
        return mask.astype(bool)

    def render(self) -> Any:
        """Return the table in one line of text. "human" mode prints it."""
        return self.episode.render(self.render_mode)
