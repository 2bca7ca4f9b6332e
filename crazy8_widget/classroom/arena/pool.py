"""Starts workers, hands them jobs, and stops them. A worker is a referee's own process."""

import io
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from itertools import islice
from queue import SimpleQueue

from ..sandbox.sandboxes import ENVIRONMENT, close_every_guest, python_command
from .packing import import_path
from .referee import Job, Referee


def serve() -> None:
    """Answer each pickled job on standard input. When the input ends, so does everything."""
    referee, jobs = Referee(sys.argv[1:]), SimpleQueue[Job]()
    given, answers = io.BufferedReader(io.FileIO(0)), os.fdopen(1, "wb")

    def work() -> None:
        try:
            while True:
                answers.write(pickle.dumps(referee.do(jobs.get())))
                answers.flush()
        except Exception as error:
            answers.write(pickle.dumps(error))
            answers.flush()

    threading.Thread(target=work, daemon=True).start()
    while given.peek(1):
        jobs.put(pickle.load(given))
    close_every_guest()
    os._exit(0)


class _Worker:
    """A worker's process. It ends when its input does, so it cannot outlive this one."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            python_command(serve, import_path()),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,  # Ctrl+C is for the caller alone.
        )
        assert self._process.stdin and self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout

    def do(self, job: Job) -> Job:
        try:
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            done: Job | Exception = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildProcessError(
                "A process that runs the games ended early. If the machine is short of memory, "
                "try again with fewer jobs."
            ) from None
        if isinstance(done, Exception):
            raise done
        return done

    def dismiss(self) -> None:
        with suppress(OSError):
            self._jobs.close()

    def close(self) -> None:
        self.dismiss()
        self._process.wait()
        self._answers.close()


def do_once(job: Job) -> Job:
    """Do a job by a worker that is started for it, as a task on a cluster does."""
    with closing(_Worker()) as worker:
        return worker.do(job)


class _Pool:
    """A thread for each worker, which starts it and then waits on it."""

    def __init__(self, workers: int) -> None:
        self._ahead, self._threads = 2 * workers, ThreadPoolExecutor(workers)
        self._workers: dict[int, _Worker] = {}
        self._lock, self._closed = threading.Lock(), False

    def run(self, jobs: Iterable[Job]) -> Iterator[Job]:
        waiting = iter(jobs)
        running: set[Future[Job]] = set()
        while True:  # Only a few jobs are made ahead, so that memory stays flat.
            more = islice(waiting, self._ahead - len(running))
            running |= {self._threads.submit(self._do, job) for job in more}
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)

    def _do(self, job: Job) -> Job:
        with self._lock:
            if (thread := threading.get_ident()) not in self._workers and not self._closed:
                self._workers[thread] = _Worker()
        return self._workers[thread].do(job)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers.values():
            worker.dismiss()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()


@contextmanager
def worker_pool(workers: int) -> Iterator[Callable[[Iterable[Job]], Iterator[Job]]]:
    """Yield a runner that keeps some workers busy, and stop them on leaving the block."""
    with closing(_Pool(workers)) as pool:
        yield pool.run
