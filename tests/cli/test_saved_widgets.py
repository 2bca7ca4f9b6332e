"""Opening and saving a notebook's widgets, in the JupyterLab that `crazy8` starts."""

import asyncio
import json

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from crazy8_widget.cli.saved_widgets import STATE, VIEW, Contents

OLD = {"a": {"layout": "IPY_MODEL_b"}, "b": {"step": 0}, "cleared": {"step": 0}}


def notebook(shown, states):
    outputs = [new_output("display_data", {VIEW: {"model_id": name}}) for name in shown]
    return new_notebook(
        cells=[new_code_cell(outputs=outputs)], metadata={"widgets": {STATE: {"state": states}}}
    )


class Server:
    def __init__(self, folder):
        notary = NotebookNotary(db_file=":memory:", secret=b"test")
        self.folder, self.contents = folder, Contents(root_dir=str(folder), notary=notary)

    def open(self, written, signed):
        nbformat.write(written, self.folder / "n.ipynb")
        if signed:
            self.contents.notary.sign(written)
        return asyncio.run(self.contents.get("n.ipynb"))["content"]

    def save(self, content, name="n.ipynb"):
        asyncio.run(self.contents.save({"type": "notebook", "content": content}, name))
        metadata = json.loads((self.folder / name).read_text())["metadata"]
        return metadata.get("widgets", {}).get(STATE, {}).get("state")


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


@pytest.mark.parametrize("name", ["n.ipynb", "saved-as.ipynb"])
def test_what_is_shown_is_saved_whichever_kernel_made_it_and_nothing_else(server, name):
    content = server.open(notebook(["a", "live"], OLD | {"live": {"step": 1}}), signed=True)
    assert "a" in content.metadata.widgets[STATE].state
    content.metadata.widgets[STATE].state = {"live": {"step": 2}, "last run": {"step": 0}}
    assert server.save(content, name) == {"a": OLD["a"], "b": OLD["b"], "live": {"step": 2}}


def test_an_unsigned_notebooks_widgets_never_reach_the_page_and_are_not_lost(server):
    content = server.open(notebook(["a"], OLD), signed=False)
    assert "widgets" not in content.metadata
    assert server.save(content) == {"a": OLD["a"], "b": OLD["b"]}
    assert "widgets" not in asyncio.run(server.contents.get("n.ipynb"))["content"].metadata


def test_saving_never_signs_an_unsigned_notebooks_widgets(server):
    content = server.open(notebook(["a"], OLD), signed=False)
    content.cells[0].metadata.trusted = True
    assert server.save(content) is None
