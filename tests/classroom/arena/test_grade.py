import pickle
import shutil
import statistics

import pytest

import crazy8_widget as c8

pytestmark = pytest.mark.usefixtures("in_process")

FICKLE = """
import random
calls = 0
def bot(view):
    global calls
    calls += 1
    return view.legal_moves[(calls + random.randrange(9)) % len(view.legal_moves)]
"""


def test_a_mark_does_not_depend_on_classmates(hand_in):
    folder = hand_in(ann=FICKLE, bob="", zoe=FICKLE)
    ann, zoe = (r for r in c8.grade(folder, games=102, seed=1).rows if r.name in ("ann", "zoe"))
    [alone] = c8.grade(folder / "zoe.py", games=102, seed=1).rows
    assert ann[2:11] == zoe[2:11] == alone[2:11]
    assert (alone.name, alone.games, alone.forfeits) == ("zoe", 102, 0)


def test_the_marks_are_those_of_games_that_open(hand_in, tmp_path):
    archive = shutil.make_archive(tmp_path / "all", "zip", hand_in(medium=FICKLE, bob=""))
    result = pickle.loads(pickle.dumps(c8.grade(archive, games=20, seed=1)))
    logs = [c8.parse_log(str(result.log("medium", number))) for number in range(1, 21)]
    wins = sum(log.outcome.winners == (log.names.index("medium"),) for log in logs)
    assert {row.name: row.wins for row in result.rows}["medium"] == wins
    assert logs[0].names == ("medium", "medium (2)")
    assert result.log("sound", 1).start == logs[0].start
    assert c8.replay(logs[1]).log == logs[1]
    assert "did not load" in result.log("bob", 1).comments[0]
    assert repr(result).endswith("bob 0.0%; 20 games against medium (2); forfeits by 1 bot>")


def test_a_student_can_check_a_folder_of_one_bot_and_its_helper(hand_in):
    folder = hand_in(
        sound="import mine\nbot = mine.first", mine="first = lambda v: v.legal_moves[0]"
    )
    assert [(row.name, row.reason) for row in c8.grade(folder, games=2).rows] == [("class", "")]
    assert len(c8.grade(hand_in(**{"cy.docx": ""}), games=2).rows) == 3


def test_solitaire_gives_the_win_rate_and_draws_over_par(tmp_path):
    result = c8.grade({"Ann": "medium", "Bob": len}, games=15, seed=1, rules=c8.SOLITAIRE)
    won = [log for n in range(1, 16) if (log := result.log("Ann", n)).outcome.winners]
    over = [log.moves.count(c8.Move("draw")) - c8.par(c8.Game.from_log(log, 0)) for log in won]
    ann, bob = result.rows
    assert (ann.win_rate, ann.games) == (len(won) / 15, 15)
    assert ann.draws_over_par == pytest.approx(statistics.mean(over))
    assert (bob.win_rate, bob.forfeits, bob.draws_over_par) == (0, 15, None)
    assert f"{ann.draws_over_par:.2f}" in str(result) and "Over par" in result._repr_html_()
    result.to_csv(tmp_path / "marks.csv")
    assert b"forfeits,draws_over_par,reason" in (tmp_path / "marks.csv").read_bytes()


def test_solitaire_with_no_par_still_gives_a_win_rate():
    rules = c8.SOLITAIRE.replace(empty_stock="reshuffle")
    [row] = c8.grade(c8.bots.medium, games=10, seed=1, rules=rules).rows
    assert row.wins > 0
    assert row.draws_over_par is None


def test_an_opponents_forfeits_are_told():
    result = c8.grade(["easy"], lambda view: view.seat or view.legal_moves[0], games=4, seed=1)
    assert "forfeited 2 games, which raises marks" in str(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"against": "expert"}, "'expert' is not an opponent"),
        ({"against": "missing.py"}, "not a folder, a zip or a file"),
        ({"against": len}, "Mend or change the opponent: len finished no trial game"),
        ({"handins": []}, "nothing to grade"),
        ({"games": 5}, "must be even"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        c8.grade(**{"handins": ["easy"]} | options)


def test_an_unzipped_canvas_folder_is_marked_by_student(tmp_path):
    files = ["ann_2026_101_bot", "bob_LATE_2027_102_bot-1"]
    for name in files:
        (tmp_path / f"{name}.py").touch()
    assert [row.name for row in c8.grade(tmp_path, games=2, confine=False).rows] == ["ann", "bob"]
    assert [row.name for row in c8.tournament(tmp_path, games=2, confine=False).rows] == [
        "ann",
        "bob",
    ]


def test_a_student_who_checks_one_file_of_several_is_sent_to_the_folder(tmp_path):
    (tmp_path / "bot.py").write_text("from my_picks import pick\ndef bot(view): return pick(view)")
    (tmp_path / "my_picks.py").write_text("def pick(view): return view.legal_moves[0]")
    assert "hand that in too" in c8.grade(tmp_path / "bot.py", games=2).rows[0].reason
    assert [row.forfeits for row in c8.grade(tmp_path, games=2).rows] == [0]


@pytest.mark.parametrize("seats", [3, 5, 7, 8])
def test_at_a_bigger_table_each_deal_is_played_from_every_seat_against_copies(seats):
    def mine(view):
        return c8.bots.medium(view)

    rules = c8.Rules(players=seats)
    result = c8.compare(mine, "medium", games=31, seed=1, rules=rules)
    assert result.win_rate == pytest.approx(1 / seats)
    assert f"{seats - 1} copies of medium" in str(result)
    assert f"an even share is {1 / seats:.1%}" in str(result)
    logs = [result.log(number + 1) for number in range(seats)]
    assert [log.names.index("mine") for log in logs] == list(range(seats))
    assert len({log.moves for log in logs}) == 1
    [row] = c8.grade(["easy"], mine, games=30, seed=1, rules=rules).rows
    assert row.low < row.win_rate < row.high
    assert row.games % seats == 0


def test_a_win_is_shared_exactly_among_up_to_eight_seats():
    def crashes(view):
        assert view.seat
        return view.legal_moves[0]

    [row] = c8.grade(["easy"], crashes, games=8, seed=1, rules=c8.Rules(players=8)).rows
    assert row.ties == 7
    assert row.win_rate in (1 / 8, 2 / 8)
