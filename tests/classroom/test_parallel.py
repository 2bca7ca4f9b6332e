import os
import threading
import time
from contextlib import closing

import psutil
import pytest

from crazy8_widget.classroom.handins.loading import Loader
from crazy8_widget.classroom.parallel import map_in_threads, process_pool, read_jobs
from crazy8_widget.classroom.sandbox.sandboxes import Sandbox
from crazy8_widget.classroom.sandbox.worker import Worker


def test_answers_come_in_the_order_of_the_items():
    def slow_at_first(number):
        time.sleep(0.05 if number == 0 else 0)
        return -number

    assert map_in_threads(slow_at_first, range(4), jobs=2) == [0, -1, -2, -3]


def test_only_the_cores_that_this_process_may_use_are_counted():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert read_jobs(None) == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_an_interrupt_ends_the_pools_sandboxes_and_no_others():
    started = threading.Event()
    sandboxes = []

    def start():
        sandboxes.append(Sandbox(Worker, {"ann.py": b"while True: pass"}, confined=False))
        started.set()
        return sandboxes[-1]

    def mark(name):
        if name == "interrupt":
            started.wait(60)
            raise KeyboardInterrupt
        Loader(name).load(start, seconds=600)

    with closing(Sandbox(Worker, {"bob.py": b""}, confined=False)) as bystander:
        before = psutil.Process().children()
        with pytest.raises(KeyboardInterrupt):
            map_in_threads(mark, ["ann.py", "interrupt", "ann.py", "ann.py"], jobs=2)
        assert psutil.Process().children() == before
        assert len(sandboxes) <= 2
        assert bystander.call(60, Worker.read, "bob.py", False) == {"bob.py": []}


def test_a_pool_that_fills_the_cores_keeps_each_process_to_its_own():
    allowed = os.sched_getaffinity(0)
    with process_pool(len(allowed)) as pool:
        cores = {}
        deadline = time.monotonic() + 60
        while len(cores) < len(allowed) and time.monotonic() < deadline:
            ask = lambda _: (os.getpid(), os.sched_getaffinity(0))  # noqa: E731
            cores.update(pool.map(ask, range(4 * len(allowed))))
    assert sorted(map(sorted, cores.values())) == [[core] for core in sorted(allowed)]
