"""The package as users get it: installed outside the checkout, with no Node."""

import shutil
import subprocess
import sys
from pathlib import Path

import hosts
import pytest
from lab import Lab
from player import expect, play_out

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", dist, CHECKOUT], check=True)
    return {
        "wheel": [f"{next(dist.glob('*.whl'))}[lab]"],
        "sdist": [f"{next(dist.glob('*.tar.gz'))}[lab]"],
        "git": [f"git+{CHECKOUT.as_uri()}", "jupyterlab"],
    }


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """A new virtual environment's scripts, with git: all that the PATH will hold."""
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    for tool in ("git", "git-upload-pack", "sh"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    return folder / "bin"


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_crazy8_opens_the_notebooks_and_a_game_is_played(
    kind, sources, scripts, tmp_path, new_page
):
    environment = hosts.private_environment(tmp_path) | {"PATH": str(scripts)}
    for step in (
        ["uninstall", "-y", "crazy8-widget"],
        ["install", *sources[kind]],
    ):
        subprocess.run([scripts / "pip", "-q", *step], env=environment, check=True)
    assert list(scripts.parent.glob("lib/*/site-packages/crazy8_widget/py.typed"))
    command = [scripts / "crazy8", "--port={port}", *hosts.QUIET]
    with hosts.serve(command, tmp_path, PATH=str(scripts)) as address:
        page = new_page()
        page.goto(f"{address}/?token={hosts.TOKEN}")
        expect(page.get_by_role("heading", name="Play Crazy Eights")).to_be_visible(timeout=60_000)
        lab = Lab(page, address, tmp_path, "1-play.ipynb")
        lab.speed("Instant")
        assert play_out(lab.show(None, 1)) > 0
        assert lab.value("c8.__file__").startswith(str(scripts.parent))
        assert lab.value("len(c8.read_logs('sample-games.c8'))") == 3
