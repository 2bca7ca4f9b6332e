"""Small neural networks that turn a position's features into a chance to win.

training/train.py makes their weights. They count in whole numbers, so every machine agrees.
"""

import json
import math
from collections.abc import Iterable
from functools import cache
from operator import mul
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
SCALE = 256  # the whole number that stands for 1.0 in a weight
_ONE = 4096  # the whole number that stands for 1.0 in a feature or a unit's output


@cache
def _layers(network: str) -> list[list[list[int]]]:
    """Read a network: for each layer, for each unit, its weights and then its bias."""
    layers: list[list[list[int]]] = json.loads((WEIGHTS / f"{network}.json").read_bytes())
    return layers


def evaluate(features: Iterable[float], network: str = "classic") -> float:
    """Return the chance to win that the network of this name gives to a position's features.

    It counts in whole numbers, so that every machine agrees. `_ONE` stands for 1.0 in an input,
    and `SCALE` for 1.0 in a weight.
    """
    inputs = [round(feature * _ONE) for feature in features]
    for layer in _layers(network):
        inputs.append(_ONE)  # A unit's last weight is its bias, which is multiplied by 1.0.
        sums = [sum(map(mul, weights, inputs)) // SCALE for weights in layer]
        inputs = [max(total, 0) for total in sums]  # ReLU
    log_odds = sums[0] / _ONE  # The last layer has one unit, and no ReLU.
    # The logistic function. It is rounded, as tanh may differ in its last bit between platforms.
    return round(0.5 + math.tanh(log_odds / 2) / 2, 6)


def ramp(value: float, *bounds: float) -> list[float]:
    """Turn one number into several features, so that a network can weigh each range by itself.

    The ranges run from 0 to the first bound, and from each bound to the next. A range's feature is
    the part of it that lies below `value`.

    >>> ramp(3, 1, 2, 4, 8)
    [1, 1, 0.5, 0]
    """
    features: list[float] = []
    low: float = 0
    for high in bounds:
        if value >= high:
            features.append(1)
        elif value <= low:
            features.append(0)
        else:
            features.append((value - low) / (high - low))
        low = high
    return features
