"""Which languages exist, and which one is in use."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

# What `set_language` chose for the process, and what `use_language` chose for a block of code.
_process_language: str | None = None
_time_of_setting = 0.0
_block_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def languages() -> tuple[str, ...]:
    """Return the code of each language that exists, with English first."""
    translated = sorted(catalogue.stem for catalogue in CATALOGUES.glob("*.mo"))
    return (ENGLISH, *translated)


def read_language(code: object) -> str:
    """Return a language's code. An unknown one is refused with the list of those that exist."""
    if isinstance(code, str) and code in languages():
        return code
    raise ValueError(f"There is no language {code!r}. Choose from: {', '.join(languages())}.")


def current_language() -> str:
    """Return the code of the language in which a sentence would be written now."""
    return _block_language.get() or process_language()


def process_language() -> str:
    """Return the code of the language outside any `use_language` block."""
    return _process_language or environment_language()


def environment_language() -> str:
    """Return the code of the language that CRAZY8_LANGUAGE names, or English if it is not set."""
    try:
        return read_language(os.environ.get("CRAZY8_LANGUAGE") or ENGLISH)
    except ValueError as error:
        raise ValueError(f"CRAZY8_LANGUAGE is wrong. {error}") from None


def time_of_setting() -> float:
    """Return when `set_language` was last called, as `time.time()` gave it, or 0 for never."""
    return _time_of_setting


def set_language(code: str) -> None:
    """Choose the language of all that players and students read from now on.

    A widget that is already showing keeps its language.

    Args:
        code: "en" for English, "es" for Spanish or "fr" for French.

    >>> c8.set_language("en")
    >>> c8.Game.from_position(["KH", "2C"], top="5C").view().why_not("KH")
    'The king of hearts does not go on the 5 of clubs. No card fits, so draw from the stock.'
    """
    global _process_language, _time_of_setting
    _process_language = read_language(code)
    _time_of_setting = time.time()


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """Write sentences in one language until the `with` block ends. Other threads keep theirs."""
    token = _block_language.set(read_language(code))
    try:
        yield
    finally:
        _block_language.reset(token)
