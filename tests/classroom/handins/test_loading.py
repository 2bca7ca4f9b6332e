import json
from pathlib import Path

import pytest

from crazy8_widget.classroom.arena.bot_worker import BotWorker
from crazy8_widget.classroom.handins.loading import CannotMark, Loader, LoadError
from crazy8_widget.classroom.sandbox.sandboxes import LocalSandbox, Sandbox

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
IMPORT = "import crazy8_widget as c8"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def loaded(name, text, confined=False, seconds=30):
    files = {name: text.encode()}

    def start():
        if confined:
            return Sandbox(BotWorker, files, confined=True)
        return LocalSandbox(BotWorker, files)

    loader = Loader(name)
    loader.load(start, seconds).close()
    return loader


@pytest.mark.parametrize("name", ["5-write-a-bot.ipynb", "7-write-the-game.ipynb"])
def test_an_untouched_cell_of_ours_causes_no_note(name):
    assert loaded(name, (NOTEBOOKS / name).read_text("utf-8"), confined=True).notes == []


@pytest.mark.parametrize(
    "code",
    [
        "print(c8.compare('easy'))",
        "result = c8.compare('easy')\nlow, high = result.interval\nprint(low)\nresult",
        "from crazy8_widget import compare\ncompare('easy').log(1)",
    ],
)
@pytest.mark.parametrize("name", ["ann.py", "ann.ipynb"])
def test_a_contest_that_is_only_shown_causes_no_note(name, code):
    text = f"{IMPORT}\n{code}"
    assert loaded(name, notebook(text) if name == "ann.ipynb" else text).notes == []


@pytest.mark.parametrize(
    "code",
    [
        "bot = len if c8.compare('easy').win_rate > 0.5 else max",
        "result = c8.compare('easy')\nBEST = result.win_rate\ndef bot(view): return BEST",
        "best = 0\nbest = c8.compare('easy').win_rate",
        "rates = {}\nrates['a'] = c8.compare('easy').win_rate",
        "rates = []\nrates.append(c8.compare('easy').win_rate)",
        "def tune(): c8.compare('easy')\ntune()",
    ],
)
def test_a_contest_that_may_have_shaped_the_bot_is_noted(code):
    assert loaded("ann.ipynb", notebook(IMPORT, code)).notes == ["Did not run c8.compare."]


def test_a_misspelt_name_is_not_excused_by_a_contest_before_it():
    with pytest.raises(LoadError, match="NameError: name 'reslut'"):
        loaded("ann.py", f"{IMPORT}\nresult = c8.compare('easy')\nprint(reslut)")


def test_a_skipped_cell_says_what_it_would_have_defined():
    cells = "class Card: pass\n1 / 0\nclass Deck: pass", "class Game:\n  def play(self)\n    pass"
    skipped = loaded("ann.ipynb", notebook(*cells)).skipped
    assert [(each.cell, each.cause, each.defines) for each in skipped] == [
        ("cell 1", "failed", ["Deck"]),
        ("cell 2", "failed", ["Game"]),
    ]


def test_input_at_the_top_of_a_script_is_sent_under_main():
    with pytest.raises(LoadError, match='under `if __name__ == "__main__":`'):
        loaded("ann.py", "def main(): input('Name?')\nmain()")


def test_what_the_sandbox_withholds_is_not_the_students_fault(tmp_path):
    (tmp_path / "data.txt").touch()
    causes = {
        "import getpass, os\nassert os.get_terminal_size().columns and getpass.getuser()": None,
        f"open({str(tmp_path / 'data.txt')!r})": "blocked",
        "import subprocess\nsubprocess.run('clear', shell=True)": "blocked",
        "import socket\ntry: socket.socket()\nexcept OSError: raise ValueError": "blocked",
        "os.environ['DATA_FOLDER']": "blocked",
        "open('missing.txt')": "failed",
        "{}['key']": "failed",
    }
    skipped = loaded("ann.ipynb", notebook(*causes), confined=True).skipped
    assert [each.cause for each in skipped] == [cause for cause in causes.values() if cause]
    with pytest.raises(CannotMark, match="out of reach while it is marked: PermissionError"):
        loaded("ann.py", "import socket\nsocket.socket()", confined=True)


def test_a_notebook_with_too_many_late_cells_is_left_to_the_teacher():
    cells = ["import time\ntime.sleep(0.2)"] * 4
    with pytest.raises(CannotMark, match="cell 1, cell 2, cell 3, cell 4 each crashed or took"):
        loaded("ann.ipynb", notebook(*cells), seconds=0.15)
