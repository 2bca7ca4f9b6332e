"""Deals with faults in somebody's code: it describes a crash, and stops an endless loop.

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

from .language import gettext

Returned = TypeVar("Returned")

_PACKAGE_PREFIX = f"{Path(__file__).parent}{os.sep}"
_MESSAGE_LIMIT = 300  # characters
_IS_PYODIDE = sys.platform == "emscripten"
_TOOL = 4  # Not one of the ids that Python keeps for debuggers, coverage and profilers.
_monitoring: Any = getattr(sys, "monitoring", None)  # Python 3.11 has none.
_deadline = math.inf


def describe_crash(error: BaseException, folder: str | None = None) -> str:
    """Return an exception's message, with the line of the author's own code that raised it.

    For a student's hand-in, `folder` holds the author's code. With no folder, the author's code is
    the first file outside this package that was called.
    """
    message = traceback.format_exception_only(error)[-1].strip()[:_MESSAGE_LIMIT]
    frame = _authors_frame(error, folder)
    if frame is None:
        return message
    is_hand_in = folder is not None
    is_main_script = frame.filename.endswith(".py>")  # A hand-in's is compiled as "<name.py>".
    # A report names the main script elsewhere, so only a hand-in's other files are named here.
    names_file = is_hand_in and not is_main_script
    return _crash_template(names_file, quotes_code=bool(frame.line)).format(
        error=message,
        function=frame.name,
        file=Path(frame.filename.strip("<>")).name,
        number=frame.lineno,
        code=frame.line,
    )


def _crash_template(names_file: bool, quotes_code: bool) -> str:
    """Return the sentence on where an error was raised, with placeholders such as {error}."""
    if names_file and quotes_code:
        # Translators: {error} is Python's own message, and {code} is the student's line.
        return gettext("{error} (in {function}, {file}, line {number}: {code})")
    if names_file:
        return gettext("{error} (in {function}, {file}, line {number})")
    if quotes_code:
        return gettext("{error} (in {function}, line {number}: {code})")
    return gettext("{error} (in {function}, line {number})")


def _authors_frame(error: BaseException, folder: str | None) -> traceback.FrameSummary | None:
    """Return the innermost frame of an error's traceback that is in its author's own code.

    For a hand-in, that is any file in `folder` and any cell. With no folder, it is the first file
    outside this package that was called. If no frame is the author's, the innermost one outside
    this package is returned, or None if there is none.
    """
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not frame.filename.startswith(_PACKAGE_PREFIX)]
    if not outside:
        return None
    if folder:
        authors_prefixes: tuple[str, ...] = (folder, "<")  # A cell's name is in angle brackets.
    else:
        first_file_called = outside[0].filename
        authors_prefixes = (first_file_called,)
    for frame in reversed(outside):  # innermost first
        is_pythons_own = frame.filename.startswith("<frozen")  # as in "<frozen importlib>"
        if frame.filename.startswith(authors_prefixes) and not is_pythons_own:
            return frame
    return outside[-1]


class OutOfTime(BaseException):
    """Raised inside a bot that has had its time. `except Exception` lets it through."""


def call_within(seconds: float, function: Callable[..., Returned], *arguments: object) -> Returned:
    """Return `function(*arguments)`. Under Pyodide, raise OutOfTime in it after `seconds`.

    Anywhere else there is no time limit here, since a sandbox's process can be killed instead. The
    deadline is a global, which `_check_deadline` reads while `monitored` is on. A nested call keeps
    the earlier of the two deadlines.
    """
    global _deadline
    if not _IS_PYODIDE:
        return function(*arguments)
    outer_deadline = _deadline
    with monitored():
        _deadline = min(outer_deadline, monotonic() + seconds)
        try:
            return function(*arguments)
        finally:
            _deadline = outer_deadline


@contextmanager
def monitored() -> Iterator[None]:
    """Under Pyodide, have Python check the deadline at each call and loop in the `with` block.

    Put it round many uses of `call_within`, because switching it on is slower than a move.
    """
    if not _IS_PYODIDE or _monitoring.get_tool(_TOOL):  # It is not needed, or is on already.
        yield
        return
    events = _monitoring.events
    _monitoring.use_tool_id(_TOOL, "crazy8")
    try:
        _monitoring.register_callback(_TOOL, events.JUMP, _check_deadline)
        _monitoring.register_callback(_TOOL, events.PY_START, _check_deadline)
        _monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        yield
    finally:
        _monitoring.set_events(_TOOL, 0)
        _monitoring.free_tool_id(_TOOL)


def _check_deadline(code: CodeType, *_offsets: int) -> object:
    """Raise OutOfTime if the deadline has passed. Python calls this as it runs any `code`."""
    if code.co_filename.startswith(_PACKAGE_PREFIX):
        return _monitoring.DISABLE  # This package's code always ends, so it may run at full speed.
    if monotonic() > _deadline:
        raise OutOfTime
    return None
