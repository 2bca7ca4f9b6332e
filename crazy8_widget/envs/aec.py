"""The PettingZoo environment, in which every seat is an agent."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.env_logger import EnvLogger  # type: ignore[import-untyped]

from ..engine.cards.seeds import read_seed
from ..engine.game.log import Log
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from .actions import ACTION_COUNT, Array
from .episode import DEAL_NUMBERS, Episode, start_episode
from .observations import observation_space


class CrazyEights(AECEnv):  # type: ignore[misc]
    """A game in which seat 0 is the agent "player_0", and so on.

    It raises PettingZoo's errors for a call before `reset` by itself, since PettingZoo's wrapper
    for that would slow every step.
    """

    metadata = {"name": "crazy_eights_v0", "render_modes": ["ansi", "human"]}  # noqa: RUF012

    def __init__(self, rules: Rules, skip_forced: bool, render_mode: str | None) -> None:
        super().__init__()
        self._rules = rules
        self._skip_forced = skip_forced
        self._seats = {f"player_{seat}": seat for seat in range(rules.players)}
        self._deals = Random(read_seed(None))  # picks the deals; None asks for a random seed
        self.render_mode = render_mode
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(ACTION_COUNT) for agent in self._seats}
        self.observation_spaces = {agent: _masked_space(rules.players) for agent in self._seats}
        self._has_reset = False

    @property
    def log(self) -> Log:
        """The game so far, for `c8.replay`."""
        if not self._has_reset:
            raise ValueError("There is no game yet. Call env.reset() first.")
        return self._episode.game.log

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the space of an agent's actions, which is the same under all rules."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game, and clear each agent's rewards and flags.

        `seed` names the deal, and also starts the series of deals that later resets with no seed
        use.
        """
        if seed is None:
            deal_seed = int(self._deals.random() * DEAL_NUMBERS)
        else:
            deal_seed = read_seed(seed)
            self._deals = Random(deal_seed)
        self._episode: Episode = start_episode(self._rules, deal_seed, {}, self._skip_forced)
        self._has_reset = True
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._episode.seat]

    def step(self, action: int) -> None:
        """Take an action for the selected agent. Once that agent is done, the action is None."""
        if not self._has_reset:
            EnvLogger.error_step_before_reset()
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)  # PettingZoo's way to remove an agent that is done.
            return
        episode = self._episode
        episode.step(action)
        self.agent_selection = self.possible_agents[episode.seat]
        if episode.is_over:
            self.rewards = {agent: episode.reward(seat) for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Array]:
        """Return an agent's `observation` and `action_mask`."""
        if not self._has_reset:
            EnvLogger.error_observe_before_reset()
        observation, mask = self._episode.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        """Return the table in one line of text. "human" mode prints it."""
        if not self._has_reset:
            EnvLogger.error_render_before_reset()
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """Do nothing, since the environment holds nothing that must be released."""


def _masked_space(seats: int) -> spaces.Dict:
    """Return the space of an observation together with its mask of legal actions."""
    mask = spaces.Box(0, 1, (ACTION_COUNT,), np.int8)
    return spaces.Dict({"observation": observation_space(seats), "action_mask": mask})


def env(
    rules: Rules = CLASSIC, *, skip_forced: bool = True, render_mode: str | None = None
) -> CrazyEights:
    """Return a PettingZoo AEC environment.

    Args:
        rules: The rules to play by. Each of their seats is an agent.
        skip_forced: Whether an agent is asked only for real choices.
        render_mode: "ansi" for `render` to return a line of text, or "human" to print it.

    >>> table = env()
    >>> table.reset(seed=2)
    >>> table.agents, table.agent_selection
    (['player_0', 'player_1'], 'player_0')
    """
    return CrazyEights(read_rules(rules), skip_forced, render_mode)
