"""`crazy8 refresh`: run notebooks, and save the outputs that nbval will check."""

import argparse
import importlib.util
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from ..engine.checks import whole_number
from ..files.writing import check_replaceable, replace_file

HELP = "run notebooks, and save them with still pictures for nbval to check"
_EXTRA = ("nbclient", "nbformat", "nbval")
_NO_CELLS = 5  # pytest's exit status when it has nothing to test
_FAILED_CELL = re.compile(r"(?s)Notebook cell execution failed\n(.*?)\n=+ \w")  # nbval's report
_CHARACTERS_SHOWN = 2000  # of what pytest printed
_LONGEST_REASON = 200  # characters of nbformat's error, which may quote much of the file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("notebooks", type=Path, nargs="+", metavar="NOTEBOOK")
    parser.add_argument(
        "--timeout", type=int, default=120, metavar="SECONDS", help="for one cell (default: 120)"
    )


def run(arguments: argparse.Namespace) -> int:
    """Refresh each notebook that can be, and return 1 if any cannot."""
    missing = [name for name in _EXTRA if importlib.util.find_spec(name) is None]
    if missing:
        raise ValueError(
            f"refresh needs the [check] extra. Get what it lacks with `pip install "
            f'{" ".join(missing)}`, or in the checkout with `pip install ".[check]"`.'
        )
    seconds = whole_number(arguments.timeout, "--timeout", 1)
    status = 0
    for path in arguments.notebooks:
        try:
            notices = _refresh(path.expanduser(), seconds)
            print(f"Refreshed {path}.", *notices, sep="\n  ")
        except (OSError, ValueError) as error:
            print(f"crazy8: {path} was not changed. {_reason(error)}", file=sys.stderr)
            status = 1
    return status


def _reason(error: OSError | ValueError) -> str:
    """Return an error's message. A system error's is given without its number and its path."""
    if isinstance(error, OSError):
        return str(error.strerror).rstrip(".") + "."
    return str(error)


def _refresh(path: Path, seconds: int) -> list[str]:
    """Run the notebook at `path`, and save it with its new outputs if nbval passes them.

    Each cell may take `seconds`. Returns a notice for each widget that could not be saved. Raises
    ValueError or OSError, with the file unchanged, if anything fails.
    """
    import nbformat

    from ..classroom.notebooks.outputs import renew_outputs

    before = path.read_bytes()
    notebook = _parse_notebook(before)
    check_replaceable(path)  # Fail now, and not after the slow run, if it cannot be saved.
    notices = renew_outputs(notebook, path.parent, seconds)
    data = f"{nbformat.writes(notebook)}\n".encode()
    _check_with_nbval(data, path.parent, seconds)
    if path.read_bytes() != before:
        raise ValueError("Something else saved it while it ran. Refresh it again.")
    replace_file(path.resolve(), data)
    return notices


def _parse_notebook(data: bytes) -> Any:
    """Return the notebook that a file's bytes hold, or raise ValueError if they hold none."""
    import nbformat

    try:
        notebook = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises whatever the stray JSON happens to cause.
        first_line = str(error).partition("\n")[0]
        reason = first_line[:_LONGEST_REASON]
        raise ValueError(f"It is not a valid notebook ({reason}). Give an .ipynb file.") from None
    return notebook


def _check_with_nbval(notebook: bytes, folder: Path, seconds: int) -> None:
    """Run nbval in `folder` on a notebook's bytes, and raise ValueError unless the notebook passes.

    A notebook fails if a cell gives a different output on each run. Each cell may take `seconds`.
    """
    done = _run_nbval(notebook, folder, seconds)
    failure = _FAILED_CELL.search(done.stdout)
    if failure:
        raise ValueError(
            "Run again, a cell gave something else, so nbval would fail. Make it repeat, or mark "
            f"it with a line `# NBVAL_IGNORE_OUTPUT`.\n{failure[1][:_CHARACTERS_SHOWN].rstrip()}"
        )
    if done.returncode not in (0, _NO_CELLS):
        said = (done.stdout + done.stderr).strip()[-_CHARACTERS_SHOWN:]
        raise ValueError(f"`pytest --nbval` does not run in its folder. Mend that first:\n{said}")


def _run_nbval(notebook: bytes, folder: Path, seconds: int) -> subprocess.CompletedProcess[str]:
    """Run nbval on a temporary copy of a notebook in `folder`, and return what pytest said."""
    # The copy goes in `folder`, so that its cells find the same files as the notebook's do.
    handle, name = tempfile.mkstemp(suffix=".ipynb", prefix=".crazy8-", dir=folder)
    # -P keeps the folder's own .py files from hiding modules that pytest imports. -xq stops at the
    # first failure, and no:cacheprovider leaves no .pytest_cache in the folder.
    command = [sys.executable, "-P", "-m", "pytest", "-xq", "--color=no", "-p", "no:cacheprovider"]
    command += ["--nbval", f"--nbval-cell-timeout={seconds}", Path(name).name]
    try:
        with os.fdopen(handle, "wb") as draft:
            draft.write(notebook)
        return subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    finally:
        Path(name).unlink()
