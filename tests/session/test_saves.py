"""Tables that save themselves, and going on from them."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

import crazy8_widget as c8
from crazy8_widget.session import saves
from crazy8_widget.session.save_format import checksum

SAMPLES = Path(__file__).parent / "saves-format1"


@pytest.fixture(autouse=True)
def unseeded(monkeypatch):
    monkeypatch.delenv("CRAZY8_SEED", raising=False)


@pytest.fixture
def click(browser):
    """Click some moves at a table, as medium would make them."""

    def make(table, moves=1):
        for _ in range(moves):
            if table.scene["cover"]:
                browser(table).ask("uncover")
            if not table.game.is_over:
                move = c8.bots.medium(table.game.view())
                assert browser(table).ask("move", move=str(move)) is None
        time.sleep(0.01)  # `files` sorts by the files' times, which are coarse.
        return table

    return make


def files(home):
    return sorted(home.glob("tables/*"), key=os.path.getmtime)


def titles(table):
    return [game["title"] for game in table.scene["saved"]]


def with_a_later_rule(text):
    table = json.loads(text)["table"]
    table["in_force"]["rules"]["jokers"] = 2
    return json.dumps({"format": 1, "checksum": checksum(table), "table": table})


def lowest(view):
    return view.legal_moves[0]


@pytest.mark.parametrize("seed", range(12))
def test_a_resumed_table_plays_on_as_the_old_one_would(click, seed, random_rules):
    rules = random_rules(seed).replace(empty_stock="reshuffle")
    deck = c8.Deck()
    deck.shuffle(seed)
    old = click(c8.Table(c8.Game(rules, deck=deck, seed=seed + 1), "easy"), 4)
    new = c8.resume()
    for table in (old, new):
        table.undo()
        if "undo" in table.scene["actions"]:
            table.undo()
        while not table.game.is_over and len(table.game.log.moves) < 150:
            table.apply(c8.bots.easy(table.game.view()))
    assert (new.game.log, new.scores, new.logs) == (old.game.log, old.scores, old.logs)


def test_a_match_comes_back_whole_and_its_last_game_counts_once(click, browser, tmp_path):
    opponents = [c8.Player("Bob"), c8.Player("Rex", "easy")]
    old = c8.play(opponents, name="Ann", seed=2, target=900, save=tmp_path / "games.c8")
    click(old, 200).new_game(seed=3)
    browser(click(old, 200)).ask("setting", name="skip", value="Q")
    new = c8.play()
    assert browser(new).ask("resume", file=new.scene["saved"][0]["file"]) is None
    for part in ("sheet", "ending", "settings", "seating"):
        assert {**new.scene[part], "seat": 0} == {**old.scene[part], "seat": 0}
    assert new.logs == old.logs == c8.read_logs(tmp_path / "games.c8")
    new.undo()
    assert (len(new.logs), new.scene["saved"]) == (1, [])
    click(new).new_game()
    assert len(c8.read_logs(tmp_path / "games.c8")) == 2


def test_solitaire_keeps_its_par_and_its_count_of_draws(browser):
    old = c8.solitaire(seed=21)
    browser(old).ask("move", move="draw")
    assert c8.resume().scene["standing"] == old.scene["standing"]
    assert old.scene["standing"].startswith("Draws 1")


def test_the_offer_names_the_game_and_goes_once_play_begins(click, home):
    click(c8.play(["easy", "hard", "easy"], seed=1, target=100))
    yesterday = time.time() - 86_400
    os.utime(files(home)[0], (yesterday, yesterday))
    table = c8.play(seed=3)
    assert titles(table) == ["4 players, against easy and hard, match 0-0, yesterday"]
    assert titles(click(table)) == []


def test_the_offer_tells_one_kind_of_game_from_another(click):
    click(c8.play(seed=1, rules=c8.COUNTDOWN))
    click(c8.play(seed=1, rules=c8.FAMILY), 200)
    assert [title.partition(", today")[0] for title in titles(c8.play())] == [
        "Family, 2 players, against medium, finished",
        "Countdown, 2 players, against medium",
    ]


def test_a_dead_table_speaks_of_resume_only_if_that_would_bring_it_back(click):
    table, plain = c8.play(seed=3), "To go on, run this cell again."
    table.apply("2H")
    assert table.recovery == plain
    assert click(table).recovery == "To go on, run this cell again, then press Resume."
    assert click(c8.resume()).recovery == click(c8.position("5D KH", "5C")).recovery == plain


def test_a_game_resumed_at_a_table_with_a_log_file_is_added_to_it(click, browser, tmp_path):
    click(c8.play(seed=1))
    table = c8.play(save=tmp_path / "games.c8")
    browser(table).ask("resume", file=table.scene["saved"][0]["file"])
    assert click(table, 200).logs == c8.read_logs(tmp_path / "games.c8")


def test_an_offer_holds_no_card_and_no_seed(click):
    click(c8.play(seed=987654321), 2)
    [offer] = c8.play().scene["saved"]
    assert offer.keys() == {"file", "title"}
    assert "987654321" not in json.dumps(c8.resume().scene)


def test_scripts_lessons_and_seeded_runs_write_and_offer_nothing(
    click, home, monkeypatch, play_out
):
    play_out(c8.play(seed=1))
    click(c8.position("5D KH", "5C"))
    assert not home.exists()
    click(c8.play(seed=1))
    assert titles(c8.position("5D KH", "5C")) == []
    monkeypatch.setenv("CRAZY8_SEED", "1")
    table = c8.play()
    assert titles(table) == []
    click(table)
    assert len(files(home)) == 1
    with pytest.raises(ValueError, match="CRAZY8_SEED"):
        c8.resume()


def test_looking_at_the_settings_does_not_displace_a_saved_game(browser, home):
    browser(c8.play()).ask("setting", name="players", value=3)
    assert not home.exists()


def test_tables_that_go_on_from_one_save_keep_a_file_each(click, home):
    old = click(c8.play(seed=1))
    [first] = files(home)
    before = first.read_bytes()
    one, other = c8.resume(), c8.resume()
    click(one, 1), click(other, 2)
    assert (first.read_bytes(), len(files(home)), len(titles(c8.play()))) == (before, 3, 2)
    click(old, 3)
    assert (len(titles(c8.play())), c8.resume().game.log) == (3, old.game.log)


def test_past_the_limit_a_finished_game_goes_before_any_unfinished_match(click, home, monkeypatch):
    monkeypatch.setattr(saves, "MOST_SAVES", 3)
    click(c8.play(seed=1, target=900), 200)
    click(c8.play(seed=2))
    for seed in range(3):
        click(c8.play(seed=seed), 200)
    for _ in range(3):
        click(c8.resume())
    assert len(files(home)) == 3
    assert sorted("finished" in title for title in titles(c8.play())) == [False, False, True]


def test_an_own_bot_must_be_given_again(click, browser):
    old = click(c8.play([lowest, "easy"], seed=1))
    with pytest.raises(ValueError, match=r"own bot \(lowest\).* not stored.*opponent="):
        c8.resume()
    with pytest.raises(ValueError, match="has 2 computers"):
        c8.resume([lowest])
    for opponent in (lowest, [lowest, "easy"]):
        assert c8.resume(opponent).scene["seating"] == old.scene["seating"]
    without, with_it = c8.play(), c8.play(lowest)
    file = without.scene["saved"][0]["file"]
    assert "not stored" in browser(without).ask("resume", file=file)
    assert browser(with_it).ask("resume", file=file) is None


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[1]", "is damaged"),
        (lambda text: text.replace('"first_step": 0', '"first_step": 99'), "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "needs a newer crazy8-widget"),
        (lambda text: text + " " * 20_000_000, "is too large"),
        (with_a_later_rule, "needs a newer crazy8-widget"),
    ],
)
def test_a_bad_save_gives_one_line_and_the_one_before_is_offered(click, home, spoil, words):
    good = click(c8.play(seed=1))
    click(c8.play(seed=2))
    bad = files(home)[-1]
    bad.write_text(spoil(bad.read_text()))
    table = c8.play(seed=3)
    assert words in table.scene["notice"]
    assert ("\n" not in table.scene["notice"], len(titles(table))) == (True, 1)
    assert c8.resume().game.log == good.game.log
    assert click(table).scene["notice"] == ""
    assert words in c8.play().scene["notice"]


def test_a_folder_that_cannot_be_written_stops_no_game(click, home):
    home.parent.mkdir(exist_ok=True)
    home.write_text("a file")
    table = click(c8.play(seed=1), 200)
    assert table.game.is_over
    assert "cannot save itself" in table.scene["notice"]
    assert "Resume" not in table.recovery
    with pytest.raises(ValueError, match="no saved game"):
        c8.resume()


def test_a_save_of_format_1_still_opens(home):
    shutil.copytree(SAMPLES, home / "tables")
    table = c8.resume(opponent=lowest)
    assert table.scene["seating"]["bots"] == ["", "", "lowest", "easy"]
    assert (table.scores, len(table.logs)) == ({"Ann": 0, "Bob": 0, "Fox": 90, "Owl": 0}, 1)
    assert table._session.next_settings.target == 200
    table.undo()
    while not table.game.is_over:
        table.apply(table.game.legal_moves()[0])
    assert (len(table.game.log.moves), list(table.game.log.shuffles)) == (
        398,
        [62, 128, 197, 251, 293, 342, 388],
    )


def test_a_click_is_answered_before_the_table_is_written(browser, home):
    table, seen = c8.play(seed=3), []
    page = browser(table)
    send = table._send
    table._send = lambda message, buffers=None: (seen.append(files(home)), send(message))
    page.ask("move", move="2H")
    assert (seen[-1], len(files(home))) == ([], 1)


def test_a_table_is_offered_its_own_game_first_and_keeps_the_list(click, browser):
    mine = click(c8.play("easy", seed=1))
    click(c8.play(rules=c8.FAMILY, seed=1))
    table = c8.play("easy")
    browser(table).ask("resume", file=table.scene["saved"][0]["file"])
    assert table.game.log == mine.game.log
    assert [title[:6] for title in titles(table)] == ["Family"]


def test_the_table_that_was_clicked_last_never_vanishes(click, browser):
    first = click(c8.play(seed=1))
    click(c8.resume())
    browser(first).ask("hint")
    assert c8.resume().game.log == first.game.log


def test_a_set_up_position_has_reset_and_is_not_offered(click, browser):
    game = c8.Game.from_position(["3C 8S KC", "8H"], "5C", rules=c8.Rules(scoring="penalty"))
    table = click(c8.Table(game, target=100))
    assert titles(c8.play()) == []
    assert browser(table).ask("reset") is None
    table.apply("8S:C")
    assert table.scores == {"You": 13, "Computer": 0}


def test_a_resumed_table_saves_moves_from_python_and_keeps_the_next_opponent(click, browser):
    browser(click(c8.play(lowest, seed=1))).ask("setting", name="opponent", value="hard")
    table = c8.resume(lowest)
    table.apply(table.game.legal_moves()[0])
    again = c8.resume(lowest)
    assert again.game.log == table.game.log
    again.new_game()
    assert again.game.players[1].bot is c8.bots.hard


@pytest.mark.parametrize("changed", [False, True])
def test_after_a_resume_only_changed_settings_wait(click, browser, changed):
    table = click(c8.play("easy", seed=3))
    if changed:
        browser(table).ask("setting", name="players", value=3)
    assert c8.resume().scene["waiting"] is changed


def test_a_game_taken_up_from_a_tables_replay_is_the_one_to_resume(click, browser):
    page = browser(click(c8.play(seed=3), moves=100))
    page.ask("replay")
    page.ask("take", step=0, seat=0)
    page.ask("move", move="2H")
    click(c8.play("easy", seed=4))
    fresh = c8.play(seed=3)
    assert [("easy" in t, "finished" in t) for t in titles(fresh)] == [(0, 0), (1, 0), (0, 1)]
    browser(fresh).ask("resume", file=fresh.scene["saved"][0]["file"])
    assert (fresh.game.seed, len(fresh.game.log.moves) < 9) == (3, True)


def test_a_side_game_does_not_displace_the_match_that_it_was_opened_from(click, browser):
    match = click(c8.play(seed=3, target=900), moves=100)
    page = browser(match)
    page.ask("replay")
    page.ask("take", step=0, seat=0)
    page.ask("move", move="2H")
    assert ["match" in title for title in titles(c8.play(seed=3, target=900))] == [True, False]
    page.ask("back")
    page.ask("back")
    assert c8.resume().scores == match.scores


def test_the_latest_move_is_resumed_after_the_clock_is_set_back(click, home, monkeypatch):
    click(c8.play(seed=1), 2)
    an_hour_ago = time.time_ns() - 3600 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: an_hour_ago)
    table = click(c8.resume(), 2)
    os.utime(files(home)[-1], ns=(an_hour_ago, an_hour_ago))
    assert c8.resume().game.log == table.game.log
    assert len(titles(c8.play())) == 1
