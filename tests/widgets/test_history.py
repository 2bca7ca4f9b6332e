"""The record of games."""

import subprocess
import sys
from datetime import date, timedelta

import pytest

import crazy8_widget as c8
from crazy8_widget.session.history import history_file, record, remove_game
from crazy8_widget.session.history_format import RecordedGame
from crazy8_widget.session.puzzle import number_of


@pytest.fixture
def click_out(browser):
    def play(table):
        while not table.game.is_over:
            assert browser(table).ask("move", move=str(c8.bots.medium(table.game.view()))) is None
        return table

    return play


def add(key, result="won", day="2026-01-01", **facts):
    text = str(c8.Game(seed=1).log)
    record(str(key), RecordedGame(str(key), day, "Classic", "easy", result, text=text, **facts))


def test_only_games_finished_by_clicks_are_kept_as_an_ordinary_log(click_out, play_out, browser):
    play_out(c8.play(seed=1))
    click_out(c8.position("5D", "5C"))
    log = click_out(c8.play("easy", seed=2)).game.log
    history = c8.history()
    assert history.logs == [log]
    assert [each.moves for each in c8.read_logs(history_file())] == [log.moves]
    assert history.scene["results"][1][0] == "Classic against easy"
    browser(history).ask("review_game", number=1)
    assert (history.scene["kind"], history.scene["reviewed"]) == ("viewer", 0)


def test_a_game_counts_once_however_it_was_undone_or_resumed(click_out, browser):
    table = click_out(c8.play(seed=2))
    browser(table).ask("undo")
    assert not c8.history().logs
    for each in (c8.resume(), table):
        click_out(each)
    assert len(c8.history().logs) == 1
    browser(table).ask("again", seats_on=0)
    click_out(table)
    assert len(c8.history().logs) == 2


def test_nothing_is_kept_or_read_where_a_run_must_repeat(click_out, monkeypatch):
    add(1)
    before = history_file().read_bytes()
    monkeypatch.setenv("CRAZY8_SEED", "1")
    click_out(c8.play(seed=2))
    assert (c8.history().logs, history_file().read_bytes()) == ([], before)


def test_streaks_and_the_chart():
    for key, result in enumerate(["won"] * 3 + ["lost", "tied", "won"]):
        add(key, result)
    scene = c8.history().scene
    assert scene["results"][1][1:] == ["4", "1", "1", "1", "3"]
    assert (scene["rates"], "too few" in scene["caption"]) == ([], True)
    for key in range(6, 25):
        add(key)
    assert c8.history().scene["rates"] == [90, 90, 90, 90, 95, 100]


def test_a_puzzle_counts_once_and_remembers_its_first_try(browser):
    for back in (1, 2, 4):
        day = date.today() - timedelta(back)
        add(back, day=day.isoformat(), puzzle=number_of(day), first_try=True)
    browser(puzzle := c8.puzzle()).ask("move", move=str(c8.bots.medium(puzzle.game.view())))
    assert (
        "3 of 4 solved, 3 at the first try. Daily streak: 2 days" in c8.history().scene["facts"][0]
    )
    for move in (puzzle := c8.puzzle()).solution:
        browser(puzzle).ask("move", move=str(move))
    assert (
        "4 of 4 solved, 3 at the first try. Daily streak: 3 days" in c8.history().scene["facts"][0]
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"crazy8", b"\0\xff"), (b"stock", b"stack"), (b"# record", b"rec"), (b'"won"', b'"lost"')],
)
def test_a_damaged_entry_costs_only_itself(old, new):
    add(1)
    history_file().write_bytes(history_file().read_bytes().replace(old, new))
    add(2)
    history = c8.history()
    assert (len(history.logs), history.scene["notice"][:14]) == (1, "1 damaged game")


def test_two_kernels_write_at_once():
    code = (
        "import sys; from crazy8_widget.session.history import record"
        "; from crazy8_widget.session.history_format import RecordedGame\n"
        "for n in range(200): key = sys.argv[1] + str(n % 50);"
        " record(key, RecordedGame(key, '2026-01-01', 'Classic', 'easy', 'won',"
        " text='crazy8 log 1\\n'))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert (c8.history().scene["count"], c8.history().scene["notice"]) == (100, "")


def test_clearing(browser):
    add(1)
    browser(c8.history()).ask("clear")
    assert c8.history().logs == []


def test_a_handler_that_deals_the_next_game_loses_nothing(browser):
    table = c8.play(["easy", "medium"], seed=3)
    table.observe(lambda change: change.new and table.new_game(1), "outcome")
    while not table.logs:
        assert browser(table).ask("move", move=str(table.game.legal_moves()[0])) is None
    assert (c8.history().logs, table.scene["notice"]) == (table.logs, "")
    assert c8.history()._top.games[0].levels == ["", "easy", "medium"]


def test_a_game_taken_up_from_a_replay_is_no_win(browser, play_out):
    play_out(table := c8.play(seed=3))
    log, page = table.game.log, browser(c8.replay(table))
    page.ask("take", step=len(log.moves) - 1, seat=table.game.view().history[-1].seat)
    page.ask("move", move=str(log.moves[-1]))
    assert (bool(page.widget.scene["ending"]), c8.history().logs) == (True, [])


def test_a_puzzle_is_reviewed_against_the_best_defence(browser):
    for move in (puzzle := c8.puzzle(365)).solution:
        browser(puzzle).ask("move", move=str(move))
    page = browser(history := c8.history())
    page.ask("review_game", number=1)
    page.ask("review_seat", seat=0)
    wins = [
        each["play"] for each in history.scene["review"]["choices"][0] if each["figure"] == "100%"
    ]
    assert wins == [str(puzzle.solution[0])]


def test_a_comment_on_a_tables_game_outlasts_back(click_out, browser):
    page = browser(table := click_out(c8.play(seed=2)))
    page.ask("replay")
    page.ask("comment", step=2, text="Mine.")
    page.ask("back")
    page.ask("review", seat=0)
    assert [comment["text"] for comment in table.scene["open_comments"]] == ["Mine."]
    page.ask("back")
    page.ask("history")
    page.ask("open", number=1)
    assert c8.parse_log(table.scene["log"]).comments == {2: "Mine."}


def test_a_person_counts_as_hard_in_every_review_of_their_table(click_out, browser):
    table = click_out(c8.play(c8.Player("Bob"), name="Ann", seed=2, open_hands=True))

    def against(widget, *action, **fields):
        if action:
            browser(widget).ask(*action, **fields)
        browser(widget).ask("review_seat", seat=0)
        return widget.scene["review"]["title"].split()[-1]

    assert against(c8.review(table)) == "hard"
    assert against(c8.history(), "review_game", number=1) == "hard"
    assert against(table, "review", seat=0) == "hard"
    assert against(c8.review(table.game)) == "medium"


def test_my_games_follows_an_undo_from_python_after_the_end(click_out, play_out):
    table = click_out(c8.play(seed=2))
    table.undo()
    assert c8.history().logs == []
    play_out(table)
    assert c8.history().logs == table.logs


def test_a_puzzle_opened_before_midnight_counts_for_its_own_day(browser, monkeypatch):
    class Clock(date):
        now = date(2026, 3, 1)

        @classmethod
        def today(cls):
            return cls.now

    for name in ("session.kinds", "session.puzzle", "session.entries", "screens.history_totals"):
        monkeypatch.setattr(f"crazy8_widget.{name}.date", Clock)
    add(1, day="2026-02-28", puzzle=number_of(date(2026, 2, 28)))
    puzzle = c8.puzzle()
    Clock.now = date(2026, 3, 2)
    for move in puzzle.solution:
        browser(puzzle).ask("move", move=str(move))
    assert c8.history().scene["facts"][0].endswith("Daily streak: 2 days.")


def test_a_puzzles_review_shows_the_cards_that_were_face_up(browser):
    for move in (puzzle := c8.puzzle(7)).solution:
        browser(puzzle).ask("move", move=str(move))
    browser(history := c8.history()).ask("review_game", number=1)
    assert history.scene["face_up"] == c8.review(puzzle).scene["face_up"] == [0, 1]
    assert c8.review(c8.play(seed=1)).scene["face_up"] == []


def test_a_history_cell_follows_the_games_finished_after_it_was_run(click_out, browser):
    history = c8.history()
    table = click_out(c8.play(seed=2))
    assert (history.scene["count"], history.logs) == (1, table.logs)
    browser(history).ask("open", number=1)
    click_out(c8.play(seed=3))
    assert history.scene["kind"] == "viewer"
    browser(history).ask("back")
    assert history.scene["count"] == 2


def test_my_games_over_a_table_follows_too_and_so_loses_no_click(click_out, browser):
    table = c8.play(seed=1)
    browser(table).ask("history")
    click_out(c8.play(seed=2))
    assert table.scene["count"] == 1
    assert browser(table).ask("back") is None
    assert table.scene["kind"] == "table"


def test_a_click_on_a_list_that_another_kernel_has_outdated_opens_no_wrong_game(browser):
    add(1)
    history = c8.history()
    history_file().write_bytes(history_file().read_bytes() * 2)
    request = {"ticket": "1", "revision": history.scene["revision"], "action": "open", "number": 1}
    assert browser(history).post(request)["stale"]
    assert (history.scene["count"], history.scene["as_of"][:5]) == (2, "As of")


EDITS = {
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-8 with a mark": lambda text: text.lstrip().encode("utf-8-sig"),
    "ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").strip().encode(),
    "spaces at both ends": lambda text: text.replace("\n", " \n  ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "a title": lambda text: f"My best games\n{text}".encode(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_record_saved_by_an_editor_keeps_its_games_and_takes_more(click_out, edit):
    logs = [click_out(c8.play("easy", seed=seed, name="Zoë")).game.log for seed in (1, 2)]
    history_file().write_bytes(EDITS[edit](history_file().read_text("utf-8")))
    assert (c8.history().logs, c8.history().scene["notice"]) == (logs, "")
    logs.append(click_out(c8.play("easy", seed=3, name="Zoë")).game.log)
    assert (c8.history().logs, c8.history().scene["notice"]) == (logs, "")
    assert [log.names for log in c8.read_logs(history_file())] == [log.names for log in logs]


def test_games_that_an_older_release_added_to_a_file_in_utf16_are_kept(click_out):
    logs = [click_out(c8.play("easy", seed=seed, name="Zoë")).game.log for seed in (1, 2)]
    first, start, second = history_file().read_text("utf-8").rpartition("\ncrazy8 log")
    history_file().write_bytes(first.encode("utf-16") + (start + second).encode())
    assert c8.history().logs == logs


@pytest.mark.parametrize(
    ("old", "new"), [('"tied"', '"won"'), ('"seat": 0', '"seat": "0"'), ('"day"', '"date"')]
)
def test_a_summary_that_was_edited_into_a_wrong_one_is_reported_and_kept(click_out, old, new):
    assert click_out(c8.play("easy", seed=1)).game.outcome.winners == (0, 1)
    history_file().write_text(history_file().read_text().replace(old, new), "utf-16")
    add(2)
    history = c8.history()
    assert (len(history.logs), history.scene["notice"][:14]) == (1, "1 damaged game")
    assert new in history_file().read_text("utf-8")


def test_a_record_from_the_last_release_opens_whole_and_a_rewrite_changes_no_byte(cases, home):
    stored = (cases.parent / "session/games-format1.c8").read_bytes()
    home.mkdir(parents=True)
    history_file().write_bytes(stored)
    assert [row["text"] for row in c8.history().scene["games"]] == [
        "2026-12-31 Puzzle 7: won",
        "2026-12-31 Classic for 3, Player 1 against easy and Bob: lost",
        "2026-12-31 Solitaire: won, 0 over par",
        "2026-12-31 Classic against easy: won",
    ]
    add("another")
    remove_game("another")
    assert history_file().read_bytes() == stored
