"""The commands that mark, run again on a sheet that exists."""

import csv
import signal
from gettext import NullTranslations
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.classroom import submissions
from crazy8_widget.classroom.marking import bots
from crazy8_widget.classroom.sandbox import sandboxes
from crazy8_widget.cli import main
from crazy8_widget.language import choice, messages

pytestmark = pytest.mark.usefixtures("in_process")
SOUND = "def bot(view):\n    return view.legal_moves[0]\n"
GRADE = ["grade", "--games", "10", "--seed", "1"]
CSV = ["--csv", "marks.csv"]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CRAZY8_SEED", raising=False)


def sheet(*headings):
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[heading] for heading in headings) for row in csv.DictReader(file)]


def finished_log(seed):
    game = c8.Game(seed=seed)
    while game.outcome is None:
        game.apply(game.legal_moves()[0])
    return str(game.log)


def test_a_late_bot_from_the_course_site_updates_its_row_and_every_rank(hand_in, capsys):
    folder = hand_in(**{"leeann_7_1_bot.py": "def bot(view): return 0", "bob_8_2_bot.py": SOUND})
    (folder / "sound.py").unlink()
    assert main([*GRADE, "class", *CSV]) == 0
    assert sheet("rank", "name", "forfeits") == [("1", "bob", "0"), ("2", "leeann", "10")]
    Path("leeann_LATE_7_3_bot-1.py").write_text(SOUND)
    assert main([*GRADE, "leeann_LATE_7_3_bot-1.py", *CSV]) == 0
    assert sheet("rank", "id", "reason") == [("1", "8", ""), ("1", "7", "")]
    assert "late" in sheet("notes")[1][0].lower()
    printed = capsys.readouterr().out
    assert "updated 1 row, added 0 and kept 1.\nleeann: win_rate 0.0000 -> 0." in printed


def test_a_bot_that_sat_a_tournament_out_keeps_its_row_but_not_its_rank():
    c8.tournament({"a": "easy", "b": "easy", "c": "medium"}, games=2, seed=1).to_csv("marks.csv")
    c8.tournament({"a": "easy", "b": "easy"}, games=2, seed=1).to_csv("marks.csv")
    assert {name: bool(rank) for name, rank in sheet("name", "rank")} == {
        "a": True,
        "b": True,
        "c": False,
    }


@pytest.mark.parametrize(
    "words",
    [
        [*GRADE, "--against", "easy"],
        [*GRADE, "--rules", "classic wild=7"],
        [*GRADE, "--rules", "classic players=3"],
        ["tournament"],
        ["check"],
        ["grade-programs"],
    ],
)
def test_another_assignments_sheet_is_refused_before_anything_runs(hand_in, capsys, words):
    c8.grade(["easy"], games=2).to_csv("marks.csv")
    before = Path("marks.csv").read_bytes()
    assert main([*words, str(hand_in(ann=SOUND)), *CSV]) == 2
    printed = capsys.readouterr()
    assert "holds the marks for bots against medium (classic), not for" in printed.err
    assert (printed.out, Path("marks.csv").read_bytes()) == ("", before)


def test_logs_are_marked_into_their_sheet_and_a_mistyped_path_spoils_no_row(capsys):
    Path("ann.c8").write_text(str(c8.Game(seed=1).log))
    Path("bob.c8").write_text(finished_log(2))
    assert main(["check", ".", *CSV]) == 1
    assert "1 of 2  Each game ends, and has its result" in capsys.readouterr().out
    Path("ann.c8").write_text(finished_log(1))
    assert main(["check", "ann.c8", "bob", *CSV]) == 1
    assert sheet("name", "passed") == [("ann", "yes"), ("bob", "yes")]
    assert "ann: passed no -> yes, good_games 0 -> 1." in capsys.readouterr().out


@pytest.mark.parametrize("contest", [c8.grade, c8.tournament])
def test_nothing_that_is_handed_out_has_the_private_seed(hand_in, contest):
    result = contest(hand_in(ann=SOUND), games=2)
    result.to_csv("marks.csv")
    again = c8.grade(["easy"], games=2, seed=result.seed)
    log = result.log("ann", 1) if contest is c8.grade else result.log("ann", "sound", 1)
    shown = [result, repr(result), result._repr_html_(), Path("marks.csv").read_bytes(), again, log]
    assert [each for each in shown if str(result.seed) in str(each)] == []


def test_sheets_and_what_is_printed_stay_english(capsys, monkeypatch):
    def shout(language):
        translations = NullTranslations()
        if language != "en":
            translations.gettext = str.upper
        return translations

    def mark_everything():
        Path("logs.csv").unlink(missing_ok=True)
        main(["check", "ann.c8", "--csv", "logs.csv"])
        cheat = {"cheat": lambda view: view.top}
        results = [c8.grade(cheat, games=2, seed=1), c8.tournament(cheat | {"a": "easy"}, seed=1)]
        return capsys.readouterr().out, Path("logs.csv").read_bytes(), [r.rows for r in results]

    Path("ann.c8").write_text(finished_log(1).replace(" draw", " pass", 1))
    in_english = mark_everything()
    monkeypatch.setattr(choice, "languages", lambda: ("en", "xx"))
    monkeypatch.setattr(messages, "catalogue", shout)
    monkeypatch.setenv("CRAZY8_LANGUAGE", "xx")
    assert messages.gettext("pass") == "PASS"
    assert mark_everything() == in_english


def test_a_second_opponent_is_refused(hand_in, capsys):
    assert main([*GRADE, str(hand_in()), "--against", "easy", "--against", "hard"]) == 2
    assert "--against takes one opponent, not easy and hard." in capsys.readouterr().err


@pytest.mark.parametrize("command", ["grade", "tournament"])
def test_load_seconds_limits_the_loading(hand_in, capsys, command):
    folder = hand_in(slow=f"import time\ntime.sleep(5)\n{SOUND}")
    assert main([command, str(folder), "--games", "2", "--load-seconds", "0.5"]) == 0
    assert "0.5 s" in capsys.readouterr().out


def test_ctrl_c_stops_once_however_often_it_is_pressed(hand_in, capsys, monkeypatch, request):
    cleaned_up = []

    def press_twice(*_):
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGINT)
            cleaned_up.append(True)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    monkeypatch.setattr(bots, "play_league", press_twice)
    assert main([*GRADE, str(hand_in()), *CSV]) == 130
    assert (capsys.readouterr().err, cleaned_up) == ("crazy8: stopped.\n", [True])
    assert not Path("marks.csv").exists()


@pytest.fixture
def no_confinement(monkeypatch):
    def must_confine(confine, alone):
        if confine and not alone:
            raise ValueError("Hand-ins cannot be confined here.")
        return False

    monkeypatch.setattr(sandboxes, "must_confine", must_confine)
    monkeypatch.setattr(submissions, "must_confine", must_confine)


@pytest.mark.parametrize(
    "words", [[*GRADE, *CSV], ["grade-programs", *CSV], ["grade-programs", "--feedback", "pages"]]
)
def test_one_hand_in_is_not_run_unconfined_for_a_sheet_or_pages(no_confinement, tmp_path, words):
    Path("ann.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{SOUND}")
    assert main([*words, "ann.py"]) == 2
    assert [path.name for path in Path().iterdir()] == ["ann.py"]


def test_one_unconfined_hand_in_says_so_unless_that_was_asked_for(no_confinement, capsys):
    Path("ann.py").write_text(SOUND)
    assert c8.grade("ann.py", games=2).rows[0].notes == "It ran unconfined."
    assert "runs unconfined, with all your rights" in capsys.readouterr().err
    assert main([*GRADE, "ann.py", "--no-confine", *CSV]) == 0
    assert "unconfined" not in "".join(capsys.readouterr())
