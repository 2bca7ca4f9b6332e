"""Where blocks are played: by this machine's workers, on a cluster, or in this process."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from functools import partial
from pathlib import Path
from random import getstate, setstate

from ..bots.faults import monitored
from ..engine.cards.seeds import CONTEST_CHANCE
from ..engine.checks import whole_number
from .entrants import Entrant
from .referee import REFEREEING, LocalSeat, Played, play_block
from .schedule import Block

JOBS_LIMIT = 1024
# It gives each block back with its games, in any order.
Runner = Callable[[Iterable[Block]], Iterable[tuple[Block, list[Played]]]]


def open_runner(entrants: Sequence[Entrant], jobs: int | None) -> AbstractContextManager[Runner]:
    """The runner that suits these bots, this Python and any backend that joblib was given."""
    if jobs not in (None, -1):
        jobs = whole_number(jobs, "jobs", 1, JOBS_LIMIT)
    if not _has_processes():
        return nullcontext(partial(map, play_here))
    import joblib  # type: ignore[import-untyped]  # It is slow to import, and needs processes.

    from . import pool

    backend, configured = joblib.parallel.get_active_backend()
    if isinstance(backend, joblib.parallel.SequentialBackend) or _must_stay(entrants, jobs):
        return nullcontext(partial(map, play_here))
    jobs = jobs or configured or -1
    if isinstance(backend, joblib.parallel.LokyBackend):
        return pool.worker_pool(jobs if jobs > 0 else max(joblib.cpu_count() + 1 + jobs, 1))
    returns = "generator_unordered" if backend.supports_return_generator else "list"
    parallel = partial(joblib.Parallel, jobs, batch_size=1, return_as=returns)
    return nullcontext(lambda blocks: parallel()(map(joblib.delayed(pool.play_once), blocks)))


def _has_processes() -> bool:
    try:
        import multiprocessing.connection  # noqa: F401
        import subprocess  # noqa: F401
    except ImportError:
        return False
    return sys.platform not in ("emscripten", "wasi")


def _must_stay(entrants: Sequence[Entrant], jobs: int | None) -> bool:
    unsendable = [entrant.name for entrant in entrants if not entrant.travels]
    if unsendable and jobs != 1:
        raise ValueError(
            f"{unsendable[0]!r} cannot be sent to another process: it refers to something like a "
            "table, an open file or a lock. Take that out, or give jobs=1 to play in this process."
        )
    return bool(unsendable)


def play_here(block: Block) -> tuple[Block, list[Played]]:
    """Play a block in this process, where nothing shields one bot from another."""
    with _borrowed_process(), monitored():
        return block, list(play_block(block, LocalSeat))


@contextmanager
def _borrowed_process() -> Iterator[None]:
    """Throw away what is printed, and leave warnings and the random generators as they were."""
    with ExitStack() as undo:
        undo.callback(REFEREEING.reset, REFEREEING.set(True))
        undo.enter_context(warnings.catch_warnings(action="default", category=UserWarning))
        undo.callback(setstate, getstate())
        undo.callback(CONTEST_CHANCE.set, CONTEST_CHANCE.get())
        if numpy_random := sys.modules.get("numpy.random.mtrand"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        nowhere = undo.enter_context(Path(os.devnull).open("w", encoding="utf-8", errors="replace"))
        undo.enter_context(redirect_stdout(nowhere))
        undo.enter_context(redirect_stderr(nowhere))
        yield
