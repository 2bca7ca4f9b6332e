"""The pytest plugin, in a teacher's folder with no configuration."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from crazy8_widget.cli import main

NEW_ART = """
from crazy8_widget.classroom.arena.reports import html as html_report
from crazy8_widget.drawing import art, pictures
from crazy8_widget.engine.sentences import narration
art.COLOURS["H"] = art.COLOURS["D"] = "#c4172d"
html_report._FAINT = "background-color: pink"
with_note, caption = pictures.Picture.with_note, narration.caption
pictures.Picture.with_note = lambda self, note: with_note(self, "New words")
narration.caption = lambda view: "Look. " + caption(view)
"""
# Every message in another language.
TRANSLATED = """
from gettext import NullTranslations
from crazy8_widget.language import choice, messages
class Shouting(NullTranslations):
    def gettext(self, message): return f"¡{message}!"
    def ngettext(self, one, many, count): return f"¡{many}!"
    def pgettext(self, context, message): return f"¡{message}!"
choice.languages = lambda: ("en", "xx")
messages.catalogue = lambda code: NullTranslations() if code == "en" else Shouting()
choice.set_language("xx")
assert "¡" in c8.quiz(seed=1).picture().alt
FAULT = False
"""
START = """
import crazy8_widget as c8
import ipywidgets as w
from IPython.display import HTML, SVG
def game(own="5D KH", other="2C", **more):
    return c8.Game.from_position([own, other], "5C", stock="3S", **more)
def picture(svg):
    return f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Mine">{svg}</svg>'
def image(svg):
    data = __import__("base64").b64encode(picture(svg).encode()).decode()
    return HTML(f'<img alt="Mine" src="data:image/svg+xml;base64,{data}">')
"""
INTERACT = "import ipywidgets\n_ = ipywidgets.interact(lambda n=1: c8.Hand('5D'))"
# Each cell has one fault, if FAULT is set.
FAULTY = [
    "c8.Card('KS' if FAULT else 'KH')",
    "c8.Hand('5D KS' if FAULT else '5D KH')",
    "game('5D KS' if FAULT else '5D KH')",
    "game('8D', rules=c8.Rules(wild_must_match=FAULT)).view()",
    "c8.Table(game('5D KS' if FAULT else '5D KH'))",
    "display(c8.replay(game(other='2D' if FAULT else '2C')))",
    "display(c8.quiz(seed=1 + FAULT))",
    "HTML('<h1>Mine</h1>' + c8.Card('KS' if FAULT else 'KH')._repr_html_())",
    "w.HBox([w.Label('A long label' * 20), w.Tab([c8.position('5D K' + 'HS'[FAULT], '5C')])])",
    "c8.quiz(positions=[game(), game('5D KS' if FAULT else '5D KH')])",
    "c8.play(seed=1, rules=c8.Rules(draw_limit=1, skip='Q') if FAULT else c8.CLASSIC)",
    "c8.position('5D 9C', '5C', prompt='Play the ' + ('nine.' if FAULT else 'five.'))",
    "c8.position('5D 9C', '5C', goal=lambda game: game.top.rank == (9 if FAULT else 5))",
    "c8.compare('medium', 'easy', games=20 + 2 * FAULT, jobs=1)",
    "c8.tournament({n: 'easy' for n in 'abcdef' + 'gh'[FAULT]}, games=2, jobs=1)",
    "HTML(f'<b class=\"{FAULT}\">Mine</b>')",
    "SVG(picture(f'<g id=\"{FAULT}\"/>'))",
    "image(f'<g id=\"{FAULT}\"/>')",
]


def pytest_in(folder, *options, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "CRAZY8_SEED"}
    command = [sys.executable, "-m", "pytest", "--color=no", *options]
    environment = inherited | variables
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)


def edited(source, target, first_cell):
    """Copy a notebook and its outputs, with more code in its first cell."""
    notebook = nbformat.read(source, 4)
    notebook.cells[0].source += f"\n{first_cell}"
    nbformat.write(notebook, target)


def without_svg(source, target):
    """Copy a notebook, with only the HTML of its last table's picture."""
    notebook = nbformat.read(source, 4)
    del notebook.cells[-2].outputs[0].data["image/svg+xml"]
    nbformat.write(notebook, target)


def failures(run):
    """What was printed for each failed cell, by notebook and cell."""
    parts = re.split(r"(?m)^_+ (\w+)\.ipynb::Cell (\d+) _+$", run.stdout.split("\n=====")[-3])
    return {(parts[at], int(parts[at + 1])): parts[at + 2] for at in range(1, len(parts), 3)}


def test_new_art_or_language_passes_and_every_wrong_output_fails_in_a_few_lines(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("CRAZY8_SEED", raising=False)
    art = tmp_path / "art.ipynb"
    write(art, f"{START}FAULT = False", *FAULTY, "%%writefile a.txt\nA", "c8.play()", INTERACT)
    assert main(["refresh", str(art)]) == 0
    edited(art, tmp_path / "wrong.ipynb", "FAULT = True")
    edited(art, art, NEW_ART + TRANSLATED)
    without_svg(art, art)
    failed = failures(pytest_in(tmp_path, "--nbval"))
    assert list(failed) == [("wrong", cell + 1) for cell in range(len(FAULTY))]
    assert max(len(report) for report in failed.values()) < 1500
    assert ": 2D." in failed["wrong", 6]
    assert "now:   Rules: Rules(draw_limit=1, skip='Q')" in failed["wrong", 11]
    assert "saved: Prompt: Play the five.\n  now:   Prompt: Play the nine." in failed["wrong", 12]
    assert "now:   Goal's verdicts (digest)" in failed["wrong", 13]
    assert "Other moves now solve the task." in failed["wrong", 13]


def test_a_table_that_was_saved_without_being_run_fails_and_other_cells_pass(tmp_path):
    write(tmp_path / "cleared.ipynb", "import crazy8_widget as c8\n1 + 1", "c8.play()")
    failed = failures(pytest_in(tmp_path, "--nbval"))
    assert list(failed) == [("cleared", 1)]
    assert "saved without being run" in failed["cleared", 1]


def test_a_notebook_of_release_1_2_passes_until_its_lesson_changes(tmp_path):
    saved = Path(__file__).parent / "cases/notebook-saved-by-1.2.json"
    shutil.copy(saved, tmp_path / "same.ipynb")
    edited(saved, tmp_path / "wrong.ipynb", "FAULT = True")
    failed = failures(pytest_in(tmp_path, "--nbval"))
    assert list(failed) == [("wrong", cell) for cell in (1, 2, 3, 4)]
    assert "Run `crazy8 refresh` on the notebook" in failed["wrong", 3]


def test_a_seed_that_is_set_is_kept(tmp_path):
    write(tmp_path / "seed.ipynb", "import os\nassert os.environ['CRAZY8_SEED'] == '7'")
    assert pytest_in(tmp_path, "--nbval", CRAZY8_SEED="7").returncode == 0


def test_other_tests_meet_no_seed_and_no_import(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import os, sys\n"
        "def test_idle(pytestconfig):\n"
        "    assert pytestconfig.pluginmanager.has_plugin('crazy8')\n"
        "    assert 'CRAZY8_SEED' not in os.environ\n"
        "    assert not {'crazy8_widget', 'ipywidgets', 'nbval', 'traitlets'} & set(sys.modules)\n"
    )
    run = pytest_in(tmp_path, "-p", "crazy8", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert run.returncode == 0, run.stdout
