"""Stopping an endless loop by counting lines, which gives one verdict on every machine."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

# Lines of this package and of Python's own modules are not counted, which saves time.
_NOT_COUNTED = (f"{Path(__file__).parents[4]}{os.sep}", f"{Path(os.__file__).parent}{os.sep}")


class TooManyLines(BaseException):
    """Raised inside a call that has run past its limit. `except Exception` lets it through."""


def call_with_line_limit(limit: int, function: Callable[..., Any], *arguments: object) -> Any:
    """Return what a function returns, or raise TooManyLines once it has run `limit` lines."""
    lines_left = limit

    def count_line(frame: FrameType, event: str, value: object) -> Any:
        """Count one step of the traced code, and raise once the limit is passed."""
        nonlocal lines_left
        lines_left -= 1
        if lines_left < 0:
            raise TooManyLines
        return count_line

    def enter_function(frame: FrameType, event: str, value: object) -> Any:
        """Return the tracer for a function being entered, or None if its lines do not count."""
        return None if frame.f_code.co_filename.startswith(_NOT_COUNTED) else count_line

    earlier_tracer = sys.gettrace()
    sys.settrace(enter_function)
    try:
        return function(*arguments)
    finally:
        sys.settrace(earlier_tracer)
