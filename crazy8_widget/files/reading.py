"""From an argument to a path, and from a file's bytes to its text, however an editor saved it."""

import os
import reprlib
from pathlib import Path

PathLike = str | os.PathLike[str]


_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """The text of a log or a hand-in. A byte that makes no sense becomes U+FFFD."""
    import chardet  # Not at the top: playing loads only the standard library.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    # chardet names no encoding for what looks binary, as a log with control characters can.
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def read_path(path: object) -> Path:
    """Check that an argument names a file."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise ValueError(f"path must be a file's name, in quotes, not {reprlib.repr(path)}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own fails on "~draft.txt")
