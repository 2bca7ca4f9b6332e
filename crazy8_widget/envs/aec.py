"""The PettingZoo environment, in which every seat is an agent."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ..engine.cards.seeds import read_seed
from ..engine.rules.rules import CLASSIC, Rules, read_rules
from .encoding import ACTIONS, HIGHEST, Array
from .episode import Episode, Rendered


class CrazyEights(Rendered, AECEnv):  # type: ignore[misc]
    """Seat 0 is the agent "player_0", and so on."""

    metadata = {"name": "crazy_eights_v0", "render_modes": ["ansi", "human"]}  # noqa: RUF012

    def __init__(self, rules: Rules, skip_forced: bool, render_mode: str | None) -> None:
        super().__init__()
        self._rules, self._skip_forced, self.render_mode = rules, skip_forced, render_mode
        self._seats = {f"player_{seat}": seat for seat in range(rules.players)}
        self.possible_agents, self._seeds = [*self._seats], Random(read_seed(None))
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        """An `observation` and an `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The same under all rules."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the game that `seed` names, or else the next of a series that it started."""
        if seed is not None:
            self._seeds = Random(seed := read_seed(seed))
        deal = int(self._seeds.random() * 10**9) if seed is None else seed
        self.episode = Episode(self._rules, deal, {}, self._skip_forced)
        self.agents = agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = (dict.fromkeys(agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[self.episode.seat]

    def step(self, action: int) -> None:
        """Take an action for the selected agent or, once it is done, None."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.episode.step(action)
        self.agent_selection = self.possible_agents[self.episode.seat]
        if self.episode.is_over:
            self.rewards = {agent: self.episode.reward(at) for agent, at in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Array]:
        """What an agent may see."""
        observation, mask = self.episode.observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space() -> spaces.Dict:
    seen, mask = spaces.Box(0, HIGHEST, dtype=np.int8), spaces.Box(0, 1, (ACTIONS,), np.int8)
    return spaces.Dict({"observation": seen, "action_mask": mask})


def env(
    rules: Rules = CLASSIC, *, skip_forced: bool = True, render_mode: str | None = None
) -> CrazyEights:
    """A PettingZoo AEC environment. With `skip_forced`, an agent is asked only for real choices."""
    return CrazyEights(read_rules(rules), skip_forced, render_mode)
