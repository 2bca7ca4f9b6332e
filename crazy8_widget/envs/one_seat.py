"""The Gymnasium environment, in which the agent has seat 0."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..engine.cards.seeds import read_seed
from ..engine.game.players import Bot, read_bot
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from .encoding import ACTIONS, HIGHEST, Array
from .episode import Episode, Rendered


class CrazyEightsEnv(Rendered, gymnasium.Env[Array, np.int64]):
    """`opponent` is a level's name or a bot, and plays every other seat."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponent: Bot | str = "medium",
        rules: Rules = CLASSIC,
        skip_forced: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self._rules, self._skip_forced = read_rules(rules), skip_forced
        self._bots = dict.fromkeys(range(1, rules.players), read_bot(opponent))
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = gymnasium.spaces.Box(0, HIGHEST, dtype=np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Deal the game that `seed` names, or else the next of a series that it started."""
        super().reset(seed=seed)
        deal = int(self.np_random.integers(10**9)) if seed is None else read_seed(seed)
        self.episode = Episode(self._rules, deal, self._bots, self._skip_forced)
        while self.episode.is_over:  # Skips kept the agent from ever having a turn.
            deal = int(self.np_random.integers(10**9))
            self.episode = Episode(self._rules, deal, self._bots, self._skip_forced)
        return self._observe()

    def _observe(self) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, self._mask = self.episode.observe(0)
        return observation, {"action_mask": self._mask}

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Take an action, and let the others answer."""
        self.episode.step(action)
        observation, info = self._observe()
        if self.episode.offender is not None:
            info["illegal_action"] = True
        return observation, self.episode.reward(0), self.episode.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as maskable learners ask for it."""
        return self._mask.astype(bool)
