"""Somebody's code going wrong: telling its author how, and stopping its endless loop.

Pyodide has no interrupt, signal or second process. There `sys.monitoring` reports each call and
each turn of a loop, and after the deadline every report raises, so a bare `except:` does not save
the loop.
"""

import math
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from types import CodeType
from typing import Any, TypeVar

_PACKAGE = Path(__file__).parent
_MESSAGE_LIMIT = 300


def describe_crash(error: BaseException, folder: str | None = None) -> str:
    """Name an exception, and its last line in a hand-in's `folder` or else in the first file."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    what = traceback.format_exception_only(error)[-1].strip()[:_MESSAGE_LIMIT]
    if not theirs:
        return what
    own = (folder, "<") if folder else (theirs[0].filename,)
    mine = [f for f in theirs if f.filename.startswith(own) and "<frozen" not in f.filename]
    last = (mine or theirs)[-1]
    is_named = folder and not last.filename.endswith(".py>")  # The row names the script itself.
    place = f"{Path(last.filename.strip('<>')).name}, " if is_named else ""
    return (
        f"{what} (in {last.name}, {place}line {last.lineno}{f': {last.line}' if last.line else ''})"
    )


Result = TypeVar("Result")
_NEEDED = sys.platform == "emscripten"
_TOOL = 4  # Not one of those that Python keeps for debuggers, coverage and profilers.
_OWN_FILES = f"{Path(__file__).parent}{os.sep}"
_monitoring: Any = getattr(sys, "monitoring", None)  # Python 3.11 has none.
_deadline = math.inf


class OutOfTime(BaseException):
    """Raised inside a bot that has had its time. `except Exception` lets it through."""


def call_within(seconds: float, function: Callable[..., Result], *arguments: object) -> Result:
    """Call a function, and under Pyodide raise OutOfTime in it once it has run this long."""
    global _deadline
    if not _NEEDED:
        return function(*arguments)
    with monitored():
        outer, _deadline = _deadline, min(_deadline, monotonic() + seconds)
        try:
            return function(*arguments)
        finally:
            _deadline = outer


@contextmanager
def monitored() -> Iterator[None]:
    """Keep the reports on for many calls: turning them on and off is slower than a move."""
    if not _NEEDED or _monitoring.get_tool(_TOOL):
        yield
        return
    events = _monitoring.events
    _monitoring.use_tool_id(_TOOL, "crazy8")
    try:
        _monitoring.register_callback(_TOOL, events.JUMP, _check)
        _monitoring.register_callback(_TOOL, events.PY_START, _check)
        _monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        yield
    finally:
        _monitoring.set_events(_TOOL, 0)
        _monitoring.free_tool_id(_TOOL)


def _check(code: CodeType, *_offsets: int) -> object:
    if code.co_filename.startswith(_OWN_FILES):  # It always ends, and so runs at full speed.
        return _monitoring.DISABLE
    if monotonic() > _deadline:
        raise OutOfTime
    return None
