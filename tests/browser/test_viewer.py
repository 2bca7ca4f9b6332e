"""Stepping through games, in a notebook and in a saved page."""

import json
import re
import subprocess
import sys
from pathlib import Path

from lab import watch
from player import button, choose, expect, hand, play_out, record_motion, status

import crazy8_widget as c8
from crazy8_widget.drawing import art
from crazy8_widget.engine.sentences.grammar import card_name

GAME = """crazy8 log 1
hand Ann: 5D KH 8S
hand Bob: 2C 9D 3C
pile: 5C
stock: 4S 9H 4D

Ann plays 5D
Bob plays 9D
Ann plays 8S calls H
# Hearts, for the king.
Bob draws 4S
Bob draws 9H
Bob plays 9H
Ann plays KH
"""
VIEW = f"log = c8.parse_log({GAME!r}); v = c8.replay(log); v"
SAMPLES = Path(__file__).parents[2] / "notebooks/sample-games.c8"
NASTY = ["<img src=x onerror='window.hacked=1'>", "</script><script>window.hacked=1</script>"]


def nasty_log():
    text = GAME.replace("Hearts, for the king.", NASTY[0] + NASTY[1])
    return text.replace("Ann", json.dumps(NASTY[0])).replace("Bob", json.dumps(NASTY[1]))


def place(viewer):
    return viewer.locator(".c8-place")


def test_buttons_slider_and_list_all_step(lab):
    viewer = lab.show(VIEW)
    for name, step in [("Last", 7), ("Previous", 6), ("First", 0), ("Next", 1), ("3. Ann", 3)]:
        button(viewer, name).click()
        expect(place(viewer)).to_have_text(f"{step} / 7")
    expect(status(viewer)).to_contain_text("Ann played the 8 of spades and called hearts.")
    expect(viewer.get_by_role("listitem").nth(3)).to_contain_text("Hearts, for the king.")
    viewer.get_by_role("slider").fill("5")
    expect(status(viewer)).to_contain_text("Bob drew the 9 of hearts.")
    for key, step in [("Down", 6), ("Up", 5), ("Left", 4), ("Right", 5)]:
        viewer.get_by_role("slider").press(f"Arrow{key}")
        expect(place(viewer)).to_have_text(f"{step} / 7")


def test_autoplay_runs_to_the_end_and_stops(lab):
    viewer = lab.show(VIEW)
    choose(viewer, "Speed", "Fast")
    button(viewer, "Autoplay").click()
    expect(button(viewer, "Pause")).to_be_visible()
    expect(place(viewer)).to_have_text("7 / 7")
    expect(button(viewer, "Autoplay")).to_be_visible()


def test_steps_are_animated_in_both_directions(lab):
    lab.speed("Slow")
    viewer = lab.show(VIEW)
    for name, mover in [("Next move", "c8-pile"), ("Previous move", "c8-card")]:
        moved = record_motion(viewer)
        button(viewer, name).click()
        lab.page.wait_for_timeout(150)
        assert mover in moved()


def test_arrow_keys_step_only_the_focused_viewer_and_do_not_scroll(lab):
    lab.page.set_viewport_size({"width": 1200, "height": 800})
    other, viewer = lab.show(VIEW, 1), lab.show(VIEW, 0)
    viewer.locator(".c8-pile").click()
    top = viewer.bounding_box()["y"]
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft"):
        lab.page.keyboard.press(key)
    expect(place(viewer)).to_have_text("2 / 7")
    expect(place(other)).to_have_text("0 / 7")
    lab.page.wait_for_timeout(300)
    assert viewer.bounding_box()["y"] == top


def test_one_players_view_hides_the_other_hand_and_its_draws(lab):
    viewer = lab.show(VIEW)
    expect(viewer.get_by_role("img", name="2 of clubs")).to_be_visible()
    choose(viewer, "Show", "What Ann saw")
    expect(viewer.get_by_role("img", name="2 of clubs")).to_have_count(0)
    expect(button(viewer, "4. Bob")).to_have_text("4. Bob drew a card.")
    expect(viewer).not_to_contain_text("for the king")
    choose(viewer, "Show", "What Bob saw")
    assert hand(viewer) == ["2 of clubs", "3 of clubs", "9 of diamonds"]


def test_step_runs_both_ways_and_links_to_a_slider(lab):
    viewer = lab.show(
        f"{VIEW}; import ipywidgets as w; s = w.IntSlider(max=7); w.link((v, 'step'), (s, 'value'))"
        "; seen = []; v.observe(lambda change: seen.append(change.new), 'step'); v"
    )
    button(viewer, "Next move").click()
    lab.until("s.value == 1")
    lab.python("s.value = 4")
    expect(place(viewer)).to_have_text("4 / 7")
    assert lab.value("seen") == [1, 4]
    lab.python("v.observe(lambda change: 1 / 0, 'step')")
    button(viewer, "Next move").click()
    expect(status(viewer)).to_contain_text("ZeroDivisionError")
    assert lab.value("v.step") == 5


def test_stepping_needs_no_kernel(lab):
    viewer = lab.show(VIEW)
    lab.start("import time; time.sleep(3)", 1)
    for _ in range(3):
        button(viewer, "Next move").click()
    assert place(viewer).inner_text() == "3 / 7"
    expect(lab.cell(1).locator(".jp-InputPrompt")).to_have_text("[*]:")
    lab.finish()
    lab.until("v.step == 3")
    expect(place(viewer)).to_have_text("3 / 7")


def test_a_big_file_is_picked_from_a_page_at_a_time(lab):
    bad = GAME.replace("Bob plays 9D", "Bob plays 2C")
    (lab.folder / "many.c8").write_text(GAME + bad + GAME * 9997 + GAME.replace("Ann", "Zoe"))
    viewer = lab.show("v = c8.replay('many.c8'); v")
    assert lab.value("len(str(v.scene))") < 20_000
    expect(viewer.get_by_text("Game 2 cannot be read.")).to_be_visible()
    button(viewer, "See why").click()
    expect(viewer.get_by_role("dialog").get_by_role("listitem").nth(1)).to_contain_text(
        "does not go on"
    )
    button(viewer, "Later games").click()
    expect(button(viewer, "21. Ann and Bob")).to_be_visible()
    viewer.get_by_label("Game number").fill("10000")
    viewer.get_by_role("button", name="Open", exact=True).click()
    expect(button(viewer, "1. Zoe played")).to_be_visible()


def test_play_from_here_takes_over_a_seat_and_back_returns(lab):
    viewer = lab.show(VIEW)
    button(viewer, "3. Ann").click()
    button(viewer, "Play from here as Bob").click()
    expect(button(viewer, "Draw")).to_be_visible()
    assert hand(viewer) == ["2 of clubs", "3 of clubs"]
    assert play_out(viewer) == 3
    button(viewer, "Back").click()
    expect(place(viewer)).to_have_text("3 / 7")


def test_a_finished_table_offers_its_log_a_replay_and_a_review(lab):
    table = lab.show("t = c8.play(seed=3); t")
    play_out(table)
    with lab.page.expect_download() as download:
        button(table, "Download log").click()
    assert Path(download.value.path()).read_text() == lab.value("str(t.game.log)")
    moves = lab.value("len(t.game.log.moves)")
    button(table, "Replay").click()
    expect(place(table)).to_have_text(f"0 / {moves}")
    button(table, "Back").click()
    button(table, "Review").click()
    chart = table.get_by_role("img", name="Chart")
    chart.click(position={"x": chart.bounding_box()["width"] * 5 / moves, "y": 20})
    expect(place(table)).to_have_text(f"5 / {moves}")


def test_a_review_shows_progress_and_then_the_costly_move(lab):
    blunder = (
        GAME.split("Ann plays 5D")[0].replace("5D KH 8S", "KC 8S").replace("2C 9D 3C", "2C 9D")
    )
    blunder = blunder.replace("stock: 4S 9H 4D", "stock:") + "Ann plays 8S calls D\nBob plays 9D\n"
    lab.page.evaluate(
        "new MutationObserver(() => self.bar ||= !!document.querySelector('.c8-review>progress'))"
        ".observe(document.body, { childList: true, subtree: true })"
    )
    viewer = lab.show(f"c8.review(c8.parse_log({blunder!r}), seat=0)")
    expect(viewer.locator(".c8-review button")).to_contain_text(
        "Move 1: Ann played the 8 of spades"
    )
    assert lab.page.evaluate("self.bar")


def test_names_and_comments_stay_text_in_a_notebook(lab):
    viewer = lab.show(f"log = c8.parse_log({nasty_log()!r}); c8.replay(log, step=3)")
    expect(viewer.locator(".c8-comment")).to_have_text(NASTY[0] + NASTY[1])
    table = lab.show(
        "display(c8.Game.from_log(log)); c8.Table(c8.Game.from_log(log, 6), target=9)", 1
    )
    play_out(table)
    expect(table.locator(".c8-ending")).to_contain_text(f"{NASTY[0]} wins")
    assert lab.cell(1).locator("img").evaluate("(img) => img.naturalWidth") > 0
    assert lab.page.evaluate("window.hacked") is None


def test_a_saved_page_steps_from_a_file_with_no_network(new_page, tmp_path):
    (tmp_path / "game.c8").write_text(nasty_log())
    subprocess.run(
        [Path(sys.executable).with_name("crazy8"), "html", tmp_path / "game.c8"], check=True
    )
    page = new_page(offline=True)
    errors, asked = watch(page), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "game.html").as_uri())
    viewer = page.locator(".crazy8")
    button(viewer, "Next move").click()
    page.keyboard.press("ArrowRight")
    expect(status(viewer)).to_contain_text(f"{NASTY[1]} played the 9 of diamonds.")
    expect(button(viewer, "Play from here")).to_have_count(0)
    assert (errors, page.evaluate("window.hacked")) == ([], None)
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []


def test_the_front_end_draws_the_same_cards_as_the_pictures(new_page, tmp_path):
    cards = list(c8.Deck())
    game = c8.Game.from_position([cards[:26], cards[26:51]], cards[51], stock="")
    c8.replay(game).save_html(tmp_path / "deck.html")
    page = new_page()
    page.goto((tmp_path / "deck.html").as_uri())
    drawn = page.locator(".c8-card svg, .c8-pile svg")
    expect(drawn).to_have_count(52)
    parse = """(faces) => faces.map((face) => Object.assign(
        document.createElementNS("http://www.w3.org/2000/svg", "svg"),
        { innerHTML: face }).innerHTML)"""
    expected = page.evaluate(parse, [art.face(str(card)) for card in cards])
    assert sorted(drawn.evaluate_all("(all) => all.map((el) => el.innerHTML)")) == sorted(expected)


def shown(viewer):
    return viewer.get_by_label("Show", exact=True).locator("option:checked")


def test_a_seats_view_names_no_card_that_the_seat_never_saw(lab):
    log = c8.read_logs(SAMPLES)[0]
    viewer = lab.show(f"c8.review({str(SAMPLES)!r}, seat=1)")
    expect(viewer.locator(".c8-review")).to_contain_text("Better: play the 7 of hearts")
    for seat, name in enumerate(log.names):
        choose(viewer, "Show", f"What {name} saw")
        unseen = c8.Game.from_log(log).view(seat).unseen
        secrets = re.compile("|".join(card_name(card) for card in unseen))
        button(viewer, "The cards are dealt").click()
        for step in range(len(log.moves) + 1):
            expect(place(viewer)).to_have_text(f"{step} / {len(log.moves)}")
            assert not secrets.findall(viewer.inner_html())
            on_board = viewer.locator(".c8-board").inner_html()
            hidden_now = c8.Game.from_log(log, step).view(seat).unseen
            assert not [card for card in hidden_now if card_name(card) in on_board]
            lab.page.keyboard.press("ArrowRight")
        assert bool(viewer.locator(".c8-cost, .c8-plot").count()) == (seat == 1)


def test_the_chosen_seat_lasts_and_the_board_stays_in_view(own_lab):
    own_lab.page.set_viewport_size({"width": 1280, "height": 800})
    viewer = own_lab.show(f"v = c8.replay({str(SAMPLES)!r}); v")
    choose(viewer, "Show", "What Owl saw")
    button(viewer, "Review").click()
    mistake, board = viewer.locator(".c8-review button").first, viewer.locator(".c8-board")
    for control in (mistake, button(viewer, "Play from here")):
        control.evaluate("(el) => el.scrollIntoView()")
        expect(board).not_to_be_in_viewport(ratio=0.9)
        control.click()
        if control is not mistake:
            expect(button(viewer, "Back")).to_be_visible()
        expect(board).to_be_in_viewport(ratio=0.99)
    button(viewer, "Back").click()
    expect(shown(viewer)).to_have_text("What Owl saw")
    button(viewer, "Game 1 of").click()
    button(viewer.get_by_role("dialog"), "2. ").click()
    expect(button(viewer, "Game 2 of")).to_be_visible()
    second = f"What {c8.read_logs(SAMPLES)[1].names[1]} saw"
    expect(shown(viewer)).to_have_text(second)
    own_lab.command("docmanager:save")
    own_lab.page.reload()
    own_lab.wait_for_kernel()
    expect(shown(viewer)).to_have_text(second)


def test_a_saved_review_opens_at_the_deal_with_comments_and_prints_every_move(new_page, tmp_path):
    log = c8.read_logs(SAMPLES)[0]
    review = c8.review(c8.parse_log(f"{log}# Well played.\n"), seat=1)
    review.step = 5
    review.save_html(tmp_path / "game.html")
    page = new_page(offline=True)
    page.goto((tmp_path / "game.html").as_uri())
    viewer = page.locator(".crazy8")
    expect(place(viewer)).to_have_text(f"0 / {len(log.moves)}")
    expect(viewer).to_contain_text("Well played.")
    expect(viewer.locator(".c8-review")).to_contain_text("Better: play the 7 of hearts")
    page.emulate_media(media="print")
    assert viewer.locator(".c8-moves").evaluate("(el) => el.scrollHeight <= el.clientHeight + 1")
    colours = "(all) => [...new Set(all.map((el) => getComputedStyle(el).color))]"
    texts = viewer.locator(".c8-move, .c8-comment, .c8-review p")
    assert texts.evaluate_all(colours) == ["rgb(0, 0, 0)"]


def test_one_seats_view_leaks_through_no_key_and_no_comment_form(lab):
    viewer = lab.show(f"{VIEW}; v.step = 3; v")
    choose(viewer, "Show", "What Bob saw")
    for key in ("PageUp", "PageDown", "a", "w", "Shift+A", "ArrowUp", "ArrowDown"):
        viewer.get_by_label("Show", exact=True).press(key)
        assert shown(viewer).inner_text() == "What Bob saw", key
    button(viewer, "Comment").click()
    expect(viewer.get_by_role("textbox", name="Comment")).to_have_value("")
    viewer.get_by_role("textbox", name="Comment").fill("Why hearts?")
    button(viewer, "Save comment").click()
    expect(viewer.locator(".c8-comment")).to_have_text("Why hearts?")
    assert lab.value("v.log.comments[3]") == "Hearts, for the king.\nWhy hearts?"
    button(viewer, "Play from here").click()
    play_out(viewer)
    button(viewer, "Replay").click()
    expect(shown(viewer)).to_have_text("What Bob saw")


def test_unsaved_comments_are_announced_guarded_and_downloaded(lab):
    viewer = lab.show(f"log = c8.parse_log({GAME!r}); c8.replay([log, log], seat=1)")
    button(viewer, "Comment").click()
    viewer.get_by_role("textbox", name="Comment").fill("A fair deal.")
    button(viewer, "Save comment").click()
    expect(viewer).to_contain_text("Your comments are saved nowhere")
    button(viewer, "Open a log").click()
    viewer.get_by_label("Log text").fill(GAME)
    expect(viewer.get_by_role("dialog")).to_contain_text("Opening a log loses your comments.")
    button(viewer, "Close").click()
    drop = """(el, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "game.c8"));
        el.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    viewer.evaluate(drop, GAME)
    expect(viewer.get_by_role("dialog")).to_contain_text("Lose your comments?")
    button(viewer, "Cancel").click()
    files = {}
    for name in ("Download log", "Download page"):
        with lab.page.expect_download() as download:
            button(viewer, name).click()
        files[Path(download.value.suggested_filename).suffix] = Path(download.value.path())
    assert [len(log.comments) for log in c8.read_logs(files[".c8"])] == [2, 1]
    assert "A fair deal." in files[".html"].read_text("utf-8")
    expect(viewer).not_to_contain_text("saved nowhere")
    button(viewer, "Open a log").click()
    button(viewer, "Open the text").click()
    expect(shown(viewer)).to_have_text("All hands")
    expect(viewer.locator(".c8-comment")).to_have_text("Hearts, for the king.")


def test_back_asks_before_it_leaves_comments_that_no_file_holds(lab):
    table = lab.show("c8.Table(c8.Game.from_position(['5D', '2C'], '5C'))")
    play_out(table)
    button(table, "Replay").click()
    button(table, "Open a log").click()
    table.get_by_label("Log text").fill(GAME)
    button(table, "Open the text").click()
    button(table, "Comment").click()
    table.get_by_role("textbox", name="Comment").fill("A fair deal.")
    button(table, "Save comment").click()
    expect(table).to_contain_text("Your comments are saved nowhere")
    button(table, "Back").click()
    button(table, "Cancel").click()
    expect(table).to_contain_text("A fair deal.")
    button(table, "Back").click()
    button(table, "Go back anyway").click()
    expect(table.locator(".c8-ending")).to_be_visible()


def test_a_review_that_is_showing_is_not_offered_again(lab):
    viewer = lab.show(f"c8.review(c8.parse_log({GAME!r}), seat=0)")
    viewer.locator(".c8-plot").wait_for()
    expect(button(viewer, "Review")).to_have_count(0)
    viewer.get_by_label("Show", exact=True).select_option(index=2)
    expect(button(viewer, "Review")).to_be_visible()


RECORD_GAMES = """
from crazy8_widget.session.history import record
from crazy8_widget.session.history_format import RecordedGame
text = str(c8.Game(seed=1).log)
for n in range(30):
    record(str(n), RecordedGame(str(n), "2026-01-01", "Countdown", "medium", "won", text=text))
"""


def test_my_games_opens_at_its_totals_with_back_first_and_readable_type_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 640})
    table = lab.show(f"{RECORD_GAMES}t = c8.Table(c8.Game.from_position(['5D', '2C'], '5C')); t")
    play_out(table)
    button(table, "My games").evaluate("(el) => el.scrollIntoView()")
    button(table, "My games").click()
    expect(table.get_by_role("table")).to_be_in_viewport(ratio=0.99)
    expect(button(table, "Back")).to_be_in_viewport(ratio=0.99)
    sizes = "(all) => all.map((el) => parseFloat(getComputedStyle(el).fontSize))"
    assert min(table.locator("td, th").evaluate_all(sizes)) >= 13
    heights = "(all) => all.map((el) => el.offsetHeight)"
    assert max(table.locator("th").evaluate_all(heights)) < 30  # No heading breaks in two.
    assert table.evaluate("(el) => el.scrollWidth <= el.clientWidth")
    lab.page.keyboard.press("Tab")
    expect(button(table, "Back")).to_be_focused()
