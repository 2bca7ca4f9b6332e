"""Sorts a class's files by student, and takes each student's latest attempt."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ...language import gettext
from .hand_in import HandIn, IsWork, is_python
from .layouts import (
    Label,
    may_be_student_work,
    read_site_label,
    read_time,
    stem,
    without_canvas_suffix,
)
from .mentions import python_in, quotes_file
from .rosters import Submitter, read_roster
from .student_files import with_files
from .unpacking import ARCHIVE, NoFile, Parts, Tree, subtrees


class _Upload(NamedTuple):
    """One file or folder at the top of a download: its label, and all that it holds."""

    label: Label
    contents: Tree


def sort_by_student(download: Tree, is_work: IsWork | None) -> list[HandIn]:
    """Return a HandIn for each student in a class's download. Partners get one each."""
    uploads_by_student = defaultdict(list)
    for upload in _uploads_in(download):
        uploads_by_student[upload.label.name, upload.label.id].append(upload)
    roster = read_roster(download)
    hand_ins = []
    for (name, student_id), uploads in sorted(uploads_by_student.items()):
        work = _latest_attempt(HandIn(name, student_id), uploads, is_work)
        # Some sites list the real students behind a file's name, and a group's work has several.
        students = roster.get(name) or [Submitter(name, student_id)]
        for student in students:
            notes = [student.note] if student.note else []
            hand_ins.append(
                replace(work, name=student.name, id=student.id, notes=notes + work.notes)
            )
    return hand_ins


def _uploads_in(download: Tree) -> list[_Upload]:
    """Return each file or folder at the top of a download that is a student's."""
    uploads = []
    for name, contents in subtrees(download).items():
        label = read_site_label(name)
        if label:
            uploads.append(_Upload(label, contents))
        elif may_be_student_work(name):
            uploads.append(_Upload(_plain_label(name, contents), contents))
    return uploads


def _plain_label(name: str, contents: Tree) -> Label:
    """Return the student's name, as a Label, for a file or folder that is simply named for them.

    `contents` is the tree of that file or folder. A file's Label keeps the file's name too.
    """
    # In a tree, the empty path stands for the top file or folder itself. A folder that came out of
    # an archive may lack that entry.
    top_node = contents.get((), NoFile.FOLDER)
    is_folder = top_node is NoFile.FOLDER and not ARCHIVE.search(name)
    if is_folder:
        return Label(name)
    return Label(stem(name), file=(name,))


def _latest_attempt(student: HandIn, uploads: list[_Upload], is_work: IsWork | None) -> HandIn:
    """Return the student's HandIn with the files of their latest attempt, and notes on it.

    Uploads with the same time are one attempt. If the times cannot be put in order, the HandIn gets
    no files, and a fault for the teacher to settle.
    """
    attempt_times = list(dict.fromkeys(upload.label.time for upload in uploads))
    in_order = _in_order_of_time(attempt_times)
    if in_order is None:
        dates = "; ".join(attempt_times)
        fault = f"the attempts ({dates}) cannot be put in order. Delete all but the last."
        return replace(student, fault=fault, undecided=True)
    *earlier_times, latest_time = in_order
    latest_uploads = [upload for upload in uploads if upload.label.time == latest_time]
    notes = []
    if earlier_times:
        # Translators: the places hold the dates on which a student handed work in.
        note = gettext("Took the attempt of {latest}, and passed over {earlier}.")
        notes.append(note.format(latest=latest_time, earlier="; ".join(earlier_times)))
    if any(upload.label.late for upload in latest_uploads):
        notes.append(gettext("Canvas flagged this work as late."))
    renamed_uploads, renaming_notes = _undo_canvas_renaming(latest_uploads)
    hand_in = replace(student, notes=notes + renaming_notes)
    return with_files(hand_in, _merge_uploads(renamed_uploads), is_work)


def _in_order_of_time(attempts: list[str]) -> list[str] | None:
    """Sort attempts' dates, earliest first. Return None if one of several cannot be read.

    The dates are texts, as the course site wrote them. A single date is returned unread.
    """
    if len(attempts) == 1:
        return attempts
    times = {}
    for attempt in attempts:
        time = read_time(attempt)
        if time is None:
            return None
        times[attempt] = time
    return sorted(attempts, key=lambda attempt: times[attempt])


def _undo_canvas_renaming(uploads: list[_Upload]) -> tuple[list[_Upload], list[str]]:
    """Give back the student's own names to files that Canvas renamed, as bot.py to bot-1.py.

    Returns the uploads, and a note for each data file that got its name back. Nobody imports
    helper-1.py, so a Python file always gets its name back. But a data file may really be called
    game-1.txt, so a data file is renamed only if the student's code asks for the shorter name.
    """
    is_from_canvas = any(upload.label.canvas_number > 0 for upload in uploads)
    if not is_from_canvas:
        return uploads, []
    code = python_in(_merge_uploads(uploads))
    renamed = []
    notes = []
    for label, contents in uploads:
        canvas_name = "/".join(label.file)
        own_name = without_canvas_suffix(canvas_name)
        if is_python(own_name):
            label = label._replace(file=(own_name,))
        elif quotes_file(code, own_name) and not quotes_file(code, canvas_name):
            label = label._replace(file=(own_name,))
            note = gettext("Read {renamed} as {file}, since Canvas renames a second upload.")
            notes.append(note.format(renamed=canvas_name, file=own_name))
        renamed.append(_Upload(label, contents))
    return renamed, notes


def _merge_uploads(uploads: list[_Upload]) -> Tree:
    """Return one tree with the files of all the uploads, under the student's names for them.

    Of two uploads with one name, the older goes in a folder `earlier/`. An upload that is a whole
    folder has no such name, and its contents go at the top.
    """
    tree: Tree = {}
    newest_first = sorted(uploads, key=lambda upload: upload.label.canvas_number, reverse=True)
    for label, contents in newest_first:
        is_whole_folder = label.file == ()
        destination = () if is_whole_folder else _unused_path(label.file, tree)
        for parts, node in contents.items():
            tree[destination + parts] = node
    return tree


def _unused_path(path: Parts, tree: Tree) -> Parts:
    """Return `path`, put inside as many folders `earlier/` as it takes to be new to `tree`."""
    while path in tree:
        path = ("earlier", *path)
    return path
