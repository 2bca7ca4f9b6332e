"""A process for other people's code: it has limits, and it is killed when its work is done."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

MEMORY_LIMIT = 2 * 2**30
# A fork takes milliseconds, and is safe here because a worker has no threads.
_CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
_LONGEST_WAIT = 1e6  # seconds: the system's call takes no more


class Disposable:
    """Runs `target(connection, *arguments)` in a new process.

    `lifelines` are pipes that stay silent until whoever wants the work has gone.
    """

    def __init__(
        self, lifelines: Sequence[int], target: Callable[..., None], *arguments: object
    ) -> None:
        self._lifelines = lifelines
        self._connection, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_run, args=(target, theirs, *arguments))
        self._process.start()
        theirs.close()

    def send(self, message: object) -> None:
        """Send a message. If the process has died, `receive` will say so."""
        with suppress(OSError):
            self._connection.send(message)

    def receive(self, seconds: float) -> Any:
        """The next message. Raises TimeoutError, or EOFError if the process has died."""
        ready = wait([self._connection, *self._lifelines], min(seconds, _LONGEST_WAIT))
        if not ready:
            raise TimeoutError
        if ready != [self._connection]:
            sys.exit()
        try:
            return self._connection.recv()
        except Exception:  # It died in mid-message, or wrote something else to the pipe.
            raise EOFError from None

    def close(self) -> None:
        """Kill the process, and any that it started."""
        self._process.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.join()
        self._connection.close()


def _run(target: Callable[..., None], connection: Connection, *arguments: object) -> None:
    if sys.platform != "win32":
        import resource

        os.setpgid(0, 0)
        with suppress(ValueError, OSError):  # The system has a lower limit, or keeps none.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    sys.setswitchinterval(0.0005)  # Each thread that a bot leaves running delays a move this long.
    target(connection, *arguments)
