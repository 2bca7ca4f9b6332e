"""Reads a log file's text, and refuses a file that is too big or is not text."""

import errno
from pathlib import Path

from ..engine.notation import FILE_LIMIT
from ..files.encoding import decode
from .errors import LogError

TOO_BIG = "A log holds at most 50 MB, and this is more. Split it into smaller files."
_NOT_TEXT = {
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file",
}


def read_text(path: Path) -> str:
    """A file's text. Raises LogError if it is too big or is not text, and OSError."""
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, "No such file. Check the name", str(path))
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "This is a folder. Name a file in it", str(path))
    if path.stat().st_size > FILE_LIMIT:
        raise LogError(TOO_BIG, file=str(path))
    data = bytearray()
    with path.open("rb") as file:  # In pieces, as a pipe has no size to ask for.
        while len(data) <= FILE_LIMIT and (piece := file.read(1 << 16)):
            data += piece
    if len(data) > FILE_LIMIT:
        raise LogError(TOO_BIG, file=str(path))
    for magic, kind in _NOT_TEXT.items():
        if data.startswith(magic):
            reason = f"This is {kind}, not a log. Save the game as plain text (.c8 or .txt)."
            raise LogError(reason, file=str(path))
    return decode(bytes(data))
