import pickle

import pytest

import crazy8_widget as c8
from crazy8_widget.logs.files import open_games


@pytest.fixture
def file(tmp_path):
    def write(data):
        path = tmp_path / "games.c8"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


def read_all(path):
    errors = []
    return c8.read_logs(path, on_error=errors.append), [error.line for error in errors]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_gives_the_same_game(clean, file, encoding):
    text = clean.replace("Ann", "Zoë Šimek")
    assert [str(log) for log in c8.read_logs(file(text.encode(encoding)))] == [text]


def test_files_with_byte_order_marks_can_be_joined(clean, file):
    text = clean.replace("Ann", "Zoë")
    assert [str(log) for log in c8.read_logs(file(text.encode("utf-8-sig") * 3))] == [text] * 3


def test_a_byte_order_mark_amid_windows_1252_is_refused_at_its_line(clean, file):
    text = clean.replace("Ann", "Zoë")
    mixed = file(text.encode("cp1252") + text.encode("utf-8-sig"))
    assert read_all(mixed) == ([c8.parse_log(text)], [16])


@pytest.mark.parametrize("title", ["BMW club", "# coding: cp1252", "\x01" * 50, "\x1b$B ~{ab~}"])
def test_a_title_does_not_change_how_utf_8_is_read(clean, file, title):
    text = clean.replace("Ann", "Zoë")
    assert [str(log) for log in c8.read_logs(file(f"{title}\n{text}"))] == [text]


def test_an_accent_far_down_a_file_decides_its_encoding(clean, file):
    text = clean.replace("Ann", "Zoë")
    for encoding in ("utf-8", "cp1252"):
        [log] = c8.read_logs(file(("A title\n" * 50_000 + text).encode(encoding)))
        assert str(log) == text


def test_one_bad_game_does_not_hide_the_others(clean, file):
    bad, newer = clean.replace("plays 9D", "plays 2C"), clean.replace("log 1", "log 2")
    path = file(clean + bad + newer + clean)
    assert read_all(path) == ([c8.parse_log(clean)] * 2, [24, 31])
    with pytest.raises(c8.LogError, match="line 24"):
        c8.read_logs(path)


def test_a_game_with_a_mistyped_first_line_is_reported_wherever_it_stands(clean, file):
    typo = clean.replace("crazy8 log 1", "crazy 8 log")
    assert read_all(file(typo + clean + typo + clean)) == ([c8.parse_log(clean)] * 2, [1, 31])


def test_a_file_opens_without_its_games_being_read(clean, file):
    entries = open_games(file(f"Title\n{clean}crazy8 log 1\njunk\n{clean}"))
    assert [entry.line for entry in entries] == [2, 17, 19]
    assert str(entries[2].read()) == clean
    with pytest.raises(c8.LogError, match=r"games\.c8, line 18"):
        entries[1].read()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no game"),
        (bytes(range(256)), "no game"),
        (b"PK\x03\x04\x14\x00", "word processor's document"),
        (b"{\\rtf1\\ansi\ncrazy8 log 1\\\n}", "rich text"),
        (b"x" * 10_001 + b"\ncrazy8 log 1", "at most 10,000 characters"),
    ],
    ids=["empty", "binary", "docx", "rtf", "long title"],
)
def test_a_file_that_is_no_log_is_refused_with_the_cause(file, data, reason):
    with pytest.raises(c8.LogError, match=reason):
        c8.read_logs(file(data))
    assert read_all(file(data))[1][0] == 1


def test_more_than_50_mb_is_refused(clean, file):
    path = file(clean)
    with path.open("ab") as handle:
        handle.truncate(50_000_001)
    with pytest.raises(c8.LogError, match="at most 50 MB"):
        c8.read_logs(path)
    with pytest.raises(c8.LogError, match="at most 50 MB"):
        c8.parse_log(clean.ljust(50_000_001, "\n"))


def test_bad_arguments_are_named(clean, file, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing\.c8"):
        c8.read_logs(tmp_path / "missing.c8")
    with pytest.raises(ValueError, match="path must be a file's name"):
        c8.read_logs(3)
    with pytest.raises(ValueError, match="use parse_log"):
        c8.read_logs(clean)
    with pytest.raises(ValueError, match="on_error must be a function"):
        c8.read_logs(file(clean), on_error="skip")


@pytest.mark.parametrize("ending", ["", "# Kim's move", "result: Kim wins"])
def test_logs_joined_with_no_newline_between_them_are_both_read(tmp_path, ending):
    deal = "crazy8 log 1\nhand Kim: 7H\nhand Lee: 3S\npile: 7D\nstock:"
    text = f"{deal}\nKim plays 7H\n{ending}".strip()
    (tmp_path / "games.c8").write_text(text * 3)
    assert c8.read_logs(tmp_path / "games.c8") == [c8.parse_log(text)] * 3


def test_a_comment_is_added_by_annotate_and_never_lost_in_silence():
    game = c8.Game(seed=3)
    game.apply("2H")
    with pytest.raises(TypeError, match=r"log\.annotate"):
        game.log.comments[1] = "A fine start."
    log = game.log.annotate(1, "A fine start.\r\nTruly. ")
    assert c8.parse_log(str(log)) == log == pickle.loads(pickle.dumps(log))
    assert (log.comments, log.annotate(1, "")) == ({1: "A fine start.\nTruly."}, game.log)
    with pytest.raises(ValueError, match="step must be a whole number from 0 to 1"):
        log.annotate(2, "Too late.")
