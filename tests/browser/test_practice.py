"""Practising one's mistakes, in JupyterLab."""

from player import button, expect, hand

WASTED_EIGHT = """
def game_of(hands, moves, **position):
    game = c8.Game.from_position(hands, "5H", seed=0, **position)
    for move in moves:
        game.apply(move)
    return game
wasted = game_of(["8C 2H 9H", "3S 4S 6D"], ["8C:S"])
"""


def test_a_review_leads_to_practice_by_keys_and_back(lab):
    widget = lab.show(f"{WASTED_EIGHT}c8.review(wasted)")
    button(widget, "Practise").press("Enter")
    expect(widget).to_contain_text("Position 1 of 1.")
    button(widget, "8 of clubs").press("Enter")
    button(widget, "Diamonds").press("Enter")
    expect(widget).to_contain_text("Save an eight for when you are stuck.")
    expect(button(widget, "Try again")).to_be_focused()
    lab.page.keyboard.press("Enter")
    button(widget, "9 of hearts, playable").press("Enter")
    expect(widget).to_contain_text("Your choice in the game: play the 8 of clubs and call spades.")
    button(widget, "Back").press("Enter")
    expect(button(widget, "Practise")).to_be_visible()


def test_the_next_position_may_be_from_a_table_of_another_size(lab):
    ending = 'game_of(["2H 9H", "2S"], ["2H", "2S"], stock="")'
    crowded = 'game_of(["8C 2H", "3S 4S", "6D 7D"], ["8C:S"])'
    widget = lab.show(f"{WASTED_EIGHT}c8.practice([{ending}, {crowded}])")
    button(widget, "9 of hearts, playable").click()
    button(widget, "Next position").click()
    expect(button(widget, "8 of clubs, playable")).to_be_visible()
    assert len(hand(widget)) == 2
    expect(widget.locator(".c8-plate")).to_have_count(3)
    expect(button(widget, "Next position")).to_be_hidden()


def test_a_review_with_no_mistake_says_so_beside_the_button(lab):
    widget = lab.show(f"{WASTED_EIGHT}c8.review(game_of(['8C 2H', '3S 4S'], ['2H']))")
    button(widget, "Practise").click()
    expect(widget).to_contain_text("found no clear mistake. Well played!")
