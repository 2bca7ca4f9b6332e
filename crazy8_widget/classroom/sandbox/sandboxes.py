"""A guest: a process for somebody else's code, which is sent calls and answers with JSON.

Nothing from a guest is trusted or unpickled. It is a new Python, and so knows nothing of its host.
"""

import gc
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from json import dumps  # A hand-in may write `json.dumps = 3`.
from pathlib import Path
from time import monotonic
from typing import Any

from ...faults import OutOfTime, call_within
from .worker import Worker, library_path

MEMORY_LIMIT, _FILE_LIMIT, _ANSWER_LIMIT = 2 * 2**30, 100_000_000, 1_000_000
START_SECONDS = 60.0
PACKAGE = Path(__file__).parents[2]
ENVIRONMENT = {
    "PYTHONHASHSEED": "6640",  # A set of strings must have one order in every process.
    "OMP_NUM_THREADS": "1",
}
_FOR_HAND_INS = {"PYTHONUTF8": "1", "MPLBACKEND": "agg", "CRAZY8_SEED": "1"}
_KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH")
_LEFT = 86  # the exit status of a fork that was told to leave
# A call is made for every move, and finding its method by name is much of the cost.
_pack_method, _unpack_method = cache(pickle.dumps), cache(pickle.loads)


def python_command(function: Callable[[], None], path: list[str]) -> list[str]:
    """A command that calls a function of this copy of the package, with these folders to import."""
    start = f"""import sys
sys.path = [{str(PACKAGE.parent)!r}, *sys.path, *sys.argv[1:]]
import {PACKAGE.name}
del sys.path[0]
from {function.__module__} import {function.__name__} as serve
serve()"""
    return [sys.executable, "-P", "-c", start, *path]  # Without -P, a random.py here would be run.


def has_processes() -> bool:
    """Whether this Python can start others."""
    return sys.platform not in ("emscripten", "wasi")


class LocalSandbox:
    """Code in this process, for a debugger or a browser. Nothing shields anyone from it."""

    def __init__(self, room: type[Worker], files: Mapping[str, bytes] | None = None) -> None:
        self._copy = None if files is None else _copy_of(files)
        self._room = room(self._copy.name if self._copy else None, shares_process=True)

    def call(self, seconds: float, method: Callable[..., object], *arguments: object) -> Any:
        """Call a method of the room. It is timed, but only under Pyodide can it be stopped."""
        deadline = monotonic() + seconds
        with suppress(OutOfTime), self._room.entered():
            answer = call_within(seconds, method, self._room, *arguments)
            if monotonic() <= deadline:
                return answer
        raise TimeoutError

    def fork(self) -> bool:
        """A room in this process cannot be copied."""
        return False

    def leave_fork(self) -> None:
        """There is none to leave."""

    def close(self) -> None:
        """Delete the copy of the files."""
        if self._copy:
            self._copy.cleanup()


class Sandbox:
    """A room in a process of its own. With `files`, that runs in a copy of them and sees no more.

    With none it is for the user's own code, and imports from `path`. Raises OSError if it was to
    be `confined`, and cannot be.
    """

    def __init__(
        self,
        room: type[Worker],
        files: Mapping[str, bytes] | None,
        *,
        confined: bool,
        path: list[str] | None = None,
    ) -> None:
        self._deadline, self._closed = math.inf, threading.Event()
        with _COMING_OR_GOING:
            self._copy = None if files is None else _copy_of(files)
            folder = self._copy.name if self._copy else None
            self._process = _start(folder, path or library_path())
            _RUNNING.add(self)
        assert self._process.stdin and self._process.stdout
        self._calls, self._answers = self._process.stdin, self._process.stdout
        threading.Thread(target=self._watch, daemon=True).start()
        if refusal := self.call(START_SECONDS, _set_up, room, folder, confined):
            self.close()
            raise OSError(refusal)

    def _watch(self) -> None:
        """Killing the process ends any wait for it, on every system."""
        while not self._closed.wait(0.25):
            if monotonic() > self._deadline:
                self._kill()

    def call(self, seconds: float, method: Callable[..., object], *arguments: object) -> Any:
        """Call a method of the room. Raises TimeoutError, or EOFError if the process has died."""
        self._deadline = deadline = monotonic() + seconds
        try:
            self._calls.write(pickle.dumps((_pack_method(method), arguments)))
            self._calls.flush()
            return json.loads(self._answers.readline(_ANSWER_LIMIT).decode())
        except (OSError, ValueError, RecursionError):
            raise EOFError from None
        finally:
            self._deadline = math.inf
            if monotonic() > deadline:
                raise TimeoutError

    def fork(self) -> bool:
        """Go on in a copy of the room as it is now, if the system can make one."""
        self._signal("SIGCONT")
        return self.call(START_SECONDS, _fork) is True

    def leave_fork(self) -> None:
        """Throw that copy away, and stop whatever it left running until the next."""
        self.call(START_SECONDS, _leave)
        self._signal("SIGSTOP")

    def _signal(self, name: str) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.Signals[name])

    def _kill(self) -> None:
        self._signal("SIGKILL")
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True
            )

    def close(self) -> None:
        """Kill the process and any that it started, and delete the copy of the files."""
        with _COMING_OR_GOING, suppress(OSError):
            self._closed.set()
            _RUNNING.discard(self)
            self._kill()
            self._process.wait()
            if self._copy:
                self._copy.cleanup()
            self._answers.close()
            self._calls.close()


_RUNNING: set[Sandbox] = set()
_COMING_OR_GOING = threading.RLock()


def close_every_guest() -> None:
    """End this process's guests, even in mid-call, and let no more start. Then exit."""
    _COMING_OR_GOING.acquire()
    for guest in _RUNNING.copy():
        guest.close()


def must_confine(confine: bool, alone: bool) -> bool:
    """Whether hand-ins are to be confined. Raises ValueError if a class's cannot be."""
    try:
        if confine and not has_processes():
            raise OSError("a browser has no processes")
        if confine:
            Sandbox(Worker, {}, confined=True).close()
    except OSError as error:
        if not alone:
            raise ValueError(
                f"Hand-ins cannot be confined here: {error}. Mark on Linux or macOS, or on Windows "
                "in WSL2. To run them with all your rights, give confine=False or --no-confine."
            ) from None
        return False
    return confine


def _copy_of(files: Mapping[str, bytes]) -> tempfile.TemporaryDirectory[str]:
    copy = tempfile.TemporaryDirectory(prefix="crazy8-", ignore_cleanup_errors=True)
    for name, data in files.items():
        # A name that this system refuses cannot be opened either.
        with suppress(OSError, ValueError):
            file = Path(copy.name, name.replace(":", "_"))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    return copy


def _start(folder: str | None, path: list[str]) -> subprocess.Popen[bytes]:
    command, environment = python_command(serve, path), dict(os.environ)
    if folder:
        command.insert(1, "-S")  # A .pth file may add any folder to the path.
        environment = {n: environment[n] for n in _KEPT_VARIABLES if n in environment}
        environment |= _FOR_HAND_INS | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), folder)
    # In a session of its own, it has no terminal, and can be killed with all that it starts.
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment | ENVIRONMENT,
        start_new_session=True,
    )


# The rest runs in the guest.
_rooms: list[Worker] = []


def serve() -> None:
    """Answer each pickled call on standard input with a line of JSON, until the input ends."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    while calls.peek(1):
        method, arguments = pickle.load(calls)
        answers.write(dumps(_unpack_method(method)(*_rooms, *arguments)) + "\n")
        answers.flush()


def _set_up(room: type[Worker], folder: str | None, confined: bool) -> str:
    """Set the process's limits, and make its room. Returns why it cannot be confined, if so."""
    _rooms.append(room(folder))
    if sys.platform != "win32":
        _set_limits(is_hand_in=bool(folder))
    try:
        if confined and folder:
            from .confinement import confine  # A browser's Python has no ctypes.

            libraries = [str(Path(prefix, "lib")) for prefix in (sys.prefix, sys.base_prefix)]
            confine([*sys.path, *libraries, str(PACKAGE)], folder)
    except OSError as error:
        return str(error)
    return ""


def _set_limits(is_hand_in: bool) -> None:
    import resource

    limits = {resource.RLIMIT_DATA: MEMORY_LIMIT}
    with suppress(OSError):
        if is_hand_in:
            limits |= {resource.RLIMIT_FSIZE: _FILE_LIMIT, resource.RLIMIT_CORE: 0}
            running = Path("/proc/loadavg").read_text().split()[3].partition("/")[2]
            limits[resource.RLIMIT_NPROC] = int(running) + 1000  # It counts all a user's threads.
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # The system has a lower limit, or keeps none.
            resource.setrlimit(kind, (most, most))


def _fork(_: Worker) -> bool:
    """The child answers this call. The parent waits, and answers the call that ends the child."""
    if sys.platform != "linux" or threading.active_count() > 1:  # Elsewhere it is not safe.
        return False
    gc.freeze()  # A collection in a fork would copy every page that it looks at.
    if (child := os.fork()) and os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != _LEFT:
        os._exit(1)
    return True


def _leave(_: Worker) -> None:
    os._exit(_LEFT)
