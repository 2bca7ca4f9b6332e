"""The language that a player chose in Settings. It is kept in the data folder, for widgets alone.

The latest decision wins: a choice holds until `set_language` is called, and only while
CRAZY8_LANGUAGE is what it was when the choice was made.
"""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files.reading import data_folder
from ..files.writing import replace_file
from ..language import choice, current_language
from .storage import saving_is_on


def remember_language(code: str) -> None:
    """Store the language that a player chose, so that later widgets open in it.

    A failure to write is ignored: the present widget still changes its language. Nothing is stored
    while saving is off, as under nbval.
    """
    if not saving_is_on():
        return
    with suppress(OSError, ValueError):
        environment_language = choice.environment_language()
        chosen = {"language": code, "in_place_of": environment_language, "time": time.time()}
        _file().parent.mkdir(parents=True, exist_ok=True)
        replace_file(_file(), json.dumps(chosen).encode())


def opening_language() -> str:
    """Return the language in which a new widget opens.

    It is the one that a player last chose in Settings, unless `set_language` has been called or
    CRAZY8_LANGUAGE has changed since. Otherwise it is the current language. The stored choice is
    also ignored if its file is damaged, or while saving is off, as under nbval.
    """
    if not saving_is_on():
        return current_language()
    with suppress(OSError, ValueError, LookupError, TypeError):  # A damaged file holds no choice.
        chosen = json.loads(_file().read_bytes())
        if _still_holds(chosen):
            return choice.read_language(chosen["language"])
    return current_language()


def _still_holds(chosen: dict[str, Any]) -> bool:
    """Return whether a stored choice is newer than `set_language` and any new CRAZY8_LANGUAGE."""
    if chosen["time"] > choice.time_of_setting():
        environment_language_then: str = chosen["in_place_of"]
        return environment_language_then == choice.environment_language()
    return False


def _file() -> Path:
    """Return the path of the file that holds the player's choice of language."""
    return data_folder() / "language.json"
