"""Write the work of the guides' made-up class into a folder.

class.zip and class-later.zip hold programs, and bots.zip holds bots, laid out as Moodle's downloads
are. crazy_eights.py and bot.py are Bob's own copies. The folder `Eve Example` has her late work.
"""

import argparse
from pathlib import Path
from zipfile import ZipFile

RIGHT_PROGRAM = Path(__file__).parent.parent / "tests/cases/programs/right.py"
STUDENT_IDS = {"Ann": 101, "Bob": 102, "Cam": 103, "Dee": 104, "Eve": 105}

# Each student's program is the right one, with each of these texts replaced.
MISTAKES = {
    "Ann": {},
    "Bob": {"None if a == b else int(b < a)": "int(b < a)", '        """Mix."""\n': ""},
    "Cam": {"card.rank in (WILD, self.pile[-1].rank)": "card.rank == WILD"},
    "Dee": {"def shuffle(self):": "def shuffle(self)"},
    "Eve": {"def playable(": "def choices(", "self.playable()": "self.choices()"},
}
STARTER_RECORD = "# crazy8: classic; by-hand style=10\n"

BOTS = {
    "Ann": """\
def bot(view):
    plain = [move for move in view.legal_moves if not view.is_wild(move.card)]
    return max(plain or view.legal_moves, key=lambda move: appeal(move, view))


def appeal(move, view):
    if move.card is None:
        return 0
    suit = move.suit or move.card.suit
    return len(view.hand.of_suit(suit)) - len(view.unseen.of_suit(suit))
""",
    "Bob": """\
def bot(view):
    return min(view.legal_moves, key=lambda move: view.is_wild(move.card))
""",
    "Cam": """\
def bot(view):
    return view.legal_moves[0]
""",
    "Dee": """\
def bot(view):
    return view.legal_moves[1]
""",
}


def program(student: str, mistakes: dict[str, str]) -> str:
    """Return the right program under a student's name, with each mistake put in."""
    code = RIGHT_PROGRAM.read_text(encoding="utf-8")
    code = code.replace("A. Student", f"{student} Example")
    code = code.replace("import random\n", f"{STARTER_RECORD}\nimport random\n")
    for right, wrong in mistakes.items():
        code = code.replace(right, wrong)
    return code


def write_download(path: Path, file_name: str, work: dict[str, str]) -> None:
    """Write a zip with a folder for each student, named as Moodle names it."""
    with ZipFile(path, "w") as download:
        for student, code in work.items():
            folder = f"{student} Example_{STUDENT_IDS[student]}_assignsubmission_file"
            download.writestr(f"{folder}/{file_name}", code)


def write_class(folder: Path) -> None:
    """Write the three downloads, Bob's two files and Eve's late work into a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    on_time = {name: program(name, MISTAKES[name]) for name in ("Ann", "Bob", "Cam", "Dee")}
    late = {"Dee": program("Dee", {}), "Eve": program("Eve", MISTAKES["Eve"])}
    write_download(folder / "class.zip", "crazy_eights.py", on_time)
    write_download(folder / "class-later.zip", "crazy_eights.py", on_time | late)
    write_download(folder / "bots.zip", "bot.py", BOTS)
    (folder / "crazy_eights.py").write_text(on_time["Bob"], encoding="utf-8")
    (folder / "bot.py").write_text(BOTS["Bob"], encoding="utf-8")
    (folder / "Eve Example").mkdir(exist_ok=True)
    (folder / "Eve Example/crazy_eights.py").write_text(late["Eve"], encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write_class(parser.parse_args().folder)
