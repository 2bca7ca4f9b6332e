"""What a tournament costs beside the same games in a plain loop, and the time to grade a class."""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import crazy8_widget as c8
from crazy8_widget.classroom.arena.schedule import read_terms

SEED = 1
JOBS = 2
FUNCTIONS_TARGET = 1.7  # times the plain loop
HAND_INS_TARGET = 4.0
GRADING_TARGET_SECONDS = 120
# What each of six simple bots returns.
MOVES = [
    "view.legal_moves[0]",
    "view.legal_moves[-1]",
    "random.choice(view.legal_moves)",
    "min(view.legal_moves, key=lambda move: view.is_wild(move.card))",
    "max(view.legal_moves, key=lambda move: move.card and len(view.hand.of_suit(move.card.suit)))",
    "c8.bots.medium(view)",
]


class Timing(NamedTuple):
    """The time that some work took, with the CPU time of this process and those it waited for."""

    seconds: float
    cpu_seconds: float


def source(number: int) -> str:
    """Return the code of a hand-in. The kinds of bot take turns."""
    move = MOVES[number % len(MOVES)]
    return f"import random\nimport crazy8_widget as c8\ndef bot(view):\n    return {move}\n"


def functions() -> dict[str, c8.Bot]:
    """Return the six bots as functions, by name."""
    bots = {}
    for number in range(len(MOVES)):
        names = {"__name__": "__main__"}
        exec(source(number), names)
        bots[f"student{number}"] = names["bot"]
    return bots


def plain_loop(games: int) -> None:
    """Play the tournament's deals between the six functions, with no referee, on one core."""
    bots = list(functions().values())
    terms = read_terms(c8.CLASSIC, games, SEED, move_seconds=2)
    for pairing in combinations(range(len(bots)), 2):
        for deal in range(games // 2):
            seed = terms.seed_for("deal", pairing, deal)
            for places in (pairing, pairing[::-1]):
                seated = [bots[place] for place in places]
                game = c8.Game(seed=seed)
                while not game.is_over:
                    game.apply(seated[game.turn](game.view()))


def tournament_of_functions(games: int) -> None:
    """Hold a tournament of the six functions."""
    check(c8.tournament(functions(), games=games, seed=SEED, jobs=JOBS))


def contest_of_hand_ins(contest: str, students: int, games: int) -> None:
    """Write a class's hand-ins, and hold a "tournament" of them or "grade" them, confined."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            Path(folder, f"student{number}.py").write_text(source(number))
        check(getattr(c8, contest)(folder, games=games, seed=SEED, jobs=JOBS))


def check(result: c8.Standings | c8.Grades) -> None:
    """Fail unless every bot played all of its games."""
    assert not any(row.reason for row in result.rows), str(result)


def timed(work: Callable[..., None], *arguments: object) -> Timing:
    """Do some work, and return its timing."""
    start, cpu_at_start = time.perf_counter(), cpu_seconds()
    work(*arguments)
    return Timing(time.perf_counter() - start, cpu_seconds() - cpu_at_start)


def cpu_seconds() -> float:
    """Return the CPU time used so far by this process and the children that it has waited for."""
    uses = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(use.ru_utime + use.ru_stime for use in uses)


def measure(label: str, work: Callable[..., None], *arguments: object) -> float:
    """Do some work in a new process, so that it pays for its imports. Print and return its time."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        timing = pool.submit(timed, work, *arguments).result()
    print(f"{label}: {timing.seconds:.1f} s ({timing.cpu_seconds:.1f} s of CPU)", flush=True)
    return timing.seconds


def main() -> int:
    """Print the figures, and return 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each pair of the six bots")
    parser.add_argument("--students", type=int, default=200, help="to grade; 0 leaves that out")
    options = parser.parse_args()
    games = options.games
    baseline = measure("A plain loop", plain_loop, games)
    own = measure("Functions", tournament_of_functions, games) / baseline
    hand_ins = measure("Hand-ins", contest_of_hand_ins, "tournament", len(MOVES), games) / baseline
    print(f"Functions take {own:.2f} times the plain loop. The target is {FUNCTIONS_TARGET}.")
    print(f"Hand-ins take {hand_ins:.2f} times the plain loop. The target is {HAND_INS_TARGET}.")
    missed = own > FUNCTIONS_TARGET or hand_ins > HAND_INS_TARGET
    if options.students:
        label = f"Grading {options.students} hand-ins"
        seconds = measure(label, contest_of_hand_ins, "grade", options.students, 400)
        print(f"The target for grading 200 is {GRADING_TARGET_SECONDS} s.")
        missed = missed or seconds > GRADING_TARGET_SECONDS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
