"""Where games are played: by this machine's workers, on a cluster, or in this process."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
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

from ...engine.cards.seeds import CONTEST_CHANCE
from ...engine.checks import whole_number
from ...faults import monitored
from ..sandbox.sandboxes import has_processes
from .entrants import Entrant, Script
from .pool import do_once, worker_pool
from .referee import Job, Referee

JOBS_LIMIT = 1024
Runner = Callable[[Iterable[Job]], Iterable[Job]]  # It gives each job back done, in any order.


def open_runner(entrants: Sequence[Entrant], jobs: int | None) -> AbstractContextManager[Runner]:
    """The runner that suits these bots, this Python and any backend that joblib was given."""
    if jobs not in (None, -1):
        jobs = whole_number(jobs, "jobs", 1, JOBS_LIMIT)
    if not has_processes():
        return _in_this_process()
    import joblib  # type: ignore[import-untyped]  # It is slow to import, and needs processes.

    backend, configured = joblib.parallel.get_active_backend()
    if isinstance(backend, joblib.parallel.SequentialBackend) or _must_stay(entrants, jobs):
        return _in_this_process()
    jobs = jobs or configured or -1
    if isinstance(backend, joblib.parallel.LokyBackend):
        return worker_pool(jobs if jobs > 0 else max(joblib.cpu_count() + 1 + jobs, 1))
    for script in (each.source for each in entrants if isinstance(each.source, Script)):
        script.contents = script.hand_in.contents()
    returns = "generator_unordered" if backend.supports_return_generator else "list"
    parallel = partial(joblib.Parallel, jobs, batch_size=1, return_as=returns)
    return nullcontext(lambda tasks: parallel()(map(joblib.delayed(do_once), tasks)))


def _must_stay(entrants: Sequence[Entrant], jobs: int | None) -> bool:
    unsendable = [entrant.name for entrant in entrants if callable(entrant.source)]
    if unsendable and jobs != 1:
        raise ValueError(
            f"{unsendable[0]!r} cannot be sent to another process: it refers to something like a "
            "table, an open file or a lock. Take that out, or give jobs=1 to play in this process."
        )
    return bool(unsendable)


@contextmanager
def _in_this_process() -> Iterator[Runner]:
    def do(job: Job) -> Job:
        with _borrowed_process(), monitored():
            return referee.do(job)

    with closing(Referee([], here=True)) as referee:
        yield partial(map, do)


@contextmanager
def _borrowed_process() -> Iterator[None]:
    """Throw away what is printed, and leave warnings and the random generators as they were."""
    with ExitStack() as undo:
        undo.enter_context(warnings.catch_warnings(action="default", category=UserWarning))
        undo.callback(setstate, getstate())
        undo.callback(CONTEST_CHANCE.set, CONTEST_CHANCE.get())
        if numpy_random := sys.modules.get("numpy.random.mtrand"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        nowhere = undo.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        yield
