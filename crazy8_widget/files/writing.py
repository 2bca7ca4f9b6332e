"""Writing a whole file, so that neither a failure nor a slip in its name destroys anything."""

import errno
import os
import re
import shutil
import uuid
from pathlib import Path

from ..engine.marks import MARKS, has_first_line
from ..engine.saving import read_path
from .encoding import decode

_PROGRAM_SUFFIXES = re.compile(
    r"\.(py[iw]?|ipynb|[jt]s|java|kt|scala|[ch](pp)?|cc|cs|go|rs|rb|rkt|r|jl|hs|lua|swift|php|sh)"
)
_PAGE = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_DEAL = re.compile(rf"^{MARKS}(hand [^:,\n]*|pile *):", re.IGNORECASE | re.MULTILINE)
_CODE = re.compile(
    r"""^(\#!/ | \#include\ *[<"] | \s?\{?\s*"cells":
    | (def|function|func|fn)\ \w+\ ?\( | (public\ )?class\ \w+\ ?[:({]
    | import\ [\w.]+(\ as\ \w+|;)?$ | from\ [\w.]+\ import\ | \w+\ =\ | print\()""",
    re.MULTILINE | re.VERBOSE,
)
_EXAMINED_BYTES = 1_000_000


def check_replaceable(path: Path) -> None:
    """Refuse a write-protected file. A rename would replace it, and so would root."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, f"{path} is write-protected. Allow writing, or use a copy.")


def replace_file(path: Path, data: bytes) -> None:
    """Write beside `path` and then rename, so that no reader or full disk meets half a file."""
    check_replaceable(path)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_output_path(path: object) -> Path:
    """Check now that a page or a CSV could be written here later.

    Raises ValueError for what is no path, or holds a log or a program, and OSError for a place
    that cannot be written.
    """
    file = read_path(path)
    if not file.parent.is_dir():
        raise OSError(errno.ENOENT, f"There is no folder {file.parent}. Make it first.")
    if file.is_dir():
        raise OSError(errno.EISDIR, f"{file} is a folder. Name a file.")
    check_replaceable(file)
    if not (file.exists() or os.access(file.parent, os.W_OK)):
        raise OSError(errno.EACCES, f"{file} cannot be written. Name another file.")
    if file.is_file() and (kind := _protected_kind(file.resolve())):
        raise ValueError(f"{file} is {kind}, so it was left as it is. Name another file.")
    return file


def write_output(path: object, data: bytes) -> Path:
    """Write a page or a CSV, all of it or none, with the checks of `read_output_path`."""
    file = read_output_path(path)
    try:
        if file.exists() and not file.is_file():  # Such as /dev/stdout, which is not replaced.
            file.write_bytes(data)
        else:
            replace_file(file.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, f"{file} was not written: {error.strerror or error}.") from error
    return file


def _protected_kind(file: Path) -> str | None:
    """What a file is, if it is one that no output may replace."""
    with file.open("rb") as opened:
        text = "\n".join(decode(opened.read(_EXAMINED_BYTES)).splitlines())
    suffix = file.suffix.lower()
    is_page = _PAGE.match(text)  # A page may quote a log, or hold a script.
    if not text.strip():
        return None
    if suffix == ".c8" or (not is_page and (has_first_line(text) or _DEAL.search(text))):
        return "a log"
    if _PROGRAM_SUFFIXES.fullmatch(suffix) or (not is_page and _CODE.search(text)):
        return "a program"
    return "neither a page nor a CSV" if "\0" in text else None
