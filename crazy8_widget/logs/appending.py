"""Adding a game to a log file, all of it or none, and taking one out again."""

import os
import re
import sys
import threading
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import IO

from ..engine.notation import FILE_LIMIT
from ..files.reading import read_path
from .grammar import FIRST_LINE

_ELSEWHERE = "It was left as it is. Save to another file."
_THREAD_LOCK = threading.Lock()
_EXAMINED_BYTES = 200_000  # at a file's start, so that a save does not slow as the file grows


def read_log_path(path: object) -> Path:
    """Check now that games could be added to this file later. Returns it as a full path."""
    file = read_path(path).absolute()
    if not file.parent.is_dir():
        raise ValueError(f"There is no folder {file.parent} for the log. Make it first.")
    _refuse_folder(file)
    if not os.access(file if file.exists() else file.parent, os.W_OK):
        raise ValueError(f"{file} cannot be written. Save to another file.")
    if file.exists():
        _refuse_size(file, file.stat().st_size)
        with FileIO(file) as opened:
            _examine(opened, file)
    return file


def _refuse_folder(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is a folder or a device. Name a file, such as 'games.c8'.")


def append(path: Path, game: str) -> None:
    """Add a game's text to a log file, or raise ValueError or OSError and change nothing."""
    try:
        with _THREAD_LOCK:
            _append(path, _encoded(game))
    except OSError as error:
        advice = "Make its folder first" if isinstance(error, FileNotFoundError) else "Try another"
        reason = f"The game was not saved to {path}: {error.strerror or error}. {advice}."
        raise OSError(error.errno, reason) from error


def withdraw(path: Path, game: str) -> None:
    """Take the last copy of a game's text out of a log file, if it is still there."""
    with suppress(FileNotFoundError), _THREAD_LOCK, path.open("rb+") as file:
        lock(file)
        lines = b"\r?\n".join(map(re.escape, _encoded(game).split(b"\n")))
        for found in [*re.finditer(rb"(?:(?<=\n)\r?\n)?" + lines, data := file.read())][-1:]:
            file.seek(found.start())
            file.write(data[found.end() :])
            file.truncate()


def _encoded(game: str) -> bytes:
    # A comment may hold a NUL, or half of a surrogate pair.
    return game.replace("\0", "\\x00").encode("utf-8", "backslashreplace")


def _append(path: Path, data: bytes) -> None:
    is_new = not os.path.lexists(path)
    _refuse_folder(path)
    try:
        with FileIO(path, "a+") as file:
            lock(file)
            _add(file, path, data)
    except BaseException:
        if is_new and path.is_file() and path.stat().st_size == 0:
            path.unlink()
        raise


def lock(file: IO[bytes]) -> None:
    """Keep other processes out until the file is closed, lest undoing a write cut off their game.

    The lock is on the log itself, so there is no lock file to be left behind or owned by one user.
    """
    if sys.platform != "emscripten":  # Pyodide has no file locks, and no other processes.
        import filelock  # Not at the top: playing loads only the standard library.

        filelock.lock_descriptor(file.fileno(), poll_interval=0.005)


def _add(file: FileIO, path: Path, data: bytes) -> None:
    size = file.seek(0, os.SEEK_END)
    _refuse_size(path, size + len(data))
    newline = _examine(file, path)
    file.seek(max(size - 1, 0))
    gap = {b"": b"", b"\n": b"\n", b"\r": b"\n"}.get(file.read(1), b"\n\n")
    rest = (gap + data).replace(b"\n", newline)
    _refuse_size(path, size + len(rest))
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except BaseException:
        file.truncate(size)
        raise


def _refuse_size(path: Path, size: int) -> None:
    if size > FILE_LIMIT:
        raise ValueError(f"{path} would pass a log's limit of 50 MB. {_ELSEWHERE}")


def _examine(file: FileIO, path: Path) -> bytes:
    """Refuse a file that is not a log in UTF-8. Returns the newline that it uses."""
    file.seek(0)
    data = file.read(_EXAMINED_BYTES) + file.readline()
    text = data.decode("utf-8-sig", "surrogateescape")
    if re.search("[\0\udc80-\udcff]", text):
        raise ValueError(
            f"{path} is not UTF-8 text: it has another encoding, or none. {_ELSEWHERE}"
        )
    if text.strip() and not any(map(FIRST_LINE.match, text.splitlines())):
        raise ValueError(f"{path} is not a log: it has no line 'crazy8 log 1'. {_ELSEWHERE}")
    return b"\r\n" if b"\r\n" in data else b"\n"
