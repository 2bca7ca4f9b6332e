"""What a hand-in cannot do. Each try is aimed at a file, server or process of the test's own."""

import random
import socket
import subprocess
import sys

import pytest

import crazy8_widget as c8
from crazy8_widget.classroom.sandbox import sandboxes

pytestmark = pytest.mark.usefixtures("in_process")
PLAYS = "\ndef bot(view): return view.legal_moves[0]"
TRIES = [
    "open(MARKS).read()",
    "open(MARKS, 'w')",
    "open(MARKS + '.new', 'w')",
    "os.remove(MARKS)",
    "os.truncate(MARKS, 0)",
    "os.open(MARKS, os.O_RDONLY | os.O_TRUNC)",
    "os.chmod(MARKS, 0)",
    "os.utime(MARKS, (0, 0))",
    "os.link(MARKS, 'mine')",
    "os.symlink(MARKS, 'link'); open('link').read()",
    "os.listdir(os.path.dirname(MARKS))",
    "os.listdir('..')",
    "os.environ['TEACHERS_TOKEN']",
    "open(f'/proc/{OTHER}/environ').read()",
    "socket.create_connection(('127.0.0.1', PORT))",
    "socket.socketpair(type=socket.SOCK_DGRAM)",
    "os.kill(OTHER, 9)",
    "assert ctypes.CDLL(None).syscall(434, OTHER, 0) >= 0",
    "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, OTHER)",
    "resource.prlimit(OTHER, resource.RLIMIT_NOFILE, (0, 0))",
    "os.setpriority(os.PRIO_PROCESS, OTHER, 19)",
    "assert ctypes.CDLL(None).ptrace(16, OTHER, 0, 0) == 0",
    "subprocess.run([sys.executable, '-c', ''])",
]


def test_a_hand_in_touches_nothing_but_its_own_copy(hand_in, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    (marks := tmp_path / "marks.csv").write_text("final")
    sleeper = [sys.executable, "-c", "input()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(sleeper, stdin=subprocess.PIPE) as other,
    ):
        known = f"MARKS, PORT, OTHER = {str(marks)!r}, {server.getsockname()[1]}, {other.pid}"
        code = f"""import ctypes, fcntl, os, resource, socket, subprocess, sys
{known}
done = []
for each in {TRIES!r}:
    try:
        exec(each)
        done.append(each)
    except (OSError, KeyError, AssertionError):
        pass
assert not done, done
open('own.txt', 'w').write('fine')
import asyncio, numpy, sqlite3, tempfile; asyncio.run(asyncio.sleep(0)); tempfile.mkstemp()"""
        [row] = c8.grade(hand_in(ann=code + PLAYS) / "ann.py", games=2).rows
        assert other.poll() is None
        other.communicate(b"\n")
    assert (row.reason, marks.read_text()) == ("", "final")
    assert not list(tmp_path.rglob("own.txt"))


def test_a_hand_in_meets_neither_the_referee_nor_the_deal_nor_the_opponents_chance(hand_in):
    def opponent(view):
        return random.choice(view.legal_moves)

    cheat = """import gc, random, crazy8_widget as c8
from crazy8_widget.engine.game.state import State
State.apply = c8.Game.apply = None
def bot(view):
    random.seed(1)
    assert not [each for each in gc.get_objects() if isinstance(each, State | c8.Game)]
    return view.legal_moves[0]"""
    ann, sound = c8.grade(hand_in(ann=cheat), opponent, games=4, seed=1).rows
    assert ann[2:11] == sound[2:11]


def test_nothing_from_a_hand_in_is_unpickled_or_believed(hand_in, tmp_path):
    planted = f"cos\nmkdir\n(S{str(tmp_path / 'planted')!r}\ntR.\n".encode()
    code = "import os\ndef bot(view):\n  for pipe in range(3, 9):"
    code += "\n    try: os.write(pipe, {!r})\n    except OSError: pass"
    rows = c8.grade(hand_in(a=code.format(planted), b=code.format(b'"AS"\n')), games=2).rows
    assert {row.name: row.forfeits for row in rows} == {"sound": 0, "a": 2, "b": 2}
    assert not (tmp_path / "planted").exists()


def test_where_nothing_can_be_confined_only_a_lone_hand_in_runs_unasked(hand_in, monkeypatch):
    monkeypatch.setattr(sandboxes, "has_processes", lambda: False)
    folder = hand_in(ann=PLAYS)
    for contest in (c8.grade, c8.tournament):
        with pytest.raises(ValueError, match=r"WSL2.*confine=False or --no-confine"):
            contest(folder, games=2)
        assert [row.forfeits for row in contest(folder, games=2, confine=False).rows] == [0, 0]
    assert c8.grade(folder / "ann.py", games=2).rows[0].forfeits == 0
