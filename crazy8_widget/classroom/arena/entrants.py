"""Who takes part: bots, levels and hand-ins, each under a name of its own."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...engine.checks import quoted
from ...engine.game.players import (
    NAME_LIMIT,
    Bot,
    bot_name,
    level_of,
    read_bot,
    read_name,
    refuse_shared_names,
)
from ..handins.exports import open_hand_ins
from ..handins.hand_in import HandIn
from ..handins.loading import AmbiguousHandIn, EntryPoint, Loader, LoadError
from ..sandbox.sandboxes import must_confine
from .packing import pack

Field = Mapping[str, Bot | str] | Iterable[Bot | str] | str | os.PathLike[str]
BOT = EntryPoint(
    "bot", r"^((def|class) bot\b|bot *(:.*)?=(?!=)|from .* import .* as bot\b)", ["bot"]
)


@dataclass
class Script:
    """A hand-in's bot. `contents` stand in for its files on a machine that does not have them."""

    hand_in: HandIn
    loader: Loader
    confined: bool
    contents: dict[str, bytes] | None = None


@dataclass
class Entrant:
    """A name, and its bot: a hand-in, a pickle, a level's name, or itself if it will not pickle.

    One that is `out` plays no game, and if it is also `undecided` gets no mark.
    """

    name: str
    source: Script | bytes | str | Bot | None
    id: str = ""
    file: str = ""
    notes: list[str] = field(default_factory=list)
    out: str = ""
    undecided: bool = False


@contextmanager
def open_entrants(
    given: Field, confine: bool = True, may_be_one: bool = False
) -> Iterator[list[Entrant]]:
    """Read hand-ins, a dict of bots by name, or a list of bots. Hand-ins last for the block."""
    if not isinstance(given, str | os.PathLike):
        yield own_entrants(given)
        return
    with open_hand_ins(given, BOT.is_in if may_be_one else None, BOT.usual) as (hand_ins, _):
        confined = must_confine(confine, alone=all(each.alone for each in hand_ins))
        # Deals go by place, so a stray notes.txt must not come between the scripts.
        hand_ins.sort(key=lambda each: not any(n.lower().endswith(".py") for n in each.files))
        names = unique_names(each.name for each in hand_ins)
        yield [_student(name, each, confined) for name, each in zip(names, hand_ins, strict=True)]


def _student(name: str, hand_in: HandIn, confined: bool) -> Entrant:
    try:
        main = BOT.main_file(hand_in)
    except LoadError as fault:
        undecided = isinstance(fault, AmbiguousHandIn)
        why = f"{'was not marked' if undecided else 'did not load'}: {fault}"
        return Entrant(name, None, hand_in.id, "", hand_in.notes, why, undecided)
    return Entrant(name, Script(hand_in, Loader(main), confined), hand_in.id, main, hand_in.notes)


def own_entrants(given: Mapping[str, Bot | str] | Iterable[Bot | str]) -> list[Entrant]:
    """Entrants for bots of this process."""
    if isinstance(given, Mapping):
        names, bots = [read_name(name) for name in given], [*map(read_bot, given.values())]
        refuse_shared_names(names)
    elif isinstance(given, Iterable):
        bots = [read_bot(bot) for bot in given]
        names = unique_names(map(bot_name, bots))
    else:
        raise ValueError(
            f"{quoted(given)} is not a set of bots. Give a folder or a zip of hand-ins, a list of "
            "bots, or a dict such as {'Ann': ann_bot, 'Steady': 'medium'}."
        )
    return [Entrant(name, _source(bot)) for name, bot in zip(names, bots, strict=True)]


def _source(bot: Bot) -> bytes | str | Bot:
    try:
        return level_of(bot) or pack(bot)
    except Exception:  # Whatever the bot refers to has a say in its own pickling.
        return bot


def unique_names(wanted: Iterable[str]) -> list[str]:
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
