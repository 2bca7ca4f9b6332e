"""Saving tables, and finding them again. Each has a file that no other table writes."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from ..engine.game.players import Bot, bot_name, read_bot
from ..engine.sentences.grammar import counted, listed
from ..files.reading import data_folder
from ..files.writing import replace_file
from .save_format import (
    Snapshot,
    StoredTable,
    decode,
    encode,
    is_computer,
    is_finished,
    restore,
)

KEPT = 1000
_SIZE_LIMIT = 20_000_000  # many times the largest that a table writes


class Save(NamedTuple):
    """A file that can be resumed, and when it was last written."""

    path: Path
    time: datetime
    table: StoredTable
    checksum: int


def saving_is_on() -> bool:
    """Under CRAZY8_SEED a run must repeat, so it neither writes saves nor reads them."""
    return not os.environ.get("CRAZY8_SEED")


def folder() -> Path:
    """Where the saves are."""
    return data_folder() / "tables"


def read_save(path: Path) -> Save:
    """Read one save, or raise ValueError with a line that names it."""
    try:
        if not path.is_file() or path.stat().st_size > _SIZE_LIMIT:
            raise ValueError("is too large or no file")
        return Save(path, datetime.fromtimestamp(_modified(path)), *decode(path.read_bytes()))
    except OSError as error:
        raise ValueError(f"The saved game {path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"The saved game {path} {error}, so it cannot be resumed.") from None


def list_saves() -> tuple[list[Save], str]:
    """The saves that no later one has gone on from, latest first; and a notice of any fault."""
    saves, resumed, faults = [], set(), []
    for path in _paths():
        try:
            save = read_save(path)
        except ValueError as error:
            faults.append(str(error))
            continue
        saves += [save] * (save.checksum not in resumed)
        resumed.add(save.table["resumes"])
    others = f" Nor can {counted(len(faults) - 1, 'other')}." * (len(faults) > 1)
    return saves, f"{faults[0]}{others} Delete such files to end this notice." if faults else ""


def prune() -> None:
    """Keep the folder within its limit. Tables with nothing under way go first, oldest first."""
    if len(paths := _paths()) > KEPT:
        wanted = {save.path for save in list_saves()[0] if not is_finished(save.table)}
        for path in sorted(paths, key=lambda path: path not in wanted)[KEPT:]:
            path.unlink(missing_ok=True)


def _paths() -> list[Path]:
    try:
        return sorted(folder().glob("table-*.json"), key=_modified, reverse=True)
    except OSError:
        return []


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:  # Another kernel has just pruned it.
        return 0


Bots = Bot | str | Sequence[Bot | str]


def latest_save() -> tuple[Save, str]:
    """The save to resume, and a notice if another cannot be read."""
    if not saving_is_on():
        raise ValueError("No game is saved or resumed while CRAZY8_SEED is set. Unset it.")
    saves, notice = list_saves()
    if not saves:
        why = notice or f"There is no saved game in {folder()}."
        raise ValueError(f"{why} Start one with c8.play(); it saves itself as you click.")
    return saves[0], notice


def snapshot_of(save: Save, opponent: Bots | None = None, at_hand: Iterable[Bot] = ()) -> Snapshot:
    """A save, ready to go on. An own bot is `opponent`, or else one `at_hand` of the same name."""
    players = save.table["in_force"]["players"]
    own = {at: p["own_bot"] for at, p in enumerate(players) if p["own_bot"] is not None}
    computers = [at for at, player in enumerate(players) if is_computer(player)]
    if opponent is None:
        return restore(save.table, _by_name(own, at_hand))
    if isinstance(opponent, str) or not isinstance(opponent, Sequence):
        return restore(save.table, dict.fromkeys(own or computers, read_bot(opponent)))
    if len(opponent) != len(computers):
        raise ValueError(
            f"The list of opponents has {len(opponent)}, but the saved game has "
            f"{counted(len(computers), 'computer')}. Give one for each, or one opponent for all."
        )
    return restore(save.table, dict(zip(computers, map(read_bot, opponent), strict=True)))


def _by_name(own: dict[int, str], at_hand: Iterable[Bot]) -> dict[int, Bot]:
    known = {bot_name(bot): bot for bot in at_hand if bot_name(bot).isidentifier()}
    if missing := sorted(set(own.values()) - known.keys()):
        raise ValueError(
            f"This game is against your own bot ({listed(missing)}), and a bot is not stored. "
            'Go on with c8.resume(opponent=your_bot), or c8.resume(opponent="medium").'
        )
    return {seat: known[name] for seat, name in own.items()}


class Autosave:
    """One table's file, and the other tables' that it offers to resume.

    `notice` tells of a save that cannot be read, and `error` why the latest write failed.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled, self.clicked = enabled and saving_is_on(), False
        self.offers: list[Save] = []
        self.notice = ""
        self.error: OSError | None = None
        self._path = folder() / f"table-{uuid4().hex[:12]}.json"
        self._resumes: int | None = None
        self.origin: list[str] = []

    def offer_saves(self, origin: list[str]) -> None:
        """Find the saved games. The latest of those with the likeliest origin comes first."""
        self.origin = origin
        saves, self.notice = list_saves() if self.enabled else ([], "")

        def likeness(save: Save) -> list[bool]:
            theirs = save.table["origin"] or [""] * len(origin)
            return [bool(own) and own == other for own, other in zip(origin, theirs, strict=False)]

        saves = [save for save in saves if not save.table["scripted"]]
        likeliest = max(saves, key=likeness, default=None)
        self.offers = sorted(saves, key=lambda save: save is not likeliest)

    def go_on_from(self, save: Save, notice: str = "") -> None:
        """Note that the table now holds this save, which need then not be offered again."""
        self._resumes, self.notice, self.clicked = save.checksum, notice, True
        self.origin = self.origin or save.table["origin"]

    def other_games(self) -> list[Save]:
        """The offers, but for the one that the table holds."""
        return [save for save in self.offers if save.checksum != self._resumes]

    def write(self, snapshot: Snapshot) -> None:
        """Save the table as it stands."""
        try:
            is_new = not self._path.exists()
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, encode(snapshot, self._resumes, self.origin))
            if is_new:
                prune()
            self.error = None
        except OSError as error:
            self.error = error
