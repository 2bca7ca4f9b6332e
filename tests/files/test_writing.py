import errno
import os
from pathlib import Path

import pytest

from crazy8_widget.files.writing import read_output_path, replace_file, write_output

LOG = "crazy8 log 1\nhand Ann: 5D\nhand Bob: 2C\npile: 5C\n"
BOT = "def bot(view):\n    return view.legal_moves[0]\n"


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("games.c8", b"not yet a game", "a log"),
        ("games.csv", LOG.encode(), "a log"),
        ("games.html", f"Homework\r\n{LOG}".encode("utf-16"), "a log"),
        ("games.txt", LOG.partition("\n")[2].encode(), "a log"),
        ("bullets.txt", "• hand Ann: 5D\n• pile: 5C\n".encode(), "a log"),
        ("numbered.txt", b"> 1. hand Ann: 5D\n> 2. pile: 5C\n", "a log"),
        ("begun.txt", b"> Crazy Eights log 1.\n", "a log"),
        ("word.txt", b"Homework\vhand Ann: 5D\vpile: 5C", "a log"),
        ("Game.JAVA", b"// to do", "a program"),
        ("bot.py.txt", BOT.encode(), "a program"),
        ("bot.csv", b"import random\r\n", "a program"),
        ("deal", b"#!/bin/sh\necho\n", "a program"),
        ("lesson.html", b'{\n "cells": []\n}', "a program"),
        ("a.out", b"\x7fELF\2\1\1" + bytes(range(256)) + bytes(99), "neither a page nor a CSV"),
    ],
)
def test_a_log_or_a_program_is_never_replaced(tmp_path, name, data, kind):
    file, link = tmp_path / name, tmp_path / "link.csv"
    file.write_bytes(data)
    link.symlink_to(file)
    for path in (file, link):
        with pytest.raises(ValueError, match=f"is {kind}, so it was left"):
            write_output(path, b"new")
    assert file.read_bytes() == data


@pytest.mark.parametrize(
    "old",
    [
        b"",
        "name,wins\nimport duty,3\nZo\u00eb,4\n".encode("utf-16"),
        b"file,reason\na.c8,A game starts with the line 'crazy8 log 1'.\n",
        f"<!DOCTYPE html>\n<pre>\n{LOG}{BOT}</pre>".encode(),
    ],
)
def test_a_page_or_a_csv_is_replaced_through_its_link_and_keeps_its_mode(tmp_path, old):
    file, link = tmp_path / "out", tmp_path / "link"
    file.write_bytes(old)
    file.chmod(0o600)
    link.symlink_to(file)
    assert write_output(str(link), b"new") == link
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_write_protected_file_is_never_replaced(tmp_path):
    file = write_output(tmp_path / "marks.csv", b"final")
    file.chmod(0o444)
    for write in (write_output, replace_file, lambda path, _: read_output_path(path)):
        with pytest.raises(PermissionError, match=r"marks\.csv is write-protected"):
            write(file, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"final"]


def test_a_full_disk_leaves_the_last_good_file(tmp_path, monkeypatch):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    file = write_output(tmp_path / "marks.csv", b"good")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match=r"marks\.csv was not written: No space"):
        write_output(file, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"good"]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(pipe, b"rows")
        assert reader.read() == b"rows"


def test_a_bad_path_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in (None, "", 3, b"a.csv", "a\0.csv"):
        with pytest.raises(ValueError, match="must be a file's name"):
            read_output_path(path)
    with pytest.raises(FileNotFoundError, match="no folder missing"):
        read_output_path("missing/a.csv")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        read_output_path(tmp_path)
    assert read_output_path("~draft.html") == Path("~draft.html")
    assert not list(tmp_path.iterdir())
