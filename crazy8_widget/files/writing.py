"""Writing a whole file, so that neither a failure nor a slip in its name destroys anything."""

import errno
import os
import shutil
import stat
import uuid
from pathlib import Path

from .reading import read_path

_REPLACEABLE = (".csv", ".html", ".htm")
_ANY_WRITE_PERMISSION = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def check_replaceable(path: Path) -> None:
    """Raise OSError for a write-protected file, which a rename would replace regardless."""
    if not path.exists():
        return
    # The mode is read too, because `os.access` lets root write to anything.
    write_bits = path.stat().st_mode & _ANY_WRITE_PERMISSION
    if write_bits == 0 or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, f"{path} is write-protected. Allow writing, or use a copy.")


def replace_file(path: Path, data: bytes) -> None:
    """Replace a file's contents with `data`, all at once.

    The data goes into a temporary file beside `path`, which is then renamed. So no reader sees half
    a file, and a full disk leaves the old file whole.
    """
    check_replaceable(path)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)  # The new file keeps the old file's permissions.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)  # It is still there only if a step above failed.


def read_output_path(path: object) -> Path:
    """Return an argument as a path, having checked that a page or a CSV could be written there.

    Raises ValueError if the argument is no path, or names an existing file of another kind. Raises
    OSError if the place cannot be written.
    """
    file = read_path(path)
    if not file.parent.is_dir():
        raise OSError(errno.ENOENT, f"There is no folder {file.parent}. Make it first.")
    if file.is_dir():
        raise OSError(errno.EISDIR, f"{file} is a folder. Name a file.")
    check_replaceable(file)
    if not file.exists() and not os.access(file.parent, os.W_OK):
        raise OSError(errno.EACCES, f"{file} cannot be written. Name another file.")
    if file.is_file():
        _refuse_open(file)
        _refuse_other_work(file)
    return file


def _refuse_other_work(file: Path) -> None:
    """Raise ValueError for a file that has contents, and is neither a page nor a CSV."""
    is_empty = file.stat().st_size == 0
    may_be_replaced = is_empty or file.resolve().suffix.lower() in _REPLACEABLE
    if not may_be_replaced:
        raise ValueError(f"{file} holds other work, so it was left as it is. Name another file.")


def _refuse_open(file: Path) -> None:
    """Raise OSError for a file that another program has locked, as Excel does on Windows."""
    try:
        file.open("ab").close()
    except PermissionError as error:
        raise OSError(error.errno, f"{file} is open in another program. Close it first.") from None


def write_output(path: object, data: bytes) -> Path:
    """Write a page or a CSV whole or not at all, and return its path. See `read_output_path`."""
    file = read_output_path(path)
    try:
        # A device or a pipe, such as /dev/stdout, cannot be replaced, so it is written directly.
        if file.exists() and not file.is_file():
            file.write_bytes(data)
        else:
            replace_file(file.resolve(), data)  # For a link, replace the file that it points to.
    except OSError as error:
        raise OSError(error.errno, f"{file} was not written: {error.strerror or error}.") from error
    return file
