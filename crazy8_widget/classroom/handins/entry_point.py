"""Chooses which of a student's files to run."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...files.reading import decode
from ...language import gettext
from ..sandbox.cells import code_cells
from .hand_in import HandIn, is_python
from .loading import AmbiguousHandIn, CannotMark, LoadError

SIZE_LIMITS = {".py": 1_000_000, ".ipynb": 20_000_000}  # bytes
_FILES_NAMED = 5  # in the message for a hand-in that holds no Python
_PYTHON_WITH_EXTRA_SUFFIX = re.compile(r"(.*\.(?:py|ipynb))\.\w+", re.IGNORECASE)


class MainFile(NamedTuple):
    """The file to run, and notes on what was passed over in choosing it."""

    name: str
    notes: list[str]


@dataclass(frozen=True)
class EntryPoint:
    """What a hand-in must define, such as `bot` or `Game`, and how to find the file that does.

    Attributes:
        name: The function or class to look for.
        pattern: A regular expression for a line that defines it.
        usual: The names, without a suffix, that its file usually has.
        is_blank: Says whether some code is a starter that has not been filled in.
    """

    name: str
    pattern: str
    usual: Collection[str]
    is_blank: Callable[[str], bool] = lambda _: False

    def is_in(self, name: str, path: Path) -> bool:
        """Return whether a file defines the wanted function or class, or has the usual file name.

        `name` is the student's name for the file, and `path` is where the file lies. A Python file
        that cannot be read counts too, so that its author is told what is wrong.
        """
        try:
            code = read_code(name, path)
        except LoadError:
            return True
        has_usual_name = PurePosixPath(name).stem.lower() in self.usual
        if has_usual_name and code:  # A file such as bot.txt has the name, but no code.
            return True
        return re.search(self.pattern, code, re.MULTILINE) is not None

    def is_written_in(self, name: str, path: Path) -> bool:
        """Return whether a file holds the work, and is not a starter that nobody has filled in."""
        return self.is_in(name, path) and not self._is_blank_file(name, path)

    def _is_blank_file(self, name: str, path: Path) -> bool:
        """Return whether a file can be read, and is a starter that nobody has filled in."""
        try:
            return self.is_blank(read_code(name, path))
        except LoadError:
            return False

    def main_file(self, hand_in: HandIn) -> MainFile:
        """Return the file of a hand-in that is to be run. Raises LoadError if there is none.

        The result also has notes. They name any other files that might have been run, and repeat
        the hand-in's `fault`, which says what could not be read or unpacked.
        """
        main, *others = self._candidates(hand_in)
        read_code(main, hand_in.files[main])  # It raises LoadError for a file that is unreadable.
        notes = []
        if others:
            note = gettext("Ran {file}, and passed over {others}.")
            notes.append(note.format(file=main, others=", ".join(others)))
        if hand_in.fault:
            notes.append(hand_in.fault)
        return MainFile(main, notes)

    def _candidates(self, hand_in: HandIn) -> list[str]:
        """Return the names of the files in a hand-in that might be run, best first.

        Those are the files that define the wanted function or class. If no file does, the list has
        just the first Python file, so that running that file shows what is missing. Raises
        LoadError if there is no Python, or if two files are equally likely.
        """
        python_files = [name for name in hand_in.files if is_python(name)]
        if not python_files:
            # With CannotMark the teacher decides, since the student may not be at fault.
            error_class = CannotMark if hand_in.undecided else LoadError
            raise error_class(hand_in.fault or self._describe_no_python(hand_in))
        names = [name for name in python_files if self.is_in(name, hand_in.files[name])]
        if not names:
            return python_files[:1]
        keys = {name: self._sort_key(name, hand_in.files[name]) for name in names}
        names.sort(key=lambda name: keys[name])
        best_names = [name for name in names if keys[name] == keys[names[0]]]
        if len(best_names) > 1:
            raise AmbiguousHandIn(self._describe_tie(best_names))
        return names

    def _sort_key(self, name: str, path: Path) -> tuple[bool, int, bool, bool]:
        """Return a key that is lowest for the file that is most likely to be the student's work.

        A file that is filled in beats a blank starter. Next, a file in fewer folders wins. Next, a
        file with the usual name wins, and last a script beats a notebook.
        """
        given = PurePosixPath(name.lower())
        depth = len(given.parts)
        has_unusual_name = given.stem not in self.usual
        is_notebook = given.suffix != ".py"
        return self._is_blank_file(name, path), depth, has_unusual_name, is_notebook

    def _describe_tie(self, names: list[str]) -> str:
        """Return the message for several files that are equally likely to be the work.

        The message suggests the first of the usual file names, since a file of that name is
        preferred.
        """
        return gettext(
            "{files} and {last} each define `{name}`. Keep one, or name it {usual}.py."
        ).format(
            files=", ".join(names[:-1]),
            last=names[-1],
            name=self.name,
            usual=next(iter(self.usual)),
        )

    def _describe_no_python(self, hand_in: HandIn) -> str:
        """Return the message for a hand-in that holds no script and no notebook."""
        for name in hand_in.files:
            match = _PYTHON_WITH_EXTRA_SUFFIX.fullmatch(name)
            if match:
                sentence = gettext("{file} is not named as Python. Rename it {better}.")
                without_extra_suffix = match[1]  # "bot.py" for "bot.py.txt"
                return sentence.format(file=name, better=without_extra_suffix)
        if hand_in.files:
            sentence = gettext(
                "it holds only {files}. Hand in a .py file or a notebook that defines `{name}`."
            )
        else:
            sentence = gettext(
                "it holds no file. Hand in a .py file or a notebook that defines `{name}`."
            )
        files = ", ".join(list(hand_in.files)[:_FILES_NAMED])
        return sentence.format(files=files, name=self.name)


def read_code(name: str, path: Path) -> str:
    """Return the Python in a script or a notebook, or "" for any other file. Raises LoadError."""
    if not is_python(name):
        return ""
    text = _read_text(name, path)
    try:
        code = "\n".join(code_cells(name, text).values())
    except ValueError:
        sentence = gettext("{file} is not a notebook that can be read. Save it again from Jupyter.")
        raise LoadError(sentence.format(file=name)) from None
    is_binary = "\0" in text
    is_rich_text = text.startswith("{\\rtf")
    if is_binary or is_rich_text:
        sentence = gettext("{file} is not plain text. Save it from a code editor.")
        raise LoadError(sentence.format(file=name))
    looks_like_notebook = text.lstrip().startswith("{") and '"nbformat"' in text
    if looks_like_notebook and name.lower().endswith(".py"):
        sentence = gettext("{file} is a notebook, renamed. Let its name end in .ipynb.")
        raise LoadError(sentence.format(file=name))
    return code


def _read_text(name: str, path: Path) -> str:
    """Return a script's or a notebook's text. Raises LoadError if it is too big or unreadable."""
    limit = SIZE_LIMITS[".py" if name.lower().endswith(".py") else ".ipynb"]
    try:
        if path.stat().st_size > limit:
            sentence = gettext("{file} is over {limit} bytes. Hand in a smaller file.")
            raise LoadError(sentence.format(file=name, limit=f"{limit:,}"))
        return decode(path.read_bytes())
    except OSError as error:
        sentence = gettext("{file} cannot be read ({reason}).")
        raise LoadError(sentence.format(file=name, reason=error.strerror)) from None
