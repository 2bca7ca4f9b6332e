"""The folder of saved tables: a file for each table, which no other table writes."""

import os
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import platformdirs

from .save_format import StoredTable, checksum, decode, is_finished

KEPT = 1000


class Save(NamedTuple):
    """A file that can be resumed, and when it was last written."""

    path: Path
    time: datetime
    table: StoredTable


def saving_is_on() -> bool:
    """Under CRAZY8_SEED a run must repeat, so it neither writes saves nor reads them."""
    return not os.environ.get("CRAZY8_SEED")


def folder() -> Path:
    """Where the saves are."""
    home = os.environ.get("CRAZY8_HOME") or platformdirs.user_data_dir("crazy8", appauthor=False)
    return Path(os.path.expanduser(home), "tables").absolute()  # noqa: PTH111 (Path's can raise)


def new_path() -> Path:
    """A name that no other table has."""
    return folder() / f"table-{uuid4().hex[:12]}.json"


def read_save(path: Path) -> Save:
    """Read one save, or raise ValueError with a line that names it."""
    try:
        return Save(path, datetime.fromtimestamp(_modified(path)), decode(path.read_bytes()))
    except OSError as error:
        raise ValueError(f"The saved game {path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"The saved game {path} {error}, so it cannot be resumed.") from None


def list_saves() -> tuple[list[Save], str]:
    """The saves that no table has gone on from, latest first; and any fault in the latest file."""
    saves, notice = [], ""
    for at, path in enumerate(_paths()):
        try:
            saves.append(read_save(path))
        except ValueError as error:
            notice = notice if at else str(error)
    resumed = {save.table["resumes"] for save in saves}
    return [save for save in saves if checksum(save.table) not in resumed], notice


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
