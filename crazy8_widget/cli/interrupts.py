"""Ctrl+C, as people press it: several times in a row."""

import math
import signal
import threading
from time import monotonic

_SECONDS_TO_STOP = 3


class _FirstPressOnly:
    """A handler of Ctrl+C that ignores more presses while the first is being acted on."""

    def __init__(self) -> None:
        self._pressed_at = -math.inf

    def __call__(self, _signal: int, _frame: object) -> None:
        """Raise KeyboardInterrupt for Ctrl+C, unless that was done in the last few seconds."""
        if monotonic() - self._pressed_at > _SECONDS_TO_STOP:
            self._pressed_at = monotonic()
            raise KeyboardInterrupt


def ignore_repeated_presses() -> None:
    """Keep a second Ctrl+C from breaking off the work of ending the students' processes.

    The handler stays in place, because some of that work is done as Python exits.
    """
    is_main_thread = threading.current_thread() is threading.main_thread()
    if is_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _FirstPressOnly())
