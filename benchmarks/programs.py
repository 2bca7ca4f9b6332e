"""`crazy8 grade-programs`, from its start to its end: on one file, and on a class with bugs."""

import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/classroom/marking/programs"))
from models import CARDS, CLASSIC_BUGS, CLASSIC_STYLES, GAME, STYLES, written

CLASS_SIZE = 100
ENDLESS_LOOP = {"self.turn ^= 1": "continue"}
BUGS = [{old: new} for _, old, new in CLASSIC_BUGS]
# No position can be put into this program, so it is judged in whole games, which take longest.
SLOWEST = CLASSIC_STYLES["keeps the top card"]
CHANGES = [
    STYLES["plain"],
    SLOWEST,
    *STYLES.values(),
    *CLASSIC_STYLES.values(),
    ENDLESS_LOOP,
    *BUGS,
]


def seconds_to_mark(hand_ins: Path, pages: Path) -> float:
    """Return how long the command takes to mark some hand-ins and write their feedback."""
    crazy8 = Path(sys.executable).with_name("crazy8")
    began = time.perf_counter()
    command = [crazy8, "grade-programs", hand_ins, "--feedback", pages]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


with tempfile.TemporaryDirectory() as scratch:
    folder, pages = Path(scratch, "class"), Path(scratch, "pages")
    folder.mkdir()
    for number, changes in zip(range(CLASS_SIZE), cycle(CHANGES)):
        (folder / f"s{number}.py").write_text(written(CARDS + GAME, changes), encoding="utf-8")
    print(f"one file: {seconds_to_mark(folder / 's0.py', pages):.1f} s")
    print(f"one file, judged in whole games: {seconds_to_mark(folder / 's1.py', pages):.1f} s")
    print(f"{CLASS_SIZE} programs: {seconds_to_mark(folder, pages):.0f} s")
