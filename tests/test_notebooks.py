"""The committed notebooks. pytest also runs each one under nbval."""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from ipywidgets import Widget

import crazy8_widget as c8

FOLDER = Path(__file__).parent.parent / "notebooks"
FOR_ANYONE = sorted(FOLDER.glob("[1-6]*.ipynb"))  # The others are for those who program.


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_is_short_celled_and_reads_with_no_kernel(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code)
    longest = 5 if path in FOR_ANYONE else 30
    if path.name.startswith("3"):  # A task has a line for each of its arguments.
        longest = 16
    assert all(len(list(filter(None, cell.source.splitlines()))) <= longest for cell in code)
    assert "data:image/svg+xml" in text or path.name.startswith("7")  # Its cards are yet to write.
    assert "jupyter.widget" not in text
    assert "nbval" not in text.lower()


def shows_a_widget(cell):
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return any(re.match("<(Table|Puzzle|History|Viewer|Review|Quiz): ", text) for text in texts)


@pytest.mark.parametrize(
    "path", [*FOR_ANYONE, FOLDER / "9-play-better.ipynb"], ids=lambda path: path.name
)
def test_a_cell_that_shows_a_widget_runs_alone(path, tmp_path, monkeypatch):
    """A widget whose kernel has gone says to run its cell, and no other."""
    shutil.copy(FOLDER / "sample-games.c8", tmp_path)
    monkeypatch.chdir(tmp_path)
    cells = list(filter(shows_a_widget, nbformat.read(path, 4).cells))
    assert cells
    for cell in cells:
        exec(cell.source, {})
    Widget.close_all()


def nbval(folder):
    environment = os.environ | {"IPYTHONDIR": str(folder / "ipython")}
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_nbval_fails_when_a_rule_is_broken(tmp_path):
    shutil.copy(FOLDER / "3-learn-the-rules.ipynb", tmp_path)
    assert nbval(tmp_path).returncode == 0
    startup = tmp_path / "ipython/profile_default/startup"
    startup.mkdir(parents=True, exist_ok=True)
    (startup / "tame_eights.py").write_text(
        "import crazy8_widget as c8\n"
        "vars(c8.CLASSIC).clear()\n"
        "c8.CLASSIC.__init__(wild_must_match=True)\n"
    )
    broken = nbval(tmp_path)
    assert broken.returncode == 1
    assert "Cell outputs differ" in broken.stdout


def test_the_sample_logs_comments_are_true():
    duel, house, alone = c8.read_logs(FOLDER / "sample-games.c8")
    assert [list(log.comments) for log in (duel, house, alone)] == [
        [4, 8, 10, 13, 21],
        [3, 5, 6, 7, 12],
        [1, 2, 9],
    ]
    assert "7H" in c8.Game.from_log(duel, 3).legal_moves()
    fox, owl = (player.hand for player in c8.Game.from_log(duel, 10).players)
    assert [len(cards) for cards in (owl.of_suit("S"), owl.of_suit("H"), fox.of_suit("H"))] == [
        3,
        1,
        2,
    ]
    assert str(c8.Game.from_log(duel, 13).players[0].hand) == "8S"
    assert c8.Game.from_log(house, 6).view().owed == 4
    assert c8.Game.from_log(house, 11).legal_moves() == [c8.Move("QC")]
    assert [c8.par(c8.Game.from_log(alone, step)) for step in (0, 2)] == [2, 0]


def cell_after(name, words):
    """The code cell that follows the text with these words."""
    cells = nbformat.read(FOLDER / name, 4).cells
    return next(after for text, after in pairwise(cells) if words in text.source)


def test_the_results_that_the_lessons_discuss_are_the_ones_shown():
    def printed(name, words):
        return cell_after(name, words).outputs[0].text

    def rates(words):
        return [int(rate) for rate in re.findall(r"(\d+)%", printed("6-chance.ipynb", words))]

    short = printed("5-write-a-bot.ipynb", "100 games are too few")
    assert "too close to call" in short
    assert "a real difference" in short
    careful, careless = rates("def results"), rates("Luck or skill")
    assert careful == sorted(careful)
    assert 45 < careful[0] < 55
    assert 0 < careless[2] - careless[0] < careful[2] - careful[0]


def test_the_game_lesson_is_a_hand_in_that_earns_nothing_as_it_comes():
    (row,) = c8.grade_programs(FOLDER / "7-write-the-game.ipynb", seed=1).rows
    assert row.total == 0
