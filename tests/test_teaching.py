"""A teacher follows docs/nbval.md word for word, with nothing installed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parent.parent
CELLS = ["import crazy8_widget as c8\nc8.play()", "c8.position(hand='5D KH', top='5C')"]


def commands(name, pattern):
    return re.findall(pattern, (ROOT / "docs" / name).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def shell(tmp_path):
    """Run commands with a new virtual environment, and none of the developer's Jupyter files."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    environment = {name: value for name, value in os.environ.items() if name != "CRAZY8_SEED"}
    environment["PATH"] = os.pathsep.join([str(tmp_path / "venv/bin"), os.defpath])
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        environment[name] = str(tmp_path / name)

    def run(lines, folder):
        script = ["sh", "-ec", "\n".join(lines)]
        return subprocess.run(script, cwd=folder, env=environment).returncode

    return run


@pytest.mark.fresh
def test_the_steps_and_the_workflow_pass_a_lesson_and_fail_a_wrong_card(shell, tmp_path):
    checkout, lessons = tmp_path / "checkout", tmp_path / "lessons"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "node_modules"))
    lessons.mkdir()
    lesson = lessons / "lesson.ipynb"
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), lesson)

    assert shell(commands("nbval.md", r"```sh\n(.*?)```"), checkout) == 0
    assert shell(["jupyter nbconvert --to html lesson.ipynb"], lessons) == 0
    assert (lessons / "lesson.html").read_text(encoding="utf-8").count("Top card") == 2

    workflow = commands("validate-notebooks.yml", r"- run: (.*?)\n")
    assert shell(workflow, lessons) == 0
    lesson.write_bytes(lesson.read_bytes().replace(b"'5D KH'", b"'5D KS'"))
    assert shell(workflow[-1:], lessons) == 1
