"""Tells what an exception in a student's code means, and whether the sandbox caused it."""

import errno
import os
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NoReturn

from ...language import gettext

# Whether a hand-in or a bot is running, so that it cannot start marking inside the marking.
IN_WORKER = ContextVar("IN_WORKER", default=False)
# What the system answers for a file, a socket or a terminal that the sandbox keeps out of reach.
_BLOCKED_ERRNOS = (errno.EPERM, errno.EACCES, errno.ENOSYS, errno.ENOTTY, errno.ENXIO)
# Errors for the lack of a network, a screen or a terminal, named so that nothing need be imported.
_BLOCKED_ERRORS = ("socket.gaierror", "_tkinter.TclError", "_curses.error", "termios.error")


class NotRun(BaseException):
    """Raised by a call that is not made inside a hand-in. The next statement runs all the same."""


class MagicNotRun(NotRun):
    """Raised by a cell magic, such as %%bash, that is not run inside a hand-in."""


def refuse_in_hand_in(what: str) -> None:
    """Raise NotRun if a hand-in or a bot is calling. `what` names the function that it called."""
    if IN_WORKER.get():
        raise NotRun(what)


def no_input(prompt: object = "") -> NoReturn:
    """Stand in for `input`, and raise EOFError as that does when there is nothing to read."""
    raise EOFError(gettext("nobody is there to answer input()"))


def raised_by_input(error: BaseException) -> bool:
    """Return whether an error came from a call of `input` in a hand-in."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code is no_input.__code__ for frame, _ in frames)


def caused_by_sandbox(error: BaseException) -> bool:
    """Return whether an error, or one that led to it, is for something that a sandbox withholds.

    That is the user's files and environment, other programs, the network, a screen or a terminal.
    """
    for cause in _error_chain(error):
        if isinstance(cause, OSError) and cause.errno in _BLOCKED_ERRNOS:
            return True
        if f"{type(cause).__module__}.{type(cause).__name__}" in _BLOCKED_ERRORS:
            return True
        if isinstance(cause, KeyError) and _raised_by_environment(cause):
            return True
    return False


def _error_chain(error: BaseException) -> Iterator[BaseException]:
    """Yield an error, then the error that caused it or was being handled then, and so on."""
    seen_ids = set()
    cause: BaseException | None = error
    while cause is not None and id(cause) not in seen_ids:
        seen_ids.add(id(cause))
        yield cause
        cause = cause.__cause__ or cause.__context__


def _raised_by_environment(error: KeyError) -> bool:
    """Return whether a KeyError came from `os.environ[...]`."""
    look_up = type(os.environ).__getitem__.__code__
    return any(frame.f_code is look_up for frame, _ in traceback.walk_tb(error.__traceback__))


def describe_syntax_error(error: Exception, cell: str) -> str:
    """Return a sentence that says why a cell or a file could not be compiled."""
    if not isinstance(error, SyntaxError):
        return gettext("{cell} is not Python that can be read.").format(cell=cell)
    if error.lineno:
        # Translators: {error} and {message} are Python's own, and {code} is the student's line.
        sentence = gettext("{error} in {cell}: {message} (line {number}: {code})")
    else:
        sentence = gettext("{error} in {cell}: {message}")
    return sentence.format(
        error=type(error).__name__,
        cell=cell,
        message=error.msg,
        number=error.lineno,
        code=(error.text or "").strip(),
    )
