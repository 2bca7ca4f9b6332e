import csv
import pickle
import statistics
from collections import Counter
from html.parser import HTMLParser
from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.classroom.arena.scores import WIN, Tally

pytestmark = pytest.mark.usefixtures("in_process")


def broken(view):
    raise ValueError("<script>\x1b[2J")


def points(log, name):
    winners = c8.Game.from_log(log).outcome.winners
    return (log.names.index(name) in winners) / len(winners)


def test_the_figures_are_those_of_the_games_that_can_be_replayed():
    result = c8.compare("medium", "easy", games=600, seed=1)
    scores = [points(result.log(number), "medium") for number in range(1, 601)]
    deals = [(a + b) / 2 for a, b in zip(scores[::2], scores[1::2], strict=True)]
    mean, margin = statistics.mean(deals), 1.96 * statistics.stdev(deals) / 300**0.5
    assert result.win_rate == pytest.approx(mean)
    assert result.interval == pytest.approx((mean - margin, mean + margin), abs=0.002)
    assert "The difference is real: medium is stronger than easy." in str(result)


def test_each_deal_is_played_from_both_seats():
    result = c8.compare("medium", "easy", games=4, seed=1)
    logs = [result.log(number) for number in (1, 2, 3)]
    first, second, third = (c8.Game.from_log(log, 0).stock for log in logs)
    assert (logs[0].names, logs[1].names) == (("medium", "easy"), ("easy", "medium"))
    assert first == second != third


def test_the_verdict_names_the_stronger_bot_or_none():
    assert "medium is stronger than easy" in str(c8.compare("easy", games=600, seed=1))
    assert repr(c8.compare("medium", "medium", games=200, seed=1)) == (
        "<Comparison: medium won 50.0% of 200 games against medium (2) (95% interval 48.6% to "
        "51.4%). Too close to call: the difference could be luck. More games narrow the interval.>"
    )


def test_forfeits_are_not_passed_off_as_strength():
    text = str(c8.compare(broken, games=40))
    assert "broken forfeited 40 of 40 games" in text
    assert "stronger" not in text


@pytest.mark.parametrize(("deals", "rate"), [(20, 0.5), (50, 0.5), (50, 0.95), (300, 0.6)])
def test_the_interval_covers_the_truth_about_95_times_in_100(deals, rate):
    chance, covered = Random(1), 0
    for _ in range(1000):
        tally = Tally()
        for _ in range(deals):
            tally.count_deal([WIN * (chance.random() < rate) for _ in "12"])
        covered += tally.interval[0] <= rate <= tally.interval[1]
    assert 930 <= covered <= 995


def test_a_result_tells_the_seed_that_repeats_it():
    first = c8.tournament(["easy", "medium"], games=40)
    again = c8.tournament(["easy", "medium"], games=40, seed=first.seed)
    assert (again.rows, again._repr_html_()) == (first.rows, first._repr_html_())
    assert c8.compare("easy", games=2, seed=1).log(1) != c8.compare("easy", games=2, seed=2).log(1)


def test_every_game_of_a_tournament_opens_under_its_rules():
    rules = c8.Rules(draw_two="2", empty_stock="reshuffle", hand_size=20)
    bots = {"a": "easy", "b": c8.bots.medium, "c": lambda view: view.legal_moves[-1]}
    result = pickle.loads(pickle.dumps(c8.tournament(bots, games=24, seed=1, rules=rules)))
    totals = Counter()
    for name, other in ["ab", "ac", "ba", "bc", "ca", "cb"]:
        for number in range(1, 25):
            log = c8.parse_log(str(result.log(name, other, number)))
            assert log.rules == rules
            totals[name] += points(log, name) / 48
    assert {row.name: row.win_rate for row in result.rows} == pytest.approx(totals)
    assert [row.name for row in result.rows] == [name for name, _ in totals.most_common()]


def test_a_forfeited_game_ends_with_its_reason():
    def shaky(view):
        return broken(view) if view.seat else view.legal_moves[0]

    log = c8.compare(shaky, games=2, seed=1).log(2)
    assert log.comments[len(log.moves)].startswith("shaky forfeits: ValueError")
    assert c8.Game.from_log(c8.parse_log(str(log))).turn == 1


def test_the_csv_keeps_names_as_text(tmp_path):
    names = ["=1+1", "+x", "-x", "@x", "\t=x", 'Zoë, "Z"\nJr']
    result = c8.tournament(dict.fromkeys(names, "easy") | {"bad": broken}, games=4, seed=1)
    result.to_csv(tmp_path / "class.csv")
    assert (tmp_path / "class.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,name,win_rate,")
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["name"] for row in rows} == {*(f"'{n}" for n in names[:-1]), names[-1], "bad"}
    assert [int(row["wins"]) for row in rows] == [row.wins for row in result.rows]
    assert "ValueError" in rows[-1]["reason"]


def test_names_and_reasons_stay_text_in_a_page_and_a_terminal():
    name = '"><img src=x onerror=alert(1)>'
    result = c8.tournament({name: broken, "\x1b[31m": "easy"}, games=2)
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(result._repr_html_() + c8.compare(broken, games=2)._repr_html_())
    assert tags == {"div", "p", "span", "b", "table", "thead", "tbody", "tr", "th", "td"}
    assert name in texts
    assert "\x1b" not in str(result) + repr(result)


def test_the_terminal_shows_standings_forfeits_and_the_grid():
    result = c8.tournament({"Ann": "medium", "李": lambda view: "pass"}, games=2, seed=7)
    lines = str(result).splitlines()
    assert lines[:5] == [
        "2 bots, 2 games a pair, seed 7",
        "",
        "#  Bot  Win rate    95% interval  Won  Tied  Lost  Forfeits",
        "1  Ann    100.0%  1.3% to 100.0%    2     0     0         0",
        "2  李       0.0%   0.0% to 98.7%    0     0     2         2",
    ]
    assert lines[7].startswith(
        "李 forfeited 2 of 2 games; finished no trial game: returned 'pass'."
    )
    assert lines[-2:] == ["1 Ann   - 100", "2 李    0   -"]
    assert repr(result) == "<Standings: Ann 100.0%, 李 0.0%; 2 games a pair; forfeits by 1 bot>"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 3}, "must be even"),
        ({"games": 0}, "games must be a whole number"),
        ({"games": 10**9}, "games must be a whole number"),
        ({"jobs": 0}, "jobs must be"),
        ({"seed": "x"}, "seed must be"),
        ({"move_seconds": 0}, "above 0"),
        ({"move_seconds": float("nan")}, "above 0"),
        ({"move_seconds": "1"}, "above 0"),
        ({"rules": c8.SOLITAIRE}, "players=1"),
        ({"bots_or_folder": "no/such"}, "not a folder"),
        ({"bots_or_folder": ""}, "path must be"),
        ({"bots_or_folder": broken}, "not a set of bots"),
        ({"bots_or_folder": ["easy"]}, "two bots or more"),
        ({"bots_or_folder": ["easy", "expert"]}, "'expert' is not an opponent"),
        ({"bots_or_folder": {"Ann": "easy", "ann": "easy"}}, "Two players are called"),
    ],
)
def test_a_bad_argument_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        c8.tournament(**{"bots_or_folder": ["easy", "medium"]} | options)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (("easy", "Bob", 1), "Choose 'easy' or 'medium'"),
        (("easy", "easy", 1), "did not play itself"),
        (("easy", "medium", 3), "from 1 to 2"),
    ],
)
def test_a_game_that_was_not_played_is_refused(game, message):
    with pytest.raises(ValueError, match=message):
        c8.tournament(["easy", "medium"], games=2).log(*game)


def test_names_that_look_like_numbers_stay_text():
    names = ["007", "1e3", "1.50"]
    text = str(c8.tournament(dict.fromkeys(names, "easy"), games=2, seed=1, jobs=1))
    assert [text.split().count(name) for name in names] == [2, 2, 2]


def test_long_names_leave_the_counts_on_the_page():
    names = [f"{'Wolfeschlegelstein' * 5}_{end}" for end in ("one", "two")]
    result = c8.tournament(dict.fromkeys(names, "easy"), games=2, seed=1)
    assert max(map(len, str(result).splitlines())) <= 80
    assert "_one" in str(result) and "_two" in str(result)
    assert {row.name for row in result.rows} == set(names)


def test_a_csv_replaces_no_log_or_program(tmp_path):
    result = c8.tournament(["easy", "medium"], games=2, seed=1)
    for name, text in {"games.c8": str(result.log("easy", "medium", 1)), "a.py": "x = 1"}.items():
        (tmp_path / name).write_text(text)
        with pytest.raises(ValueError, match="left as it is"):
            result.to_csv(tmp_path / name)
        assert (tmp_path / name).read_text() == text
    with pytest.raises(ValueError, match="path must be"):
        result.to_csv(None)
