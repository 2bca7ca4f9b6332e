"""Running a notebook for outputs that read well with no kernel, and that nbval will meet again."""

import asyncio
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError
from nbformat.v4 import new_code_cell, new_notebook
from nbval.plugin import find_comment_markers, find_metadata_tags

from pytest_crazy8 import FIRST_SHOWN, WARNING_PLACE, holds_picture

_VIEW = "application/vnd.jupyter.widget-view+json"
_MEND = "Mend it, or mark it with a line `# NBVAL_SKIP` or `# NBVAL_RAISES_EXCEPTION`."


def renew_outputs(notebook: Any, folder: Path, seconds: int) -> list[str]:
    """Give new outputs to the cells that nbval runs. Copies are run, so all metadata stays.

    Returns a notice for each cell that shows a widget with no still picture.
    """
    numbered = [(n, cell) for n, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"]
    cells = {n: cell for n, cell in numbered if not _nbval_options(cell).get("skip")}
    copies = [
        new_code_cell(c.source, metadata={"nbval": _nbval_options(c)}) for c in cells.values()
    ]
    kernel = notebook.metadata.get("kernelspec", {}).get("name", "python3")
    client = _Client(new_notebook(cells=copies), kernel_name=kernel, timeout=seconds)
    client.run(folder)
    notices = []
    for (number, cell), ran in zip(cells.items(), copies, strict=True):
        cell.update(outputs=_tidied(ran.outputs), execution_count=ran.execution_count)
        if lost := ", ".join(dict.fromkeys(client.foreign_widgets(_shown(cell)))):
            notices.append(f"Cell {number}: left out {lost}, which only a running kernel can show.")
    notebook.metadata.pop("widgets", None)
    for _, cell in numbered:  # With a live widget in it, a reader would see "model not found".
        for output in cell.outputs:
            output.get("data", {}).pop(_VIEW, None)
    return notices


def _nbval_options(cell: Any) -> dict[str, bool]:
    return dict(find_metadata_tags(cell.metadata)) | dict(find_comment_markers(cell.source))


def _shown(cell: Any) -> list[str]:
    return [out.data[_VIEW]["model_id"] for out in cell.outputs if _VIEW in out.get("data", {})]


def _tidied(outputs: list[Any]) -> list[Any]:
    """The outputs in their order, with neighbouring prints joined and no path in a warning."""
    kept: list[Any] = []
    for output in outputs:
        if "text" in output and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif output.get("data") != {} or FIRST_SHOWN in output.metadata:
            kept.append(output)
    for output in kept:
        if "text" in output:
            output.text = re.sub(WARNING_PLACE, "", output.text)
    return kept


def _failure(what: str, cell: Any, advice: str = _MEND) -> ValueError:
    lines = "".join(f"    {line}\n" for line in cell.source.splitlines())
    return ValueError(f"This cell {what}\n{lines}{advice}")


class _Client(NotebookClient):
    """Runs cells as nbval does. Each has nbval's options in its metadata."""

    _running: Any = None

    def run(self, folder: Path) -> None:
        """Run every cell, or raise ValueError with the one at fault."""
        self.widget_registry.clear()  # An Output widget's contents stay in the cell, as in nbval.
        self.allow_errors, self.shutdown_kernel = True, "immediate"
        try:
            asyncio.run(self._run_cells(folder))
        except NoSuchKernel:
            raise ValueError(
                f"Its kernel, {self.kernel_name!r}, is not installed. Choose another in Jupyter "
                f"and save, or add it with `python -m ipykernel install --sys-prefix --name "
                f"{self.kernel_name}`."
            ) from None
        except CellTimeoutError:
            advice = "Look for an endless loop, or allow longer with --timeout SECONDS."
            raise _failure(f"ran for over {self.timeout} s.", self._running, advice) from None
        except RuntimeError as error:
            if self._running:
                raise _failure("ended the kernel.", self._running) from None
            raise ValueError(f"Its kernel, {self.kernel_name!r}, did not start: {error}.") from None

    async def _run_cells(self, folder: Path) -> None:
        """Not by `execute`, whose handler of Ctrl+C turns it into a dead kernel."""
        # The seed also keeps tables from being saved.
        environment = os.environ | {"CRAZY8_SEED": os.environ.get("CRAZY8_SEED") or "1"}
        manager = self.create_kernel_manager()
        try:
            await self.async_start_new_kernel(cwd=folder, env=environment)
            await self.async_start_new_kernel_client()
            for index, cell in enumerate(self.nb.cells):
                self._running = cell
                self._check(
                    await self.async_execute_cell(cell, index, self.code_cells_executed + 1)
                )
        except RuntimeError:
            # nbclient takes the cancelling of its task, which is what Ctrl+C does, for a death.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from None
            raise
        finally:
            if self.kc:
                self.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)  # type: ignore[misc]

    def _check(self, cell: Any) -> None:
        """An error counts even where it was only shown, as inside `Output` or `interact`."""
        for output in cell.outputs:
            if "ename" in output and not cell.metadata.nbval.get("check_exception"):
                raise _failure(f"raised {output.ename}: {output.evalue}", cell)

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        """Show a display's last update to readers, and keep its first form for nbval."""
        displays = [output for each in self.nb.cells for output in each.outputs if "data" in output]
        before = [(out.data, out.metadata.get(FIRST_SHOWN, out.data)) for out in displays]
        made = super().process_message(msg, cell, cell_index)
        for output, (last, first) in zip(displays, before, strict=True):
            if output.data is not last:
                if holds_picture(output.data) and cell.metadata.nbval.get("check") is not False:
                    advice = "Display each picture anew, or mark it `# NBVAL_IGNORE_OUTPUT`."
                    raise _failure("updates a picture, which nbval cannot check.", cell, advice)
                output.metadata = {**output.metadata, FIRST_SHOWN: first}
        return made

    def clear_output(self, outs: list[Any], msg: dict[str, Any], cell_index: int) -> None:
        """nbval passes over `clear_output`, so only a cell that it ignores is cleared."""
        if self.nb.cells[cell_index].metadata.nbval.get("check") is False:
            super().clear_output(outs, msg, cell_index)

    def foreign_widgets(self, models: list[str]) -> Iterator[str]:
        """The kinds of widget, among these and inside them, that leave no still picture."""
        for state in (
            self.widget_state.get(name.removeprefix("IPY_MODEL_"), {}) for name in models
        ):
            kind = state.get("_anywidget_id") or state.get("_model_name", "a widget")
            if "crazy8-picture" in state.get("_dom_classes", ()):
                continue
            if "children" in state:
                yield from self.foreign_widgets(state["children"])
            elif kind != "OutputModel" and not kind.startswith("crazy8_widget."):
                yield kind.removesuffix("Model")
