"""A class's work, from a folder or an archive as a course site exports it, sorted by student."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...files.reading import decode, read_path
from .layouts import ROSTER, Entry, read_time, site_entry, stem, students
from .unpacking import ARCHIVE, STUDENT_BYTES_LIMIT, NoFile, Parts, Tree, Unpacker

_README = re.compile(r"read_?me(\.\w+)?", re.IGNORECASE)
# What lies beside the students' work: a site's own index or gradebook, or earlier marks.
_NOBODYS = re.compile(rf"__.*|.*\.(csv|xlsx?|ods)|index\.html|{ROSTER}|{_README.pattern}", re.I)
_CODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?)coding[:=]")
IsWork = Callable[[str, Path], bool]  # whether a file, with this name, is what was asked for


@dataclass
class HandIn:
    """One student's work. Two students may have the same name.

    `files` leads from each name as the student gave it, such as "src/bot.py", to where the file
    lies now. `fault` says why work is missing; if it is `undecided`, that is no fault of theirs.
    """

    name: str
    id: str = ""
    files: dict[str, Path] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: str = ""
    undecided: bool = False
    alone: bool = False  # it was named by itself, as a student's own check

    def contents(self) -> dict[str, bytes]:
        """Each file's bytes, with Python in UTF-8 however it was saved."""
        contents = {name: path.read_bytes() for name, path in self.files.items()}
        for name in (name for name in contents if name.lower().endswith((".py", ".ipynb"))):
            contents[name] = _CODING.sub(r"\1was", decode(contents[name])).encode()
        return contents


@contextmanager
def open_hand_ins(
    path: object, is_work: IsWork | None = None, usual: Collection[str] = ()
) -> Iterator[list[HandIn]]:
    """Each student's work in a folder, an archive or one file. Unpacked files last for the block.

    With `is_work`, one student's own folder is told from a class's. `usual` are the stems that the
    work's file usually has. Raises ValueError if nothing is there, or it is damaged or too large.
    """
    if not os.path.exists(source := read_path(path)):  # noqa: PTH110 (Path's own can raise)
        raise ValueError(
            f"{str(path)!r} is not a folder, a zip or a file. Give the one that holds the hand-ins."
        )
    if not source.is_dir() and not ARCHIVE.search(source.name):
        yield [HandIn(stem(source.name), files={source.name: source}, alone=True)]
        return
    with tempfile.TemporaryDirectory(prefix="crazy8-") as scratch:
        name = source.resolve().name if source.is_dir() else stem(source.name)
        name, tree = _unwrapped(name, Unpacker(Path(scratch)).tree(source))
        if is_work and _is_one_students(tree, is_work, usual):
            yield [_with_files(HandIn(name, alone=True), tree)]
        else:
            yield list(_by_student(tree))


def _unwrapped(name: str, tree: Tree) -> tuple[str, Tree]:
    """The tree without the folders that only wrap all of it, and the name of the innermost."""
    tops = {p[0] for p in tree if not _NOBODYS.fullmatch(p[0]) or _README.fullmatch(p[0])}
    if len(tops) != 1 or site_entry(top := tops.pop()) or (ROSTER,) in tree:
        return name, tree
    inside = {parts[1:]: file for parts, file in tree.items() if parts[0] == top and parts[1:]}
    return _unwrapped(ARCHIVE.sub("", top), inside) if inside else (name, tree)


def _is_one_students(tree: Tree, is_work: IsWork, usual: Collection[str]) -> bool:
    """Whether a folder has the work's usual name in it, or a README, or a file and all it uses."""
    tops = {parts[0] for parts in tree}
    if ROSTER in tops or any(map(site_entry, tops)):
        return False
    work = {p: f for p, f in tree.items() if isinstance(f, Path) and is_work(p[-1], f)}
    loose, nested = [p[0] for p in work if not p[1:]], {p[0] for p in work if p[1:]}
    named = any(stem(name).lower() in usual for name in loose)
    if any(map(_README.fullmatch, tops)):
        return len(nested) < 2 and (named or len(loose) < 2)
    if named or len(work) != 1 or nested:
        return named and len(loose) + len(nested) < 3
    others, code = tops - {*loose}, decode(work[loose[0],].read_bytes())
    return bool(others) and all(re.search(rf"\b{re.escape(stem(top))}\b", code) for top in others)


def _by_student(tree: Tree) -> Iterator[HandIn]:
    owned: dict[tuple[str, str], dict[str, Tree]] = defaultdict(lambda: defaultdict(dict))
    for entry, inner, file in sorted(_entries(tree), key=lambda each: each[0].upload):
        attempt, parts = (
            owned[entry.name, entry.id][entry.time],
            (*filter(None, [entry.file]), *inner),
        )
        if entry.upload and parts in attempt:  # The earlier upload of this name makes way.
            attempt["earlier", *parts] = attempt[parts]
        attempt[parts] = file
    known = students(tree)
    for (name, number), attempts in sorted(owned.items()):
        work = _latest(HandIn(name, number), attempts)
        for student, student_id, note in known.get(name) or [(name, number, "")]:
            yield replace(
                work, name=student, id=student_id, notes=[*filter(None, [note]), *work.notes]
            )


def _entries(tree: Tree) -> Iterator[tuple[Entry, Parts, Path | NoFile | str]]:
    for (top, *inner), file in tree.items():
        is_folder = (inner or file is NoFile.FOLDER) and not ARCHIVE.search(top)
        if entry := site_entry(top):
            yield entry, tuple(inner), file
        elif not _NOBODYS.fullmatch(top):
            yield Entry(top) if is_folder else Entry(stem(top), file=top), tuple(inner), file


def _latest(work: HandIn, attempts: dict[str, Tree]) -> HandIn:
    times = {text: time for text in attempts if (time := read_time(text))}
    if len(attempts) > 1 and len(times) < len(attempts):
        dates = "; ".join(attempts)
        why = f"the attempts ({dates}) cannot be put in order. Delete all but the last."
        return replace(work, fault=why, undecided=True)
    *earlier, last = sorted(attempts, key=lambda text: times.get(text, text))
    if earlier:
        work.notes.append(f"Took the attempt of {last}, and passed over {'; '.join(earlier)}.")
    return _with_files(work, attempts[last])


def _with_files(work: HandIn, tree: Tree) -> HandIn:
    work.fault = " ".join(file for file in tree.values() if isinstance(file, str))
    if links := ["/".join(parts) for parts, file in tree.items() if file is NoFile.LINK]:
        work.notes.append(f"Passed over links or devices: {', '.join(links)}.")
    files = _flattened({p: f for p, f in tree.items() if p and isinstance(f, Path)})
    if sum(file.stat().st_size for file in files.values()) > STUDENT_BYTES_LIMIT:
        return replace(work, fault="it is over 50 MB. Hand in only the work itself.")
    return replace(work, files={"/".join(parts): files[parts] for parts in sorted(files)})


def _flattened(files: dict[Parts, Path]) -> dict[Parts, Path]:
    """Drop the folders that hold all of the files, and open a lone archive among the loose ones."""
    if len({parts[0] for parts in files}) == 1 and all(parts[1:] for parts in files):
        return _flattened({parts[1:]: file for parts, file in files.items()})
    archives = {parts[0] for parts in files if parts[1:] and ARCHIVE.search(parts[0])}
    loose = {parts: file for parts, file in files.items() if parts[0] not in archives}
    if len(archives) != 1:
        return files
    inside = _flattened({parts: file for parts, file in files.items() if parts not in loose})
    return files if inside.keys() & loose else inside | loose
