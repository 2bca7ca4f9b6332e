"""Names that tell the students of a class, or the entrants of a contest, apart."""

import unicodedata
from collections.abc import Iterable

from ..engine.game.players import NAME_LIMIT

_ROOM_FOR_A_NUMBER = 10


def unique_names(wanted: Iterable[str]) -> list[str]:
    """Return the names, made short enough for a log and different from each other.

    A name that an earlier one has taken gets a number, as in "Ann (2)". Capitals are ignored in
    comparing.
    """
    names = []
    taken = set()
    for text in wanted:
        encodable = text.encode(errors="replace").decode()  # A lone surrogate could not be saved.
        stem = unicodedata.normalize("NFC", encodable) or "bot"
        name = stem[:NAME_LIMIT]
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem[: NAME_LIMIT - _ROOM_FOR_A_NUMBER]} ({number})"
        names.append(name)
        taken.add(name.casefold())
    return names
