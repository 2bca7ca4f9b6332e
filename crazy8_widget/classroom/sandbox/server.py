"""The program that runs inside a sandbox's process: it makes a Worker, and answers calls to it."""

import gc
import json
import os
import pickle
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from ...language import set_language
from .processes import PACKAGE_FOLDER
from .worker import Worker

MEMORY_LIMIT = 2 * 2**30  # bytes
HEARTBEAT = b"\n"  # sent in place of an answer, by a long call that is still making progress
_FILE_SIZE_LIMIT = 100_000_000  # bytes
_EXTRA_THREADS_LIMIT = 1000
_MEMORY_CHECK_SECONDS = 0.1
_FORK_ENDED = 86  # the exit status of a fork that was told to end

# These are fetched now, because a hand-in may assign to `json.dumps`.
_to_json = json.JSONEncoder().encode
# A call is made for every move, and finding its method by name would be much of the cost.
_unpickle_method = cache(pickle.loads)


def serve() -> None:
    """Make the worker that the first message describes, then answer calls until the input ends.

    Each call is a pickle, and each answer is one line of JSON.
    """
    calls, answers = _take_standard_streams()
    worker_class, folder, confined, language = pickle.load(calls)
    set_language(language)
    worker = worker_class(folder)
    worker.send_heartbeat = lambda: _send(answers, HEARTBEAT)
    refusal = _restrict_process(folder, confined)  # why it could not be confined, or ""
    _send_answer(answers, refusal)
    while True:
        pickled_method, arguments = pickle.load(calls)  # Its EOFError ends the process.
        method = _unpickle_method(pickled_method)
        _send_answer(answers, method(worker, *arguments))


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Return private copies of standard input and output, and point the originals at nothing.

    The copies carry the calls and the answers, which a student's `print` or `input` then cannot
    disturb.
    """
    calls = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return calls, answers


def _send_answer(answers: BinaryIO, answer: object) -> None:
    """Write an answer to the pipe `answers`, as one line of JSON."""
    _send(answers, f"{_to_json(answer)}\n".encode())


def _send(answers: BinaryIO, line: bytes) -> None:
    answers.write(line)
    answers.flush()


def _restrict_process(folder: str | None, confined: bool) -> str:
    """Set this process's limits, and confine it if asked. Return why that failed, or else "".

    `folder` holds a student's hand-in, and is the only place that a confined process may write in.
    It is None for the user's own code, which is never confined.
    """
    if sys.platform != "win32":
        _set_limits(is_hand_in=folder is not None)
    if confined and folder is not None:
        from .confinement import confine  # A browser's Python has no ctypes.

        libraries = [str(Path(prefix, "lib")) for prefix in (sys.prefix, sys.base_prefix)]
        try:
            confine([*sys.path, *libraries, str(PACKAGE_FOLDER)], folder)
        except OSError as error:
            return str(error)
    return ""


def _set_limits(is_hand_in: bool) -> None:
    """Limit this process's memory and, for a hand-in, its files and its threads."""
    import resource  # Windows has no such module.

    limits = {resource.RLIMIT_DATA: MEMORY_LIMIT}
    if is_hand_in:
        limits[resource.RLIMIT_FSIZE] = _FILE_SIZE_LIMIT
        limits[resource.RLIMIT_CORE] = 0  # A crash writes no core dump.
        with suppress(OSError):  # Only Linux tells how many threads are running.
            # This limit counts all of the user's threads, not only those of this process.
            limits[resource.RLIMIT_NPROC] = _threads_on_machine() + _EXTRA_THREADS_LIMIT
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # The system has a lower limit, or keeps none.
            resource.setrlimit(kind, (most, most))
    if sys.platform == "darwin":  # macOS does not enforce RLIMIT_DATA.
        threading.Thread(target=exit_when_over, args=[MEMORY_LIMIT], daemon=True).start()


def _threads_on_machine() -> int:
    """Return how many threads exist on this Linux machine."""
    running_and_total = Path("/proc/loadavg").read_text().split()[3]  # such as "2/415"
    return int(running_and_total.partition("/")[2])


def exit_when_over(limit: int) -> None:
    """Wait until this process's peak memory is over `limit` bytes, and then end the process.

    This is only for macOS, where `ru_maxrss` is in bytes.
    """
    import resource

    while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss <= limit:
        time.sleep(_MEMORY_CHECK_SECONDS)
    os._exit(1)


def start_fork(_worker: Worker) -> bool:
    """Fork this process if that is safe, and return whether it was forked.

    After a fork, this function returns twice. The child returns at once, and answers the calls that
    follow. The parent waits until one of those calls, `end_fork`, ends the child. The parent then
    returns, and its True serves as the answer to `end_fork`.
    """
    if sys.platform != "linux" or _has_other_threads():
        return False
    # Keep the garbage collector away from the objects that exist now. In the child it would write
    # to each of them, and the system would have to copy all their memory.
    gc.freeze()
    child_id = os.fork()
    is_parent = child_id != 0
    if is_parent:
        _, status = os.waitpid(child_id, 0)
        if os.waitstatus_to_exitcode(status) != _FORK_ENDED:
            os._exit(1)  # The child crashed, and the caller learns it when the pipe closes.
    return True


def end_fork(_worker: Worker) -> None:
    """End the child that `start_fork` made, so that its parent answers again."""
    os._exit(_FORK_ENDED)


def _has_other_threads() -> bool:
    """Return whether this process has a second thread, even one that a library such as JAX started.

    A fork copies only one thread, and hangs if it then waits for another.
    """
    # This folder has a subfolder for each thread, but a confined process cannot list it. A folder's
    # count of hard links is its number of subfolders plus two, so that count is used instead.
    native_thread_count = Path("/proc/self/task").stat().st_nlink - 2
    return native_thread_count > 1 or threading.active_count() > 1
