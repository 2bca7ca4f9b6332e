import io
import os
import sys
from pathlib import Path

import pytest

from crazy8_widget.cli import main

REFUSAL = "The 2 of clubs does not go on the 5 of diamonds. Play a diamond, a 5 or an 8."
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or odd file names")


def check(paths):
    return main(["check", *map(str, paths)])


@pytest.fixture
def clean(cases):
    return (cases / "logs" / "clean.c8").read_text("utf-8")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write some files, check some paths, and give the status and the lines printed."""
    monkeypatch.chdir(tmp_path)

    def checked(files, *paths):
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
        return check(paths), capsys.readouterr().out.replace(os.sep, "/").splitlines()

    return checked


@pytest.fixture
def bad(clean):
    return clean.replace("plays 9D", "plays 2C")


def test_good_games_give_status_0(run, clean):
    assert run({"a.c8": clean * 2}, "a.c8") == (0, ["Checked 1 file: 2 good games, 0 faults."])


def test_each_bad_game_is_one_line_with_file_line_and_reason(run, clean, bad):
    assert run({"a.c8": bad + clean + bad}, "a.c8") == (
        1,
        [f"a.c8:9: {REFUSAL}", f"a.c8:39: {REFUSAL}", "Checked 1 file: 1 good game, 2 faults."],
    )


def test_a_real_folder_of_hand_ins(run, clean, bad):
    files = {
        "Ann/week 1/game.C8": clean,
        "bob.c8.txt": bad.encode("utf-16"),
        "Cy.txt": clean,
        "di.txt": clean.replace("crazy8 log 1", ""),
        "ed.docx": b"PK\x03\x04",
        "flo.c8": "",
        "notes.txt": "Due on Friday",
        "photo.jpg": b"\xff\xd8",
    }
    litter = [".DS_Store", "__MACOSX/._a.c8", "~$ed.docx", "Thumbs.db", ".ipynb_checkpoints/a.c8"]
    files |= dict.fromkeys(litter, "junk")
    status, lines = run({f"in/{name}": data for name, data in files.items()}, "in")
    assert status == 1
    assert [line[:45] for line in lines[:-1]] == [
        f"in/bob.c8.txt:9: {REFUSAL}"[:45],
        "in/di.txt:1: A game must start with the line ",
        "in/ed.docx:1: This is a word processor's docu",
        "in/flo.c8:1: There is no game here. A game st",
        "Skipped in/notes.txt, which is not a log.",
        "Skipped in/photo.jpg, which is not a log.",
    ]
    assert lines[-1] == "Checked 6 files: 2 good games, 4 faults. Skipped 2 other files."


def test_a_log_is_found_under_any_file_name(run, bad):
    _, lines = run({"in/Ann B. Lee": bad, "in/bob.c88": bad}, "in")
    assert lines[:2] == [f"in/Ann B. Lee:9: {REFUSAL}", f"in/bob.c88:9: {REFUSAL}"]


def test_a_missing_path_and_an_empty_folder_are_faults_and_the_rest_is_checked(run, clean):
    Path("empty").mkdir()
    status, lines = run({"a.c8": clean}, "missing.c8", "empty", "a.c8")
    assert status == 1
    assert lines[0].startswith("missing.c8:1: This cannot be read: No such file")
    assert lines[1].startswith("empty:1: This folder holds no log.")
    assert lines[2] == "Checked 1 file: 1 good game, 2 faults."


def test_a_file_named_twice_is_checked_once(run, clean):
    assert run({"in/a.c8": clean}, "in", "in/a.c8")[1] == ["Checked 1 file: 1 good game, 0 faults."]


@posix_only
def test_control_characters_never_reach_the_terminal(run, clean):
    text = clean.replace("Bob", '"\\u001b[2J\\nBob"').replace("Ann plays 5D\n", "")
    _, lines = run({"in/\x1b[31m\n.c8": text}, "in")
    assert len(lines) == 2
    assert all(line.isprintable() for line in lines)


@posix_only
def test_a_circle_of_links_and_a_pipe_do_not_hang_the_check(run, clean):
    Path("in").mkdir()
    Path("in/again").symlink_to(".")
    os.mkfifo("in/pipe.c8")
    status, lines = run({"in/a.c8": clean}, "in")
    assert (status, lines[-1]) == (
        0,
        "Checked 1 file: 1 good game, 0 faults. Skipped 2 other files.",
    )


def test_a_terminal_that_lacks_a_character_still_gets_the_fault(tmp_path, monkeypatch, clean):
    (tmp_path / "a.c8").write_text(clean.replace("Bob plays", "李 plays"), "utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert check([tmp_path]) == 1
    assert b"No hand belongs to '\\u674e'" in sys.stdout.buffer.getvalue()
