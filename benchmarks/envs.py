"""Random agents' steps a second, side by side with OpenSpiel's rl_environment.

The rules are those of engine_speed.py. Each side gives the agent an observation and its legal
actions at each step that it asks for. Rounds alternate, and are timed by CPU time.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from engine_speed import RULES, SPIEL
from open_spiel.python import rl_environment

from crazy8_widget import envs


def ours(games: int, source: Random, unforced: bool) -> int:
    """Play games, and count the steps."""
    env, steps = envs.env(RULES, skip_forced=unforced), 0
    for _ in range(games):
        env.reset(source.randrange(10**9))
        for _agent in env.agent_iter():
            seen, _, done, _, _ = env.last()
            legal = seen["action_mask"].nonzero()[0]
            steps += len(legal) > unforced
            env.step(None if done else legal[source.randrange(len(legal))])
    return steps


def spiel(games: int, source: Random, unforced: bool) -> int:
    """The same in OpenSpiel."""
    env, steps = rl_environment.Environment(SPIEL), 0
    for _ in range(games):
        step = env.reset()
        while not step.last():
            legal = step.observations["legal_actions"][step.observations["current_player"]]
            steps += len(legal) > unforced
            step = env.step([legal[source.randrange(len(legal))]])
    return steps


def rate(driver: Callable[[Random], int], seed: int) -> float:
    """Steps in a second of CPU time."""
    began = time.process_time()
    return driver(Random(seed)) / (time.process_time() - began)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games in a round")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    for name, unforced in (("unforced decisions", True), ("all steps", False)):
        sides = [partial(side, options.games, unforced=unforced) for side in (ours, spiel)]
        rounds = [[rate(side, seed) for side in sides] for seed in range(options.rounds)]
        speeds = [f"{statistics.median(column):,.0f}" for column in zip(*rounds, strict=True)]
        ratio = statistics.median(own / other for own, other in rounds)
        print(f"{name}: {' against '.join(speeds)} a second, {ratio:.2f}x (target: 2x)")
