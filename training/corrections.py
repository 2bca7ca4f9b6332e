"""Fit the corrections in bots/search/opponents.py to classic games, and print them."""

import argparse
import math
import sys
from operator import mul
from pathlib import Path

import crazy8_widget as c8
from crazy8_widget.bots.search.hard import Search, clamp_chance
from crazy8_widget.bots.search.opponents import regression_terms
from crazy8_widget.bots.search.support import endgame_applies

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
import coach

EFFORT = 2000  # Under classic rules, playouts hardly move the level of a chance.
Cases = list[tuple[tuple[float, ...], float]]  # an estimate's terms, and the share of the win
RATES = (2, 1, 40, 30)  # larger for the terms that are mostly 0


class Uncorrected(Search):
    """A search whose estimates are left as they are."""

    def chance(self, score: float) -> float:
        """The estimate itself."""
        return clamp_chance(score)


def predict(weights: list[float], inputs: tuple[float, ...]) -> float:
    """Return the chance that a logistic regression with these weights gives to some inputs."""
    log_odds = sum(map(mul, weights, inputs))
    return 1 / (1 + math.exp(-log_odds))


def fit(cases: Cases) -> list[float]:
    """The weights of a logistic regression, by gradient descent."""
    weights = [0.0, 1.0, 1.0, 0.0]
    for _ in range(200):
        errors = [predict(weights, inputs) - won for inputs, won in cases]
        for index, rate in enumerate(RATES):
            column = [inputs[index] for inputs, _ in cases]
            weights[index] -= rate * sum(map(mul, column, errors)) / len(cases)
    return [round(weight, 2) for weight in weights]


def correction(level: str, games: int, keep: Path | None) -> list[float]:
    """A level's corrections. Open endgames are left out, since most are solved exactly.

    So are the odd deals, on which the benchmark checks the result.
    """
    cases: Cases = []
    for deal, view, won in coach.positions(coach.games(c8.CLASSIC, level, games, keep)):
        if deal % 2 == 0 and not endgame_applies(view):
            chance = Uncorrected(view).outlook(EFFORT)
            if chance < 1:
                cases.append((regression_terms(chance, view.stock_size), won))
    return fit(cases)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="against each level")
    parser.add_argument("--keep", type=Path, help="a folder of games, shared with the benchmarks")
    options = parser.parse_args()
    for name in ("easy", "hard"):
        print(f'"{name}": {correction(name, options.games, options.keep)},', flush=True)
