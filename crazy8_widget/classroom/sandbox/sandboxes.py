"""A sandbox: a process that runs somebody else's code, takes calls and answers with JSON.

Nothing from a sandbox is trusted or unpickled. It is a new Python, and so it holds none of the
caller's data. The object inside it that takes the calls is a `Worker`.
"""

from __future__ import annotations

import json
import math
import pickle
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

from ...faults import OutOfTime, call_within
from ...language import current_language
from . import server
from .processes import ServerProcess, has_processes
from .worker import Worker, library_path

__all__ = [
    "START_SECONDS",
    "AnySandbox",
    "LocalSandbox",
    "Sandbox",
    "SandboxGroup",
    "Stopped",
    "has_processes",
    "must_confine",
]

START_SECONDS = 60.0  # for a step that runs none of the student's code
_ANSWER_LIMIT = 1_000_000  # bytes
_DEADLINE_CHECK_SECONDS = 0.1

# A call is made for every move, and pickling its method would be much of the cost.
_pickle_method = cache(pickle.dumps)
_current_group: ContextVar[SandboxGroup | None] = ContextVar("sandbox group", default=None)


class Stopped(BaseException):
    """Raised in a thread that uses a sandbox after the sandbox's group has been stopped."""


class SandboxGroup:
    """The sandboxes that some threads start, so that another thread can end them all."""

    def __init__(self) -> None:
        self.is_stopped = False
        self.sandboxes: set[Sandbox] = set()

    def join(self) -> None:
        """Put each sandbox that the current thread starts from now on into this group."""
        _current_group.set(self)

    def stop(self) -> None:
        """Kill every sandbox, even in mid-call. Threads that use or start one get `Stopped`."""
        self.is_stopped = True
        for sandbox in self.sandboxes.copy():
            sandbox.kill()

    def close(self) -> None:
        """Close every sandbox that is still open. Call it once no thread is using one."""
        for sandbox in self.sandboxes.copy():
            sandbox.close()


class Sandbox:
    """A worker in a process of its own, which runs in a temporary copy of `files`.

    With no files it is for the user's own code, and imports from `path`. Raises OSError if it was
    to be `confined`, and cannot be.
    """

    def __init__(
        self,
        worker_class: type[Worker],
        files: Mapping[str, bytes] | None,
        *,
        confined: bool,
        path: list[str] | None = None,
    ) -> None:
        """Copy the files, start the process, and wait until its worker is ready for calls."""
        self._group = _current_group.get() or SandboxGroup()
        if self._group.is_stopped:
            raise Stopped
        self._deadline = math.inf  # when the call in progress must have been answered
        self._closed = threading.Event()
        self._end_lock = threading.RLock()  # One thread may kill it while another closes it.
        self._temporary_folder = None if files is None else _temporary_copy(files)
        folder = self._temporary_folder.name if self._temporary_folder else None
        self._process = ServerProcess(folder, path or library_path())
        self._group.sandboxes.add(self)
        try:
            self._set_up(worker_class, folder, confined)
        except BaseException:
            self.close()
            raise

    def _set_up(self, worker_class: type[Worker], folder: str | None, confined: bool) -> None:
        """Start the thread that enforces time limits, and have the new process make its worker.

        The worker runs in `folder`. If the process is to be `confined` and cannot be, it answers
        with the reason, which is raised as an OSError.
        """
        threading.Thread(target=self._kill_when_late, daemon=True).start()
        message = worker_class, folder, confined, current_language()
        refusal = self._exchange(message, START_SECONDS, self._read_answer)
        if refusal:
            raise OSError(refusal)

    def _kill_when_late(self) -> None:
        """Until the sandbox is closed, kill it if a call is overdue or its group is stopped."""
        while not self._closed.wait(_DEADLINE_CHECK_SECONDS):
            if monotonic() > self._deadline or self._group.is_stopped:
                self.kill()

    def call(self, seconds: float, method: Callable[..., object], *arguments: object) -> Any:
        """Call a method of the worker, and return its answer.

        Raises TimeoutError if that takes over `seconds`, and EOFError if the process has died.
        """
        return self._exchange((_pickle_method(method), arguments), seconds, self._read_answer)

    def call_with_heartbeats(
        self, seconds: float, method: Callable[..., object], *arguments: object
    ) -> Any:
        """Do as `call` does, but start the time afresh whenever the worker sends a heartbeat.

        This is only for the user's own code, since a hand-in could send heartbeats for ever.
        """

        def read_answer() -> bytes:
            line = self._process.answers.readline()
            while line == server.HEARTBEAT:
                self._deadline = monotonic() + seconds
                line = self._process.answers.readline()
            return line

        return self._exchange((_pickle_method(method), arguments), seconds, read_answer)

    def _read_answer(self) -> bytes:
        return self._process.answers.readline(_ANSWER_LIMIT)

    def _exchange(self, message: object, seconds: float, read_answer: Callable[[], bytes]) -> Any:
        """Send a pickled message to the process, and return its answer, decoded from JSON.

        `read_answer` waits for the answer's line. Another thread kills the process once `seconds`
        have passed, which ends that wait. Raises TimeoutError then, and EOFError if the process has
        died or has answered with something other than JSON.
        """
        self._deadline = monotonic() + seconds
        try:
            self._process.calls.write(pickle.dumps(message))
            self._process.calls.flush()
            answer = json.loads(read_answer().decode())
        except (OSError, ValueError, RecursionError):
            self._end_call()
            raise EOFError from None
        self._end_call()
        return answer

    def _end_call(self) -> None:
        """Clear the deadline of the call that has just ended, and raise if the call was cut short.

        Raises Stopped if another thread stopped this sandbox's group, and TimeoutError if the call
        was late.
        """
        is_late = monotonic() > self._deadline
        self._deadline = math.inf
        if self._group.is_stopped:
            raise Stopped
        if is_late:
            raise TimeoutError

    def fork(self) -> bool:
        """Send later calls to a forked copy of the worker. Return whether one could be made.

        The process is woken first, since `leave_fork` suspends it.
        """
        self._process.resume()
        answer = self.call(START_SECONDS, server.start_fork)
        return answer is True  # A sandbox is not trusted, and could answer with any JSON.

    def leave_fork(self) -> None:
        """Throw away the copy that `fork` made, and suspend the sandbox until the next `fork`."""
        self.call(START_SECONDS, server.end_fork)
        self._process.pause()

    def kill(self) -> None:
        """Kill the process and any that it started. Any thread may call this."""
        with self._end_lock:
            if not self._closed.is_set():
                self._process.kill()

    def close(self) -> None:
        """Kill the process and any that it started, and delete the copy of the files."""
        with self._end_lock:
            if self._closed.is_set():
                return
            self._process.close()
            self._closed.set()
            if self._temporary_folder:
                self._temporary_folder.cleanup()
            self._group.sandboxes.discard(self)


class LocalSandbox:
    """A worker in this very process, for a debugger or a browser. It protects nobody."""

    def __init__(
        self, worker_class: type[Worker], files: Mapping[str, bytes] | None = None
    ) -> None:
        self._temporary_folder = None if files is None else _temporary_copy(files)
        folder = self._temporary_folder.name if self._temporary_folder else None
        self._worker = worker_class(folder, shares_process=True)

    def call(self, seconds: float, method: Callable[..., object], *arguments: object) -> Any:
        """Call a method of the worker, and return its answer.

        Raises TimeoutError if that took over `seconds`. Only in a browser is the call stopped then.
        """
        deadline = monotonic() + seconds
        with suppress(OutOfTime), self._worker.in_hand_in():
            answer = call_within(seconds, method, self._worker, *arguments)
            if monotonic() <= deadline:
                return answer
        # Either a browser stopped the call with OutOfTime, or the call ended after the deadline.
        raise TimeoutError

    def call_with_heartbeats(
        self, seconds: float, method: Callable[..., object], *arguments: object
    ) -> Any:
        """Call a method of the worker with no time limit, since nothing here could enforce one."""
        return self.call(math.inf, method, *arguments)

    def fork(self) -> bool:
        """Return False, because a worker in this process cannot be copied."""
        return False

    def leave_fork(self) -> None:
        """Do nothing, because no copy was made."""

    def close(self) -> None:
        """Delete the copy of the files."""
        if self._temporary_folder:
            self._temporary_folder.cleanup()


AnySandbox = Sandbox | LocalSandbox


def must_confine(confine: bool, alone: bool) -> bool:
    """Return whether students' code is to run confined, away from the user's files and network.

    The code is confined if the user asked for that with `confine`, and this system is able to do
    it. If the system is not able, one hand-in that is checked `alone` runs unconfined. For a whole
    class, ValueError is raised.
    """
    if not confine:
        return False
    obstacle = _obstacle_to_confinement()
    can_confine = obstacle == ""
    if can_confine:
        return True
    if alone:
        return False
    raise ValueError(
        f"Hand-ins cannot be confined here: {obstacle}. Mark on Linux or macOS, or on Windows "
        "in WSL2. To run them with all your rights, give confine=False or --no-confine."
    )


def _obstacle_to_confinement() -> str:
    """Try to start a confined sandbox. Return why that failed, or "" if it worked."""
    if not has_processes():
        return "a browser has no processes"
    try:
        Sandbox(Worker, {}, confined=True).close()
    except OSError as error:
        return str(error)
    return ""


def _temporary_copy(files: Mapping[str, bytes]) -> tempfile.TemporaryDirectory[str]:
    """Write files, given by name, into a new temporary folder, and return that folder."""
    copy = tempfile.TemporaryDirectory(prefix="crazy8-", ignore_cleanup_errors=True)
    for name, data in files.items():
        # A name that this system refuses could not be opened by the hand-in either.
        with suppress(OSError, ValueError):
            # On Windows, a name with a colon could lead to another drive.
            file = Path(copy.name, name.replace(":", "_"))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    return copy
