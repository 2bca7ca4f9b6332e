"""A bot forfeits only for its own fault. These play in real processes."""

import itertools
import os
import random
import sys
import time
from contextlib import closing

import psutil
import pytest

import crazy8_widget as c8
from crazy8_widget.classroom.arena import remote
from crazy8_widget.classroom.arena.blocks import play_block
from crazy8_widget.classroom.arena.bot_sandboxes import BotSandboxes
from crazy8_widget.classroom.arena.entrants import own_entrants
from crazy8_widget.classroom.arena.jobs import Block
from crazy8_widget.classroom.arena.packing import import_path
from crazy8_widget.classroom.arena.schedule import read_terms
from crazy8_widget.classroom.sandbox.sandboxes import Sandbox

PLAYS = "\ndef bot(view): return view.legal_moves[0]"
# It uses all that the hand-ins below spoil.
SOUND = """
import json, random, sys
def bot(view):
    print("noise", bytes(300_000_000)[0], json.dumps([[[[[[[[[[1]]]]]]]]]]))
    (lambda f: f(f, 200))(lambda f, depth: depth and f(f, depth - 1))
    return random.choice(view.legal_moves)
"""


def rows_of(result):
    return {row.name: row for row in result.rows}


def test_the_beginners_slips_cost_nobody_else(cases, hand_in):
    slips = {path.stem: path.read_bytes() for path in (cases / "handins").glob("*.py")}
    del slips["one_long_step"], slips["leaves_threads"]
    rows = rows_of(c8.tournament(hand_in(**slips), games=4, seed=1, jobs=2))
    assert [name for name, row in rows.items() if row.forfeits] == ["never_moves"]
    assert (rows["never_moves"].win_rate, rows["sound"].games) == (0, 8)


def test_threads_left_running_cost_nobody_else(cases, hand_in):
    code = (cases / "handins" / "leaves_threads.py").read_text().replace("pass", "time.sleep(0.01)")
    rows = rows_of(c8.tournament(hand_in(ann=f"import time\n{code}"), games=10, seed=1, jobs=1))
    assert rows["sound"].forfeits == 0
    assert "left over 32 threads running" in rows["ann"].reason


def test_what_a_bot_does_to_its_process_harms_no_opponent(hand_in, capfd):
    spoilers = [
        "import sys; sys.stdout.close()",
        "import os; os.write(1, b'noise'); os.close(1)",
        "import sys; sys.setrecursionlimit(150)",
        "import builtins; builtins.bytes = None",
        "import json; json.dumps = 3",
        "import random; random.choice = lambda moves: exit()",
        "import os, random; random.choice = lambda moves: os._exit(1)",
        "hoard = bytes(1_900_000_000)",
    ]
    folder = hand_in(**{f"spoiler{n}": code + PLAYS for n, code in enumerate(spoilers)})
    (folder.parent / "teacher.py").write_text(SOUND)
    result = c8.grade(folder, folder.parent / "teacher.py", games=2, seed=1, jobs=2)
    assert "teacher forfeited" not in str(result)
    rows = rows_of(result)
    assert {row.name for row in rows.values() if row.forfeits} <= {"spoiler3"}
    assert rows["spoiler0"][2:11] == rows["sound"][2:11]
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory")
def test_a_bot_that_ends_or_fills_its_process_forfeits(hand_in):
    code = (
        "import os\nkept = []\ndef bot(view):\n  while view.seat: {}\n  return view.legal_moves[0]"
    )
    folder = hand_in(
        ends=code.format("os._exit(0)"),
        fills=code.format("kept.append(bytes(10**8))"),
        rude=code.format("raise KeyboardInterrupt"),
    )
    rows = rows_of(c8.grade(folder, games=4, seed=1, jobs=2))
    assert "game 2 against medium: crashed Python itself" in rows["ends"].reason
    assert "MemoryError" in rows["fills"].reason
    assert "KeyboardInterrupt" in rows["rude"].reason
    assert [rows[name].forfeits for name in ("ends", "fills", "rude", "sound")] == [3, 3, 2, 0]


def test_a_built_in_level_does_not_forfeit_for_a_students_doing(hand_in):
    folder = hand_in(ann="import builtins\nbuiltins.max = None" + PLAYS)
    result = c8.grade(folder, games=2, seed=1, jobs=1)
    assert "medium forfeited" not in str(result)
    assert rows_of(result)["ann"][2:11] == rows_of(result)["sound"][2:11]


@pytest.mark.parametrize(
    "stuck",
    [
        "sum(itertools.count())",
        "while True:\n    try: time.sleep(1)\n    except: pass",
    ],
)
def test_a_stuck_bot_is_stopped(hand_in, in_process, stuck):
    code = "import itertools, time\ndef bot(view):\n  if not view.seat: return view.legal_moves[0]"
    code += f"\n  {stuck}"
    before = psutil.Process().children()
    marks = c8.grade(hand_in(ann=code) / "ann.py", games=4, seed=1, move_seconds=0.5)
    assert marks.rows[0].reason == "game 2 against medium: took more than 0.5 s for a move."
    assert marks.rows[0].forfeits == 3
    assert psutil.Process().children() == before


def test_an_own_bot_that_hangs_or_ends_python_forfeits_and_not_its_opponent():
    def hangs(view):
        return sum(itertools.count()) if view.seat else view.legal_moves[0]

    def ends(view):
        return os._exit(0) if view.seat else view.legal_moves[0]

    marks = c8.grade([hangs, ends], lambda view: view.legal_moves[0], games=4, move_seconds=0.5)
    rows = rows_of(marks)
    assert rows["hangs"].reason == "game 2 against <lambda>: took more than 0.5 s for a move."
    assert "game 2 against <lambda>: crashed Python itself" in rows["ends"].reason
    assert (rows["hangs"].forfeits, rows["ends"].forfeits) == (3, 3)


def test_a_long_block_of_timely_moves_is_played_only_once(tmp_path):
    calls = tmp_path / "calls"

    def steady(view):
        with calls.open("a") as file:
            file.write(".")
        time.sleep(0.01)
        return view.legal_moves[0]

    terms = read_terms(c8.CLASSIC, 4, 1, move_seconds=0.3)
    block = Block(terms, (0, 1), range(4), own_entrants([steady, steady]))
    with closing(BotSandboxes(import_path(), in_process=False)) as sandboxes:
        games = play_block(block, sandboxes).games
    assert len(calls.read_text()) == sum(len(game.moves.splitlines()) for game in games) > 60


def test_a_function_plays_the_same_games_as_the_same_code_handed_in(hand_in):
    def sound(view):
        return random.choice(view.legal_moves)

    folder = hand_in(sound="import random\ndef bot(view): return random.choice(view.legal_moves)")
    own, handed_in = (c8.grade(bot, games=4, seed=1, jobs=1) for bot in (sound, folder))
    assert own.log(own.rows[0].name, 4).moves == handed_in.log(handed_in.rows[0].name, 4).moves


@pytest.mark.parametrize("answer", ["1 / 0", "c8.Move('pass')", "os._exit(1)"])
def test_a_fault_at_a_forced_move_forfeits_at_that_very_move(hand_in, answer):
    code = f"""import os, crazy8_widget as c8
def bot(view):
    must_draw = view.legal_moves == [c8.Move("draw")]
    return {answer} if view.seat and must_draw else view.legal_moves[0]"""
    marks = c8.grade(hand_in(ann=code) / "ann.py", games=4, seed=1, jobs=1)
    game = c8.Game.from_log(marks.log("ann", 2))
    assert marks.rows[0].reason.startswith("game 2 against medium")
    assert (game.turn, game.legal_moves()) == (1, [c8.Move("draw")])


def test_a_bot_has_the_whole_time_limit_for_each_forced_move(hand_in):
    code = """import time
naps = [0.15] * 2
def bot(view):
    if naps and view.drawn:
        time.sleep(naps.pop())
    return view.legal_moves[0]"""
    [row] = c8.grade(hand_in(ann=code) / "ann.py", games=2, seed=1, move_seconds=0.29).rows
    assert (row.forfeits, row.notes) == (0, "")


def test_sending_forced_moves_in_batches_changes_no_game(fickle_class, in_process, monkeypatch):
    for name in ("arrays", "sets", "sound"):
        (fickle_class / f"{name}.py").unlink()
    batched = c8.tournament(fickle_class, games=10, seed=1)
    monkeypatch.setattr(remote, "_MOST_VIEWS_IN_MESSAGE", 1)
    singly = c8.tournament(fickle_class, games=10, seed=1)
    assert singly.rows == batched.rows
    assert singly.log("memory", "random", 10) == batched.log("memory", "random", 10)


def test_a_system_that_cannot_fork_gives_the_same_marks(fickle_class, in_process, monkeypatch):
    for name in ("arrays", "sets", "shaky", "sound"):
        (fickle_class / f"{name}.py").unlink()
    forked = c8.grade(fickle_class, games=102, seed=1).rows
    monkeypatch.setattr(Sandbox, "fork", lambda _: False)
    assert c8.grade(fickle_class, games=102, seed=1).rows == forked
