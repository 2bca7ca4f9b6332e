"""`crazy8 site` up to where JupyterLite takes over. tests/browser/test_site.py builds in full."""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from crazy8_widget.classroom.notebooks.site import building, contents, output, packages, runtime
from crazy8_widget.cli import main

CHECKOUT = Path(__file__).parents[4]
NOTEBOOK = '{"cells": [], "metadata": {"title": "Zoë’s first café lesson"}}'
LOCK = {
    "info": {"python": "3.14.2"},
    "packages": {name: {"version": "1"} for name in packages._KERNEL},
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """An empty folder to work in, with an empty cache and no npm."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(
        runtime.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache"
    )


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """A small archive that passes for Pyodide's."""
    path = tmp_path / "small.tgz"
    with tarfile.open(path, "w:gz") as opened:
        for name in (*runtime._FILES, "pyodide-lock.json"):
            member, data = tarfile.TarInfo(f"package/{name}"), json.dumps(LOCK).encode()
            member.size = len(data)
            opened.addfile(member, io.BytesIO(data))
    monkeypatch.setattr(runtime, "SHA256", hashlib.sha256(path.read_bytes()).hexdigest())
    return path


@pytest.fixture
def site(tmp_path):
    """The folder of an earlier build."""
    built = write(tmp_path / "built", {"index.html": "old", "files/old.ipynb": "old"})
    output.replace_output(tmp_path / "site", built)
    return tmp_path / "site"


@pytest.fixture
def refusal(capsys):
    def run(*words):
        assert main(["site", *map(str, words)]) == 2
        return capsys.readouterr().err

    return run


def npm(folder, script):
    write(folder, {"bin/npm": f"#!/bin/sh\n{script}\n"})
    (folder / "bin/npm").chmod(0o755)


def test_the_runtime_is_the_one_that_the_kernel_was_made_for():
    assert runtime.VERSION == PYODIDE_VERSION


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, building._TOOLS[0], None)
    assert 'pip install ".[site]"' in refusal("new")


def test_with_no_npm_both_ways_out_are_given_and_no_folder_is_made(refusal):
    said = refusal("new")
    assert "Install Node.js" in said
    assert "--pyodide FILE" in said
    assert not Path("new").exists()


def test_a_failed_download_says_why_and_what_to_do(refusal, tmp_path):
    npm(tmp_path, "echo npm error ENOTFOUND >&2; exit 1")
    said = refusal("new")
    assert "ENOTFOUND" in said
    assert "--pyodide FILE" in said


def test_a_runtime_with_the_wrong_hash_is_neither_used_nor_cached(refusal, tmp_path):
    npm(tmp_path, f"echo other > {runtime._ARCHIVE}")
    assert "What npm fetched has the wrong SHA-256" in refusal("new")
    assert "npm has the wrong SHA-256" in refusal("new", "--pyodide", "bin/npm")
    assert "gone.tgz is not a file" in refusal("new", "--pyodide", "gone.tgz")
    assert not (tmp_path / "cache").exists()


def test_the_runtime_is_cached_and_a_damaged_cache_is_fetched_again(archive, tmp_path):
    assert runtime.install_runtime(tmp_path, archive) == LOCK
    assert runtime.install_runtime(tmp_path, None) == LOCK
    cached = tmp_path / "cache" / runtime._ARCHIVE
    cached.write_bytes(b"damaged")
    npm(tmp_path, f"/bin/cp '{archive}' {runtime._ARCHIVE}")
    assert runtime.install_runtime(tmp_path, None) == LOCK
    assert cached.read_bytes() == archive.read_bytes()


def test_a_failed_build_leaves_the_last_site_whole(refusal, archive, site, monkeypatch):
    before = read(site)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert "pip could not fetch" in refusal(site, "--pyodide", archive)
    assert read(site) == before


@pytest.mark.parametrize("failing", range(6))
def test_a_move_that_fails_puts_the_last_site_back(site, tmp_path, monkeypatch, failing):
    before, rename, calls = read(site), Path.rename, iter(range(100))

    def rename_but_once(source, target):
        if next(calls) == failing:
            raise PermissionError("in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_but_once)
    new = write(tmp_path / "new", {"index.html": "new", "files/new.ipynb": "new"})
    with pytest.raises(PermissionError):
        output.replace_output(site, new)
    assert read(site) == before


def test_a_new_site_replaces_all_of_the_last(site, tmp_path):
    write(site, {"files/.DS_Store": ""})
    output.replace_output(site, write(tmp_path / "new", {"index.html": "new"}))
    assert read(site) == {"index.html": "new", ".crazy8-site.txt": "index.html"}


def test_a_folder_that_holds_something_else_is_refused(refusal, site, tmp_path):
    assert "holds index.html" in refusal(write(tmp_path / "blog", {"index.html": "mine"}))
    assert "holds files/marks.csv" in refusal(write(site, {"files/marks.csv": "mine"}))
    assert "is a file" in refusal(site / "index.html")
    assert "folder first" in refusal("lesson.ipynb")


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["gone.ipynb"], "no notebook or folder gone.ipynb"),
        (["games.c8"], "at least one .ipynb"),
        (["page.ipynb"], "page.ipynb is not a notebook"),
        (["week1", "week2"], "would both be a.ipynb"),
        (["site/files/old.ipynb"], "inside the site"),
    ],
)
def test_bad_notebooks_are_refused(refusal, site, tmp_path, names, reason):
    write(tmp_path, {"week1/a.ipynb": NOTEBOOK, "week2/a.ipynb": NOTEBOOK})
    write(tmp_path, {"games.c8": "", "page.ipynb": "<!DOCTYPE html>"})
    assert reason in refusal(site, *names)


def test_a_folder_gives_only_the_notebooks_at_its_top_and_the_rest_is_listed(tmp_path):
    private = {"solutions/1.ipynb": NOTEBOOK, "marks.csv": "", ".draft.ipynb": NOTEBOOK}
    course = write(tmp_path / "course", {"b.ipynb": NOTEBOOK, "data/games.c8": "log"} | private)
    (course / "link.ipynb").symlink_to(course / "solutions/1.ipynb")
    chosen = contents.choose_contents([course, course / "data/games.c8"], course / "out")
    chosen.copy_to(tmp_path / "files")
    assert (chosen.first_notebook, {*read(tmp_path / "files")}) == (
        "b.ipynb",
        {"b.ipynb", "data/games.c8"},
    )
    assert {"link.ipynb", "marks.csv", "solutions"} <= {path.name for path in chosen.left_out}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_is_served_as_utf8_however_it_was_saved(tmp_path, encoding):
    Path("a.ipynb").write_text(NOTEBOOK, encoding=encoding)
    contents.choose_contents([Path("a.ipynb")], tmp_path / "site").copy_to(tmp_path / "files")
    metadata = json.loads(read(tmp_path / "files")["a.ipynb"])["metadata"]
    assert (metadata["title"], metadata["kernelspec"]["name"]) == (
        "Zoë’s first café lesson",
        "python",
    )


def test_a_checkout_packs_a_package_that_plays_with_its_present_requirements(tmp_path):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    assert packages.requirements() == project["dependencies"]
    with ZipFile("small-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("small/tests/a.py", "")
    packages.install_packages(tmp_path, {"small": Path(wheel.filename)}, LOCK)
    for entry in json.loads(Path("pyodide-lock.json").read_text())["packages"].values():
        subprocess.run([sys.executable, "-m", "tarfile", "-e", entry["file_name"]], check=True)
    assert list(read(tmp_path / "small")) == ["tests/a.py"]
    play = "import crazy8_widget as c8; c8.bots.hard(c8.Game(seed=3).view())"
    subprocess.run([sys.executable, "-S", "-c", play], check=True)
    assert Path("crazy8_widget/static/widget.js").is_file()


def test_a_site_with_a_write_protected_file_is_not_replaced(tmp_path):
    site, built = tmp_path / "site", write(tmp_path / "old", {"index.html": "old"})
    (built / "index.html").chmod(0o444)
    output.replace_output(site, built)
    output.check_output(site)
    (site / "index.html").chmod(0o444)
    with pytest.raises(PermissionError, match=r"index\.html is write-protected"):
        output.replace_output(site, write(tmp_path / "new", {"index.html": "new"}))
    assert (site / "index.html").read_text() == "old"
