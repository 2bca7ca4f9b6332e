import json
import random
import signal
import sys
from types import ModuleType

import nbformat
import pytest

import crazy8_widget as c8
from crazy8_widget.classroom.handins import entry_point

pytestmark = pytest.mark.usefixtures("in_process")

ACCENTED = "# Zoë’s bot\ndef bot(view):\n    assert 'é€' == '\\xe9\\u20ac'\n    return view.legal_moves[0]\n"  # noqa: E501


def row_of(folder, name="ann", **options):
    result = c8.tournament(folder, **{"games": 2, "seed": 1, "confine": False} | options)
    return next(row for row in result.rows if row.name == name)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def bot(view)\n  pass", "SyntaxError in ann.py: expected ':' (line 1: def bot(view))"),
        ("", "it defines no `bot`"),
        ("if __name__ == '__main__':\n  def bot(view): pass", "outside `if __name__"),
        ("bot = 3", "`bot` is 3, not a function"),
        ("import nowhere", "No module named 'nowhere' (in <module>, line 1: import nowhere)"),
        ("name = input('Who?')", "nobody is there to answer input()"),
        ("exit()", "did not load: called exit()"),
        ("def bot(view): quit()", "called exit()"),
        ("import sys\ndef bot(view): sys.exit(3)", "SystemExit: 3 (in bot, line 2"),
        ("class bot:\n  def move(self, view): pass", "`bot` is a class, not a function"),
        ("class Mine:\n  def bot(self, view): pass", "outside any class or function"),
        ("def my_bot(view): pass", "add the line `bot = my_bot`"),
        ("import sound", "No module named 'sound'"),
        ("def bot(view):\n  return 1 / 0", "division by zero (in bot, line 2: return 1 / 0)"),
        ("def bot(view): return bot(view)", "RecursionError"),
        ("def bot(): pass", "`bot()` must take one argument. Write `def bot(view):`"),
        ("def bot(hand, top): pass", "`bot(hand, top)` must take one argument"),
        ("def bot(view): pass", "returned None"),
        ("def bot(view): return view.top", "finished no trial game: returned Card("),
        ("def bot(view): raise ValueError(object())", "ValueError: <object object> (in bot"),
        ("def bot(view):\n  view.legal_moves[:] = ['pass']\n  return 'pass'", "returned 'pass'"),
        ("import crazy8_widget as c8\ndef bot(view): c8.compare('easy')", "called c8.compare"),
        ("open('weights.txt')", "hand that in too"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
        ('{"cells": [], "nbformat": 4}', "a notebook, renamed"),
        pytest.param("#" * (entry_point.SIZE_LIMITS[".py"] + 1), "over 1,000,000 bytes", id="huge"),
    ],
)
def test_a_faulty_hand_in_forfeits_with_its_reason(hand_in, code, reason):
    row = row_of(hand_in(ann=code))
    assert (row.rank, row.wins, row.losses, row.forfeits) == (2, 0, 2, 2)
    assert reason in row.reason


@pytest.mark.parametrize(
    "code",
    [
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.encode("utf-16"),
        ACCENTED.encode("cp1252"),
        ("# coding: utf-8\n" + ACCENTED).encode("cp1252"),
        ACCENTED.encode("utf-16-le"),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        ACCENTED + "if __name__ == '__main__':\n    input()",
        ACCENTED + "import sys\nprint('♠')\nsys.stdout.buffer.write(b'x')",
        "from __future__ import annotations\nimport dataclasses\n"
        "@dataclasses.dataclass\nclass Memory:\n    seen: int\n" + ACCENTED,
        "def bot(view):\n  view.hand.remove(view.hand[0])\n  return view.legal_moves.pop(0)",
        "def bot(view): return str(view.legal_moves[0]).lower()",
    ],
    ids=range(12),
)
def test_a_file_as_people_save_it_plays_like_a_clean_one(hand_in, code):
    assert row_of(hand_in(ann=code)) == row_of(hand_in(ann=ACCENTED))
    assert row_of(hand_in()).forfeits == 0


def test_a_crash_costs_only_its_own_game(hand_in):
    code = "def bot(view): return view.legal_moves[0] if view.seat == 0 else None"
    row = row_of(hand_in(ann=code), games=20)
    assert row.forfeits == 10
    assert row.wins > 0
    assert row.reason.startswith("game 2 against sound: returned None")


def test_a_slow_import_forfeits(hand_in):
    row = row_of(hand_in(ann="import time\ntime.sleep(0.4)\nbot = len"), load_seconds=0.3)
    assert row.reason.startswith("did not load: it took more than 0.3 s")
    assert row.reason.endswith("give load_seconds or --load-seconds.")


def test_a_late_move_forfeits_the_rest_of_its_block(hand_in):
    code = (
        "import time\ndef bot(view):\n  time.sleep(0.6 * view.seat)\n  return view.legal_moves[0]"
    )
    result = c8.tournament(hand_in(ann=code), games=10, seed=1, move_seconds=0.5, confine=False)
    assert result.rows[1].forfeits == 9
    assert result.rows[1].reason == "game 2 against sound: took more than 0.5 s for a move."
    assert "in game 2, it took more" in result.log("ann", "sound", 10).comments[0]


def test_games_against_a_bot_that_is_out_count_for_nobody(hand_in):
    folder = hand_in(tom=ACCENTED, unloaded="", useless="def bot(view): return view.legal_movs")
    result = c8.tournament(folder, games=20, seed=1, confine=False)
    rows = {row.name: row for row in result.rows}
    assert (rows["sound"].games, rows["sound"].win_rate) == (20, 0.5)
    assert (rows["useless"].win_rate, rows["useless"].forfeits) == (0, 60)
    assert "count for nobody" in str(result)
    assert result.log("sound", "useless", 3).comments[0].startswith("useless forfeits: finished no")


def test_two_hand_ins_that_do_not_load_both_lose(hand_in):
    rows = c8.tournament(hand_in(ann="", bob=""), games=2, confine=False).rows
    assert [(row.rank, row.name, row.wins) for row in rows] == [
        (1, "sound", 4),
        (2, "ann", 0),
        (2, "bob", 0),
    ]


def test_hidden_files_and_earlier_marks_take_no_part(hand_in):
    folder = hand_in(**{"._ann.py": b"\0\5", "__init__": "", "Zoë O'Neil.v2.py": ACCENTED})
    (folder / "marks.csv").write_text("")
    assert {row.name for row in c8.tournament(folder, games=2, confine=False).rows} == {
        "sound",
        "Zoë O'Neil.v2",
    }


def test_prints_go_nowhere_and_chance_is_left_as_it_was(hand_in, capsys):
    code = """
        import random, sys
        print("noise")
        def bot(view):
            print("noise", file=sys.stderr), display(view)
            return random.choice(view.legal_moves)
    """
    before = random.getstate(), sys.stdout
    assert row_of(hand_in(ann=code)).forfeits == 0
    assert (random.getstate(), sys.stdout) == before
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"ann.docx": b"PK"}, "it holds only ann.docx. Hand in a .py file"),
        ({"ann/bot.py.txt": ""}, "Rename it bot.py."),
        ({"ann.py.txt": ""}, "Rename it ann.py."),
        ({"ann/.DS_Store": ""}, "it holds no file"),
        ({"ann.zip": "junk"}, "'ann.zip' cannot be unpacked"),
        ({"ann.ipynb": "[]"}, "ann.ipynb is not a notebook that can be read"),
        ({"ann/a.py": "bot = len", "ann/b.py": "bot = len"}, "a.py and b.py each define `bot`"),
        ({"ann/bot.py": "import mine", "ann/mine.py": "x = ("}, "SyntaxError in mine.py"),
    ],
)
def test_a_student_with_no_bot_still_has_a_row(hand_in, files, reason):
    assert reason in row_of(hand_in(**files)).reason


@pytest.mark.parametrize("confine", [True, False])
def test_students_import_their_own_files_and_never_each_others(hand_in, confine):
    files = {
        "ann/main.py": """
            import helper, random
            from tools.pick import first
            def bot(view):
                import tools.names
                assert helper.OWNER == tools.names.OWNER == "ann" and random.choice
                return first(view)
        """,
        "ann/helper.py": "OWNER = 'ann'",
        "ann/random.py": "raise SystemExit",
        "ann/tools/__init__.py": "from . import names",
        "ann/tools/names.py": "from helper import OWNER",
        "ann/tools/pick.py": "def first(view): return view.legal_moves[0]",
        "bob/work/bot.py": "from helper import *",
        "bob/work/helper.py": "def bot(view): return view.legal_moves[0]",
    }
    rows = c8.tournament(hand_in(**files), games=2, confine=confine).rows
    assert {row.name: row.reason for row in rows} == {"ann": "", "bob": "", "sound": ""}
    assert "helper" not in sys.modules


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "1 / 0"}, *code]})


CELLS = [
    "%pip install nothing\n!touch ran\nimport crazy8_widget as c8, os\nimport not_installed",
    "def bot(view): return None",
    "name = input()",
    "%%bash\ntouch ran",
    "POINTS = dict(a=1)\nfor key in 'bc':\n    POINTS[key] = 2\n%time POINTS.update(d=3)",
    "%%time\nclass Picker:\n    def __call__(self, view):\n"
    "        assert POINTS == dict(a=1, b=2, c=2, d=3) and not os.path.exists('ran')\n"
    "        return view.legal_moves[0]",
    "print(c8.compare(Picker()))\nif __name__ == '__main__':\n    bot = Picker()",
]


def exported(cells):
    from nbconvert import PythonExporter

    written = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    return PythonExporter().from_notebook_node(written)[0]


@pytest.mark.parametrize("file", ["ann.ipynb", "ann.py"])
def test_a_notebook_or_its_export_gives_the_bot_that_run_all_leaves(hand_in, file):
    code = notebook(*CELLS) if file == "ann.ipynb" else exported(CELLS)
    row = row_of(hand_in(**{file: code}))
    assert (row.reason, row.win_rate, row.file) == ("", 0.5, file)
    for note in ("cell 2: ModuleNotFoundError", "cell 4: EOFError", "Did not run %%bash"):
        assert note in row.notes


def test_a_cell_that_never_ends_or_crashes_python_is_passed_over(hand_in):
    cells = "at = 0\nwhile True: pass", "import os\nos._exit(1)"
    folder = hand_in(
        **{"ann.ipynb": notebook(*cells, "def bot(view): return view.legal_moves[at]")}
    )
    [row] = c8.grade(folder / "ann.ipynb", games=2, seed=1, load_seconds=1).rows
    assert (row.games, row.forfeits) == (2, 0)
    assert "rest of cell 2" in row.notes and "rest of cell 3" in row.notes


def test_a_notebooks_cells_run_once_and_each_block_starts_from_them(hand_in):
    cells = (
        "import os\nopen('pid', 'w').close()",
        "seen = []\ndef bot(view):\n    seen.append(view.step)\n    assert len(seen) < 6000\n"
        "    with open('pid', 'a') as file: file.write('x')\n"
        "    assert os.path.getsize('pid') > len(seen)\n    return view.legal_moves[0]",
    )
    folder = hand_in(**{"ann.ipynb": notebook(*cells)})
    [row] = c8.grade(folder / "ann.ipynb", games=400, seed=1).rows
    # Only in the first trial game has the file, which outlasts a fork, no more than the list.
    assert row.forfeits == 0


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("def bot(view)\n  pass", "SyntaxError in cell 2: expected ':' (line 1: def bot(view))"),
        ("def my_bot(view): pass\nc8.compare(my_bot)", "add the line `bot = my_bot`"),
        ("def bot(view): return 1 / 0", "(in bot, cell 2, line 1: def bot(view): return 1 / 0)"),
    ],
)
def test_a_faulty_notebook_says_why(hand_in, cell, reason):
    assert reason in row_of(hand_in(**{"ann.ipynb": notebook(cell)})).reason


def test_a_contest_runs_with_ipykernel_loaded_but_no_shell(hand_in, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", ModuleType("ipykernel"))
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    assert row_of(hand_in(ann=ACCENTED)).forfeits == 0


def test_a_real_interrupt_is_not_taken_for_a_crash(hand_in):
    folder = hand_in(ann="import signal\ndef bot(view): signal.raise_signal(signal.SIGINT)")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            row_of(folder)
    finally:
        signal.signal(signal.SIGINT, before)
