"""The viewer as an analysis board: choices, side lines, opening logs and commenting on them."""

from base64 import b64encode

import pytest

import crazy8_widget as c8


@pytest.fixture
def log(cases):
    return c8.read_logs(cases / "logs/clean.c8")[0]


def upload(page, data, at=0, size=None):
    fields = {"name": "a.c8", "size": len(data) if size is None else size, "at": at}
    return page.ask("upload", data=b64encode(data).decode(), **fields)


def test_a_review_has_each_of_the_seats_moves_best_first(log):
    review = c8.review(log, 1)
    chances = review.chances
    for step, choices in enumerate(review.scene["review"]["choices"]):
        legal = c8.Game.from_log(log, step).view(1).legal_moves
        assert sorted(c8.Move(each["play"]) for each in choices) == legal
        assert not legal or choices[0]["figure"] == f"{chances[step]:.0%}"


def test_a_side_line_is_answered_and_leaves_the_game_as_it_was(log, browser):
    review = c8.review(log)
    page = browser(review)
    page.ask("take", step=0, seat=0, move=str(log.moves[0]))
    assert (review.scene["kind"], review.scene["frames"][-1]["turn"]) == ("table", 0)
    assert review.scene["frames"][-1]["step"] > 1
    page.ask("back")
    assert (review.scene["kind"], review.step, review.log) == ("viewer", 0, log)


def test_solitaire_is_reviewed_in_draws_over_par():
    table = c8.solitaire(seed=5)
    par = c8.par(table.game)
    while not table.game.is_over:
        table.apply(c8.bots.easy(table.game.view()))
    review = c8.review(table)
    assert review.chances
    chart, log = review.scene["review"], table.game.log
    for step, figure in enumerate(chart["figures"]):
        rest = c8.par(c8.Game.from_log(log, step))
        over = None if rest is None else log.moves[:step].count(c8.Move("draw")) + rest - par
        assert figure == {None: "loses", 0: "par"}.get(over, f"+{over}")
    assert chart["mistakes"]
    assert all(
        chart["figures"][m["step"]] != chart["figures"][m["step"] + 1] for m in chart["mistakes"]
    )


def test_an_empty_viewer_takes_a_file_in_pieces_even_if_one_comes_twice(log, browser):
    viewer, data = c8.replay(), str(log).encode("utf-16")
    assert (repr(viewer), viewer.log, viewer.scene["frames"]) == (
        "<Viewer: no log is open>",
        None,
        [],
    )
    for start, end in [(0, 50), (0, 50), (50, None)]:
        assert upload(browser(viewer), data[start:end], start, len(data)) is None
    assert viewer.log == log


@pytest.mark.parametrize(
    ("data", "size", "message"),
    [(b"%PDF-1", None, "a PDF"), (b"", None, "no game here"), (b"c", 50_000_001, "50 MB")],
)
def test_a_bad_file_gets_the_readers_message_and_loses_nothing(log, browser, data, size, message):
    viewer = c8.replay(log, step=2)
    assert message in upload(browser(viewer), data, size=size)
    assert (viewer.log, viewer.step) == (log, 2)


def test_a_readers_comment_outlasts_another_game_and_is_in_the_download(log, browser):
    viewer = c8.replay([log, log])
    browser(viewer).ask("comment", step=2, text="*Why* <b>?")
    for number in (2, 1):
        browser(viewer).ask("open", number=number)
    assert viewer.scene["frames"][2]["comment_html"] == "<p><em>Why</em> &lt;b&gt;?</p>\n"
    assert c8.parse_log(viewer.scene["log"]).comments[2] == "*Why* <b>?"


def test_a_seats_view_shows_no_other_hand_in_the_still_picture(log):
    viewer, game = c8.replay(log, seat=1), c8.Game.from_log(log, 0)
    assert viewer.scene["perspective"] == 1
    assert viewer.picture().alt == game.view(1).picture().alt
