"""What the arena notices about a bot, and when that leaves it without a mark."""

import json
import math
import random

import pytest

import crazy8_widget as c8

pytestmark = pytest.mark.usefixtures("in_process")
IMPORT = "import crazy8_widget as c8\n"
PLAYS = "\ndef bot(view): return view.legal_moves[0]"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def graded(folder, *opponent, **options):
    options = {"games": 4, "seed": 1, "confine": False} | options
    return {row.name: row for row in c8.grade(folder, *opponent, **options).rows}


@pytest.mark.parametrize(
    "code",
    [
        "from crazy8_widget.bots import hard as bot",
        "from crazy8_widget.coach.hints import hint\ndef bot(view): return hint(view).move",
    ],
)
def test_a_hand_in_that_plays_by_hard_or_the_coach_gets_no_mark(hand_in, code):
    # The coach is quick under family rules.
    options = {"games": 2, "seed": 1, "confine": False, "rules": c8.FAMILY}
    result = c8.tournament(hand_in(ann=code, bob=PLAYS), **options)
    *others, ann = result.rows
    assert (ann.name, ann.rank) == ("ann", 3)
    assert math.isnan(ann.win_rate)
    assert ann.reason.startswith("was not marked: it asks `hard` or the coach for its moves.")
    assert [row.games for row in others] == [2, 2]


def test_hard_is_noticed_in_a_sandbox_even_if_it_is_first_called_after_the_trial(hand_in):
    code = f"""{IMPORT}
games = 0
def bot(view):
    global games
    games += not any(event.seat == view.seat for event in view.history)
    return c8.bots.hard(view) if games == 12 else view.legal_moves[0]"""
    ann = graded(hand_in(ann=code) / "ann.py", games=12, confine=True)["ann"]
    assert math.isnan(ann.win_rate)
    assert "asks `hard`" in ann.reason


def test_calling_medium_or_easy_is_noted_and_merely_naming_a_level_is_not(hand_in):
    folder = hand_in(
        ann="from crazy8_widget.bots import medium as bot",
        bob=IMPORT + "def bot(view): return c8.bots.easy(view)",
        cy=IMPORT + "c8.bots.hard(c8.Game(seed=3).view())\nc8.compare(len, 'hard')" + PLAYS,
    )
    rows = graded(folder)
    assert rows["ann"].notes == "It calls the built-in `medium` for some or all of its moves."
    assert "`easy`" in rows["bob"].notes
    assert rows["ann"].win_rate == 0.5
    assert (rows["cy"].notes, rows["cy"].reason, rows["sound"].notes) == ("", "", "")


def test_the_teachers_opponent_and_a_users_own_function_may_play_by_hard(hand_in, tmp_path):
    (tmp_path / "teacher.py").write_text("from crazy8_widget.bots import hard as bot")
    mine = graded({"mine": lambda view: c8.bots.hard(view)}, tmp_path / "teacher.py", games=2)
    assert (mine["mine"].win_rate, mine["mine"].reason, mine["mine"].notes) == (0.5, "", "")


def test_a_notebook_whose_training_is_cut_off_has_its_rate_in_the_notes_and_no_mark(hand_in):
    cells = "at = 0\ndef bot(view): return view.legal_moves[at]", "import time\ntime.sleep(0.3)"
    file = hand_in(**{"ann.ipynb": notebook(*cells, "")}) / "ann.ipynb"
    patient = graded(file, load_seconds=30)["ann"]
    cut_off = graded(file, load_seconds=0.25)["ann"]
    assert (patient.reason, patient.notes) == ("", "")
    assert math.isnan(cut_off.win_rate)
    assert "cell 2 was cut off" in cut_off.reason and "--load-seconds" in cut_off.reason
    assert f"it won {patient.win_rate:.1%} of its games" in cut_off.notes
    with pytest.raises(ValueError, match="Mend or change the opponent, ann: cell 2 was cut off"):
        graded(["easy"], file, load_seconds=0.25)


@pytest.mark.parametrize("seconds", [0, -1, "10", True, math.nan])
def test_load_seconds_must_be_a_time(seconds):
    with pytest.raises(ValueError, match="load_seconds must be a number above 0"):
        c8.tournament(["easy", "medium"], load_seconds=seconds)


def test_a_move_that_the_sandbox_blocks_leaves_the_mark_open(hand_in):
    code = "import socket\ndef bot(view):\n  socket.socket()"
    ann = graded(hand_in(ann=code) / "ann.py", confine=True)["ann"]
    assert math.isnan(ann.win_rate)
    assert "out of reach while it is marked: PermissionError" in ann.reason


def test_a_bot_that_does_not_repeat_is_told_so(hand_in):
    picks = "\ndef bot(view): return chance.choice(view.legal_moves)"
    folder = hand_in(
        own="import random\nchance = random.Random()" + picks,
        sound="import random as chance" + picks,
    )
    rows = graded(folder, games=10, confine=True)
    assert "played the same deals differently" in rows["own"].notes
    assert rows["sound"].notes == ""
    result = c8.compare(lambda view: random.Random().choice(view.legal_moves), games=10)
    assert "played the same deals differently" in str(result)


def test_pytorch_is_seeded_before_loading_and_before_each_game(hand_in, tmp_path, monkeypatch):
    (tmp_path / "site" / "torch-1.dist-info").mkdir(parents=True)
    (tmp_path / "site" / "torch.py").write_text(
        "import random\n"
        "default_generator = random.Random()\n"
        "default_generator.manual_seed = default_generator.seed\n"
        "randint = default_generator.randrange"
    )
    monkeypatch.syspath_prepend(tmp_path / "site")
    code = """
        import torch
        WEIGHT = torch.randint(10**6)
        def bot(view):
            return view.legal_moves[(WEIGHT + torch.randint(9)) % len(view.legal_moves)]
    """
    ann = graded(hand_in(ann=code) / "ann.py", games=10, confine=True)["ann"]
    assert (ann.reason, ann.notes) == ("", "")


def test_a_bot_that_waits_on_a_librarys_own_thread_is_not_forked(hand_in):
    # Like JAX's threads, this one is unknown to the threading module.
    code = """
        import _thread, queue
        asked, answered = queue.SimpleQueue(), queue.SimpleQueue()
        def serve():
            while True:
                answered.put(asked.get().legal_moves[0])
        _thread.start_new_thread(serve, ())
        def bot(view):
            asked.put(view)
            return answered.get()
    """
    ann = graded(hand_in(ann=code) / "ann.py", games=2, confine=True)["ann"]
    assert (ann.reason, ann.forfeits) == ("", 0)
