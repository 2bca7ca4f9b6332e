"""Skipping a program's pauses, which are meant for a person who watches it play."""

import time
from types import SimpleNamespace
from typing import Any


def skip_pauses(variables: dict[str, Any]) -> dict[str, Any]:
    """Replace `time` and `sleep` among a student's variables, so that sleeping takes no time.

    Return the old values by name, so that they can be put back. The checks call a method hundreds
    of times. The real `time` module is not changed, so all other code still waits.
    """
    replaced: dict[str, Any] = {}
    for name, value in list(variables.items()):
        if value is time.sleep:
            variables[name] = _no_sleep
            replaced[name] = value
        elif value is time:
            members_of_time = vars(time) | {"sleep": _no_sleep}
            variables[name] = SimpleNamespace(**members_of_time)  # It stands in for the module.
            replaced[name] = value
    return replaced


def _no_sleep(seconds: float) -> None:
    """Stand in for `time.sleep`, and return at once."""
