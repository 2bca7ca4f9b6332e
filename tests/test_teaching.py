"""A teacher follows the two guides that install or build something, word for word."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import nbformat
import pytest
from guide import ROOT, steps


@pytest.fixture
def shell(tmp_path):
    """Run commands in a new terminal, with none of the developer's packages or Jupyter files."""
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "python3").symlink_to(os.path.realpath(sys.executable))
    environment = {name: value for name, value in os.environ.items() if name != "CRAZY8_SEED"}
    environment["PATH"] = os.pathsep.join([str(programs), os.defpath])
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        environment[name] = str(tmp_path / name)

    def run(commands, folder):
        if (folder / ".venv").exists():
            commands = f"source .venv/bin/activate\n{commands}"
        script = ["bash", "-ec", commands]
        return subprocess.run(
            script, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        )

    return run


def type_into_notebook(path, code):
    """Make this the code of a notebook's one cell, and keep any saved output."""
    if path.exists():
        notebook = nbformat.read(path, 4)
    else:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    notebook.cells[0].source = code
    nbformat.write(notebook, path)


@pytest.mark.fresh
def test_the_guide_and_its_workflow_pass_a_lesson_and_fail_a_changed_one(shell, tmp_path):
    left_out = shutil.ignore_patterns(".*", "node_modules")
    shutil.copytree(ROOT, tmp_path / "crazy8-widget", ignore=left_out)
    lessons = tmp_path / "lessons"
    lessons.mkdir()

    statuses = []
    for step in steps("docs/guides/validate.md"):
        if step.kind == "python":
            type_into_notebook(lessons / "lesson.ipynb", step.code)
        else:
            result = shell(step.code, lessons)
            step.check(result.stdout)
            statuses.append(result.returncode)
    assert statuses == [0, 0, 0, 1]

    assert shell("jupyter nbconvert --to html lesson.ipynb", lessons).returncode == 0
    assert "Top card" in (lessons / "lesson.html").read_text(encoding="utf-8")

    workflow = (ROOT / "docs/validate-notebooks.yml").read_text(encoding="utf-8")
    commands = "\n".join(re.findall(r"- run: (.*)", workflow))
    assert shell(commands, lessons).returncode == 1
    assert shell(f"crazy8 refresh lesson.ipynb\n{commands}", lessons).returncode == 0


@pytest.mark.fresh
def test_the_guide_serves_our_site_and_then_builds_a_teachers_own(tmp_path, monkeypatch, site_pins):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_CONSTRAINT", site_pins)
    serving, building = [s for s in steps("docs/guides/publish.md") if "crazy8 site" in s.code]
    crazy8 = Path(sys.executable).with_name("crazy8")

    # Port 0 is any free port, since the guide's 8000 may be taken.
    command = [crazy8, *shlex.split(serving.code)[1:], "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            for line in server.stdout:
                printed += line
                if "Ctrl+C" in line:
                    break
            serving.check(re.sub(r"localhost:\d+", "localhost:8000", printed))
            address = re.search(r"http://\S+", printed)[0]
            without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with without_proxy.open(f"{address}files/1-play.ipynb") as page:
                assert b"Play Crazy Eights" in page.read()
        finally:
            server.terminate()

    type_into_notebook(tmp_path / "lesson.ipynb", "import crazy8_widget as c8")
    shutil.copy(ROOT / "notebooks/sample-games.c8", "games.c8")
    command = [crazy8, *shlex.split(building.code)[1:]]
    building.check(subprocess.check_output(command, text=True))
    assert {file.name for file in (tmp_path / "public/files").iterdir()} == {
        "games.c8",
        "lesson.ipynb",
    }
