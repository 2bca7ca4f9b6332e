"""The time to grade a class and to hold its tournament, and what confinement costs."""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import crazy8_widget as c8

GRADE_SECONDS = 120
MOVES = [
    "view.legal_moves[0]",
    "random.choice(view.legal_moves)",
    "min(view.legal_moves, key=lambda move: view.is_wild(move.card))",
    "max(view.legal_moves, key=lambda move: move.card and len(view.hand.of_suit(move.card.suit)))",
    "c8.bots.medium(view)",
]


class Figures(NamedTuple):
    """One contest's cost. Memory is peak resident size, in MB."""

    seconds: float
    cpu_seconds: float
    caller_memory: float
    worker_memory: float
    games: int
    standings: str


def write_class(folder: Path, bots: int) -> None:
    """Write simple hand-ins of five kinds."""
    for number in range(bots):
        move = MOVES[number % len(MOVES)]
        code = f"import random\nimport crazy8_widget as c8\ndef bot(view):\n    return {move}\n"
        (folder / f"student{number}.py").write_text(code)


def hold(contest: str, folder: str, games: int, confine: bool) -> Figures:
    """Hold a "tournament" or a "grade" from this process."""
    start = time.perf_counter()
    result = getattr(c8, contest)(folder, games=games, seed=1, jobs=2, confine=confine)
    seconds = time.perf_counter() - start
    assert not any(row.forfeits for row in result.rows), str(result)
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    caller, worker = (use.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3) for use in used)
    cpu_seconds = sum(use.ru_utime + use.ru_stime for use in used)
    played = sum(row.games for row in result.rows) // (2 if contest == "tournament" else 1)
    return Figures(seconds, cpu_seconds, caller, worker, played, str(result))


def measure(contest: str, bots: int, games: int, confine: bool) -> Figures:
    """Hold one in a new process, so that its peak memory is its own, and print the figures."""
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, spawn) as pool:
        write_class(Path(folder), bots)
        got = pool.submit(hold, contest, folder, games, confine).result()
    print(
        f"{contest}, {got.games:,} games, confine={confine}: {got.seconds:.1f} s "
        f"({got.cpu_seconds:.1f} s of CPU); peak memory {got.caller_memory:.1f} MB in the caller, "
        f"{got.worker_memory:.1f} MB in the largest child"
    )
    return got


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30, help="in the tournament")
    parser.add_argument("--games", type=int, default=200, help="for each pair")
    parser.add_argument("--students", type=int, default=200, help="to grade")
    options = parser.parse_args()
    measure("tournament", options.bots, options.games, confine=True)
    confined, free = (measure("grade", options.students, 400, each) for each in (True, False))
    assert confined.standings == free.standings
    print(f"Target for grading: under {GRADE_SECONDS} s")
    sys.exit(confined.seconds >= GRADE_SECONDS)
