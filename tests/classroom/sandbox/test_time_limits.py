"""The clock is Pyodide's, but any Python with sys.monitoring can run it."""

import sys
import time

import pytest

import crazy8_widget as c8
from crazy8_widget import faults
from crazy8_widget.classroom.arena import runners, schedule
from crazy8_widget.session import computers

needs_monitoring = pytest.mark.skipif(sys.version_info < (3, 12), reason="no sys.monitoring")


@pytest.fixture
def as_pyodide(monkeypatch):
    monkeypatch.setattr(faults, "_IS_PYODIDE", True)
    yield
    assert sys.monitoring.get_tool(faults._TOOL) is None


def loop(view=None):
    while True:
        pass


def loop_that_catches_everything():
    while True:
        try:  # noqa: SIM105
            loop()
        except:  # noqa: E722
            pass


def recursion(depth=100):
    return depth and recursion(depth - 1) + recursion(depth - 1)


def generator():
    return sum(1 for _ in iter(int, 1))


def loop_round_our_code():
    view = c8.Game(seed=1).view()
    while True:
        c8.bots.medium(view)


@needs_monitoring
@pytest.mark.parametrize(
    "endless", [loop, loop_that_catches_everything, recursion, generator, loop_round_our_code]
)
def test_endless_code_is_stopped_each_time_and_then_python_runs_on(as_pyodide, endless):
    with faults.monitored():
        for _ in range(2):
            with pytest.raises(faults.OutOfTime):
                faults.call_within(0.02, endless)
            assert recursion(3) == 0
        assert faults.call_within(60, max, 1, 2) == 2


@needs_monitoring
def test_an_inner_limit_cannot_extend_an_outer_one(as_pyodide):
    with pytest.raises(faults.OutOfTime):
        faults.call_within(0.02, faults.call_within, 1e9, loop)


def test_outside_pyodide_nothing_is_stopped():
    def late():
        time.sleep(0.01)
        return recursion(3)

    assert faults.call_within(0, late) == 0


@needs_monitoring
def test_at_a_table_medium_takes_the_whole_turn_and_the_bot_gets_the_next(as_pyodide, monkeypatch):
    monkeypatch.setattr(computers, "MOVE_SECONDS", 0.02)
    asked = []

    def stuck(view):
        asked.append(view.top)
        loop()

    game = c8.Game.from_position(["5D 9D KH", "2C 3C"], top="5C", stock="4S 6S 7D JS QD")
    table = c8.Table(game, stuck)
    table.apply("5D")
    assert (game.top, game.turn) == (c8.Card("7D"), 0)
    assert "bot was stopped after" in table.scene["notice"]
    table.apply("9D")
    assert asked == [c8.Card("5D"), c8.Card("9D")]
    table.close()


@needs_monitoring
def test_a_slow_computer_does_not_cost_hard_its_turn(as_pyodide, monkeypatch):
    monkeypatch.setattr(computers, "MOVE_SECONDS", 0)
    game = c8.Game(players=[c8.Player("Fox", "hard"), "Kim"], seed=3)
    assert computers.computer_move(game) == (c8.bots.hard(game.view()), None)


@needs_monitoring
def test_in_a_contest_an_endless_loop_forfeits_in_a_move_or_in_loading(
    as_pyodide, monkeypatch, tmp_path
):
    monkeypatch.setattr(runners, "has_processes", lambda: False)
    monkeypatch.setattr(schedule, "LOAD_SECONDS", 0)
    (tmp_path / "ann.py").write_text("def bot(view):\n    while True: pass")
    (tmp_path / "bob.py").write_text("while True: pass")
    grades = c8.grade(tmp_path, games=2, seed=1, move_seconds=0.3, confine=False)
    rows = {row.name: row for row in grades.rows}
    assert (rows["ann"].forfeits, rows["bob"].forfeits) == (2, 2)
    assert "took more than 0.3 s for a move" in rows["ann"].reason
    assert "did not load: it took more than 0.3 s" in rows["bob"].reason
