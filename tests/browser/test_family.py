"""The rules that families play, and Countdown, at the table."""

from player import button, choose, expect, record_motion, record_status, status

FIVES = 'c8.position("5D 5H 5S 9C", "5C", others="9S 9D KS KD", stock="3H 4H 6H", rules=c8.FAMILY)'


def test_cards_of_a_rank_are_added_by_touch_and_last_card_can_be_forgotten(lab):
    lab.speed("Normal")
    table = lab.show(f"t = {FIVES}; t")
    moved, heard = record_motion(table), record_status(table)
    for name in ("5 of hearts", "5 of diamonds", "5 of spades"):
        button(table, name).tap()
    expect(table).to_contain_text("On top: 5 of spades")
    button(table, "Play 3 cards").tap()
    expect(status(table)).to_contain_text("Take 2 cards")
    assert lab.value("str(t.game.log.moves[0])") == "5H 5D 5S"
    assert any("last card" in text and "5 of spades" in text for text in heard())
    lab.page.wait_for_timeout(100)
    assert moved().count("c8-pile") == 3
    button(table, "Undo").click()
    expect(status(table)).to_contain_text("You took back your move.")
    for name in ("5 of hearts", "5 of spades", "Last card", "5 of diamonds", "Play 3 cards"):
        button(table, name).click()
    lab.until("t.game.log.moves[:1] == (c8.Move('5H 5S 5D!'),)")
    expect(button(table, "Last card")).to_have_attribute("aria-pressed", "false")


def test_keys_add_a_card_and_escape_cancels(lab):
    table = lab.show(f"t = {FIVES}; t")
    button(table, "5 of diamonds").press("Enter")
    expect(button(table, "Play just this")).to_be_focused()
    lab.page.keyboard.press("Escape")
    expect(button(table, "5 of diamonds, playable")).to_be_focused()
    for key in ("Enter", "ArrowDown", "Enter", "Enter"):
        lab.page.keyboard.press(key)
    lab.until("t.game.log.moves[:1] == (c8.Move('5D 5S'),)")
    button(table, "Undo").click()
    expect(status(table)).to_contain_text("You took back your move.")
    button(table, "9 of clubs").click()
    lab.until("t.game.log.moves[:1] == (c8.Move('9C'),)")


def test_countdown_shows_levels_and_wild_cards_and_settings_has_the_short_game(lab):
    game = "c8.Game.from_position(['3H', '9C 9D'], '5C', levels=[3, 8], rules=c8.COUNTDOWN, seed=1)"
    table = lab.show(f"t = c8.Table({game}); t")
    expect(table.locator(".c8-level")).to_have_text(["Level 8", "Level 3"])
    button(table, "3 of hearts, wild").click()
    button(table, "Spades").click()
    expect(table.locator(".c8-banner")).to_have_text("Level 2")
    expect(table.locator(".c8-level")).to_have_text(["Level 8", "Level 2"])
    button(table, "Settings").click()
    choose(table, "Game", "Family")
    expect(table.get_by_label("Match")).to_be_visible()
    choose(table, "Game", "Countdown")
    choose(table, "Length", "Short, from 4")
    button(table, "Deal with these now").click()
    button(table, "Deal a new game").click()
    expect(table.locator(".c8-level")).to_have_text(["Level 4", "Level 4"])


def test_a_click_does_what_the_player_meant(lab):
    table = lab.show("t = c8.position('8S 9H', '5C', rules=c8.FAMILY, others='2D 3D 4D'); t")
    button(table, "8 of spades").click()
    button(table, "Last card").click()
    button(table, "Hearts").click()
    lab.until("t.game.log.moves[:1] == (c8.Move('8S:H!'),)")

    table = lab.show("t = c8.position('9C 9H 4C KD', '5C', rules=c8.FAMILY); t")
    button(table, "9 of clubs").click()
    button(table, "4 of clubs").click()
    bar, said = (each.bounding_box() for each in (table.locator(".c8-several"), status(table)))
    assert bar["y"] > said["y"] + said["height"]
    assert lab.value("t.game.log.moves == ()")

    table = lab.show("t = c8.solitaire(seed=1); t")
    button(table, "Draw").dblclick(delay=120)
    button(table, "Pile").click()
    expect(table.get_by_role("dialog")).to_contain_text("Clubs:")
    assert lab.value("len(t.game.log.moves)") == 1


def test_small_screens_hide_no_corner_of_a_card_and_no_score(lab):
    corners_hidden = """(el) => [...el.querySelectorAll(".c8-near-side .c8-face")]
    .filter((face) => {
        const { x, y, width } = face.getBoundingClientRect();
        return !face.contains(document.elementFromPoint(x + width * 0.15, y + width * 0.5));
    }).length"""
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    table = lab.show("c8.position('8S 9H 2C KD', '5C')")
    button(table, "8 of spades").click()
    assert table.evaluate(corners_hidden) == 0
    lab.page.set_viewport_size({"width": 360, "height": 900})
    table = lab.show("c8.play(rules=c8.COUNTDOWN, seed=4)")
    lab.page.wait_for_timeout(500)
    assert table.evaluate(corners_hidden) == 0
    names = ["Alexandra", "Christopher", "Grandma"]
    game = f"c8.Game.from_position(['5D', '8C', 'KC'], '5C', players={names})"
    table = lab.show(f"t = c8.Table({game}, target=100); t.apply('5D'); t")
    assert table.locator(".c8-sheet").evaluate("(el) => el.scrollWidth <= el.clientWidth")
