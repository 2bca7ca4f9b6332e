"""From a file's bytes to its text, however an editor saved it."""

import codecs
import errno
from pathlib import Path

from ..engine.notation import FILE_LIMIT
from .errors import LogError

TOO_BIG = "A log holds at most 50 MB, and this is more. Split it into smaller files."
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    return _decode(data)


def _decode(data: bytearray) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # With no mark, UTF-16 shows itself by the zero in each ASCII character.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > min(len(data), 4096) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, because files from two machines get joined into one.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        return "".join(map(_decode_line, lines))


def _decode_line(line: bytearray) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
