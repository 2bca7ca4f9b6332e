"""Starts workers, hands them blocks, and stops them."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from .packing import import_path
from .referee import Played
from .schedule import Block

_ENVIRONMENT = {
    "PYTHONHASHSEED": "6640",  # A set of strings must have one order in every worker.
    "PYTHONSAFEPATH": "1",  # Else a hand-in called random.py in the working folder would be run.
    "PYTHONIOENCODING": "utf-8:replace",
    "OMP_NUM_THREADS": "1",
}
# The caller's copy of this package, and the caller's folders only after Python's own.
_START = """import sys
root, *path = sys.argv[1:]
sys.path = [root, *sys.path, *path]
import crazy8_widget
del sys.path[0]
from crazy8_widget.arena.worker import serve
serve(path)"""

_Result = tuple[Block, list[Played]]


class _Worker:
    """A worker's process. It ends when its input does, so it cannot outlive this one."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, Path(__file__).parents[2], *import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl+C is for the caller alone.
        )
        assert self._process.stdin and self._process.stdout
        self._blocks, self._answers = self._process.stdin, self._process.stdout

    def play(self, block: Block) -> _Result:
        try:
            pickle.dump(block, self._blocks)
            self._blocks.flush()
            return block, pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildProcessError(
                "A process that runs the games ended early. If the machine is short of memory, "
                "try again with fewer jobs."
            ) from None

    def dismiss(self) -> None:
        with suppress(OSError):
            self._blocks.close()
        if sys.platform == "win32":  # There a worker cannot watch its input while it waits.
            command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(command, capture_output=True)

    def close(self) -> None:
        self.dismiss()
        self._process.wait()
        self._answers.close()


def play_once(block: Block) -> _Result:
    """Play a block by a worker that is started for it, as a task on a cluster does."""
    with closing(_Worker()) as worker:
        return worker.play(block)


class _Pool:
    """A thread for each job, which starts a worker and then waits on it."""

    def __init__(self, jobs: int) -> None:
        self._jobs, self._threads = jobs, ThreadPoolExecutor(jobs)
        self._workers: dict[int, _Worker] = {}
        self._lock, self._closed = threading.Lock(), False

    def run(self, blocks: Iterable[Block]) -> Iterator[_Result]:
        waiting = iter(blocks)
        running: set[Future[_Result]] = set()
        while True:  # Only a few blocks are made ahead, so that memory stays flat.
            more = islice(waiting, 2 * self._jobs - len(running))
            running |= {self._threads.submit(self._play, block) for block in more}
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)

    def _play(self, block: Block) -> _Result:
        with self._lock:
            if (thread := threading.get_ident()) not in self._workers and not self._closed:
                self._workers[thread] = _Worker()
        return self._workers[thread].play(block)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers.values():
            worker.dismiss()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()


@contextmanager
def worker_pool(jobs: int) -> Iterator[Callable[[Iterable[Block]], Iterator[_Result]]]:
    """Yield a runner that keeps `jobs` workers busy, and stop them on leaving the block."""
    with closing(_Pool(jobs)) as pool:
        yield pool.run
