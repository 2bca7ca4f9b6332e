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


def is_one_students(folder: Tree, is_work: IsWork, usual: Collection[str]) -> bool:
    """Return whether a folder holds one student's work.

    `usual` are the stems that the work's file usually has, such as "bot".
    """
    names = set(subtrees(folder))
    if GRADESCOPE_ROSTER in names or any(read_site_label(name) for name in names):
        return False
    works = works_in(folder, is_work)
    has_readme = any(README.fullmatch(name) for name in names)
    usual_files = {name for name in names if is_python(name) and stem(name).lower() in usual}
    # The works that may each be a different student's.
    candidates = {name for name in works if not _is_draft(name, usual)}
    if usual_files & works:
        candidates -= _used_by(usual_files, folder)
        return not candidates or (has_readme and len(candidates) == 1)
    has_untouched_starter = bool(usual_files)
    if has_readme or has_untouched_starter:
        return len(candidates) <= 1
    return _is_one_file_and_its_data(works, folder)


def _is_one_file_and_its_data(works: set[str], folder: Tree) -> bool:
    """Return whether a folder has one file of work at its top, and that file uses all the rest."""
    names = set(subtrees(folder))
    if len(works) != 1 or len(names) == 1:
        return False
    [work] = works
    return isinstance(folder.get((work,)), Path) and _used_by(works, folder) == names


def works_in(folder: Tree, is_work: IsWork) -> set[str]:
    """Return the names at the top of a folder that are, or hold, the work that was asked for."""
    return {
        parts[0]
        for parts, node in folder.items()
        if isinstance(node, Path) and is_work(parts[-1], node)
    }


def _is_draft(name: str, usual: Collection[str]) -> bool:
    """Return whether a name says nothing but "a version of the work", as "bot_old (2).py" does."""
    words = stem(name).lower()
    for usual_stem in usual:
        words = words.replace(usual_stem, " draft ")
    # One letter, or a number, may be a student's initial or id, so it proves nothing either way.
    found = re.findall(r"[^\W\d_]{2,}", words)
    return bool(found) and all(_DRAFT_WORDS.fullmatch(word) for word in found)


def _used_by(start: set[str], folder: Tree) -> set[str]:
    """Return the names in `start`, with each top name that their code uses, directly or not."""
    names = set(subtrees(folder))
    used = set(start)
    while True:
        code = python_in({parts: node for parts, node in folder.items() if parts[0] in used})
        newly_used = {name for name in names - used if mentions_file(code, name)}
        if not newly_used:
            return used
        used |= newly_used
