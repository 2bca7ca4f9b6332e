import contextlib
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from crazy8_widget.arena.clock import Clock, TooSlow


def spins(_):
    while True:
        pass


def swallows(_):
    while True:
        try:  # noqa: SIM105
            spins(_)
        except:  # noqa: E722
            pass


def swallows_again(_):
    while True:
        try:
            swallows(_)
        except BaseException as error:
            print(error)


def suppresses(_):
    while True:
        with contextlib.suppress(BaseException):
            spins(_)


def answers_late(_):
    try:
        spins(_)
    except:  # noqa: E722
        return "draw"


def crashes_late(_):
    try:
        spins(_)
    except:  # noqa: E722
        raise ValueError from None


def assert_stopped(function):
    clock, tracer = Clock(), sys.gettrace()
    with clock.ticking():
        with pytest.raises(TooSlow):
            clock.call(function, None, 0.01)
        assert clock.call(time.sleep, 0.06, 60) is None
    assert sys.gettrace() is tracer


LOOPS = [spins, swallows, swallows_again, suppresses, answers_late, crashes_late]


@pytest.mark.parametrize("function", LOOPS)
def test_a_late_call_is_stopped(function):
    assert_stopped(function)


@pytest.mark.parametrize("function", LOOPS)
def test_a_late_call_is_stopped_off_the_main_thread(function):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(assert_stopped, function).result()


def test_a_late_call_is_stopped_without_alarms_as_on_windows(monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    monkeypatch.delattr(signal, "SIGALRM", raising=False)
    assert_stopped(swallows)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="only a signal ends a sleep")
def test_a_sleep_is_cut_short():
    assert_stopped(lambda _: time.sleep(10**6))


def test_a_stop_that_one_bot_kept_does_not_stop_the_next():
    kept, clock = [], Clock()

    def keeps(_):
        try:
            spins(_)
        except BaseException as error:
            kept.append(error)

    def innocent(_):
        kept.clear()
        return "draw"

    with clock.ticking():
        with pytest.raises(TooSlow):
            clock.call(keeps, None, 0.01)
        assert clock.call(innocent, None, 60) == "draw"
