"""Take the README's picture in real JupyterLab."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests/browser"))
import hosts  # noqa: E402
from lab import Lab, write_notebook  # noqa: E402
from player import take_turn  # noqa: E402

with (
    tempfile.TemporaryDirectory() as name,
    hosts.jupyter("jupyterlab", Path(name)) as address,
    sync_playwright() as playwright,
):
    write_notebook(Path(name, "play.ipynb"), "c8.play(seed=8)")
    page = hosts.chromium(playwright).new_page(viewport={"width": 1040, "height": 760})
    table = Lab(page, address, Path(name), "play.ipynb").show(None)
    take_turn(table)
    table.get_by_text("Your turn").wait_for()
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.screenshot(path=ROOT / "docs/table.png")
