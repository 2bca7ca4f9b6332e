"""One student's work."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ...files.reading import decode

# Says whether a file is the work that was asked for. It takes the file's name and its place.
IsWork = Callable[[str, Path], bool]

# A comment in a script's first two lines can declare its encoding, as in "# coding: latin-1".
_ENCODING_DECLARATION = re.compile(r"\A((?:.*\n)?[ \t]*#.*?)coding[:=]")


@dataclass
class HandIn:
    """One student's work. Two students may have the same name.

    Attributes:
        name: The student's name, as the download gives it.
        id: The student's id on the course site, if the download gives one.
        files: For each name that the student gave, such as "src/bot.py", where the file lies now.
        notes: What the teacher should know about how the files were found.
        fault: Why some or all of the work is missing.
        undecided: Whether the fault is not the student's, so that the teacher must decide.
        alone: Whether this work was given by itself, and not as part of a class.
    """

    name: str
    id: str = ""
    files: dict[str, Path] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: str = ""
    undecided: bool = False
    alone: bool = False

    def contents(self) -> dict[str, bytes]:
        """Return each file's bytes by its name. Python is in UTF-8, however it was saved."""
        contents = {}
        for name, path in self.files.items():
            data = path.read_bytes()
            if is_python(name):
                data = _in_utf8(data)
            contents[name] = data
        return contents


def is_python(name: str) -> bool:
    """Return whether a file's name is that of a script or a notebook."""
    return name.lower().endswith((".py", ".ipynb"))


def _in_utf8(source: bytes) -> bytes:
    """Return Python source in UTF-8, with any declaration of its old encoding switched off."""
    # "# coding: latin-1" becomes "# was latin-1", so the lines keep their numbers.
    return _ENCODING_DECLARATION.sub(r"\1was", decode(source)).encode()
