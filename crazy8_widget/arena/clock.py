"""The time limit on a call to somebody's code."""

from __future__ import annotations

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from types import FrameType
from typing import NoReturn, TypeVar

A = TypeVar("A")
T = TypeVar("T")
_TICK = 0.05


class TooSlow(BaseException):
    """Time is up. It is no Exception, so that `except Exception` lets it by."""


class _Stop(BaseException):
    """Raised inside code that is out of time. If a bare `except:` swallows it, it comes back."""

    def __del__(self) -> None:
        # The handler that swallowed this has just ended, so the next line is outside its `try`.
        frame = caller = sys._getframe().f_back
        while caller and caller.f_code is not Clock._timed.__code__:
            caller = caller.f_back
        # A bot may keep this until another bot is running, who must not be stopped for it.
        if frame and caller and caller.f_locals["self"]._overdue():
            frame.f_trace = _stop_again
            sys.settrace(lambda *_: None)


def _stop_again(*_: object) -> NoReturn:
    raise _Stop


class Clock:
    """Times calls on the thread that made it, and stops late ones while `ticking`."""

    def __init__(self) -> None:
        self._deadline: float | None = None
        self._thread = ctypes.c_ulong(threading.get_ident())
        self._tracer = sys.gettrace()
        self._aiming = threading.Lock()

    def call(self, function: Callable[[A], T], argument: A, seconds: float) -> T:
        """Call a function. If it runs over, raise TooSlow, whatever else it did."""
        deadline = monotonic() + seconds
        try:
            try:
                self._deadline = deadline
                result = self._timed(function, argument)
            finally:
                self._deadline = None
                if late := monotonic() > deadline:
                    self._stand_down()
        except _Stop:
            self._deadline, late = None, True
        except Exception:
            if not late:
                raise
        if late:
            raise TooSlow
        return result

    def _timed(self, function: Callable[[A], T], argument: A) -> T:
        """A mark on the stack: all above it is the code being timed."""
        return function(argument)

    def _stand_down(self) -> None:
        """Call off a stop that is on its way, and give a debugger its hook back."""
        with self._aiming:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, None)
        sys.settrace(self._tracer)

    def _overdue(self) -> bool:
        now, deadline = monotonic(), self._deadline
        return deadline is not None and now > deadline

    @contextmanager
    def ticking(self) -> Iterator[None]:
        """Watch for late calls: by signal, which also ends a sleep, or else from a thread."""
        main = threading.current_thread() is threading.main_thread()
        with self._alarm() if main and hasattr(signal, "setitimer") else self._watchdog():
            yield

    @contextmanager
    def _alarm(self) -> Iterator[None]:
        def ring(_signal: int, _frame: FrameType | None) -> None:
            if self._overdue():
                raise _Stop

        handler = signal.signal(signal.SIGALRM, ring)
        timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)

    @contextmanager
    def _watchdog(self) -> Iterator[None]:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(_TICK):
                with self._aiming:
                    if self._overdue():
                        stop = ctypes.py_object(_Stop)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, stop)

        thread = threading.Thread(target=watch, name="crazy8-clock", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
