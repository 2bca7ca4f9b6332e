"""A class's work, from a folder or a zip as a course site exports it, sorted by student."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.checks import quoted
from ..files.reading import decode
from .unpacking import Parts, Tree, Unpacker, is_zip

# What lies beside the students' work: a site's own index, or marks from an earlier run.
_NOBODYS = re.compile(r"__.*|.*\.csv|index\.html|submission_metadata\.yml", re.IGNORECASE)
_ROSTER = ("submission_metadata.yml",)
# How each site names a student's file or folder. `id` tells namesakes apart.
_SITES = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r".+_(?P<name>[^_]+)_attempt_(?P<time>[\d-]{19})(?:_(?P<file>.+)|\.txt)",
    "Canvas": r"(?P<name>[^_]+)_(?:LATE_|late_)?(?P<id>\d{3,})_\d{3,}_(?P<file>.+)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) - [^-]+ [AP]M(?: - (?P<file>.+))?",
}


@dataclass
class Submission:
    """One student's work. Two students may have the same name.

    `files` leads from each name as the student gave it, such as "src/bot.py", to where the file
    lies now. `fault` says why some of the work could not be unpacked.
    """

    name: str
    files: dict[str, Path] = field(default_factory=dict)
    fault: str | None = None


@contextmanager
def open_submissions(path: str | os.PathLike[str]) -> Iterator[list[Submission]]:
    """Each student's work in a folder, a zip or one file. Unpacked files last for the block.

    Raises ValueError if nothing is there, or for a zip that is damaged or too large.
    """
    named = isinstance(path, str | os.PathLike) and path != ""
    if not named or not (source := Path(os.path.expanduser(path))).exists():  # noqa: PTH111
        shown = repr(os.fspath(path)) if named else quoted(path)
        raise ValueError(
            f"{shown} is not a folder, a zip or a file. Give the one that holds the hand-ins."
        )
    with tempfile.TemporaryDirectory(prefix="crazy8-") as scratch:
        unpacker = Unpacker(Path(scratch))
        if source.is_dir():
            yield _by_student(unpacker.folder(source))
        elif is_zip(source.name):
            yield _by_student(unpacker.zip(source, source.name))
        else:
            yield [Submission(_stem(source.name), {source.name: source})]


def _stem(name: str) -> str:
    return re.sub(r"(?<=.)(\.(py|ipynb|c8)\.txt|\.\w+)$", "", name, flags=re.IGNORECASE)


def _site_name(name: str) -> dict[str, str] | None:
    matches = (re.fullmatch(pattern, name) for pattern in _SITES.values())
    return next((match.groupdict("") for match in matches if match), None)


def _unwrapped(tree: Tree) -> Tree:
    """The tree without the folders that only wrap the whole class."""
    tops = {parts[0] for parts in tree if not _NOBODYS.fullmatch(parts[0])}
    if len(tops) != 1 or _site_name(top := tops.pop()) or _ROSTER in tree:
        return tree
    inside = {parts[1:]: file for parts, file in tree.items() if parts[0] == top and parts[1:]}
    return _unwrapped(inside) if inside else tree


def _by_student(tree: Tree) -> list[Submission]:
    tree = _unwrapped(tree)
    roster = _gradescope_names(tree.get(_ROSTER))
    tree = {p: tree[p] for p in sorted(tree) if _site_name(p[0]) or not _NOBODYS.fullmatch(p[0])}
    students: dict[tuple[str, str], Submission] = {}
    attempts: dict[tuple[str, str], str] = {}
    for parts, file in tree.items():
        owner, time, inner = _owner(parts, file)
        if attempts.get(owner) != time:  # Times sort, so a later attempt replaces an earlier.
            attempts[owner], students[owner] = time, Submission(roster.get(owner[0], owner[0]))
        if isinstance(file, str):
            students[owner].fault = file
        elif file and inner:
            students[owner].files["/".join(inner)] = file
    return [_without_wrapping(student) for student in students.values()]


def _owner(parts: Parts, file: Path | str | None) -> tuple[tuple[str, str], str, Parts]:
    """Whose a file is, as a name and an id; the time of the attempt; and the file's own path."""
    top, *inner = parts
    if site := _site_name(top):
        # Canvas numbers a file that was handed in again, and nobody imports helper-1.py.
        own = re.sub(r"-\d+(?=\.py$)", "", site["file"])
        path = (own, *inner) if own else tuple(inner)
        return (site["name"], site.get("id", "")), site.get("time", ""), path
    if is_zip(top) or (file and not inner):
        return (_stem(top), ""), "", tuple(inner) or parts
    return (top, ""), "", tuple(inner)


def _without_wrapping(student: Submission) -> Submission:
    """Drop the folders that hold all of a student's files."""
    while len(tops := {"".join(name.partition("/")[:2]) for name in student.files}) == 1:
        if not (top := tops.pop()).endswith("/"):
            break
        student.files = {name.removeprefix(top): path for name, path in student.files.items()}
    return student


def _gradescope_names(metadata: Path | str | None) -> dict[str, str]:
    """Gradescope numbers its folders, and lists whose they are in a file beside them."""
    text = decode(metadata.read_bytes()) if isinstance(metadata, Path) else ""
    entries = re.findall(r"^(submission_\d+):\s+:submitters:\s+- :name: (.+?)\s*$", text, re.M)
    return {folder: name.strip("'\"") for folder, name in entries}
