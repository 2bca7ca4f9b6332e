"""How long a returning player waits: for a puzzle, and for a record of 10,000 games."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import crazy8_widget as c8
from crazy8_widget.session.history import history_file, record
from crazy8_widget.session.history_format import RecordedGame


def seconds(work: Callable[[], object]) -> float:
    """Wall-clock time."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def add_game(seed: int) -> float:
    """Play a game, and time its recording."""
    game = c8.Game(players=[c8.Player("Ann", "easy"), c8.Player("Bob", "medium")], seed=seed)
    while not game.is_over:
        game.take_turn()
    played = RecordedGame(
        f"game-{seed}", "2026-01-01", "Classic", "medium", "won", text=str(game.log)
    )
    return seconds(partial(record, played.id, played))


if __name__ == "__main__":
    puzzle = c8.puzzle
    waits = [seconds(partial(puzzle, number)) for number in range(1, 501)]
    print(f"500 puzzles: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")
    with tempfile.TemporaryDirectory() as os.environ["CRAZY8_HOME"]:
        for number in range(100):
            add_game(number)
        history_file().write_bytes(history_file().read_bytes() * 100)
        print(f"10,000 games open in {seconds(lambda: c8.history()):.2f} s")
        print(f"One more is recorded, after the click's answer, in {add_game(100) * 1000:.0f} ms")
