"""Starts and kills the process of a sandbox, together with any processes that it starts."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

PACKAGE_FOLDER = Path(__file__).parents[2]

_FIXED_VARIABLES = {
    "PYTHONHASHSEED": "6640",  # A set of strings must have one order in every process.
    "OMP_NUM_THREADS": "1",
}
_HAND_IN_VARIABLES = {
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "CRAZY8_SEED": "1",
    "USER": "student",
    "USERNAME": "student",
}
_INHERITED_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH")
_FOLDER_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR")

# The subprocess module has these two names only on Windows.
_CREATE_NEW_PROCESS_GROUP = 0x200
_CREATE_NO_WINDOW = 0x8000000

# Imports this copy of the package, without leaving the folder that holds it on the path.
_START_SCRIPT = f"""import sys
sys.path = [{str(PACKAGE_FOLDER.parent)!r}, *sys.path, *sys.argv[1:]]
import {PACKAGE_FOLDER.name}
del sys.path[0]
from {__package__}.server import serve
serve()"""
# Waits for its input to end, and then kills the process group that is its argument.
_WATCHDOG_SCRIPT = 'read line; kill -9 -"$0"'


def has_processes() -> bool:
    """Return whether this Python can start other processes. One in a browser cannot."""
    return sys.platform not in ("emscripten", "wasi")


class ServerProcess:
    """A new Python that runs `server.serve`. It reads from `calls` and writes to `answers`.

    A hand-in's process runs in `folder`, without the user's environment variables. For the user's
    own code `folder` is None. Either can import from the folders in `import_path`.
    """

    def __init__(self, folder: str | None, import_path: list[str]) -> None:
        self._process = _start_python(folder, import_path)
        self._watchdog = _start_watchdog(self._process.pid)
        assert self._process.stdin and self._process.stdout
        self.calls = self._process.stdin
        self.answers = self._process.stdout

    def pause(self) -> None:
        """Suspend the process and all that it started, except on Windows."""
        self._signal_group("SIGSTOP")

    def resume(self) -> None:
        """Let the processes run again after `pause`."""
        self._signal_group("SIGCONT")

    def kill(self) -> None:
        """Kill the process and all that it started. This ends any wait for an answer."""
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            # An inherited input that another thread is reading would keep taskkill from starting.
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        else:
            self._signal_group("SIGKILL")

    def close(self) -> None:
        """Kill the processes, wait until they have ended, and close the pipes."""
        self.kill()
        if self._watchdog is not None:
            with self._watchdog:  # Leaving the block closes its pipe, and waits for it to end.
                self._watchdog.kill()
        self._process.wait()
        self.answers.close()
        with suppress(OSError):  # A call may have been only half sent.
            self.calls.close()

    def _signal_group(self, name: str) -> None:
        """Send the signal with this name to the process and all that it started, if it can be.

        On Windows, which has no such signals, this does nothing.
        """
        if sys.platform != "win32":
            with suppress(OSError):  # The processes have ended already.
                os.killpg(self._process.pid, signal.Signals[name])


def _start_python(folder: str | None, import_path: list[str]) -> subprocess.Popen[bytes]:
    """Start and return the Python process of a sandbox, with pipes to its input and output.

    `folder` is where a student's code runs, or None for the user's own code. The new process has no
    terminal, so that Ctrl+C reaches only the calling process.
    """
    options = ["-P"]  # Otherwise a random.py in the folder would be imported in place of Python's.
    if folder is not None:
        options.append("-S")  # Otherwise a .pth file might put the user's own folders on the path.
    windows_flags = 0
    if sys.platform == "win32":  # There, start_new_session does nothing.
        windows_flags = _CREATE_NEW_PROCESS_GROUP | _CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, *options, "-c", _START_SCRIPT, *import_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=_environment(folder),
        start_new_session=True,
        creationflags=windows_flags,
    )


def _environment(folder: str | None) -> dict[str, str]:
    """Return the environment variables for a hand-in in `folder`, or else for the user's code."""
    if folder is None:
        return dict(os.environ) | _FIXED_VARIABLES
    inherited = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
    folders = dict.fromkeys(_FOLDER_VARIABLES, folder)
    return inherited | folders | _HAND_IN_VARIABLES | _FIXED_VARIABLES


def _start_watchdog(group_id: int) -> subprocess.Popen[bytes] | None:
    """Start and return a shell that kills a process group if the calling process dies first.

    The shell's input is a pipe from the calling process, and the system closes that pipe however
    the caller ends. On Windows nothing is started, and the result is None.
    """
    if sys.platform == "win32":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG_SCRIPT, str(group_id)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
