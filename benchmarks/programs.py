"""`crazy8 grade-programs`, from its start to its end: on one file, and on a class with bugs."""

import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/classroom/marking/programs"))
from models import CARDS, CLASSIC_BUGS, GAME, STYLES, written

ENDLESS = {"self.turn ^= 1": "continue"}
CHANGES = [*STYLES.values(), ENDLESS, *({old: new} for _, old, new in CLASSIC_BUGS)]

with tempfile.TemporaryDirectory() as name:
    (folder := Path(name, "class")).mkdir()
    for number, changes in zip(range(100), cycle(CHANGES)):
        (folder / f"s{number}.py").write_text(written(CARDS + GAME, changes), encoding="utf-8")
    for what, path in (("one file", folder / "s0.py"), ("100 programs", folder)):
        command = [Path(sys.executable).with_name("crazy8"), "grade-programs", path, "--seed", "1"]
        began = time.perf_counter()
        subprocess.run(
            [*command, "--feedback", Path(name, "pages")], check=True, capture_output=True
        )
        print(f"{what}: {time.perf_counter() - began:.1f} s")
