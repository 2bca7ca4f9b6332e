"""Stepping through games, in a notebook and in a saved page."""

import json
import subprocess
import sys
from pathlib import Path

from lab import watch
from player import button, choose, expect, hand, play_out, record_motion, status

import crazy8_widget as c8
from crazy8_widget.drawing import art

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
    button(viewer, "Game 1 of 10000").click()
    expect(viewer.get_by_role("dialog").get_by_role("listitem").nth(1)).to_contain_text(
        "does not go on"
    )
    button(viewer, "Later games").click()
    expect(button(viewer, "21. Ann and Bob")).to_be_visible()
    viewer.get_by_label("Game number").fill("10000")
    button(viewer, "Open").click()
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
    assert lab.cell(1).locator("img").evaluate("(img) => img.naturalWidth") == 640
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
