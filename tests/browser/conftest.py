"""One JupyterLab and one Chromium serve every browser test. Nothing here skips."""

import shutil
import subprocess
import sys
from pathlib import Path

import hosts
import pytest
from filelock import FileLock
from lab import Lab
from playwright.sync_api import sync_playwright

CHECKOUT = Path(__file__).parents[2]
WINDOW = {"width": 1200, "height": 1400}
SUBSHELLS = {"apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"}}


@pytest.fixture(scope="session")
def dist(tmp_path_factory, worker_id):
    """A folder with the package's sdist and wheel, which are built once for all workers."""
    shared = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        shared = shared.parent
    folder = shared / "dist"
    with FileLock(shared / "dist.lock"):
        if not any(folder.glob("*.whl")):
            subprocess.run([sys.executable, "-m", "build", "-o", folder, CHECKOUT], check=True)
    return folder


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield hosts.chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Make pages that are closed when the test ends."""
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": WINDOW} | options))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with hosts.jupyter("jupyterlab", folder) as address:
        yield address, folder


@pytest.fixture(scope="package")
def shared_lab(browser, server):
    lab = Lab(browser.new_context(viewport=WINDOW, has_touch=True).new_page(), *server)
    yield lab
    lab.close()


def forget_saves(lab):
    """Forget the tables that earlier tests saved, and any language that they chose."""
    shutil.rmtree(lab.folder / ".home" / "crazy8", ignore_errors=True)


@pytest.fixture
def lab(shared_lab):
    """A notebook that tests share, playing at once unless a test slows it down."""
    forget_saves(shared_lab)
    shared_lab.speed("Instant")
    shared_lab.errors.clear()
    yield shared_lab
    shared_lab.page.set_viewport_size(WINDOW)
    shared_lab.page.emulate_media(reduced_motion="no-preference", forced_colors="none")
    shared_lab.clear()
    assert shared_lab.errors == []


@pytest.fixture
def own_lab(lab):
    """A notebook and kernel that a test may restart, reload or wear out. New ones follow them."""
    yield lab
    forget_saves(lab)
    lab.switch_to()


@pytest.fixture
def threaded_lab(new_page, tmp_path):
    """A JupyterLab that runs clicks on a thread beside the running cell."""
    with hosts.jupyter("jupyterlab", tmp_path, SUBSHELLS) as address:
        lab = Lab(new_page(), address, tmp_path)
        lab.speed("Instant")
        yield lab
