"""From an argument to a path, and from a file's bytes to its text, however an editor saved it."""

import os
import reprlib
from pathlib import Path

PathLike = str | os.PathLike[str]


_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """The text of a log or a hand-in. A byte that makes no sense becomes U+FFFD."""
    from charset_normalizer import from_bytes  # Not at the top: playing loads only Python's own.

    # A log is not prose, so it is never too odd to be text. Valid UTF-8 is never an accident.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    best = max(readings, key=lambda each: each.encoding == "utf_8" and 0 not in data, default=None)
    return data.decode(errors="replace") if best is None else str(best)


def data_folder() -> Path:
    """Where this user's own files are kept."""
    import platformdirs

    usual = platformdirs.user_data_dir("crazy8", appauthor=False)
    return read_path(os.environ.get("CRAZY8_HOME") or usual).absolute()


def read_path(path: object) -> Path:
    """Check that an argument names a file."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise ValueError(f"path must be a file's name, in quotes, not {reprlib.repr(path)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own fails on "~draft.txt")
