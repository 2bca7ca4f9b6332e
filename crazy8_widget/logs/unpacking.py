"""Lists a folder's files, and unpacks the zips among them, within stated limits."""

import os
import re
import shutil
import uuid
import zipfile
from contextlib import suppress
from pathlib import Path

BYTES_LIMIT, FILES_LIMIT = 500_000_000, 50_000
_STUDENT_BYTES_LIMIT = 50_000_000
_ZIP_DEPTH = 3
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|venv|node_modules|Thumbs\.db|desktop\.ini", re.DOTALL
)

# A path inside the class's folder, through any zips; and the file that is there, or why a zip
# could not be opened, or None for a folder.
Parts = tuple[str, ...]
Tree = dict[Parts, Path | str | None]


class Unpacker:
    """Lists files, and unpacks zips into a scratch folder, within one allowance for them all."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._bytes_left, self._files_left = scratch, BYTES_LIMIT, FILES_LIMIT

    def folder(self, root: Path) -> Tree:
        """All that is in a folder. Raises ValueError if that is too much."""
        tree: Tree = {}
        for folder, folders, files in os.walk(root):
            folders[:] = sorted(name for name in folders if not _is_clutter(name))
            parts = Path(folder).relative_to(root).parts
            tree |= {(*parts, name): None for name in folders}
            for name in sorted(name for name in files if not _is_clutter(name)):
                tree |= self._file((*parts, name), Path(folder, name), depth=0)
            if len(tree) > FILES_LIMIT:
                raise ValueError(
                    f"{str(root)!r} holds over {FILES_LIMIT:,} files. Give the hand-ins alone."
                )
        return tree

    def zip(self, path: Path, name: str, depth: int = 0, limit: int = BYTES_LIMIT) -> Tree:
        """All that is in a zip. Raises ValueError if it is damaged or too large."""
        try:
            with zipfile.ZipFile(path) as archive:
                members = {_parts(info): info for info in archive.infolist()}
                kept = {p: m for p, m in members.items() if p and not any(map(_is_clutter, p))}
                self._allow(name, list(kept.values()), limit)
                files = {parts: self._extract(archive, info) for parts, info in kept.items()}
        except _TooLarge:
            raise
        except Exception as error:  # Each kind of compression has errors of its own.
            why = "it has a password" if "password" in str(error) else error
            raise ValueError(f"{name!r} cannot be unpacked ({why}). Zip it again.") from None
        tree: Tree = {}
        for parts, file in files.items():
            tree |= self._file(parts, file, depth + 1) if file else {parts: None}
        return tree

    def _allow(self, name: str, members: list[zipfile.ZipInfo], limit: int) -> None:
        """Go by the stated sizes: zipfile never gives more of a member than was stated."""
        size, limit = sum(member.file_size for member in members), min(limit, self._bytes_left)
        if size > limit or len(members) > self._files_left:
            raise _TooLarge(
                f"{name!r} unpacks to over {limit // 10**6} MB or {self._files_left:,} files. "
                "Zip only the work itself."
            )
        self._bytes_left -= size
        self._files_left -= len(members)

    def _extract(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Path | None:
        if member.filename.endswith(("/", "\\")):
            return None
        target = self._scratch / uuid.uuid4().hex  # A zip has no say in where its files go.
        with archive.open(member) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
        return target

    def _file(self, parts: Parts, path: Path, depth: int) -> Tree:
        if not is_zip(parts[-1]) or depth >= _ZIP_DEPTH:
            return {parts: path}
        try:
            inside = self.zip(path, parts[-1], depth, _STUDENT_BYTES_LIMIT)
        except ValueError as error:
            return {parts: str(error)}
        return {parts: None} | {parts + inner: file for inner, file in inside.items()}


class _TooLarge(ValueError):
    """A zip is past the allowance."""


def is_zip(name: str) -> bool:
    """Go by the name, because a .docx is a zip too."""
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    return bool(_CLUTTER.fullmatch(name))


def _parts(member: zipfile.ZipInfo) -> Parts:
    name = member.filename
    with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
        name = name.encode("cp437").decode()
    return tuple(part for part in re.split(r"[/\\]", name) if part.strip("."))
