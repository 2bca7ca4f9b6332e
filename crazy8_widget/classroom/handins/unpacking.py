"""Lists a folder's files, and unpacks the zips and tars among them, within stated limits."""

import os
import re
import shutil
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import IO, NamedTuple
from uuid import uuid4

from ...language import gettext

BYTES_LIMIT = 500_000_000
FILES_LIMIT = 50_000
STUDENT_BYTES_LIMIT = 50_000_000
# An archive is known by its name and not by its bytes, since a .docx is a zip too.
ARCHIVE = re.compile(r"\.(zip|tar|tar\.gz|tgz)$", re.IGNORECASE)
_DEEPEST_NESTING = 3
_CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|venv|node_modules|Thumbs\.db|desktop\.ini",
    re.DOTALL | re.IGNORECASE,
)


class NoFile(Enum):
    """Something in a tree that has no bytes to read."""

    FOLDER = "a folder"
    LINK = "a link or a device"


class OpenedArchive(NamedTuple):
    """An archive whose files stand under it in the tree, as a folder's do."""

    path: Path


class Unreadable(NamedTuple):
    """A folder or an archive that could not be opened."""

    reason: str


# A path as a tuple of names. It leads through archives as it does through folders.
Parts = tuple[str, ...]
Node = Path | NoFile | OpenedArchive | Unreadable
Tree = dict[Parts, Node]


def subtrees(tree: Tree) -> dict[str, Tree]:
    """Split a tree of files into one tree for each file or folder at its top, by name.

    A tree maps each path, as a tuple of names, to what is there. In a subtree, the empty path `()`
    stands for the top file or folder itself.
    """
    by_name: dict[str, Tree] = {}
    for parts, node in tree.items():
        subtree = by_name.setdefault(parts[0], {})
        subtree[parts[1:]] = node
    return by_name


class _Member(NamedTuple):
    """One entry of an archive."""

    name: str
    size: int
    contents: IO[bytes] | NoFile


class _TooLarge(ValueError):
    """An archive would unpack to more bytes or files than are allowed."""


class Unpacker:
    """Lists files, and unpacks archives into a scratch folder. The limits cover all its work."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._bytes_left = BYTES_LIMIT
        self._files_left = FILES_LIMIT

    def tree(self, source: Path) -> Tree:
        """Return all that a folder or archive holds. Raise ValueError if damaged or too large."""
        if source.is_dir():
            return self._folder_tree(source)
        return self._archive_tree(source, source.name, depth=0)

    def _folder_tree(self, root: Path) -> Tree:
        """Return all that a folder holds, at any depth, but for hidden files and caches."""
        tree: Tree = {}

        def record_unreadable(error: OSError) -> None:
            parts = Path(error.filename).relative_to(root).parts or (root.name,)
            tree[parts] = Unreadable(f"{parts[-1]!r} cannot be read: {error.strerror}.")

        for folder, subfolders, files in os.walk(root, onerror=record_unreadable):
            subfolders[:] = _without_clutter(subfolders)  # os.walk enters only those that stay.
            for name in subfolders + _without_clutter(files):
                path = Path(folder, name)
                tree |= self._path_tree(path.relative_to(root).parts, path)
            if len(tree) > FILES_LIMIT:
                raise ValueError(f"{root} holds over {FILES_LIMIT:,} files. Give the work alone.")
        return tree

    def _path_tree(self, place: Parts, path: Path) -> Tree:
        """Return the tree for one thing on the disk, which goes at `place`. No link is followed."""
        mode = path.lstat().st_mode
        if stat.S_ISREG(mode):
            return self._file_tree(place, path, depth=0)
        if stat.S_ISDIR(mode):
            return {place: NoFile.FOLDER}
        return {place: NoFile.LINK}

    def _file_tree(self, place: Parts, path: Path, depth: int) -> Tree:
        """Return the tree for one file, which goes at `place`. An archive has its files under it.

        `depth` is the number of archives that the file lies inside.
        """
        name = place[-1]
        if not ARCHIVE.search(name) or depth >= _DEEPEST_NESTING:
            return {place: path}
        try:
            inside = self._archive_tree(path, name, depth + 1)
        except ValueError as error:
            return {place: Unreadable(str(error))}
        tree: Tree = {place: OpenedArchive(path)}
        for parts, node in inside.items():
            tree[place + parts] = node
        return tree

    def _archive_tree(self, path: Path, name: str, depth: int) -> Tree:
        """Unpack the archive at `path`, and any archives inside it, and return all the contents.

        `name` is what messages call the archive. `depth` is 0 for a class's whole download. A
        deeper archive is one student's, and has a lower limit on its size.
        """
        byte_limit = BYTES_LIMIT if depth == 0 else STUDENT_BYTES_LIMIT
        tree: Tree = {}
        for parts, node in self._unpack(path, name, byte_limit).items():
            if isinstance(node, Path):
                tree |= self._file_tree(parts, node, depth)
            else:
                tree[parts] = node
        return tree

    def _unpack(self, path: Path, name: str, byte_limit: int) -> Tree:
        """Unpack one archive into the scratch folder. Raise ValueError if that cannot be done."""
        read_members = _zip_members if name.lower().endswith(".zip") else _tar_members
        tree: Tree = {}
        try:
            self._reserve_space(name, read_members(path), byte_limit)
            for member in read_members(path):
                parts = _safe_parts(member.name)
                if parts:  # A member that is not to be unpacked, such as a hidden file, has none.
                    tree[parts] = self._extract(member)
        except _TooLarge:  # It has its own message, which the next clause would replace.
            raise
        except Exception as error:  # Each kind of compression has errors of its own.
            reason = _reason_for(error)
            message = gettext("{file} cannot be unpacked ({reason}). Zip it again.")
            raise ValueError(message.format(file=repr(name), reason=reason)) from None
        return tree

    def _reserve_space(self, name: str, members: Iterator[_Member], byte_limit: int) -> None:
        """Take an archive's size and its number of files out of what may still be unpacked.

        Raises _TooLarge if the archive needs more than is left, or its size is over `byte_limit`.
        Members that will not be unpacked, such as hidden files, do not count. The stated sizes can
        be trusted: zipfile and tarfile never give more than was stated.
        """
        bytes_allowed = min(byte_limit, self._bytes_left)
        byte_count = file_count = 0
        for member in members:
            will_be_unpacked = bool(_safe_parts(member.name))
            if will_be_unpacked:
                byte_count += member.size
                file_count += 1
            # A huge member is refused even if hidden, since reading past it in a tar is slow too.
            is_huge = member.size > BYTES_LIMIT
            if is_huge or byte_count > bytes_allowed or file_count > self._files_left:
                message = gettext(
                    "{file} unpacks to over {size} MB or {files} files. Zip only the work itself."
                )
                limits = {"size": bytes_allowed // 10**6, "files": f"{self._files_left:,}"}
                raise _TooLarge(message.format(file=repr(name), **limits))
        self._bytes_left -= byte_count
        self._files_left -= file_count

    def _extract(self, member: _Member) -> Path | NoFile:
        """Write an archive's member into the scratch folder, and return the new file's path.

        A folder or a link has no bytes to write, and its NoFile is returned instead.
        """
        if isinstance(member.contents, NoFile):
            return member.contents
        target = self._scratch / uuid4().hex  # An archive has no say in where its files go.
        with target.open("wb") as file:
            shutil.copyfileobj(member.contents, file)
        return target


def _without_clutter(names: list[str]) -> list[str]:
    """Return the names that are not hidden files, caches or the like."""
    return [name for name in names if not _CLUTTER.fullmatch(name)]


def _reason_for(error: Exception) -> str:
    """Return, in a few words, why an archive could not be unpacked."""
    if "password" in str(error):
        return gettext("it has a password")
    # After a colon and a line break, tarfile lists each compression that it tried. That is cut off.
    return str(error).partition(":\n")[0]


def _zip_members(path: Path) -> Iterator[_Member]:
    """Yield each member of a zip. Its contents can be read until the next is yielded."""
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            name = _zip_name(info)
            unix_mode = info.external_attr >> 16  # A zip keeps it in the upper 16 bits.
            if name.endswith(("/", "\\")):
                yield _Member(name, 0, NoFile.FOLDER)
            elif stat.S_ISLNK(unix_mode):
                yield _Member(name, 0, NoFile.LINK)
            else:
                with archive.open(info) as contents:
                    yield _Member(name, info.file_size, contents)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Return a member's name. macOS writes UTF-8 without saying so, and zipfile reads it wrong."""
    try:
        return info.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return info.filename


def _tar_members(path: Path) -> Iterator[_Member]:
    """Yield each member of a tar. Its contents can be read until the next is yielded."""
    with tarfile.open(path) as archive:
        for info in archive:
            contents = archive.extractfile(info) if info.isfile() else None
            if contents is not None:
                yield _Member(info.name, info.size, contents)
            elif info.isdir():
                yield _Member(info.name, info.size, NoFile.FOLDER)
            else:
                yield _Member(info.name, info.size, NoFile.LINK)


def _safe_parts(name: str) -> Parts:
    """Split the path of an archive's member into names, leaving out "." and "..".

    Return `()` for a member that is not to be unpacked: a hidden file, a cache or the like.
    """
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(".")]
    if any(_CLUTTER.fullmatch(part) for part in parts):
        return ()
    return tuple(parts)
