"""Run notebooks and save them with still pictures, ready for strict nbval.

Give the notebooks' paths. With none, this refreshes the project's own.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    """Run one notebook in its own folder, and keep only what reads with no kernel."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent, env=os.environ | {"CRAZY8_SEED": "1"})
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With this entry, a trusted notebook would show "model not found", not the picture.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    own = sorted(Path(__file__).parent.parent.glob("notebooks/*.ipynb"))
    for name in sys.argv[1:] or own:
        refresh(Path(name))
