"""Learn the weights of one of hard's networks again, and write them into the package. Needs g++."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from crazy8_widget.bots.search.network import SCALE, WEIGHTS

FOLDER = Path(__file__).parent
FLAGS = ["-std=c++17", "-O3", "-march=native"]
# Every sum keeps its order under these, so a run gives the same weights again.
EXACT = ["-ffp-contract=off", "-fno-math-errno", "-fopenmp-simd"]
# For each network: its trainer, that trainer's own flags, and the games that it usually plays.
TRAINERS = {
    "classic": ("train.cpp", ["-ffast-math", "-fno-strict-aliasing"], 6_000_000),
    "multiplayer": (
        "train.cpp",
        ["-ffast-math", "-fno-strict-aliasing", "-DMULTIPLAYER"],
        40_000_000,
    ),
    "family": ("family.cpp", EXACT, 2_500_000),
    "countdown": ("family.cpp", EXACT, 600_000),
}


def train(network: str, games: int | None) -> str:
    """Run a trainer. It prints a line for each unit, and a blank line after each layer."""
    source, flags, usual = TRAINERS[network]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "train")
        subprocess.run(["g++", *FLAGS, *flags, FOLDER / source, "-o", program], check=True)
        return subprocess.check_output([program, str(games or usual), network], text=True)


def as_json(printed: str) -> str:
    """The layers as whole numbers, a unit to a line."""

    def unit(line: str) -> str:
        weights = [round(float(word) * SCALE) for word in line.split()]
        return json.dumps(weights, separators=(",", ":"))

    layers = [",\n".join(map(unit, text.splitlines())) for text in printed.strip().split("\n\n")]
    return "[[\n" + "\n],[\n".join(layers) + "\n]]\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TRAINERS)
    parser.add_argument("--games", type=int)
    parser.add_argument("--out", type=Path, help="by default, the network's file in the package")
    options = parser.parse_args()
    out = options.out or WEIGHTS / f"{options.network}.json"
    out.write_text(as_json(train(options.network, options.games)), encoding="utf-8")
