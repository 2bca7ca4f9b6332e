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
