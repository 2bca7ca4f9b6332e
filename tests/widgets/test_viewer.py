"""The viewer and the review, driven from Python."""

import pytest
from ipywidgets.embed import embed_data

import crazy8_widget as c8
from crazy8_widget.screens.frames import frame


@pytest.fixture
def log(cases):
    return c8.read_logs(cases / "logs/clean.c8")[0]


def test_every_kind_of_source_opens(log, cases):
    game, path = c8.Game.from_log(log), cases / "logs/clean.c8"
    sources = [log, game, c8.Table(game), path, str(path)]
    assert [c8.replay(source).log for source in sources] == [log] * 5
    assert c8.replay(sources).scene["games"]["count"] == 5


@pytest.mark.parametrize("source", [3, [None], [], b"x.c8"])
def test_anything_else_is_refused(source):
    with pytest.raises(ValueError, match=r"(?i)give a log"):
        c8.replay(source)


def test_a_bad_game_is_listed_beside_the_good_ones(cases, browser):
    viewer = c8.replay([cases / "logs/illegal-move.c8", cases / "logs/clean.c8"])
    bad, good = viewer.scene["games"]["rows"]
    assert (bad["good"], good["text"]) == (False, "Ann and Bob: Ann wins, 7 moves")
    assert viewer.scene["games"]["open"] == 1
    assert (browser(viewer).ask("open", number=1), viewer.scene["fault"]) == (None, bad["text"])


def test_a_file_with_no_deal_to_show_raises_its_error(cases):
    with pytest.raises(c8.LogError, match="named twice"):
        c8.replay(cases / "logs/card-twice.c8")


def test_step_is_checked_and_moves_the_repr(log, browser):
    viewer = c8.replay(log, step=3)
    assert repr(viewer) == "<Viewer: move 3 of 7; Bob to play on 8S, hearts called>"
    with pytest.raises(ValueError, match="step must be a whole number from 0 to 7"):
        viewer.step = 8
    browser(viewer).send(method="update", state={"step": 7})
    assert repr(viewer) == "<Viewer: move 7 of 7; Ann wins (out) on KH>"


def test_opening_another_game_goes_to_its_deal(log, browser):
    viewer = c8.replay([log, c8.Game(seed=1)], step=5)
    browser(viewer).ask("open", number=2)
    assert (viewer.step, viewer.log.moves) == (0, ())


def test_playing_from_here_leaves_the_viewers_log_alone(log, browser):
    viewer = c8.replay(log)
    page = browser(viewer)
    assert "The game is over here" in page.ask("take", step=7, seat=0)
    page.ask("take", step=0, seat=1)
    assert viewer.scene["frames"][-1]["hands"] == [2, ["2C", "3C", "9D"]]
    page.ask("back")
    assert (viewer.scene["kind"], viewer.log) == ("viewer", log)


def test_a_move_from_python_brings_the_table_back_from_its_replay(browser):
    table = c8.position("5D", "5C")
    table.apply("5D")
    browser(table).ask("replay")
    assert table.scene["kind"] == "viewer"
    table.undo()
    assert (table.scene["kind"], "back" in table.scene["actions"]) == ("table", False)


def test_a_review_reports_progress_and_gives_its_figures(log, browser):
    review = c8.review(log, seat=0)
    page = browser(review)
    page.ask("review_seat", seat=0)
    assert [m for m in page.heard if "progress" in m.get("content", {})]
    assert (len(review.chances), review.chances[-1]) == (8, 1)
    assert review.scene["review"]["heights"][-1] == 100


def test_a_saved_page_is_small_and_never_replaces_a_log(tmp_path, play_out):
    table = c8.play(seed=1)
    play_out(table)
    c8.replay(table).save_html(tmp_path / "game.html")
    assert 40_000 < (tmp_path / "game.html").stat().st_size < 170_000
    with pytest.raises(ValueError, match=r"End it with \.html"):
        c8.replay(table).save_html(tmp_path / "game.c8")


def test_the_name_you_moves_with_the_person(browser):
    viewer = c8.replay(c8.Game(seed=3))
    browser(viewer).ask("take", step=0, seat=1)
    assert viewer.scene["seating"]["names"] == ["Computer", "You"]


@pytest.mark.parametrize(("name", "words"), [("nope.c8", "No such file"), ("", "is a folder")])
def test_a_path_that_is_no_file_is_explained(tmp_path, name, words):
    with pytest.raises(OSError, match=words):
        c8.replay(tmp_path / name)


def test_a_missing_log_says_how_to_open_a_downloaded_one(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"run c8.replay\(\) with no name"):
        c8.replay(tmp_path / "crazy8-7.c8")


def test_a_review_keeps_its_seat_from_game_to_game(log, browser):
    review = c8.review([c8.Game(seed=1), c8.Game(c8.SOLITAIRE, seed=1), log], seat=1)
    page = browser(review)
    page.ask("open", number=2)
    assert review.scene["reviewed"] is None
    with pytest.raises(ValueError, match="seat must be"):
        _ = review.chances
    page.ask("open", number=3)
    assert (review.scene["reviewed"], review.chances[-1]) == (1, 0)


def test_a_plain_viewer_reviews_only_the_game_that_it_was_asked_to(log, browser):
    viewer = c8.replay([log, log])
    browser(viewer).ask("review_seat", seat=1)
    browser(viewer).ask("open", number=2)
    assert (viewer.scene["reviewed"], viewer.scene["review"]) == (None, None)


def test_bad_games_are_found_among_the_first_hundred_and_on_each_page_seen(log, tmp_path, browser):
    good, bad = str(log), str(log).replace("Bob plays 9D", "Bob plays 2C")
    (tmp_path / "many.c8").write_text(good * 99 + bad + good * 30 + bad)
    viewer = c8.replay(tmp_path / "many.c8")
    assert viewer.scene["games"]["bad"] == [99]
    browser(viewer).ask("list", number=131)
    assert viewer.scene["games"]["bad"] == [99, 130]


def test_saving_a_page_checks_its_path(log, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    viewer = c8.replay(log)
    log.save("log.c8")
    for path, words in [(None, "must be a file's name"), ("log.c8", "End it with .html")]:
        with pytest.raises(ValueError, match=words):
            viewer.save_html(path)
    viewer.save_html("~draft.html")
    assert c8.read_logs("log.c8") == [log]
    assert "Ann played" in (tmp_path / "~draft.html").read_text()


@pytest.mark.parametrize("step", ["1", 1.5, None, True, -1, [1]])
def test_a_step_that_is_no_whole_number_is_a_value_error(log, step):
    viewer = c8.replay(log, step=3)
    with pytest.raises(ValueError, match="step must be a whole number"):
        viewer.step = step
    assert viewer.step == 3


def test_an_embedded_widget_has_its_script_and_a_viewer_needs_no_kernel(log):
    review, table = c8.review([log, log], seat=1), c8.play(seed=1)
    states = embed_data([review, table])["manager_state"]["state"]
    for widget in (table, review):
        state = states[widget.model_id]["state"]
        assert "CRAZY8_DECK" in state["_esm"]
        assert state["_css"]
        assert state["_anywidget_id"]  # anywidget loads no style without it.
    scene = state["scene"]
    assert (state["step"], scene["actions"], scene["review"]["heights"][-1]) == (0, [], 0)
    assert "open" in review.scene["actions"]


def test_each_frame_is_that_of_the_game_stopped_there(cases):
    for log in c8.read_logs(cases.parent / "logs/format1/house-rules.c8"):
        for step, shown in enumerate(c8.replay(log).scene["frames"]):
            game = c8.Game.from_log(log, step)
            assert frame(game.view(), dict(enumerate(game.hands))).items() <= shown.items()


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_review_of_a_table_rates_against_whoever_was_seated(level):
    table = c8.Table(c8.Game.from_position(["5D 9C", "9H 2S"], "5C", stock="3H"), level)
    table.apply("9C")
    review = c8.review(table)
    assert review.chances
    assert review.scene["review"]["title"].endswith(f"against {level}")


def test_a_faulty_game_is_shown_up_to_its_fault_with_the_reason(cases):
    viewer = c8.replay(cases / "logs/illegal-move.c8")
    with pytest.raises(c8.LogError) as fault:
        c8.read_logs(cases / "logs/illegal-move.c8")
    assert viewer.log.moves
    assert viewer.scene["fault"] == str(fault.value)


@pytest.mark.parametrize("seat", [None, 0])
def test_nbval_is_given_the_later_moves_and_the_comments(log, seat):
    shorter = c8.Game.from_log(log, 3).log
    logs = [log, shorter, log.annotate(5, "One."), log.annotate(5, "Another.")]
    facts = [c8.replay(each, seat=seat).picture().facts for each in logs]
    assert len(set(facts)) == len(logs)
    assert ("Comment 5: One." in facts[2]) == (seat is None)
