"""Lists a folder's files, and unpacks the zips and tars among them, within stated limits."""

import os
import re
import shutil
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import IO
from uuid import uuid4

BYTES_LIMIT, FILES_LIMIT = 500_000_000, 50_000
STUDENT_BYTES_LIMIT = 50_000_000
ARCHIVE = re.compile(r"\.(zip|tar|tar\.gz|tgz)$", re.IGNORECASE)  # By name: a .docx is a zip too.
_DEPTH = 3
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|venv|node_modules|Thumbs\.db|desktop\.ini", re.DOTALL | re.I
)


class NoFile(Enum):
    """What else a path may lead to. An archive that was opened counts as a folder."""

    FOLDER, LINK = "a folder", "a link or a device"


# A path, through any archives; and the file that is there, or why it could not be opened.
Parts = tuple[str, ...]
Tree = dict[Parts, Path | NoFile | str]
_Member = tuple[str, int, IO[bytes] | NoFile]  # its name, its size and its contents


class _TooLarge(ValueError):
    """An archive is past the allowance."""


class Unpacker:
    """Lists files, and unpacks archives into a scratch folder, within one allowance."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._bytes_left, self._files_left = scratch, BYTES_LIMIT, FILES_LIMIT

    def tree(self, source: Path) -> Tree:
        """All that is in a folder or an archive. Raises ValueError if it is damaged or too much."""
        return self._folder(source) if source.is_dir() else self._archive(source, source.name, 0)

    def _folder(self, root: Path) -> Tree:
        tree: Tree = {}

        def unreadable(error: OSError) -> None:
            parts = Path(error.filename).relative_to(root).parts or (root.name,)
            tree[parts] = f"{parts[-1]!r} cannot be read: {error.strerror}."

        for folder, folders, files in os.walk(root, onerror=unreadable):
            folders[:] = [name for name in folders if not _CLUTTER.fullmatch(name)]
            for path in (Path(folder, n) for n in folders + files if not _CLUTTER.fullmatch(n)):
                parts, mode = path.relative_to(root).parts, path.lstat().st_mode
                other = NoFile.FOLDER if stat.S_ISDIR(mode) else NoFile.LINK
                tree |= self._file(parts, path, 0) if stat.S_ISREG(mode) else {parts: other}
            if len(tree) > FILES_LIMIT:
                raise ValueError(f"{root} holds over {FILES_LIMIT:,} files. Give the work alone.")
        return tree

    def _file(self, parts: Parts, path: Path, depth: int) -> Tree:
        if not ARCHIVE.search(parts[-1]) or depth >= _DEPTH:
            return {parts: path}
        try:
            inside = self._archive(path, parts[-1], depth + 1)
        except ValueError as error:
            return {parts: str(error)}
        return {parts: NoFile.FOLDER} | {parts + inner: file for inner, file in inside.items()}

    def _archive(self, path: Path, name: str, depth: int) -> Tree:
        members = _zip_members if name.lower().endswith(".zip") else _tar_members
        try:
            self._allow(name, members(path), STUDENT_BYTES_LIMIT if depth else BYTES_LIMIT)
            files = {
                _parts(each): self._extract(data) for each, _, data in members(path) if _parts(each)
            }
        except _TooLarge:
            raise
        except Exception as error:  # Each kind of compression has errors of its own.
            why = (
                "it has a password" if "password" in str(error) else str(error).partition(":\n")[0]
            )
            raise ValueError(f"{name!r} cannot be unpacked ({why}). Zip it again.") from None
        tree: Tree = {}
        for parts, file in files.items():
            tree |= self._file(parts, file, depth) if isinstance(file, Path) else {parts: file}
        return tree

    def _allow(self, name: str, members: Iterator[_Member], limit: int) -> None:
        """Go by the stated sizes, since neither library gives more of a member than was stated."""
        limit, size, count = min(limit, self._bytes_left), 0, 0
        for member, stated, _ in members:
            if _parts(member):
                size, count = size + stated, count + 1
            if size > limit or count > self._files_left or stated > BYTES_LIMIT:
                raise _TooLarge(
                    f"{name!r} unpacks to over {limit // 10**6} MB or {self._files_left:,} files. "
                    "Zip only the work itself."
                )
        self._bytes_left, self._files_left = self._bytes_left - size, self._files_left - count

    def _extract(self, contents: IO[bytes] | NoFile) -> Path | NoFile:
        if isinstance(contents, NoFile):
            return contents
        target = self._scratch / uuid4().hex  # An archive has no say in where its files go.
        with target.open("wb") as file:
            shutil.copyfileobj(contents, file)
        return target


def _zip_members(path: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            name = member.filename
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
                name = name.encode("cp437").decode()
            if name.endswith(("/", "\\")) or stat.S_ISLNK(member.external_attr >> 16):
                yield name, 0, NoFile.FOLDER if name[-1] in "/\\" else NoFile.LINK
            else:
                with archive.open(member) as contents:
                    yield name, member.file_size, contents


def _tar_members(path: Path) -> Iterator[_Member]:
    with tarfile.open(path) as archive:
        for member in archive:
            contents = archive.extractfile(member) if member.isfile() else None
            other = NoFile.FOLDER if member.isdir() else NoFile.LINK
            yield member.name, member.size, contents or other


def _parts(name: str) -> Parts:
    """A member's path, which stays inside its archive; or nothing, for clutter."""
    parts = tuple(part for part in re.split(r"[/\\]", name) if part.strip("."))
    return () if any(map(_CLUTTER.fullmatch, parts)) else parts
