"""Autosaves that overlap, made with the three requests that JupyterLab makes."""

import asyncio
import time

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_markdown_cell, new_notebook

from crazy8_widget.cli.saved_widgets import Contents


class Page:
    def __init__(self, contents):
        self.contents, self.hash = contents, None

    async def ask_hash(self):
        return (await self.contents.get("n.ipynb", content=False, require_hash=True))["hash"]

    async def save(self, text, delay=0):
        """Save, and say whether that went without the File Changed dialog."""
        await asyncio.sleep(delay)
        if await self.ask_hash() != self.hash:
            return False
        notebook = new_notebook(cells=[new_markdown_cell(text)])
        await self.contents.save({"type": "notebook", "content": notebook}, "/n.ipynb")
        await asyncio.sleep(0.02)
        self.hash = await self.ask_hash()
        return True


@pytest.fixture
def pages(tmp_path, monkeypatch):
    """Two pages with the same notebook open, on a server that writes slowly."""
    nbformat.write(new_notebook(), tmp_path / "n.ipynb")
    write = nbformat.write
    monkeypatch.setattr(nbformat, "write", lambda *a, **k: time.sleep(0.3) or write(*a, **k))
    notary = NotebookNotary(db_file=":memory:", secret=b"test")
    contents = Contents(root_dir=str(tmp_path), notary=notary)
    return Page(contents), Page(contents)


def overlap(first, second):
    async def both():
        first.hash = second.hash = await first.ask_hash()
        return await asyncio.gather(first.save("First"), second.save("Second", delay=0.1))

    return asyncio.run(both())


def test_a_page_whose_autosaves_overlap_sees_no_dialog(pages, tmp_path):
    assert overlap(pages[0], pages[0]) == [True, True]
    assert "Second" in (tmp_path / "n.ipynb").read_text()


def test_another_pages_save_still_raises_the_dialog(pages, tmp_path):
    assert overlap(*pages) == [True, False]
    assert "First" in (tmp_path / "n.ipynb").read_text()
