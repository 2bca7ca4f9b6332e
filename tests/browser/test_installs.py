"""The package as users get it: installed outside the checkout, with no Node."""

import os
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
def sources(dist):
    return {
        "wheel": f"{next(dist.glob('*.whl'))}[lab]",
        "sdist": next(dist.glob("*.tar.gz")),
        "git": f"git+{CHECKOUT.as_uri()}",
    }


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """A new virtual environment's scripts, with git and its tools: all that PATH will hold."""
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    for tool in ("git", "git-upload-pack", "sh", "basename", "sed", "uname"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    return folder / "bin"


def install(requirement, scripts, folder):
    """Replace the package in the new environment, and give the path that it is imported from."""
    options = {"env": hosts.private_environment(folder) | {"PATH": str(scripts)}, "cwd": folder}
    pip = [scripts / "pip", "-q"]
    if uv := os.environ.get("UV"):
        pip, options["env"]["VIRTUAL_ENV"] = [uv, "pip", "-q"], str(scripts.parent)
    for step in (["uninstall", *["-y"] * (not uv), "crazy8-widget"], ["install", requirement]):
        subprocess.run([*pip, *step], check=True, **options)
    script = "import crazy8_widget as c8; c8.play(); print(c8.__path__[0])"
    found = subprocess.check_output([scripts / "python", "-c", script], text=True, **options)
    return Path(found.strip())


@pytest.mark.parametrize("kind", ["sdist", "git"])
def test_a_source_installs_with_its_notebooks_and_front_end(kind, sources, scripts, tmp_path):
    package = install(sources[kind], scripts, tmp_path)
    assert package.is_relative_to(scripts.parent)
    for name in ("py.typed", "static/widget.js", "notebooks/1-play.ipynb"):
        assert (package / name).is_file()


def test_the_wheel_opens_the_notebooks_and_a_game_is_played(sources, scripts, tmp_path, new_page):
    assert (install(sources["wheel"], scripts, tmp_path) / "py.typed").is_file()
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
