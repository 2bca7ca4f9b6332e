import errno
import subprocess
import sys
import threading

import filelock
import pytest

import crazy8_widget as c8


@pytest.fixture
def log(clean):
    return c8.parse_log(clean.replace("Ann", "Zoë"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.c8"


def test_saving_makes_the_file_and_then_appends(log, path):
    log.save(str(path))
    log.save(path)
    assert path.read_bytes() == f"{log}\n{log}".encode()
    assert list(path.parent.iterdir()) == [path]


def test_a_save_waits_while_the_file_is_locked(log, path):
    saver = threading.Thread(target=log.save, args=[path])
    with path.open("ab") as held:
        filelock.lock_descriptor(held.fileno())
        saver.start()
        saver.join(0.2)
        assert path.stat().st_size == 0
    saver.join()
    assert c8.read_logs(path) == [log]


def test_saving_needs_no_file_lock_under_pyodide(log, path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "filelock", None)
    log.save(path)
    assert path.read_bytes() == str(log).encode()


@pytest.mark.parametrize(
    "retype",
    [
        str.rstrip,
        lambda text: text + "# a last word",
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r"),
        lambda text: f"Title\n```\n{text}```",
    ],
    ids=["no final newline", "ends in a comment", "a mark", "CR", "a fence"],
)
def test_a_typed_file_keeps_its_bytes_and_its_game(clean, log, path, retype):
    path.write_bytes(before := retype(clean).encode())
    [old] = c8.read_logs(path)
    log.save(path)
    assert path.read_bytes().startswith(before)
    assert c8.read_logs(path) == [old, log]


def test_a_windows_file_keeps_its_line_ends(clean, log, path):
    path.write_text(clean, newline="\r\n")
    log.save(path)
    assert path.read_bytes() == f"{clean}\n{log}".replace("\n", "\r\n").encode()


@pytest.mark.parametrize("blank", [b"", b"\n \n", b"\xef\xbb\xbf"])
def test_a_blank_file_takes_a_game(log, path, blank):
    path.write_bytes(blank)
    log.save(path)
    assert c8.read_logs(path) == [log]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_log_in_another_encoding_is_left_alone(log, path, encoding):
    path.write_bytes(before := str(log).encode(encoding))
    with pytest.raises(ValueError, match="is not UTF-8"):
        log.save(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_log_is_left_alone_even_if_it_was_one_at_the_last_save(log, path):
    log.save(path)
    path.write_text("My essay\n")
    with pytest.raises(ValueError, match="is not a log"):
        log.save(path)
    assert path.read_text() == "My essay\n"


def test_a_file_that_would_pass_the_limit_is_left_alone(clean, log, path):
    path.write_bytes(clean.encode().ljust(49_999_900, b"\n"))
    with pytest.raises(ValueError, match="50 MB"):
        log.save(path)
    assert path.stat().st_size == 49_999_900


def test_a_bad_path_is_named(log, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"not saved to .*games\.c8.*folder"):
        log.save(tmp_path / "missing" / "games.c8")
    with pytest.raises(ValueError, match="is a folder"):
        log.save(tmp_path)
    for bad in (None, "", 1):
        with pytest.raises(ValueError, match="path must be"):
            log.save(bad)
    assert list(tmp_path.iterdir()) == []


FULL_DISK = """
import resource, sys, crazy8_widget as c8
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    c8.Game(seed=1).log.save(sys.argv[1])
except OSError as error:
    print(error.errno)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("exists", [True, False])
def test_a_write_that_fails_part_way_is_undone(clean, path, exists):
    if exists:
        path.write_text(clean)
    room = str(len(clean) * exists + 40)
    printed = subprocess.check_output([sys.executable, "-B", "-c", FULL_DISK, path, room])
    assert int(printed) == errno.EFBIG
    assert (path.read_text() if path.exists() else None) == (clean if exists else None)


def test_processes_that_save_at_once_lose_no_game(path):
    script = "import sys, crazy8_widget as c8\n"
    script += "for n in range(100): c8.Game(seed=n).log.save(sys.argv[1])"
    savers = [subprocess.Popen([sys.executable, "-c", script, path]) for _ in range(3)]
    assert [saver.wait() for saver in savers] == [0, 0, 0]
    seeds = [c8.Game.from_log(log).seed for log in c8.read_logs(path)]
    assert sorted(seeds) == sorted([*range(100)] * 3)


@pytest.mark.parametrize(
    ("first", "newline"),
    [("Crazy 8 log 1", "\n"), ("> Crazy Eights log 1.", "\n> "), ("• crazy8 log 1", "\v• ")],
)
def test_a_game_is_added_to_any_log_that_reads(log, path, first, newline):
    typed = newline.join([first, *str(log).splitlines()[1:]])
    path.write_text(typed, encoding="utf-8")
    log.save(path)
    assert c8.read_logs(path) == [log, log]
