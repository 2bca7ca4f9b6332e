"""Hands tasks to joblib: to the backend that the caller chose, or else to fresh processes."""

from __future__ import annotations

import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol, TypeVar

from joblib import Parallel, cpu_count, delayed  # type: ignore[import-untyped]
from joblib.externals.loky import ProcessPoolExecutor  # type: ignore[import-untyped]
from joblib.parallel import (  # type: ignore[import-untyped]
    LokyBackend,
    ParallelBackendBase,
    get_active_backend,
)

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_ENVIRONMENT = {
    # A set of strings must have one order in every worker. This is the number that Dask uses.
    "PYTHONHASHSEED": "6640",
    # Without this, a hand-in called random.py in the working folder stops a worker from starting.
    "PYTHONSAFEPATH": "1",
    "OMP_NUM_THREADS": "1",
}
_IDLE_SECONDS = 300  # after which a worker whose parent was killed leaves by itself


class Task(Protocol[T_co]):
    """Work that runs bots."""

    def run(self, witness: Path | None = None) -> T_co:
        """Do it, and note in `witness` which side's code is running."""

    def died(self, side: int) -> T_co:
        """The result if that side's code kills the process."""


class _FreshProcesses(ParallelBackendBase):  # type: ignore[misc]
    """joblib's own process pool, made for one contest and used even for a single job.

    The stock backend runs one job in the caller's process, where sets have another order and a
    bot can end the kernel, and it leaves workers running that hold stale modules.
    """

    supports_retrieve_callback = True

    def __init__(self, size: int) -> None:
        super().__init__(nesting_level=0)
        self._size = size
        self._pool: Any = None

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(self._size, 2)  # Told 1, joblib would bypass the backend.

    def start_call(self) -> None:
        self._pool = self._pool or ProcessPoolExecutor(
            self._size, timeout=_IDLE_SECONDS, initializer=_settle_in, env=_ENVIRONMENT
        )

    def submit(self, func: Callable[[], T], callback: Callable[[Future[T]], None]) -> Future[T]:
        future: Future[T] = Future()
        try:
            with _uninterrupted():
                future = self._pool.submit(func)
        except BrokenExecutor as error:  # Raised here, on the pool's thread, nobody would see it.
            future.set_exception(error)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Future[T]) -> T:
        return out.result()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        with _uninterrupted():
            if self._pool:
                self._pool.shutdown(kill_workers=True)
                self._pool = None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl+C: the pool loses track of a process that it is starting or stopping."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    heard = []
    signal.signal(signal.SIGINT, lambda *signalled: heard.append(signalled))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            handler(*heard[0])


def _settle_in() -> None:
    """Leave Ctrl+C to the parent, and silence what gets round `sys.stdout`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)


class Workers:
    """Runs tasks, and gives their results in any order."""

    def __init__(self, backend: Any, jobs: int) -> None:
        self._backend, self._jobs = backend, jobs

    def run(self, tasks: Iterable[Task[T]]) -> Iterator[T]:
        """Each task's result. If a worker dies, what was under way is run again one by one."""
        numbered = enumerate(tasks)
        pending: dict[int, Task[T]] = {}

        def calls() -> Iterator[object]:
            for number, task in numbered:
                pending[number] = task
                yield delayed(_run)(number, task)

        while True:
            try:
                for number, result in self._parallel(calls()):
                    del pending[number]
                    yield result
                return
            except BrokenExecutor:
                while pending:
                    yield self._run_alone(pending.popitem()[1])

    def _run_alone(self, task: Task[T]) -> T:
        with tempfile.TemporaryDirectory() as folder:
            witness = Path(folder, "side")
            try:
                result: T
                [(_, result)] = self._parallel([delayed(_run)(0, task, witness)])
            except BrokenExecutor:
                if not witness.exists():  # No bot had run, so the fault is not a bot's.
                    raise
                return task.died(int(witness.read_text() or 0))
            return result

    def _parallel(self, calls: Iterable[object]) -> Any:
        streams = self._backend.supports_return_generator
        return Parallel(
            self._jobs,
            backend=self._backend,
            batch_size=1,
            return_as="generator_unordered" if streams else "list",
        )(calls)


def _run(number: int, task: Task[T], witness: Path | None = None) -> tuple[int, T]:
    return number, task.run(witness)


@contextmanager
def hired(jobs: int | None, *, at_home: bool) -> Iterator[Workers]:
    """Workers for one contest. `at_home` keeps the work in this process."""
    backend, configured = get_active_backend()
    jobs = jobs or configured or -1
    # Python does not let a daemon, such as a worker of multiprocessing, start processes.
    if at_home or (type(backend) is LokyBackend and multiprocessing.current_process().daemon):
        yield Workers(LokyBackend(nesting_level=0), 1)
    elif type(backend) is not LokyBackend:
        yield Workers(backend, jobs)
    else:
        backend = _FreshProcesses(jobs if jobs > 0 else max(cpu_count() + 1 + jobs, 1))
        try:
            yield Workers(backend, jobs)
        finally:
            backend.abort_everything()
