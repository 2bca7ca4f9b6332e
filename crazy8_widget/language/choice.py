"""Which languages exist, and which one is in use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

# What `set_language` chose for the process, and what `use_language` chose for a block of code.
_process_language: str | None = None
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
    chosen = _block_language.get() or _process_language
    if chosen is not None:
        return chosen
    return read_language(os.environ.get("CRAZY8_LANGUAGE") or ENGLISH)


def set_language(code: str) -> None:
    """Choose the language of all that players and students read from now on.

    Args:
        code: "en" for English, "es" for Spanish or "fr" for French.

    >>> c8.set_language("en")
    >>> c8.Game.from_position(["KH", "2C"], top="5C").view().why_not("KH")
    'The king of hearts does not go on the 5 of clubs. No card fits, so draw from the stock.'
    """
    global _process_language
    _process_language = read_language(code)


@contextmanager
def use_language(code: str) -> Iterator[None]:
    """Write sentences in one language until the `with` block ends. Other threads keep theirs."""
    token = _block_language.set(read_language(code))
    try:
        yield
    finally:
        _block_language.reset(token)
