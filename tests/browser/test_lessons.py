"""Tasks, puzzles, the analysis board and the record of games."""

import re

from models import CARDS, written
from models import GAME as PROGRAM
from player import button, choose, expect, play_out, playable, status

TASK = """t = c8.position("8S 5D KH", top="5C", others="9H 2D", stock="", goal="5D", replies=["2D"],
    prompt="Play a card, but **keep your eight**.", feedback={"8S": "Save it.", "KH": "<i>No."})
t"""
GAME = """game = c8.Game(players=[c8.Player("Ann", "easy"), c8.Player("Bob", "medium")], seed=3)
while not game.is_over: game.take_turn()
"""


def test_a_task_answers_each_try(lab):
    table = lab.show(TASK)
    expect(table.locator("strong", has_text="keep your eight")).to_be_visible()
    button(table, "King of hearts").click()
    expect(status(table)).to_contain_text("Not quite. <i>No.")
    button(table, "8 of spades").click()
    button(table, "Hearts").click()
    expect(status(table)).to_contain_text("Save it.")
    expect(button(table, "Try again")).to_be_focused()
    lab.page.keyboard.press("Enter")
    button(table, "5 of diamonds, playable").click()
    expect(status(table)).to_contain_text("Solved.")
    assert lab.value("t.solved, str(t.last_move.move)") == (True, "2D")


def test_a_finished_game_is_in_my_games_and_offers_a_puzzle(lab):
    table = lab.show("c8.play(seed=2)")
    play_out(table)
    button(table, "My games").click()
    expect(table).to_contain_text("Classic against medium")
    button(table, "Clear").click()
    button(table, "Clear for good").click()
    expect(status(table)).to_contain_text("No games yet")
    button(table, "Back").click()
    button(table, "Today's puzzle").click()
    expect(table).to_contain_text("Play and win.")
    button(table, "Hint").click()
    expect(status(table)).to_contain_text("Press Hint again")


def test_a_click_on_a_reviewed_card_tries_a_side_line(lab):
    viewer = lab.show(GAME + "c8.review(game)")
    best = viewer.locator(".c8-card.c8-best")
    expect(best).to_have_attribute("data-tag", re.compile(r"\d+%"))
    best.click()
    expect(playable(viewer).or_(viewer.locator(".c8-may")).first).to_be_visible()
    button(viewer, "Back to the game").click()
    expect(viewer.locator(".c8-plot")).to_be_visible()


def test_arrow_keys_in_show_step_and_the_future_stays_hidden(lab):
    viewer = lab.show(GAME + "c8.replay(game, seat=1, hide_future=True)")
    choose(viewer, "Show", "What Ann saw")
    viewer.get_by_label("Show", exact=True).press("ArrowDown")
    expect(viewer.get_by_role("listitem")).to_have_count(2)
    expect(viewer.locator(".c8-rivals .c8-open")).to_have_count(0)


def test_a_log_is_opened_commented_on_and_downloaded(lab, cases):
    viewer = lab.show("c8.replay()")
    viewer.get_by_label("Log text").fill("hello")
    button(viewer, "Open the text").click()
    expect(viewer).to_contain_text("There is no game here")
    viewer.get_by_label("Log file").set_input_files(cases / "logs/clean.c8")
    button(viewer, "Comment").click()
    viewer.get_by_role("textbox", name="Comment").fill("A *good* deal")
    button(viewer, "Save comment").click()
    expect(viewer.locator("em")).to_have_text("good")
    with lab.page.expect_download() as download:
        button(viewer, "Download log").click()
    text = download.value.path().read_text()
    assert "# A *good* deal" in text
    files = lab.page.evaluate_handle(
        "(s) => { const t = new DataTransfer(); t.items.add(new File([s], 'a.c8')); return t }",
        text.replace("good", "dropped"),
    )
    viewer.dispatch_event("drop", {"dataTransfer": files})
    expect(viewer.locator("em")).to_have_text("dropped")


def test_a_students_own_program_is_played_by_clicking(lab):
    (lab.folder / "crazy_eights.py").write_text(written(CARDS + PROGRAM))
    table = lab.show("c8.play_program('crazy_eights.py')")
    assert play_out(table) > 0
