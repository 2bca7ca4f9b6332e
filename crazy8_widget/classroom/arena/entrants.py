"""Who takes part: bots, levels and hand-ins, each under a name of its own."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...engine.checks import quoted
from ...engine.game.players import (
    Bot,
    bot_name,
    level_of,
    read_bot,
    read_name,
    refuse_shared_names,
)
from ...language import gettext
from ..handins.entry_point import EntryPoint
from ..handins.hand_in import HandIn
from ..handins.loading import CannotMark, Loader
from ..names import unique_names
from ..submissions import Submission, open_download
from .packing import pack

Field = Mapping[str, Bot | str] | Iterable[Bot | str] | str | os.PathLike[str]
_WAYS_TO_DEFINE_BOT = (r"^(def|class) bot\b", r"^bot *(:.*)?=(?!=)", r"^from .* import .* as bot\b")
BOT = EntryPoint("bot", "|".join(_WAYS_TO_DEFINE_BOT), usual=["bot"])


@dataclass
class Script:
    """A hand-in's bot. `contents` stand in for its files on a machine that does not have them."""

    hand_in: HandIn
    loader: Loader
    confined: bool
    contents: dict[str, bytes] | None = None


@dataclass
class Entrant:
    """A bot that takes part in a contest.

    Attributes:
        name: Its name, which no other entrant has.
        source: A hand-in, a pickle, a level's name, or the bot itself if that will not pickle.
        id: The student's id on the course site.
        file: The hand-in's file that is run.
        notes: What was passed over in choosing and loading that file.
        why_out: Why it is out of the contest and plays no games, or "" if it plays.
        undecided: Whether it is out for a reason that leaves its mark to the teacher.
    """

    name: str
    source: Script | bytes | str | Bot | None
    id: str = ""
    file: str = ""
    notes: list[str] = field(default_factory=list)
    why_out: str = ""
    undecided: bool = False

    @property
    def is_out(self) -> bool:
        """Whether it is out of the contest, and so plays no games."""
        return bool(self.why_out)

    @property
    def is_unpicklable(self) -> bool:
        """Whether its bot could not be pickled, so that `source` is still the bot itself."""
        return callable(self.source)


@contextmanager
def open_entrants(
    given: Field, confine: bool = True, may_be_one: bool = False
) -> Iterator[tuple[list[Entrant], Sequence[str]]]:
    """Yield the entrants of a contest, and any notes for the teacher on their download.

    `given` is a dict or a list of bots, or the path of students' hand-ins, whose files last until
    the `with` block ends. `confine` keeps hand-ins from the user's files and the network. With
    `may_be_one`, a folder may be read as one student's work, and not as a class's.
    """
    if not isinstance(given, str | os.PathLike):  # It holds bots, and is not a path to hand-ins.
        yield own_entrants(given), ()
        return
    with open_download(given, BOT, confine=confine, may_be_one=may_be_one) as download:
        # An entrant's deals depend on its place in the list. Hand-ins with no script go last, so
        # that a stray notes.txt does not change anyone's deals.
        submissions = sorted(download.submissions, key=_has_no_script)
        yield [_entrant_for(each, download.confined) for each in submissions], download.notes


def _has_no_script(submission: Submission) -> bool:
    return not any(name.lower().endswith(".py") for name in submission.hand_in.files)


def _entrant_for(submission: Submission, confined: bool) -> Entrant:
    """Return the entrant for a student's submission, whose code is to be `confined` or not.

    If no file could be chosen to run, the entrant plays no games, and `why_out` has the reason. If
    that may not be the student's fault, `undecided` is set too, and the teacher must give the mark.
    """
    entrant = Entrant(submission.name, None, submission.id, submission.file, [*submission.notes])
    if submission.error is None:
        entrant.source = Script(submission.hand_in, Loader(submission.file), confined)
    elif isinstance(submission.error, CannotMark):
        entrant.why_out = gettext("was not marked: {reason}").format(reason=submission.error)
        entrant.undecided = True
    else:
        entrant.why_out = gettext("did not load: {reason}").format(reason=submission.error)
    return entrant


def own_entrants(given: Mapping[str, Bot | str] | Iterable[Bot | str]) -> list[Entrant]:
    """Return the entrants for a dict or a list of the user's own bots and levels."""
    if isinstance(given, Mapping):
        names = [read_name(name) for name in given]
        bots = [read_bot(bot) for bot in given.values()]
        refuse_shared_names(names)
    elif isinstance(given, Iterable):
        bots = [read_bot(bot) for bot in given]
        names = unique_names(map(bot_name, bots))
    else:
        raise ValueError(
            f"{quoted(given)} is not a set of bots. Give a folder or a zip of hand-ins, a list of "
            "bots, or a dict such as {'Ann': ann_bot, 'Steady': 'medium'}."
        )
    return [Entrant(name, _sendable_form(bot)) for name, bot in zip(names, bots, strict=True)]


def _sendable_form(bot: Bot) -> bytes | str | Bot:
    """Return a bot in a form that can be sent to another process, where that is possible.

    A built-in level is sent as its name, and any other bot as a pickle. A bot that cannot be
    pickled is returned unchanged.
    """
    try:
        return level_of(bot) or pack(bot)
    except Exception:  # Pickling runs the code of whatever the bot refers to, which may raise.
        return bot
