"""The end of a game, and the screens that are opened from it."""

import pytest
from player import button, expect, hand

PLAY_OUT = "while not t.outcome: t.apply(t.game.legal_moves()[0])"
# How many lines each name on the score sheet takes, and whether the sheet scrolls sideways.
MEASURE_SHEET = """(sheet) => [
    [...sheet.querySelectorAll("bdi")].map((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }),
    sheet.scrollWidth > sheet.clientWidth,
]"""


def test_todays_puzzle_replaces_the_board_of_a_game_taken_up_from_a_replay(lab):
    table = lab.show(f"t = c8.play(seed=3)\n{PLAY_OUT}\nv = c8.replay(t); v")
    button(table, "Play from here").click()
    button(table, "New deal").wait_for()
    lab.python("s = v._top.session\nwhile not s.game.is_over: s.apply(s.game.legal_moves()[0])")
    button(table, "Today's puzzle").click()
    expect(table).to_contain_text("Play and win")
    expect(table.locator(".c8-ending")).to_be_hidden()
    assert len(hand(table)) == lab.value("len(c8.puzzle().game.hands[0])")


@pytest.mark.parametrize("names", [["Wilhelmina", "Christopher", "Alexandra"], ["Ann", "Bob"]])
def test_a_phones_score_sheet_breaks_no_name_and_hides_no_score(lab, names):
    lab.page.set_viewport_size({"width": 390, "height": 900})
    game = f"c8.Game(c8.Rules(players={len(names)}), players={names}, seed=3)"
    table = lab.show(f"t = c8.Table({game}, target=500)\n{PLAY_OUT}\nt")
    assert table.locator(".c8-sheet").evaluate(MEASURE_SHEET) == [[1] * len(names), False]


def test_a_debt_of_one_card_is_told_in_the_singular(lab):
    rules = "c8.Rules(draw_cards={'2': 1})"
    table = lab.show(f"c8.position('5D 9S', '5C', others='2D 3S', rules={rules})")
    button(table, "5 of diamonds").click()
    expect(table.locator(".c8-right")).to_have_text("+1card owed")
