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

_SAVE_ELSEWHERE = "It was left as it is. Save to another file."
_THREAD_LOCK = threading.Lock()
_EXAMINED_BYTES = 200_000  # at a file's start, so that a save does not slow as the file grows
# A NUL, or what "surrogateescape" makes of a byte that is not UTF-8.
_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")


def read_log_path(path: object) -> Path:
    """Check now that games could be added to this file later, and return its full path.

    Raises ValueError if its folder is missing, or if it cannot be written. A file that exists must
    also be blank or a log, and within the limit on size.
    """
    file = read_path(path).absolute()
    if not file.parent.is_dir():
        raise ValueError(f"There is no folder {file.parent} for the log. Make it first.")
    _refuse_folder(file)
    written_to = file if file.exists() else file.parent
    if not os.access(written_to, os.W_OK):
        raise ValueError(f"{file} cannot be written. Save to another file.")
    if file.exists():
        _refuse_size(file, file.stat().st_size)
        with FileIO(file) as opened:
            _refuse_other_text(_read_start(opened), file)
    return file


def _refuse_folder(path: Path) -> None:
    """Raise ValueError if the path names something that is not a file."""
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
    """Take the last occurrence of a game's text out of a log file, if the text is still there."""
    with suppress(FileNotFoundError), _THREAD_LOCK, path.open("rb+") as file:
        lock(file)
        data = file.read()
        matches = list(re.finditer(_pattern_of(game), data))
        if matches:
            last = matches[-1]
            # Write the rest of the file over the game, and cut off what is then left at the end.
            file.seek(last.start())
            file.write(data[last.end() :])
            file.truncate()


def rewrite(path: Path, game: str, new_text: str) -> None:
    """Replace the last occurrence of the text `game` in a log file with `new_text`.

    Do nothing if the file or the text is gone.
    """
    with suppress(FileNotFoundError), _THREAD_LOCK, FileIO(path, "r+") as file:
        lock(file)
        data = file.readall()
        matches = list(re.finditer(_pattern_of(game), data))
        if not matches:
            return
        last_match = matches[-1]
        old_bytes = last_match[0].lstrip(b"\r\n")  # The blank line above the game stays.
        game_start, game_end = last_match.end() - len(old_bytes), last_match.end()
        new_bytes = _encoded(new_text)
        if b"\r\n" in old_bytes:  # Keep the Windows line ends that the file has.
            new_bytes = new_bytes.replace(b"\n", b"\r\n")
        growth = max(len(new_bytes) - len(old_bytes), 0)
        _refuse_size(path, len(data) + growth)
        # Lengthen the file first, so that a full disk fails before any game is overwritten.
        _write_all(file, b"\n" * growth)
        file.seek(game_start)
        _write_all(file, new_bytes + data[game_end:])
        file.truncate()


def _write_all(file: FileIO, data: bytes) -> None:
    """Write all of these bytes. An unbuffered file may take only some at a time."""
    while data:
        written = file.write(data)
        data = data[written:]


def _pattern_of(game: str) -> bytes:
    """Return a pattern that finds a game's text in a file, with any blank line above the game.

    Lines may end in LF or CRLF. The same text followed directly by a comment line is a different
    log, and does not match.
    """
    optional_blank_line = rb"(?:(?<=\n)\r?\n)?"  # a line end that follows another line end
    any_line_end = rb"\r?\n"
    no_comment_next = rb"(?!#)"
    lines = [re.escape(line) for line in _encoded(game).split(b"\n")]
    return optional_blank_line + any_line_end.join(lines) + no_comment_next


def _encoded(game: str) -> bytes:
    """Return a game's text in UTF-8. A NUL or half a surrogate pair in a comment is escaped."""
    return game.replace("\0", "\\x00").encode("utf-8", "backslashreplace")


def _append(path: Path, data: bytes) -> None:
    """Open and lock a log file, and add a game. If that fails, leave no new, empty file."""
    is_new = not os.path.lexists(path)
    _refuse_folder(path)
    try:
        with FileIO(path, "a+") as file:
            lock(file)
            _write_at_end(file, path, data)
    except BaseException:
        if is_new and path.is_file() and path.stat().st_size == 0:
            path.unlink()
        raise


def lock(file: IO[bytes]) -> None:
    """Keep other processes from writing to a file until the file is closed.

    Without this, undoing a failed write could cut off another process's game. The lock is on the
    file itself, so there is no lock file to be left behind or owned by one user.
    """
    if sys.platform != "emscripten":  # Pyodide has no file locks, and no other processes.
        import filelock  # Not at the top: playing loads only the standard library.

        filelock.lock_descriptor(file.fileno(), poll_interval=0.005)


def _write_at_end(file: FileIO, path: Path, game: bytes) -> None:
    """Write a game below a blank line, with the file's own line ends. A failed write is undone."""
    size = file.seek(0, os.SEEK_END)
    _refuse_size(path, size + len(game))  # Refuse a huge file before reading any of it.
    first_lines = _read_start(file)
    _refuse_other_text(first_lines, path)
    addition = _separator(file, size) + game
    if b"\r\n" in first_lines:  # The file has Windows line ends.
        addition = addition.replace(b"\n", b"\r\n")
    _refuse_size(path, size + len(addition))  # again, now that the line ends are counted
    try:
        _write_all(file, addition)
    except BaseException:
        file.truncate(size)
        raise


def _separator(file: FileIO, size: int) -> bytes:
    """Return the newlines that leave one blank line below the text of a file of `size` bytes."""
    if size == 0:
        return b""
    file.seek(size - 1)
    ends_in_newline = file.read(1) in (b"\n", b"\r")
    return b"\n" if ends_in_newline else b"\n\n"


def _refuse_size(path: Path, size: int) -> None:
    """Raise ValueError if a log of `size` bytes would be too big to read."""
    if size > FILE_LIMIT:
        raise ValueError(f"{path} would pass a log's limit of 50 MB. {_SAVE_ELSEWHERE}")


def _read_start(file: FileIO) -> bytes:
    """Return the first lines of a file, which are enough to tell whether it is a log."""
    file.seek(0)
    return file.read(_EXAMINED_BYTES) + file.readline()


def _refuse_other_text(start: bytes, path: Path) -> None:
    """Raise ValueError unless a file that starts with these bytes is blank or a log in UTF-8."""
    text = start.decode("utf-8-sig", "surrogateescape")
    if _NOT_UTF8.search(text):
        raise ValueError(
            f"{path} is not UTF-8 text: it has another encoding, or none. {_SAVE_ELSEWHERE}"
        )
    has_first_line = any(FIRST_LINE.match(line) for line in text.splitlines())
    if text.strip() and not has_first_line:
        raise ValueError(f"{path} is not a log: it has no line 'crazy8 log 1'. {_SAVE_ELSEWHERE}")
