"""A comment belongs to its game, and a view of one seat gives away no other hand."""

from base64 import b64encode

import pytest

import crazy8_widget as c8
from crazy8_widget.screens.page import is_saved_page

SECRET = "Bob holds an eight."


@pytest.fixture
def log(cases):
    return c8.read_logs(cases / "logs/clean.c8")[0]


@pytest.fixture
def table(browser, tmp_path):
    """A table with a log file, whose game was finished by clicks."""
    table = c8.play("easy", seed=2, save=tmp_path / "saved.c8")
    while not table.game.is_over:
        browser(table).ask("move", move=str(c8.bots.medium(table.game.view())))
    return table


def upload(page, text):
    data = text.encode()
    return page.ask("upload", name="a.c8", size=len(data), at=0, data=b64encode(data).decode())


def download(page, action):
    request = {"ticket": "1", "revision": page.widget.scene["revision"], "action": action}
    return page.post(request)["file"]


def open_comments(viewer):
    return {comment["step"]: comment["text"] for comment in viewer.scene["open_comments"]}


def test_a_comment_written_in_one_seats_view_neither_shows_nor_replaces_a_hidden_one(log, browser):
    review = c8.review(log.annotate(1, SECRET))
    for text in ("Mine.", "Mine, reworded."):
        browser(review).ask("comment", step=1, text=text, one_seat=True)
        assert (open_comments(review), review.log.comments[1]) == ({1: text}, f"{SECRET}\n{text}")
    browser(review).ask("comment", step=1, text="", one_seat=True)
    assert (open_comments(review), review.log.comments[1]) == ({}, SECRET)


def test_a_hidden_comment_stays_hidden_when_it_is_reworded(log, browser):
    viewer = c8.replay(log.annotate(1, SECRET))
    browser(viewer).ask("comment", step=1, text=f"Yes: {SECRET}")
    assert open_comments(viewer) == {}


def test_a_given_seat_shows_the_logs_comments_and_edits_them_whole(log, browser):
    viewer = c8.replay(log.annotate(1, "Why?"), seat=0)
    browser(viewer).ask("comment", step=1, text="Why not?", one_seat=True)
    assert open_comments(viewer) == viewer.log.comments == {1: "Why not?"}


@pytest.mark.parametrize(("one_seat", "perspective"), [(True, 0), (False, None)])
def test_replay_after_a_side_line_keeps_the_view_it_came_from(log, browser, one_seat, perspective):
    page = browser(viewer := c8.replay(log))
    page.ask("take", step=6, seat=0, move="KH", one_seat=one_seat)
    assert page.ask("replay") is None
    assert viewer.scene["perspective"] == perspective


@pytest.mark.parametrize("open_viewer", [c8.replay, c8.review])
def test_a_log_that_is_opened_keeps_nothing_of_the_last_ones_view(log, browser, open_viewer):
    viewer = open_viewer(log, seat=1)
    key = viewer.scene["viewer"]
    upload(browser(viewer), str(log.annotate(1, SECRET)))
    assert (viewer.scene["perspective"], viewer.scene["reviewed"]) == (None, None)
    assert viewer.scene["viewer"] != key
    assert open_comments(viewer) == {}


def test_a_plain_file_opened_again_shows_only_its_own_comments(log, browser):
    page = browser(viewer := c8.replay(log))
    page.ask("comment", step=2, text="Mine.")
    upload(page, str(log))
    assert (viewer.log.comments, viewer.scene["unsaved_comments"]) == ({}, False)


def test_two_copies_of_a_game_have_comments_of_their_own(log, browser):
    page = browser(viewer := c8.replay([log, log]))
    page.ask("comment", step=2, text="Mine.")
    page.ask("open", number=2)
    assert (viewer.log.comments, viewer.scene["unsaved_comments"]) == ({}, True)


def test_the_download_has_every_game_and_comment_and_what_could_not_be_read(log, browser, tmp_path):
    bad = str(log).replace("Bob plays 9D", "Bob plays 2C")
    page = browser(viewer := c8.replay())
    upload(page, "\n".join([str(log), bad, str(log), str(log)]))
    for number in (1, 2, 3):
        page.ask("open", number=number)
        page.ask("comment", step=1, text=f"Game {number}.")
    text = download(page, "download_log")
    (tmp_path / "all.c8").write_text(text)
    faults = []
    logs = c8.read_logs(tmp_path / "all.c8", faults.append)
    assert logs == [log.annotate(1, "Game 1."), log.annotate(1, "Game 3."), log]
    assert [fault.log.comments for fault in faults] == [{1: "Game 2."}]
    assert bad[bad.index("Bob plays 2C") :] in text
    assert not viewer.scene["unsaved_comments"]
    page.ask("comment", step=2, text="More.")
    assert viewer.scene["unsaved_comments"]


def test_the_downloaded_page_is_the_one_that_save_html_writes(log, browser, tmp_path):
    page = browser(review := c8.review(log))
    page.ask("comment", step=2, text="Mine.")
    html = download(page, "download_page")
    review.save_html(tmp_path / "game.html")
    assert html == (tmp_path / "game.html").read_text("utf-8")
    assert ("Mine." in html, '<html lang="en">' in html) == (True, True)
    assert is_saved_page(tmp_path / "game.html")
    assert not review.scene["unsaved_comments"]


@pytest.mark.parametrize("way", ["replay", "review", "my games", "another cell"])
def test_a_comment_on_a_tables_game_is_wherever_the_game_is(table, browser, tmp_path, way):
    page = browser(c8.replay(table) if way == "another cell" else table)
    if way == "my games":
        page.ask("history")
        page.ask("open", number=1)
    elif way != "another cell":
        page.ask(way, seat=0)
    assert page.ask("comment", step=2, text="Mine.") is None
    assert not page.widget.scene["unsaved_comments"]
    while "back" in table.scene["actions"]:
        page.ask("back")
    commented = [table.game.log.annotate(2, "Mine.")]
    assert table.logs == c8.history().logs == c8.read_logs(tmp_path / "saved.c8") == commented
    assert [c8.parse_log(table.scene["ending"]["log"])] == commented
    assert [c8.review(table).log] == commented


def test_a_page_saved_from_a_table_has_its_comments(browser, tmp_path):
    table = c8.Table(c8.Game.from_position(["5D", "2C"], "5C"))
    table.apply("5D")
    browser(table).ask("replay")
    browser(table).ask("comment", step=1, text="Mine.")
    assert table.scene["unsaved_comments"]  # This table has no file, and is not in My games.
    c8.review(table).save_html(tmp_path / "game.html")
    assert "Mine." in (tmp_path / "game.html").read_text("utf-8")


def test_comments_from_my_games_and_from_the_table_do_not_replace_each_other(table, browser):
    page = browser(c8.history())
    page.ask("open", number=1)
    page.ask("comment", step=1, text="From My games.")
    browser(c8.replay(table)).ask("comment", step=2, text="From the table.")
    assert c8.history().logs[0].comments == {1: "From My games.", 2: "From the table."}


def test_a_comment_on_a_game_that_was_cleared_from_my_games_is_unsaved(table, browser):
    page = browser(history := c8.history())
    page.ask("open", number=1)
    browser(c8.history()).ask("clear")
    page.ask("comment", step=1, text="Mine.")
    assert history.scene["unsaved_comments"]
