"""From an argument to a path, and from a file's bytes to its text, however an editor saved it."""

import os
import reprlib
from pathlib import Path

PathLike = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Return the text of a log, a hand-in or a sheet. A byte that makes no sense becomes U+FFFD."""
    from charset_normalizer import from_bytes  # Not at the top: playing loads only Python's own.

    # A "reading" is the data decoded in one of the encodings. The library drops any reading that
    # looks too unlike prose, as code and logs may. `threshold=1` makes it keep them all.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    for reading in readings:
        # Trust valid UTF-8 over any guess, unless the data has zero bytes. Those are valid in
        # UTF-8, but nearly always mean that the file is UTF-16.
        if reading.encoding == "utf_8" and b"\0" not in data:
            return str(reading)
    likeliest = readings.best()
    if likeliest is None:
        return data.decode(errors="replace")
    return str(likeliest)


def data_folder() -> Path:
    """Return the folder in which this user's saved games and private seed are kept."""
    import platformdirs

    usual = platformdirs.user_data_dir("crazy8", appauthor=False)
    return read_path(os.environ.get("CRAZY8_HOME") or usual).absolute()


def read_path(path: object) -> Path:
    """Return an argument as a path, with `~` expanded. Raises ValueError if it names no file."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise ValueError(f"path must be a file's name, in quotes, not {reprlib.repr(path)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own fails on "~draft.txt")
