import errno
import os
from pathlib import Path

import pytest

from crazy8_widget.files.writing import read_output_path, replace_file, write_output


@pytest.mark.parametrize(
    "name", ["games.c8", "games.txt", "Game.JAVA", "bot.py.txt", "deal", "lesson.ipynb"]
)
def test_only_a_page_or_a_csv_is_ever_replaced(tmp_path, name):
    data = b"a week's work"
    file, link = tmp_path / name, tmp_path / "link.csv"
    file.write_bytes(data)
    link.symlink_to(file)
    for path in (file, link):
        with pytest.raises(ValueError, match="holds other work, so it was left"):
            write_output(path, b"new")
    assert file.read_bytes() == data


def test_a_page_or_a_csv_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "out.csv", tmp_path / "link"
    file.write_bytes(b"old")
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
