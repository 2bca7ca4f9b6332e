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
    looks_generated,
    may_be_student_work,
    read_site_label,
    stem,
)
from .one_student import is_one_students_folder, works_in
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
    """Open a folder, an archive or one file, and yield each student's work, with any notes.

    Unpacked files last until the `with` statement ends. Raises ValueError if `path` is missing,
    damaged or too large.

    `is_work` says whether a file is the work that was asked for. `usual` has the names, without
    endings, that such a file usually has. Both help to tell one student's own folder from a
    class's.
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
    """Return the hand-ins in the folder, archive or file that the user named.

    `source` is a single student's if a course site named it for a student, or if it is a plain
    file. Otherwise the contents decide. `is_work` says whether a file is the work that was asked
    for, and `usual` has the names, without endings, that such a file usually has.
    """
    is_folder = source.is_dir()
    name = source.resolve().name if is_folder else source.name  # Resolving gives "." a name.
    is_plain_file = not is_folder and not ARCHIVE.search(name)
    is_named_by_course_site = bool(read_site_label(name))
    if is_named_by_course_site:
        if is_plain_file:
            download: Tree = {(name,): source}
        else:
            download = _inside_folder(name, unpacker.tree(source))
        return _read_download_of_one(download, is_work)
    if is_plain_file:
        return HandIns([HandIn(stem(name), files={name: source}, alone=True)], notes=[])
    outer_name = name if is_folder else stem(name)
    inner_name, tree = _strip_wrapping_folders(outer_name, unpacker.tree(source))
    return _read_tree(inner_name, tree, is_work, usual)


def _inside_folder(name: str, contents: Tree) -> Tree:
    """Return a tree of files with one folder at its top, called `name`, that holds `contents`.

    A tree maps each path, as a tuple of names, to the file or folder there.
    """
    tree: Tree = {(name,): NoFile.FOLDER}
    for parts, node in contents.items():
        tree[(name, *parts)] = node
    return tree


def _read_download_of_one(download: Tree, is_work: IsWork | None) -> HandIns:
    """Return the hand-in in a download that has just one file or folder, named by a course site.

    The download is read as a whole class's would be, so the student's name and id come from the
    file's name. The hand-in is marked `alone`, which means that it came without the rest of the
    class.
    """
    hand_ins = [replace(hand_in, alone=True) for hand_in in sort_by_student(download, is_work)]
    return HandIns(hand_ins, notes=[])


def _strip_wrapping_folders(name: str, tree: Tree) -> tuple[str, Tree]:
    """Go down through any folder or archive that is the only thing in a tree of files.

    Returns the name and the contents of the innermost such wrapper. With no wrapper, returns the
    tree's own `name` and `tree` unchanged.
    """
    contents = subtrees(tree)
    wrapper = _possible_wrapper(contents.keys())
    if wrapper is None:
        return name, tree
    # The wrapper's own entry has an empty path, and is left out so that only its contents remain.
    inside = {parts: node for parts, node in contents[wrapper].items() if parts}
    if not inside:  # It is a plain file, or an empty folder.
        return name, tree
    return _strip_wrapping_folders(ARCHIVE.sub("", wrapper), inside)


def _possible_wrapper(top_names: Collection[str]) -> str | None:
    """Return the name at the top of a download that may only wrap the work, or None if none may.

    A wrapper stands alone. A gradebook or an index beside it is ignored, but a README is not. A
    folder that a course site made for one student is no wrapper.
    """
    if GRADESCOPE_ROSTER in top_names:  # Each folder beside the roster is a student's.
        return None
    names = [name for name in top_names if may_be_student_work(name) or README.fullmatch(name)]
    if len(names) != 1:
        return None
    [only_name] = names
    is_named_for_student = bool(read_site_label(only_name))
    return None if is_named_for_student else only_name


def _read_tree(name: str, tree: Tree, is_work: IsWork | None, usual: Collection[str]) -> HandIns:
    """Return the hand-ins in a tree of files, which may be one student's or a whole class's.

    A single student is given this `name`. `is_work` says whether a file is the work that was asked
    for, and without that function the tree is always read as a class's. `usual` has the names,
    without endings, that such a file usually has.
    """
    if is_work and is_one_students_folder(tree, is_work, usual):
        return HandIns([with_files(HandIn(name, alone=True), tree, is_work)], notes=[])
    notes = _notes_on_unknown_layout(tree)
    if is_work:
        notes += _notes_on_usual_name(tree, is_work, usual)
    return HandIns(sort_by_student(tree, is_work), notes)


def _notes_on_unknown_layout(tree: Tree) -> list[str]:
    """Return a note if some names seem to come from a course site, but could not be read.

    The note is returned in a list, which is otherwise empty. A download with Gradescope's roster
    gets no note, since the roster explains its names.
    """
    names = [name for name in subtrees(tree) if may_be_student_work(name)]
    unknown = sorted(name for name in names if read_site_label(name) is None)
    generated = [name for name in unknown if looks_generated(stem(name))]
    if not generated or (GRADESCOPE_ROSTER,) in tree:
        return []
    return [
        f"Names such as {generated[0]!r} fit no course site's layout that is known, so each such "
        "file or folder was read as one student. If a student has several, put them in one folder."
    ]


def _notes_on_usual_name(tree: Tree, is_work: IsWork, usual: Collection[str]) -> list[str]:
    """Return a note if a class's folder has a loose file, such as bot.py, that names no student.

    The folder may then really be one student's. `usual` has such names, without their endings.
    """
    for name in sorted(works_in(tree, is_work)):
        is_loose_file = isinstance(tree.get((name,)), Path)
        if stem(name).lower() in usual and is_loose_file:
            return [
                f"This was read as a class, with {name} as one student's work. If all of it is "
                f"one student's, keep only {name} and the files that it needs."
            ]
    return []
