"""Pools for work that uses sandboxes. On an interrupt they end at once, and leave no process."""

import atexit
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..engine.checks import whole_number
from ..language import current_language, use_language
from .sandbox.sandboxes import SandboxGroup, has_processes

JOBS_LIMIT = 1024
_SECONDS_TO_EXIT = 0.5  # for a pool's process, once it has been told to stop
Item = TypeVar("Item")
Answer = TypeVar("Answer")


def read_jobs(jobs: int | None) -> int:
    """Check a number of jobs. For None or -1, return how many cores this process may use."""
    if jobs not in (None, -1):
        return whole_number(jobs, "jobs", 1, JOBS_LIMIT)
    if not has_processes():
        return 1
    import joblib  # type: ignore[import-untyped]  # It is slow to import, and needs processes.

    # Unlike os.cpu_count, this heeds the process's affinity and a container's quota.
    return int(joblib.cpu_count())


@contextmanager
def thread_pool(thread_count: int) -> Iterator[Executor]:
    """Yield a pool of threads. When the `with` block ends, every sandbox they started ends."""
    group = SandboxGroup()
    pool = ThreadPoolExecutor(thread_count, initializer=group.join)
    try:
        yield pool
    finally:
        group.stop()
        pool.shutdown(cancel_futures=True)
        group.close()


@contextmanager
def process_pool(process_count: int) -> Iterator[Executor]:
    """Yield a pool of processes. When the `with` block ends, so do they and their sandboxes."""
    from multiprocessing import Pipe

    # Each process watches this pipe. It closes when the block ends, or if this process is killed.
    watched_end, held_end = Pipe(duplex=False)
    with watched_end, held_end:
        pool = _start_processes(process_count, watched_end)
        try:
            yield pool
        except BrokenExecutor:
            raise ChildProcessError(
                "A process that runs the games ended early. If the machine is short of memory, "
                "try again with fewer jobs."
            ) from None
        finally:
            held_end.close()
            pool.shutdown()


def _start_processes(process_count: int, watched_end: Any) -> Executor:
    """Start and return a pool whose processes each stop when `watched_end` of a pipe closes."""
    from joblib.externals.loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    # Without this, each Python that the pool starts would import from the current folder. If that
    # holds the hand-ins, a student's random.py would be run with all the user's rights.
    with _environment_variable("PYTHONSAFEPATH", "1"):
        pool: Executor = ProcessPoolExecutor(
            process_count,
            initializer=_set_up_process,
            initargs=(watched_end, _locks_for_cores(process_count)),
        )
        pool.submit(os.getpid)  # The first task, whatever it is, starts the processes.
    return pool


def _locks_for_cores(process_count: int) -> dict[int, Any]:
    """Return a lock for each usable core, by number, so that each process can claim one core.

    That is done only on Linux, and only if the pool has exactly one process for each core.
    Otherwise the dict is empty, and the system is free to move the processes to idle cores.
    """
    from joblib.externals.loky.backend import get_context  # type: ignore[import-untyped]

    if sys.platform == "linux" and len(os.sched_getaffinity(0)) == process_count:
        return {core: get_context().Lock() for core in os.sched_getaffinity(0)}
    return {}


def _keep_to_one_core(locks: dict[int, Any]) -> None:
    """Pin this process and its children to a core that no other process of the pool has taken.

    `locks` has a lock for each core, by the core's number. The first free lock is taken and never
    released. Pinning helps because a process and its sandboxes take turns, and they wake each other
    far sooner on one core than on two.
    """
    for core, lock in locks.items():
        if sys.platform == "linux" and lock.acquire(False):  # False means without waiting.
            os.sched_setaffinity(0, {core})
            return


@contextmanager
def _environment_variable(name: str, value: str) -> Iterator[None]:
    """Set an environment variable until the `with` block ends."""
    value_before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if value_before is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value_before


def _set_up_process(watched_end: Any, core_locks: dict[int, Any]) -> None:
    """Prepare a new process of a pool: pin it to a core, and arrange for it to end in time.

    The new process and its sandboxes end when the pipe `watched_end` closes. That happens when the
    parent process has finished with the pool, or dies. `core_locks` has a lock for each core that
    may be taken.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The process that made the pool handles Ctrl+C.
    _keep_to_one_core(core_locks)
    group = SandboxGroup()
    group.join()
    atexit.register(group.close)
    threading.Thread(target=_stop_when_closed, args=(watched_end, group), daemon=True).start()


def _stop_when_closed(watched_end: Any, group: SandboxGroup) -> None:
    """Wait for a pipe to close, then end a group's sandboxes and, soon after, this process."""
    with suppress(EOFError, OSError):
        watched_end.recv_bytes()  # Nothing is ever sent.
    group.stop()  # This kills the sandboxes, even in mid-call.
    # If the parent process is alive, it ends this one during the wait. If the parent has died, this
    # process must clear up after the sandboxes and exit by itself.
    time.sleep(_SECONDS_TO_EXIT)
    group.close()
    os._exit(0)


def map_in_threads(
    function: Callable[[Item], Answer], items: Sequence[Item], jobs: int | None = None
) -> list[Answer]:
    """Return `function(item)` for each hand-in in `items`, in order, showing a progress bar.

    Up to `jobs` items are worked on at once, by default one for each core. In a browser the items
    are done one after another.
    """
    from .progress import progress_bar  # It imports tqdm, which is slow.

    thread_count = read_jobs(jobs)
    language = current_language()

    def work_on(item: Item) -> Answer:
        with use_language(language):  # A new thread does not inherit the caller's language.
            return function(item)

    with progress_bar(len(items), "hand-ins") as advance:
        if not has_processes():
            answers = []
            for item in items:
                answers.append(function(item))
                advance(1)
            return answers
        with thread_pool(thread_count) as pool:
            futures = [pool.submit(work_on, item) for item in items]
            for future in as_completed(futures):
                future.result()  # An error is raised now, without waiting for the other items.
                advance(1)
            return [future.result() for future in futures]
