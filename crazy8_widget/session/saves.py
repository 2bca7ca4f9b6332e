"""Saving tables, and finding them again. Each has a file that no other table writes."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple
from uuid import uuid4

from ..engine.game.players import Bot, bot_name, read_bot
from ..engine.sentences.grammar import and_list, counted
from ..files.reading import data_folder
from ..files.writing import replace_file
from ..language import gettext, ngettext
from .save_format import (
    Snapshot,
    StoredTable,
    UnreadableSave,
    decode,
    encode,
    is_computer,
    is_finished,
    restore,
    was_laid_out_by_hand,
)
from .storage import saving_is_on

MOST_SAVES = 1000
_MOST_SAVE_BYTES = 20_000_000  # many times the largest that a table writes

Bots = Bot | str | Sequence[Bot | str]


class Save(NamedTuple):
    """A file that can be resumed, and when it was written. A later one has a higher `order`."""

    path: Path
    time: datetime
    table: StoredTable
    checksum: int
    order: int


class BadSave(ValueError):
    """A save file that cannot be resumed. Its text names the file and the cause."""

    def __init__(self, path: Path, cause: Literal["damaged", "newer", "large"] | OSError) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        if isinstance(self.cause, OSError):
            message = gettext("The saved game {path} cannot be read: {reason}.")
            return message.format(path=self.path, reason=self.cause.strerror)
        messages = {
            "damaged": gettext("The saved game {path} is damaged, so it cannot be resumed."),
            "newer": gettext(
                "The saved game {path} needs a newer crazy8-widget, so it cannot be resumed."
            ),
            "large": gettext(
                "The saved game {path} is too large or no file, so it cannot be resumed."
            ),
        }
        return messages[self.cause].format(path=self.path)


def folder() -> Path:
    """Return the folder that holds the saves."""
    return data_folder() / "tables"


def read_save(path: Path) -> Save:
    """Return the save in a file, or raise BadSave."""
    try:
        if not path.is_file() or path.stat().st_size > _MOST_SAVE_BYTES:
            raise BadSave(path, "large")  # The message for this cause says "too large or no file".
        status = path.stat()
        contents = decode(path.read_bytes())
    except OSError as error:
        raise BadSave(path, error) from None
    except UnreadableSave as error:
        raise BadSave(path, error.cause) from None
    written = datetime.fromtimestamp(status.st_mtime)
    # Saves are sorted by `order`. If the file holds none, its time of writing stands in.
    order = contents.order or status.st_mtime_ns
    return Save(path, written, contents.table, contents.checksum, order)


def list_saves() -> tuple[list[Save], list[BadSave]]:
    """Return the saved games, latest first, and an error for each file that cannot be read.

    A save is left out if it has been resumed, and a later save holds the same game further on.
    """
    saves = []
    bad_saves = []
    for path in _paths():
        try:
            saves.append(read_save(path))
        except BadSave as error:
            # Keep a copy of the error, since the original's traceback holds the file's contents in
            # memory.
            bad_saves.append(BadSave(path, error.cause))
    latest_first = sorted(saves, key=lambda save: save.order, reverse=True)
    return _without_superseded(latest_first), bad_saves


def _without_superseded(latest_first: list[Save]) -> list[Save]:
    """Return these saves, without any that a later save has resumed and played on from."""
    current = []
    superseded_checksums = set()
    for save in latest_first:
        if save.checksum not in superseded_checksums:
            current.append(save)
        resumed_checksum = save.table["resumes"]  # that of the save which this one went on from
        superseded_checksums.add(resumed_checksum)
    return current


def describe_bad_saves(bad_saves: Sequence[BadSave]) -> str:
    """Return one line that names the first bad save and counts the rest, or "" if there is none."""
    if not bad_saves:
        return ""
    sentences = [str(bad_saves[0])]
    other_count = len(bad_saves) - 1
    if other_count:
        # Translators: this follows "The saved game ... cannot be resumed."
        message = ngettext("Nor can {count} other.", "Nor can {count} others.", other_count)
        sentences.append(message.format(count=other_count))
    sentences.append(gettext("Delete such files to end this notice."))
    return " ".join(sentences)


def prune() -> None:
    """Delete save files until at most MOST_SAVES are left.

    Unreadable and superseded files go first, then finished games, and last those still under way.
    Within each group the oldest go first.
    """
    paths = _paths()
    if len(paths) <= MOST_SAVES:
        return
    saves, _ = list_saves()
    under_way = [save.path for save in saves if not is_finished(save.table)]
    finished = [save.path for save in saves if is_finished(save.table)]
    kept = set((under_way + finished)[:MOST_SAVES])
    # The unreadable and superseded files, latest first, may stay only to fill any places left.
    spare_paths = [path for path in paths if path not in kept]
    places_left = MOST_SAVES - len(kept)
    for path in spare_paths[places_left:]:
        path.unlink(missing_ok=True)


def _paths() -> list[Path]:
    """Return the path of every save file, with the most recently modified first."""
    try:
        return sorted(folder().glob("table-*.json"), key=_modified, reverse=True)
    except OSError:
        return []


def _modified(path: Path) -> float:
    """Return the time at which a file was last written, or 0 if it has gone."""
    try:
        return path.stat().st_mtime
    except FileNotFoundError:  # Another kernel has just pruned it.
        return 0


def _next_order() -> int:
    """Return a number above that of every earlier save, even if the clock has been set back."""
    counter = data_folder() / "last-save.txt"
    order = time.time_ns()
    with suppress(FileNotFoundError, ValueError):
        order = max(order, int(counter.read_bytes()) + 1)
    replace_file(counter, str(order).encode())
    return order


def latest_save() -> tuple[Save, list[BadSave]]:
    """Return the save that was written last, and an error for each file that cannot be read.

    Raises ValueError if there is no save, or if saving is off.
    """
    if not saving_is_on():
        raise ValueError("No game is saved or resumed while CRAZY8_SEED is set. Unset it.")
    saves, bad_saves = list_saves()
    if not saves:
        why = describe_bad_saves(bad_saves) or f"There is no saved game in {folder()}."
        raise ValueError(f"{why} Start one with c8.play(); it saves itself as you click.")
    return saves[0], bad_saves


def snapshot_of(
    save: Save, opponent: Bots | None = None, available_bots: Iterable[Bot] = ()
) -> Snapshot:
    """Return a saved table, ready to go on, with a bot in each computer's seat.

    A user's own bot is stored only by name. With no `opponent`, a bot of that name is looked for
    among `available_bots`.

    A single `opponent` replaces the user's own bots or, if the game had none, every computer. A
    list of opponents must have one for each computer.
    """
    players = save.table["in_force"]["players"]
    computers = [seat for seat, player in enumerate(players) if is_computer(player)]
    own_bot_names = {
        seat: player["own_bot"] for seat, player in enumerate(players) if player["own_bot"]
    }
    if opponent is None:
        return restore(save.table, _bots_by_name(own_bot_names, available_bots))
    if isinstance(opponent, str) or not isinstance(opponent, Sequence):  # one level, or one bot
        seats = list(own_bot_names) or computers
        return restore(save.table, dict.fromkeys(seats, read_bot(opponent)))
    if len(opponent) != len(computers):
        raise ValueError(
            f"The list of opponents has {len(opponent)}, but the saved game has "
            f"{counted(len(computers), 'computer')}. Give one for each, or one opponent for all."
        )
    return restore(save.table, dict(zip(computers, map(read_bot, opponent), strict=True)))


def _bots_by_name(names: dict[int, str], available_bots: Iterable[Bot]) -> dict[int, Bot]:
    """Return, for each seat in `names`, the available bot of that name, or raise ValueError.

    A lambda never matches, since all lambdas share one name.
    """
    # A lambda is named "<lambda>", which is no identifier.
    known = {bot_name(bot): bot for bot in available_bots if bot_name(bot).isidentifier()}
    missing = sorted(set(names.values()) - known.keys())
    if missing:
        message = gettext(
            "This game is against your own bot ({names}), and a bot is not stored. "
            'Go on with c8.resume(opponent=your_bot), or c8.resume(opponent="medium").'
        )
        raise ValueError(message.format(names=and_list(missing)))
    return {seat: known[name] for seat, name in names.items()}


class Autosave:
    """One table's file, and the files of other tables that it offers to resume.

    `bad_saves` are those that cannot be read, and `error` is why the latest write failed. `origin`
    is the table's cell, settings and deal, by which a fresh table finds its own game.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled and saving_is_on()
        self.was_clicked = False
        self.has_changes = False
        self.offers: list[Save] = []
        self.bad_saves: list[BadSave] = []
        self.error: OSError | None = None
        self.origin: list[str] = []
        self._play_has_begun = False
        self._path = folder() / f"table-{uuid4().hex[:12]}.json"
        self._resumed_checksum: int | None = None

    @property
    def is_active(self) -> bool:
        """Whether this table saves itself: saving is on, and a person has clicked and played."""
        return self.enabled and self.was_clicked and self._play_has_begun

    @property
    def is_due(self) -> bool:
        """Whether the table should be written now."""
        return self.is_active and self.has_changes

    def begin_play(self) -> None:
        """Note that a person has moved. The table stops offering saved games to resume."""
        self._play_has_begun = True
        self.offers = []
        self.bad_saves = []

    def offer_saves(self, origin: list[str]) -> None:
        """Fill `offers` with the saved games that a new table can resume, the likeliest first.

        `origin` is the new table's notebook cell, settings and deal number. The likeliest save is
        the latest of those whose own origin matches best. The rest follow, latest first.

        A game whose cards were laid out by hand is not offered, and nothing is if this table does
        not save itself. Files that cannot be read are listed in `bad_saves`.
        """
        self.origin = origin
        if not self.enabled:
            return
        saves, self.bad_saves = list_saves()
        self.offers = [save for save in saves if not was_laid_out_by_hand(save.table)]
        if self.offers:
            likeliest = max(self.offers, key=self._origin_matches)
            self.offers.remove(likeliest)
            self.offers.insert(0, likeliest)

    def _origin_matches(self, save: Save) -> list[bool]:
        """Return a sort key that is highest for the save whose origin is most like this table's.

        The key is [same notebook cell, same settings, same deal], so the cell counts for most.
        """
        unknown = ""  # An unknown part of an origin matches nothing.
        saved_origin = save.table["origin"] or [unknown] * len(self.origin)
        pairs = zip(self.origin, saved_origin, strict=False)
        return [own_part != unknown and own_part == saved_part for own_part, saved_part in pairs]

    def note_resumed(self, save: Save, bad_saves: Sequence[BadSave] = ()) -> None:
        """Note that the table has resumed `save`, so that the table's later saves supersede it.

        The table saves itself from now on. `bad_saves` are unreadable files for the table to
        report.
        """
        self._resumed_checksum = save.checksum
        self.bad_saves = list(bad_saves)
        # A table saves itself once it has been clicked and played on. Resuming counts as both.
        self.was_clicked = True
        self._play_has_begun = True
        if not self.origin:  # A table that `resume()` made has no origin of its own.
            self.origin = save.table["origin"]

    def other_games(self) -> list[Save]:
        """Return the saved games on offer, apart from the one that the table has resumed."""
        return [save for save in self.offers if save.checksum != self._resumed_checksum]

    def write(self, snapshot: Snapshot) -> None:
        """Save the table as it stands. A failure is kept in `error`."""
        self.has_changes = False
        try:
            is_new = not self._path.exists()
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(
                self._path, encode(snapshot, self._resumed_checksum, self.origin, _next_order())
            )
            if is_new:  # The folder has one more file, and may have passed its limit.
                prune()
            self.error = None
        except OSError as error:
            self.error = error
