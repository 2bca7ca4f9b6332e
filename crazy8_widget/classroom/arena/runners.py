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
_this_thread = threading.local()  # In a pool's thread or process, it holds the referee.


def open_runner(entrants: Sequence[Entrant], jobs: int | None) -> AbstractContextManager[Runner]:
    """Return the runner that suits these bots, this Python and any backend given to joblib."""
    workers = read_jobs(jobs)
    if not has_processes():
        return _in_this_process()
    import joblib  # type: ignore[import-untyped]  # It is slow to import, and needs processes.

    backend, configured_jobs = joblib.parallel.get_active_backend()
    if isinstance(backend, joblib.parallel.SequentialBackend) or _cannot_be_sent(entrants, jobs):
        return _in_this_process()
    if not isinstance(backend, joblib.parallel.LokyBackend):
        return nullcontext(_cluster_runner(entrants, backend, jobs or configured_jobs or -1))
    if jobs is None and configured_jobs:
        workers = joblib.effective_n_jobs(configured_jobs)
    # A referee is kept busy only by hand-ins. Other games are played wholly inside its sandbox.
    hand_ins = [entrant for entrant in entrants if isinstance(entrant.source, Script)]
    if workers > 1 and len(hand_ins) > 1:
        return _in_pool(process_pool(workers), workers)
    return _in_pool(thread_pool(workers), workers)


def _cannot_be_sent(entrants: Sequence[Entrant], jobs: int | None) -> bool:
    """Return whether some bot has no pickle. That raises ValueError unless `jobs` is 1."""
    names = [entrant.name for entrant in entrants if callable(entrant.source)]
    if names and jobs != 1:
        raise ValueError(
            f"{names[0]!r} cannot be sent to another process: it refers to something like a "
            "table, an open file or a lock. Take that out, or give jobs=1 to play in this process."
        )
    return bool(names)


@contextmanager
def _in_pool(opening: AbstractContextManager[Executor], workers: int) -> Iterator[Runner]:
    """Open a pool of so many workers, and yield a runner that keeps them busy."""
    do_job = partial(_do_in_pool, import_path(), current_language())

    def run(jobs: Iterable[Job]) -> Iterator[JobResult]:
        running: set[Future[JobResult]] = set()
        for job in jobs:
            running.add(pool.submit(do_job, job))
            if len(running) >= _JOBS_AHEAD_PER_WORKER * workers:
                yield from _take_finished(running)
        while running:
            yield from _take_finished(running)

    with opening as pool:
        yield run


def _take_finished(running: set[Future[JobResult]]) -> list[JobResult]:
    """Wait for a job to finish. Take all that have out of `running`, and return their results."""
    finished, _ = wait(running, return_when=FIRST_COMPLETED)
    running -= finished
    return [future.result() for future in finished]


def _do_in_pool(path: list[str], language: str, job: Job) -> JobResult:
    """Do a job with this thread's own referee. The pool closes that referee's sandboxes."""
    if not hasattr(_this_thread, "referee"):
        _this_thread.referee = Referee(path)
    referee: Referee = _this_thread.referee
    with use_language(language):
        return referee.do(job)


def _cluster_runner(entrants: Sequence[Entrant], backend: Any, jobs: int) -> Runner:
    """Return a runner for one of joblib's backends. Each hand-in's files travel with its jobs."""
    import joblib

    for entrant in entrants:
        if isinstance(entrant.source, Script):
            entrant.source.contents = entrant.source.hand_in.contents()
    return_as = "generator_unordered" if backend.supports_return_generator else "list"
    task = joblib.delayed(partial(_do_on_cluster, current_language()))

    def run(tasks: Iterable[Job]) -> Iterable[JobResult]:
        parallel = joblib.Parallel(jobs, batch_size=1, return_as=return_as)
        results: Iterable[JobResult] = parallel(map(task, tasks))
        return results

    return run


def _do_on_cluster(language: str, job: Job) -> JobResult:
    """Do a job with a new referee, so that no sandbox is left behind on a cluster's machine."""
    with closing(Referee(import_path())) as referee, use_language(language):
        return referee.do(job)


@contextmanager
def _in_this_process() -> Iterator[Runner]:
    """Yield a runner that does each job in the calling thread."""

    def do_job(job: Job) -> JobResult:
        with _output_and_chance_kept(), monitored():
            return referee.do(job)

    with closing(Referee([], in_process=True)) as referee:
        yield partial(map, do_job)


@contextmanager
def _output_and_chance_kept() -> Iterator[None]:
    """Throw away what is printed, and leave warnings and the random generators as they were."""
    with ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings(action="default", category=UserWarning))
        undo.callback(setstate, getstate())
        undo.callback(CONTEST_CHANCE.set, CONTEST_CHANCE.get())
        numpy_random = sys.modules.get("numpy.random.mtrand")
        if numpy_random is not None:
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        torch_generator = getattr(sys.modules.get("torch"), "default_generator", None)
        if torch_generator is not None:
            undo.callback(torch_generator.set_state, torch_generator.get_state())
        nowhere = undo.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        yield
