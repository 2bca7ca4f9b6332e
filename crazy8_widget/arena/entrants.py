"""Who takes part: bots, levels and hand-ins, each under a name of its own."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..engine.checks import quoted
from ..engine.game.players import (
    BUILT_IN_BOTS,
    NAME_LIMIT,
    Bot,
    bot_name,
    read_bot,
    read_name,
    refuse_shared_names,
)
from ..logs.submissions import open_submissions
from .handins import HandIn, as_one_program, read_hand_in
from .packing import pack, unpack

Field = Mapping[str, Bot | str] | Iterable[Bot | str] | str | os.PathLike[str]


class Entrant(NamedTuple):
    """A name, and where its bot comes from: a file, a pickle, or itself if it will not pickle."""

    name: str
    source: HandIn | bytes | Bot
    built_in: bool = False

    @property
    def travels(self) -> bool:
        """Whether the bot can be sent to another process."""
        return not callable(self.source)

    def load(self, prefix: str) -> Bot:
        """The bot, with no memory of other games if it travels."""
        if isinstance(self.source, HandIn):
            return self.source.load(prefix)
        return unpack(self.source) if isinstance(self.source, bytes) else self.source


def read_entrants(field: Field) -> list[Entrant]:
    """Read hand-ins, a dict of bots by name, or a list of bots."""
    if isinstance(field, str | os.PathLike):
        return _read_hand_ins(field)
    if isinstance(field, Mapping):
        names, bots = [read_name(name) for name in field], [*map(read_bot, field.values())]
        refuse_shared_names(names)
    elif isinstance(field, Iterable):
        bots = [read_bot(bot) for bot in field]
        names = _told_apart(map(bot_name, bots))
    else:
        raise ValueError(
            f"{quoted(field)} is not a set of bots. Give a folder or a zip of hand-ins, a list of "
            "bots, or a dict such as {'Ann': ann_bot, 'Steady': 'medium'}."
        )
    return [enter(name, bot) for name, bot in zip(names, bots, strict=True)]


def read_opponent(against: Bot | str | os.PathLike[str], students: Iterable[Entrant]) -> Entrant:
    """Read a bot, a level's name or a file, and give it a name that no student has."""
    if isinstance(against, os.PathLike) or str(against).lower().endswith((".py", ".ipynb")):
        found = _read_hand_ins(str(against))
        if len(found) != 1:
            raise ValueError(f"{str(against)!r} is not one opponent. Give the file of one bot.")
    else:
        found = read_entrants([against])
    *_, name = _told_apart(entrant.name for entrant in (*students, *found))
    return found[0]._replace(name=name)


def enter(name: str, bot: Bot) -> Entrant:
    """An entrant for a bot of this process."""
    try:
        return Entrant(name, pack(bot), any(bot is level for level in BUILT_IN_BOTS.values()))
    except Exception:  # Whatever the bot refers to has a say in its own pickling.
        return Entrant(name, bot)


def _read_hand_ins(path: str | os.PathLike[str]) -> list[Entrant]:
    with open_submissions(path) as submissions:
        # Deals go by place, so a stray notes.txt must not come between the scripts.
        submissions.sort(key=lambda s: not any(name.lower().endswith(".py") for name in s.files))
        hand_ins = [read_hand_in(submission) for submission in submissions]
    if whole := as_one_program(hand_ins):
        return [Entrant(_told_apart([Path(path).resolve().stem])[0], whole)]
    return [*map(Entrant, _told_apart(submission.name for submission in submissions), hand_ins)]


def _told_apart(wanted: Iterable[str]) -> list[str]:
    """Names that fit in a log, with a number after any that is taken."""
    names: dict[str, str] = {}
    for text in wanted:
        name = stem = unicodedata.normalize("NFC", text.encode(errors="replace").decode()) or "bot"
        number = 1
        while (name := name[:NAME_LIMIT]).casefold() in names:
            number += 1
            name = f"{stem[: NAME_LIMIT - 10]} ({number})"
        names[name.casefold()] = name
    return list(names.values())
