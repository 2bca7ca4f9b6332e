"""Tells one student's own folder from a folder that holds a class's work."""

import re
from collections.abc import Collection
from pathlib import Path

from .hand_in import IsWork, is_python
from .layouts import GRADESCOPE_ROSTER, README, read_site_label, stem
from .mentions import mentions_file, python_in
from .unpacking import Tree, subtrees

# Words with which students name their own copies and drafts. Nobody is called by them.
_DRAFT_WORDS = re.compile(
    "old|new|copy|of|backup|bak|draft|final|first|try|version|tests?|starter|untitled|my|main"
    "|src|example|solution|write|the|game"
)


def is_one_students_folder(folder: Tree, is_work: IsWork, usual: Collection[str]) -> bool:
    """Return whether a folder holds one student's work, and not a whole class's.

    `is_work` says whether a file is the work that was asked for. `usual` has the names, without
    endings, that such a file usually has, such as "bot".

    A folder that a course site laid out is a class's. Otherwise the answer depends on how many
    pieces of work it has, since each piece may be a different student's. Drafts are not counted
    where a README or a file with a usual name suggests one author.
    """
    names = set(subtrees(folder))
    if GRADESCOPE_ROSTER in names or any(read_site_label(name) for name in names):
        return False
    work_names = works_in(folder, is_work)
    pieces = {name for name in work_names if not _is_draft(name, usual)}
    usual_files = {name for name in names if is_python(name) and stem(name).lower() in usual}
    has_readme = any(README.fullmatch(name) for name in names)  # It suggests one student's project.
    is_usual_file_filled_in = bool(usual_files & work_names)
    if is_usual_file_filled_in:
        # A file that bot.py uses has the same author as bot.py.
        unrelated_pieces = pieces - _with_names_used(usual_files, folder)
        most_unrelated = 1 if has_readme else 0
        return len(unrelated_pieces) <= most_unrelated
    has_untouched_starter = bool(usual_files)  # It has the usual name, but holds no work.
    if has_readme or has_untouched_starter:
        return len(pieces) <= 1
    return _is_one_file_and_its_data(work_names, folder)


def _is_one_file_and_its_data(work_names: set[str], folder: Tree) -> bool:
    """Return whether a folder has one file of work at its top, and that file uses all the rest.

    `work_names` are the names at the top of the folder that are, or hold, the work that was asked
    for. A folder with nothing beside that file does not count.
    """
    names = set(subtrees(folder))
    if len(work_names) != 1 or len(names) == 1:
        return False
    [work_name] = work_names
    is_plain_file = isinstance(folder.get((work_name,)), Path)
    return is_plain_file and _with_names_used(work_names, folder) == names


def works_in(folder: Tree, is_work: IsWork) -> set[str]:
    """Return the names at the top of a folder that are, or hold, the work that was asked for."""
    return {
        parts[0]
        for parts, node in folder.items()
        if isinstance(node, Path) and is_work(parts[-1], node)
    }


def _is_draft(name: str, usual: Collection[str]) -> bool:
    """Return whether a file's name says only "a version of the work", as "bot_old (2).py" does.

    Each word of such a name is a word like "old" or "copy", or a `usual` name for the work, such as
    "bot". Any other word may be a student's name.
    """
    text = stem(name).lower()
    for usual_stem in usual:
        # "draft" is one of the _DRAFT_WORDS. With the spaces, "mybot" becomes "my draft".
        text = text.replace(usual_stem, " draft ")
    # One letter, or a number, may be a student's initial or id, so it proves nothing either way.
    words = re.findall(r"[^\W\d_]{2,}", text)  # runs of two or more letters
    return bool(words) and all(_DRAFT_WORDS.fullmatch(word) for word in words)


def _with_names_used(start: set[str], folder: Tree) -> set[str]:
    """Return the names in `start`, and the names of the files and folders that their code uses.

    Only names at the top of `folder` are considered. Code counts as using any file that it mentions
    by name. The code in each used file is searched in turn.
    """
    names = set(subtrees(folder))
    used = set(start)
    while True:
        code = python_in({parts: node for parts, node in folder.items() if parts[0] in used})
        newly_used = {name for name in names - used if mentions_file(code, name)}
        if not newly_used:
            return used
        used |= newly_used
