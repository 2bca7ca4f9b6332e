"""Skipping a program's pauses, which are meant for a person who watches it play."""

import time
from types import SimpleNamespace
from typing import Any


def skip_pauses(variables: dict[str, Any]) -> dict[str, Any]:
    """Give a student's module a `sleep` that returns at once, and return what was replaced.

    The checks call a method hundreds of times. Only the student's own names for `time` and
    `time.sleep` change, so all other code still waits.
    """
    replaced: dict[str, Any] = {}
    for name, value in list(variables.items()):
        if value is time.sleep:
            variables[name] = _no_sleep
            replaced[name] = value
        elif value is time:
            variables[name] = SimpleNamespace(**vars(time) | {"sleep": _no_sleep})
            replaced[name] = value
    return replaced


def _no_sleep(seconds: float) -> None:
    """Stand in for `time.sleep`, and return at once."""
