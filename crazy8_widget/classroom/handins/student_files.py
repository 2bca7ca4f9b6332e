"""Lays one student's files out as their code expects to find them."""

from dataclasses import replace
from pathlib import Path

from ...language import gettext
from .hand_in import HandIn, IsWork, is_python
from .mentions import python_in, quotes_file
from .unpacking import ARCHIVE, STUDENT_BYTES_LIMIT, NoFile, OpenedArchive, Parts, Tree, Unreadable

Files = dict[Parts, Path]


def with_files(hand_in: HandIn, tree: Tree, is_work: IsWork | None) -> HandIn:
    """Return a copy of a hand-in that has the files of a tree, laid out as its code expects.

    Links are left out with a note. What could not be read becomes the hand-in's `fault`, and work
    that is too large gets a fault and no files. `is_work` says whether a file is the work that was
    asked for, which helps to tell an archive of the work from an archive of data.
    """
    tree = _with_data_archives_packed(tree, is_work)
    faults = [node.reason for node in tree.values() if isinstance(node, Unreadable)]
    links = ["/".join(parts) for parts, node in tree.items() if node is NoFile.LINK]
    notes = list(hand_in.notes)
    if links:
        note = gettext("Passed over links or devices: {files}.")
        notes.append(note.format(files=", ".join(links)))
    files = _flattened(_files_in(tree))
    if sum(file.stat().st_size for file in files.values()) > STUDENT_BYTES_LIMIT:
        # Translators: this follows "Not marked:", and "it" is what the student handed in.
        fault = gettext("it is over 50 MB. Hand in only the work itself.")
        return replace(hand_in, notes=notes, fault=fault)
    by_name = {"/".join(parts): files[parts] for parts in sorted(files)}
    return replace(hand_in, files=by_name, notes=notes, fault=" ".join(faults))


def _files_in(tree: Tree) -> Files:
    """Return the files of a tree, without its folders, links and faults."""
    return {parts: node for parts, node in tree.items() if parts and isinstance(node, Path)}


def _with_data_archives_packed(tree: Tree, is_work: IsWork | None) -> Tree:
    """Return a tree of files with each archive of data, such as model.zip, as one file again.

    In `tree` every archive has been opened, and its members are listed like a folder's files. But
    the student's code expects to load an archive of data whole.
    """
    archives = {parts: node for parts, node in tree.items() if isinstance(node, OpenedArchive)}
    for path, archive in archives.items():
        if path not in tree:  # It lay inside another archive, which is now one file again.
            continue
        inside = {parts: node for parts, node in tree.items() if parts[: len(path)] == path}
        beside = {parts: node for parts, node in tree.items() if parts not in inside}
        is_whole_hand_in = not beside
        if is_whole_hand_in:
            continue
        if _is_data(path[-1], _files_in(inside), beside, is_work):
            tree = beside | {path: archive.path}
    return tree


def _is_data(archive: str, members: Files, beside: Tree, is_work: IsWork | None) -> bool:
    """Return whether the archive with this name is data, which the student's code loads whole.

    `members` are the archive's files, and `beside` is the rest of the hand-in.
    """
    if any(is_python(parts[-1]) for parts in members):
        return False
    if is_work and any(is_work(parts[-1], file) for parts, file in members.items()):
        return False
    code = python_in(beside)
    if not code:  # Nothing could load the archive.
        return False
    if quotes_file(code, archive):
        return True
    # Code that names a member, and never the archive, expects to find the archive unpacked.
    expects_unpacked = any(quotes_file(code, parts[-1]) for parts in members)
    return not expects_unpacked


def _flattened(files: Files) -> Files:
    """Return a student's files by shorter paths, without the folders that only wrap them.

    A folder that holds all the files is dropped from their paths. So is an archive's name, if that
    is the only archive at the top, and none of its members would clash with another file.
    """
    top_names = {parts[0] for parts in files}
    is_all_in_one_folder = len(top_names) == 1 and all(len(parts) > 1 for parts in files)
    if is_all_in_one_folder:
        return _flattened({parts[1:]: file for parts, file in files.items()})
    # An opened archive is listed like a folder, so its members' paths start with its name.
    archives = {parts[0] for parts in files if len(parts) > 1 and ARCHIVE.search(parts[0])}
    if len(archives) != 1:
        return files
    [archive] = archives
    return _with_members_moved_up(files, archive)


def _with_members_moved_up(files: Files, archive: str) -> Files:
    """Return a student's files with the members of `archive` moved up beside the other files.

    If a member would then have the same path as another file, nothing is moved.
    """
    members = {parts: file for parts, file in files.items() if parts[0] == archive}
    others = {parts: file for parts, file in files.items() if parts[0] != archive}
    moved_up = _flattened(members)  # The archive holds them all, so its name is dropped.
    has_clash = bool(moved_up.keys() & others.keys())
    return files if has_clash else moved_up | others
