"""Opens a class's work: a folder or an archive as a course site exports it, or one file."""

import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...files.reading import read_path
from .hand_in import HandIn, IsWork
from .layouts import (
    GRADESCOPE_ROSTER,
    README,
    belongs_to_no_student,
    looks_generated,
    read_site_label,
    stem,
)
from .one_student import is_one_students, works_in
from .sorting import sort_by_student
from .student_files import with_files
from .unpacking import ARCHIVE, NoFile, Tree, Unpacker, subtrees


class HandIns(NamedTuple):
    """Each student's work, and what the teacher should know about the download as a whole."""

    hand_ins: list[HandIn]
    notes: list[str]


@contextmanager
def open_hand_ins(
    path: object, is_work: IsWork | None = None, usual: Collection[str] = ()
) -> Iterator[HandIns]:
    """Open a folder, an archive or one file. Unpacked files last until the `with` block ends.

    With `is_work`, one student's own folder is told from a class's. `usual` are the stems that the
    work's file usually has. Raises ValueError if nothing is there, or it is damaged or too large.
    """
    source = read_path(path)
    if not os.path.exists(source):  # noqa: PTH110 (Path.exists raises for an overlong name)
        raise ValueError(
            f"{str(path)!r} is not a folder, a zip or a file. Give the one that holds the hand-ins."
        )
    with tempfile.TemporaryDirectory(prefix="crazy8-") as scratch:
        yield _read_source(source, Unpacker(Path(scratch)), is_work, usual)


def _read_source(
    source: Path, unpacker: Unpacker, is_work: IsWork | None, usual: Collection[str]
) -> HandIns:
    """Read the folder, archive or file that the user named."""
    if source.is_dir():
        name = source.resolve().name
    else:
        name = source.name
    is_plain_file = not source.is_dir() and not ARCHIVE.search(name)
    if read_site_label(name):
        contents: Tree = {(): source} if is_plain_file else unpacker.tree(source)
        return _taken_from_a_download(name, contents, is_work)
    if is_plain_file:
        return HandIns([HandIn(stem(name), files={name: source}, alone=True)], notes=[])
    if not source.is_dir():
        name = stem(name)
    name, tree = _unwrapped(name, unpacker.tree(source))
    return _read_tree(name, tree, is_work, usual)


def _taken_from_a_download(name: str, contents: Tree, is_work: IsWork | None) -> HandIns:
    """Read one student's file or folder, giving it the name and id that it has in its class."""
    tree: Tree = {(name,): NoFile.FOLDER}
    for parts, node in contents.items():
        tree[(name, *parts)] = node
    hand_ins = [replace(hand_in, alone=True) for hand_in in sort_by_student(tree, is_work)]
    return HandIns(hand_ins, notes=[])


def _unwrapped(name: str, tree: Tree) -> tuple[str, Tree]:
    """Look through folders that only wrap the rest. Return the innermost one's name and tree."""
    contents = subtrees(tree)
    tops = [top for top in contents if README.fullmatch(top) or not belongs_to_no_student(top)]
    if len(tops) != 1 or GRADESCOPE_ROSTER in contents or read_site_label(tops[0]):
        return name, tree
    wrapper = tops[0]
    inside = {parts: node for parts, node in contents[wrapper].items() if parts}
    if not inside:
        return name, tree
    return _unwrapped(ARCHIVE.sub("", wrapper), inside)


def _read_tree(name: str, tree: Tree, is_work: IsWork | None, usual: Collection[str]) -> HandIns:
    """Read a tree as the work of one student, who is called `name`, or else of a class."""
    if is_work and is_one_students(tree, is_work, usual):
        return HandIns([with_files(HandIn(name, alone=True), tree, is_work)], notes=[])
    notes = _notes_on_unknown_layout(tree)
    if is_work:
        notes += _notes_on_usual_name(tree, is_work, usual)
    return HandIns(sort_by_student(tree, is_work), notes)


def _notes_on_unknown_layout(tree: Tree) -> list[str]:
    """Return a note if some names seem to come from a course site, but could not be read."""
    names = [name for name in subtrees(tree) if not belongs_to_no_student(name)]
    unknown = sorted(name for name in names if read_site_label(name) is None)
    generated = [name for name in unknown if looks_generated(stem(name))]
    if not generated or (GRADESCOPE_ROSTER,) in tree:
        return []
    return [
        f"Names such as {generated[0]!r} fit no course site's layout that is known, so each such "
        "file or folder was read as one student. If a student has several, put them in one folder."
    ]


def _notes_on_usual_name(tree: Tree, is_work: IsWork, usual: Collection[str]) -> list[str]:
    """Return a note if a class has a loose file, such as bot.py, that names no student."""
    for name in sorted(works_in(tree, is_work)):
        if stem(name).lower() in usual and isinstance(tree.get((name,)), Path):
            return [
                f"This was read as a class, with {name} as one student's work. If all of it is "
                f"one student's, keep only {name} and the files that it needs."
            ]
    return []
