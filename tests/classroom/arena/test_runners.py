import importlib
import os
import signal
import subprocess
import sys
import threading
import time
import warnings

import joblib
import nbclient
import nbformat
import psutil
import pytest
from distributed import Client, LocalCluster

import crazy8_widget as c8

COMMAND = (
    "import sys; from crazy8_widget.cli import main;"
    "sys.exit(main('tournament . --games 10 --seed 1 --jobs {}'.split()))"
)
CALLS = []


def remembers(view):
    CALLS.append(None)
    return view.legal_moves[len(CALLS) % len(view.legal_moves)]


def test_any_number_of_jobs_gives_the_same_standings(fickle_class):
    # Run from inside the folder, where random.py could hide Python's own.
    parallel = subprocess.run(
        [sys.executable, "-P", "-c", COMMAND.format(3)],
        cwd=fickle_class,
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
    )
    result = c8.tournament(fickle_class, games=10, seed=1, jobs=1)
    assert (parallel.stdout, parallel.stderr) == (f"{result}\n", "")
    assert [row.name for row in result.rows if row.forfeits] == ["shaky"]


def test_a_dask_cluster_gives_the_same_standings(fickle_class, hand_in):
    nosy = f"open({str(fickle_class / 'sets.py')!r})\nbot = len"
    reads = {"reads/bot.py": "def bot(view): return view.legal_moves[int(open('at.txt').read())]"}
    hand_in(dies="import os\nos._exit(1)", nosy=nosy, **reads, **{"reads/at.txt": "0"})
    for name in ("arrays", "memory", "shaky", "sound"):
        (fickle_class / f"{name}.py").unlink()
    options = {"games": 10, "seed": 1}
    expected = c8.tournament(fickle_class, jobs=1, **options)
    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        result = c8.tournament(fickle_class, **options)
        assert any(
            client.run(lambda: "crazy8_widget.classroom.arena.runners" in sys.modules).values()
        )
    assert repr(result.rows) == repr(expected.rows)  # A row with no mark holds NaN.
    assert {row.name for row in result.rows if row.forfeits} == {"dies", "nosy"}
    assert result.log("sets", "random", 10) == expected.log("sets", "random", 10)


def test_a_bot_from_a_module_starts_afresh_in_every_block():
    result = c8.compare(remembers, games=60, seed=1, jobs=2)
    with joblib.parallel_config(backend="sequential"):
        assert str(c8.compare(remembers, games=60, seed=1, jobs=2)) == str(result)
    assert "forfeit" not in str(result)
    assert CALLS == []


def test_a_bot_that_cannot_travel_plays_in_this_process():
    lock = threading.Lock()

    def unsendable(view):
        with lock:
            return c8.bots.medium(view)

    with pytest.raises(ValueError, match=r"'unsendable' cannot be sent .* give jobs=1"):
        c8.compare(unsendable)
    assert c8.compare(unsendable, games=10, jobs=1).win_rate == 0.5


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 2), ("SIGTERM", 2), ("SIGKILL", 1)])
def test_an_interrupt_leaves_no_process_behind(hand_in, name, jobs):
    stuck = """
        import os, time
        def bot(view):
            os.fork() and open("playing", "w")
            time.sleep(600)
    """
    folder = hand_in(ann=stuck, bob=stuck)
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from crazy8_widget.cli import main;"
        f"print(main('tournament . --jobs {jobs} --move-seconds 600'.split()), flush=True); input()"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    (scratch := folder.parent / "scratch").mkdir()
    pipes["env"] = os.environ | {"TMPDIR": str(scratch)}
    with psutil.Popen([sys.executable, "-c", code], cwd=folder, text=True, **pipes) as caller:
        wait_until(lambda: len(list(scratch.glob("*/playing"))) == jobs)
        children = caller.children(recursive=True)
        caller.send_signal(getattr(signal, name))
        if name == "SIGINT":  # The caller lives on, as a kernel would.
            assert caller.stdout.readline() == "130\n"
            assert list(scratch.iterdir()) == []
        assert "Traceback" not in caller.communicate("\n")[1]
    wait_until(lambda: not any(map(is_alive, children)))


def test_a_helper_is_found_after_its_folder_has_left_the_path(tmp_path, monkeypatch):
    (tmp_path / "far_helper.py").write_text("def first(view): return view.legal_moves[0]")
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        helper = importlib.import_module("far_helper")
    assert "forfeit" not in str(c8.compare(lambda view: helper.first(view), games=2, jobs=1))


def test_contests_run_where_there_are_no_processes_or_threads(hand_in):
    code = """
import sys, threading
import crazy8_widget as c8
from crazy8_widget.classroom.sandbox import processes
processes.has_processes = lambda: False
import crazy8_widget.classroom.marking.bots
del threading.Thread.start, processes.subprocess.Popen
sys.stderr.isatty = lambda: True
print(c8.compare("easy", games=4, seed=1))
print(c8.tournament(sys.argv[1], games=4, seed=1, jobs=2, confine=False))
print(c8.grade(sys.argv[1], games=4, seed=1, confine=False))
"""
    folder = hand_in(ann="def bot(view): return view.legal_moves[-1]", bob="")
    command = [sys.executable, "-W", "error", "-c", code, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    with joblib.parallel_config(backend="sequential"):
        contests = (c8.compare, "easy"), (c8.tournament, folder), (c8.grade, folder)
        expected = "".join(f"{hold(field, games=4, seed=1)}\n" for hold, field in contests)
    assert done.stdout == expected, done.stderr
    assert "0/4" in done.stderr


def test_bots_from_a_notebook_play_in_parallel_with_steady_output(monkeypatch, tmp_path):
    monkeypatch.setenv("CRAZY8_SEED", "1")
    cells = """
import functools, random
from random import choice
import crazy8_widget as c8
@functools.cache
def depth(n): return n and depth(n - 1)
def mine(view):
    print("noise", depth(3)), display(view)
    return choice(view.legal_moves)
def quitter(view):
    exit()
%cd FOLDER
import picking
def helped(view):
    import later
    return picking.first(view)
---
one = c8.tournament([mine, quitter, helped], games=20, seed=1, jobs=1)
random.seed()
two = c8.tournament([mine, quitter, helped], games=20, seed=1, jobs=2)
assert one.rows == two.rows and [row.forfeits for row in two.rows] == [0, 0, 40], str(two)
two
""".replace("FOLDER", str(tmp_path))
    (tmp_path / "picking.py").write_text("def first(view): return view.legal_moves[0]")
    (tmp_path / "later.py").touch()
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells.split("---"))])
    nbclient.NotebookClient(notebook, kernel_name="python3", timeout=120).execute()
    [output] = notebook.cells[1].outputs
    assert "called exit(): SystemExit (in quitter, line 10: exit())" in output.data["text/html"]


def test_importing_the_arena_loads_neither_joblib_nor_tqdm():
    code = "import sys, crazy8_widget.classroom.arena.contests\n"
    code += "print({'joblib', 'tqdm'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("backend", ["sequential", "loky"])
def test_a_warning_is_shown_against_the_bot_that_caused_it(hand_in, backend):
    def wordy(view):
        return max(view.legal_moves, key=lambda move: move == "draw")

    folder = hand_in(
        ann="def bot(view):\n  view.suit == 'hearts'\n  return view.legal_moves[0]",
        out="def bot(view): return [m for m in view.legal_moves if m == 'draw'][0]",
    )
    hook = warnings.showwarning
    with joblib.parallel_config(backend=backend):
        standings = str(c8.tournament(folder, games=2, seed=1, jobs=1))
        compared = c8.compare("easy", wordy, games=2, seed=1, jobs=1)
    ann, out = (line for line in standings.splitlines() if line.startswith("Warning"))
    assert ann.startswith("Warning for ann: A Suit never equals text.")
    assert ann.endswith("(line 2: view.suit == 'hearts')")
    assert out.startswith("Warning for out: A Move never equals text.")
    for shown in (repr(compared), compared._repr_html_()):
        assert "Warning for wordy: A Move never" in shown
        assert "Warning for easy" not in shown
    assert warnings.showwarning is hook


@pytest.mark.parametrize("rules", [c8.FAMILY, c8.COUNTDOWN])
def test_family_moves_pass_between_processes_and_replay(rules):
    def threaded(view):
        if threading.active_count() == 1:
            threading.Thread(target=time.sleep, args=[99], daemon=True).start()
        return max(view.legal_moves, key=lambda move: len(move.cards))

    def plain(view):
        return max(view.legal_moves, key=lambda move: len(move.cards))

    marks = c8.grade([plain, threaded], games=4, seed=1, jobs=1, rules=rules)
    logs = [marks.log("threaded", number) for number in range(1, 5)]
    assert [log.moves for log in logs] == [marks.log("plain", n).moves for n in range(1, 5)]
    assert all(log.outcome and c8.parse_log(str(log)) == log for log in logs)
    assert any(len(move.cards) > 1 for log in logs for move in log.moves)
