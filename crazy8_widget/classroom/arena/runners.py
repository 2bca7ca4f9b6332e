"""Decides where a contest's jobs are done: in threads, in processes, on a cluster, or here."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from functools import partial
from pathlib import Path
from random import getstate, setstate
from typing import Any

from ...engine.cards.seeds import CONTEST_CHANCE
from ...faults import monitored
from ...language import current_language, use_language
from ..parallel import process_pool, read_jobs, thread_pool
from ..sandbox.sandboxes import has_processes
from .entrants import Entrant, Script
from .jobs import Job, JobResult
from .packing import import_path
from .referee import Referee

# Takes jobs, and gives their results in any order.
Runner = Callable[[Iterable[Job]], Iterable[JobResult]]

_JOBS_AHEAD_PER_WORKER = 2  # Only a few jobs are made ahead, so that memory stays flat.
_ALL_WORKERS = -1  # as joblib spells it
_this_thread = threading.local()  # In a pool's thread or process, it holds the referee.


def open_runner(entrants: Sequence[Entrant], jobs: int | None) -> AbstractContextManager[Runner]:
    """Return a context manager that yields the function by which a contest's jobs are done.

    The work is done in this process if no other process can be used. It is done on a cluster if the
    user has given joblib a backend, and otherwise in a pool. `jobs` is the number of workers that
    the user asked for, or None for the default.
    """
    workers = read_jobs(jobs)
    if not has_processes():
        return _in_this_process()
    import joblib  # type: ignore[import-untyped]  # It is slow to import, and needs processes.

    # These are what the user has set with `joblib.parallel_config`, or else joblib's defaults.
    backend, configured_jobs = joblib.parallel.get_active_backend()
    if isinstance(backend, joblib.parallel.SequentialBackend):
        return _in_this_process()
    if any(entrant.is_unpicklable for entrant in entrants):
        _require_one_job(entrants, jobs)
        return _in_this_process()
    is_default_backend = isinstance(backend, joblib.parallel.LokyBackend)
    if not is_default_backend:
        cluster_workers = jobs or configured_jobs or _ALL_WORKERS
        return nullcontext(_cluster_runner(entrants, backend, cluster_workers))
    if jobs is None and configured_jobs:
        workers = joblib.effective_n_jobs(configured_jobs)
    return _in_pool(_pool_for(entrants, workers), workers)


def _require_one_job(entrants: Sequence[Entrant], jobs: int | None) -> None:
    """Raise ValueError unless `jobs` is 1, naming the first entrant that could not be pickled.

    Such a bot can play only in this process, and the user has to ask for that with `jobs=1`.
    """
    if jobs != 1:
        name = next(entrant.name for entrant in entrants if entrant.is_unpicklable)
        raise ValueError(
            f"{name!r} cannot be sent to another process: it refers to something like a "
            "table, an open file or a lock. Take that out, or give jobs=1 to play in this process."
        )


def _pool_for(entrants: Sequence[Entrant], workers: int) -> AbstractContextManager[Executor]:
    """Return an unopened pool of processes or of threads, whichever suits these entrants.

    Games with hand-ins are run by the pool's worker itself, so workers need a process each to run
    at once. Other games are run inside a sandbox, and a thread is enough to wait for them.
    """
    hand_ins = [entrant for entrant in entrants if isinstance(entrant.source, Script)]
    if workers > 1 and len(hand_ins) > 1:
        return process_pool(workers)
    return thread_pool(workers)


@contextmanager
def _in_pool(unopened_pool: AbstractContextManager[Executor], workers: int) -> Iterator[Runner]:
    """Open a pool that has so many workers, and yield a function that does jobs in it.

    That function yields the results as they come. It submits only a few jobs ahead of the workers,
    so that memory stays flat.
    """
    do_job = partial(_do_in_pool, import_path(), current_language())

    def run(pool: Executor, jobs: Iterable[Job]) -> Iterator[JobResult]:
        running: set[Future[JobResult]] = set()
        for job in jobs:
            running.add(pool.submit(do_job, job))
            if len(running) >= _JOBS_AHEAD_PER_WORKER * workers:
                yield from _take_finished(running)
        while running:
            yield from _take_finished(running)

    with unopened_pool as pool:
        yield partial(run, pool)


def _take_finished(running: set[Future[JobResult]]) -> list[JobResult]:
    """Wait for a job to finish, then remove all finished jobs from `running`.

    Return the results of the jobs that were removed.
    """
    finished, _ = wait(running, return_when=FIRST_COMPLETED)
    running -= finished
    return [future.result() for future in finished]


def _do_in_pool(path: list[str], language: str, job: Job) -> JobResult:
    """Do a job with this thread's own referee. The pool closes that referee's sandboxes.

    The referee is made on first use, and kept so that its bots stay loaded. The user's bots import
    from the folders in `path`, and messages are written in `language`.
    """
    if not hasattr(_this_thread, "referee"):
        _this_thread.referee = Referee(path)
    referee: Referee = _this_thread.referee
    with use_language(language):
        return referee.do(job)


def _cluster_runner(entrants: Sequence[Entrant], backend: Any, workers: int) -> Runner:
    """Return a runner for one of joblib's backends. Each hand-in's files travel with its jobs."""
    import joblib

    for entrant in entrants:
        if isinstance(entrant.source, Script):
            entrant.source.contents = entrant.source.hand_in.contents()
    return_as = "generator_unordered" if backend.supports_return_generator else "list"
    language = current_language()

    def run(jobs: Iterable[Job]) -> Iterable[JobResult]:
        parallel = joblib.Parallel(workers, batch_size=1, return_as=return_as)
        calls = (joblib.delayed(_do_on_cluster)(language, job) for job in jobs)
        results: Iterable[JobResult] = parallel(calls)
        return results

    return run


def _do_on_cluster(language: str, job: Job) -> JobResult:
    """Do a job with a new referee, so that no sandbox is left behind on a cluster's machine."""
    with closing(Referee(import_path())) as referee, use_language(language):
        return referee.do(job)


@contextmanager
def _in_this_process() -> Iterator[Runner]:
    """Yield a function that does jobs one by one in the calling thread, and gives the results."""

    def do_job(job: Job) -> JobResult:
        with _isolated_from_user(), monitored():
            return referee.do(job)

    with closing(Referee([], in_process=True)) as referee:
        yield partial(map, do_job)


@contextmanager
def _isolated_from_user() -> Iterator[None]:
    """Keep bots that run in the `with` block from disturbing the user's own process.

    What they print is thrown away. Afterwards the warning filters and every random generator are
    put back as they were.
    """
    with ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings(action="default", category=UserWarning))
        _restore_generators_on_exit(undo)
        nowhere = undo.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        yield


def _restore_generators_on_exit(undo: ExitStack) -> None:
    """Note the present state of each random generator, for `undo` to put back when it closes."""
    undo.callback(setstate, getstate())  # These two are the `random` module's.
    undo.callback(CONTEST_CHANCE.set, CONTEST_CHANCE.get())
    # NumPy and PyTorch have a generator to restore only if they have been imported.
    numpy_random = sys.modules.get("numpy.random.mtrand")
    if numpy_random is not None:
        undo.callback(numpy_random.set_state, numpy_random.get_state())
    torch_generator = getattr(sys.modules.get("torch"), "default_generator", None)
    if torch_generator is not None:
        undo.callback(torch_generator.set_state, torch_generator.get_state())
