"""`crazy8 refresh`: run notebooks, and save the outputs that nbval will check."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from ..files.writing import replace_file

HELP = "run notebooks, and save them with still pictures for nbval to check"
_EXTRA = ("nbclient", "nbformat", "nbval")
_WIDGET = "application/vnd.jupyter.widget-view+json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("notebooks", type=Path, nargs="+", metavar="NOTEBOOK")


def run(arguments: argparse.Namespace) -> int:
    """Refresh each notebook that can be, and return 1 if any cannot."""
    if missing := [name for name in _EXTRA if importlib.util.find_spec(name) is None]:
        raise ValueError(
            f"refresh needs the [check] extra. Get what it lacks with `pip install "
            f'{" ".join(missing)}`, or in the checkout with `pip install ".[check]"`.'
        )
    status = 0
    for path in arguments.notebooks:
        try:
            _refresh(path.expanduser())
            print(f"Refreshed {path}.")
        except (OSError, ValueError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            print(f"crazy8: {path} was not changed. {reason}", file=sys.stderr)
            status = 1
    return status


def _refresh(path: Path) -> None:
    before, mode = path.read_bytes(), path.stat().st_mode
    notebook = _read(before)
    _run_cells(notebook, path.parent)
    if path.read_bytes() != before:
        raise ValueError("Something else saved it while it ran. Refresh it again.")
    replace_file(path.resolve(), _without_widgets(notebook).encode())
    path.chmod(mode)


def _read(data: bytes) -> Any:
    import nbformat

    try:
        notebook = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # nbformat raises whatever the stray JSON happens to cause.
        reason = str(error).partition("\n")[0][:200]
        raise ValueError(f"It is not a valid notebook ({reason}). Give an .ipynb file.") from None
    return notebook


def _run_cells(notebook: Any, folder: Path) -> None:
    """Give new outputs to the cells that nbval runs. Copies are run, so all metadata stays."""
    from nbformat.v4 import new_code_cell, new_notebook

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    cells = [cell for cell in code if not _nbval_options(cell).get("skip")]
    copies = new_notebook(cells=[new_code_cell(cell.source) for cell in cells])
    for cell, copy in zip(cells, copies.cells, strict=True):
        copy.metadata.nbval = _nbval_options(cell)
        if copy.metadata.nbval.get("check_exception"):
            copy.metadata.tags = ["raises-exception"]
    _execute(copies, notebook.metadata.get("kernelspec", {}).get("name", "python3"), folder)
    for cell, copy in zip(cells, copies.cells, strict=True):
        cell.update(outputs=copy.outputs, execution_count=copy.execution_count)


def _nbval_options(cell: Any) -> dict[str, bool]:
    from nbval.plugin import find_comment_markers, find_metadata_tags

    return dict(find_metadata_tags(cell.metadata)) | dict(find_comment_markers(cell.source))


def _client(notebook: Any, kernel: str) -> Any:
    """A notebook runner that keeps the outputs that nbval will meet."""
    from nbclient import NotebookClient

    class Client(NotebookClient):
        def clear_output(self, outs: list[Any], msg: dict[str, Any], cell_index: int) -> None:
            """nbval passes over `clear_output`, so only a cell that it ignores is cleared."""
            if self.nb.cells[cell_index].metadata.nbval.get("check") is False:
                super().clear_output(outs, msg, cell_index)

    client = Client(notebook, kernel_name=kernel, coalesce_streams=True)
    client.widget_registry.clear()  # An Output widget's contents stay in the cell, as in nbval.
    return client


def _execute(notebook: Any, kernel: str, folder: Path) -> None:
    from jupyter_client.kernelspec import NoSuchKernel
    from nbclient.exceptions import CellExecutionError

    started: list[str] = []
    client = _client(notebook, kernel)
    client.on_cell_execute = lambda cell, **_: started.append(cell.source)
    # The seed also keeps tables from being saved.
    environment = os.environ | {"CRAZY8_SEED": os.environ.get("CRAZY8_SEED") or "1"}
    try:
        client.execute(cwd=folder, env=environment)
    except NoSuchKernel:
        raise ValueError(_no_kernel(kernel)) from None
    except CellExecutionError as error:
        raise ValueError(_failure(f"raised {error.ename}: {error.evalue}", started[-1])) from None
    except RuntimeError as error:
        if started:
            raise ValueError(_failure("ended the kernel.", started[-1])) from None
        raise ValueError(f"Its kernel, {kernel!r}, did not start: {error}.") from None


def _no_kernel(kernel: str) -> str:
    return (
        f"Its kernel, {kernel!r}, is not installed. Choose another in Jupyter and save, or add "
        f"it with `python -m ipykernel install --sys-prefix --name {kernel}`."
    )


def _failure(what: str, source: str) -> str:
    lines = "".join(f"    {line}\n" for line in source.splitlines())
    return (
        f"This cell {what}\n{lines}"
        "Mend it, or mark it with a line `# NBVAL_SKIP` or `# NBVAL_RAISES_EXCEPTION`."
    )


def _without_widgets(notebook: Any) -> str:
    """The notebook's text. With a live widget in it, a reader would see "model not found"."""
    import nbformat

    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(_WIDGET, None)
    return f"{nbformat.writes(notebook)}\n"
