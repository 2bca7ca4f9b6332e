"""Stands in for IPython while a student's notebook is run outside Jupyter."""

import ast
import importlib
import shlex
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from .cells import compile_cell
from .errors import MagicNotRun, NotRun


class MagicShell:
    """What `get_ipython()` returns in a hand-in. `names` are the notebook's variables.

    Magics that run Python or write a file do so. Other magics and shell commands do nothing.
    """

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        """Run a cell that starts with `%%name line`. Raises MagicNotRun for an unknown magic.

        `cell` is the text below that first line.
        """
        if name in ("writefile", "file"):
            _write_file(line, cell)
        elif name in ("time", "capture", "prun"):
            # Tracebacks find a cell's lines by its label, so two such cells need different labels.
            short_hash = zlib.crc32(cell.encode()) % 100
            label = f"the %%{name} cell {short_hash}"
            # An empty line takes the place of the `%%name` line, so that line numbers stay right.
            self._run_code(f"\n{cell}", label)
        else:
            raise MagicNotRun(f"%%{name}")

    def run_line_magic(self, name: str, line: str) -> object:
        """Run `%run file` or `%time code`, and return the value of any timed expression.

        Any other line magic does nothing, and gives None.
        """
        if name == "run":
            file_name = line.split()[-1]  # Any options, such as -i, come before it.
            self._run_code(Path(file_name).read_text("utf-8"), file_name)
        elif name == "time":
            is_expression = isinstance(ast.parse(line).body[0], ast.Expr)
            if is_expression:
                return eval(line, self._names)
            exec(line, self._names)
        return None

    def system(self, command: str) -> list[str]:
        """Pass over a shell command, `!command`, and return that it printed no lines."""
        return []

    getoutput = system

    def _run_code(self, code: str, label: str) -> None:
        """Run the Python that a magic was given, among the notebook's variables.

        Tracebacks call it `label`. A statement that calls something that is refused inside a
        hand-in, and so raises NotRun, is passed over.
        """
        for statement in compile_cell(code, label):
            if isinstance(statement.code, Exception):  # It could not be compiled.
                raise statement.code
            with suppress(NotRun):
                exec(statement.code, self._names)


def _write_file(arguments: str, text: str) -> None:
    """Do what `%%writefile arguments` does with the text of its cell."""
    *options, file_name = shlex.split(arguments)
    mode = "a" if "-a" in options or "--append" in options else "w"
    with Path(file_name).open(mode, encoding="utf-8") as file:
        file.write(text)
    importlib.invalidate_caches()  # The next cell may import the file.
