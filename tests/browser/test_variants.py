"""Solitaire, house rules, matches and the settings panel."""

import re

import pytest
from player import button, choose, expect, hand, play_out, record_motion, record_status, status

HOUSE = 'c8.Rules(players=4, draw_two="2", skip="Q", reverse="A")'
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
COURTS = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def name_of(card):
    return f"{COURTS.get(card[:-1], card[:-1])} of {SUIT_NAMES[card[-1]]}"


def test_solitaire_is_won_at_par_then_shown_and_retried(lab):
    table = lab.show("from crazy8_widget.coach.par import par_line; t = c8.solitaire(); t")
    line, dealt = lab.value("list(map(str, par_line(t.game)))"), hand(table)
    expect(table).to_contain_text(f"Draws 0 · Par {line.count('draw')}")
    moved = record_motion(table)
    for move in line:
        before = status(table).inner_text()
        button(table, "Draw" if move == "draw" else name_of(move)).click()
        expect(status(table)).not_to_have_text(before, use_inner_text=True)
    expect(table.locator(".c8-ending")).to_contain_text("par, a perfect game")
    lab.page.wait_for_timeout(100)
    assert "c8-confetti" in moved()
    button(table, "Show me").click()
    expect(status(table)).to_contain_text(f"That is par: {line.count('draw')} draws.")
    button(table, "Retry").click()
    expect(status(table)).to_contain_text("Back to the start.")
    assert hand(table) == dealt


@pytest.mark.parametrize(
    ("cards", "stock", "cause"),
    [
        ("2D 3D 4D 6D 7D 9D 10D JD QD KD AD", "2H 3C", "the hand is full at 12 cards"),
        ("2D 3D", "2H", "the stock is empty"),
    ],
)
def test_a_lost_solitaire_says_what_ended_it(lab, cards, stock, cause):
    game = f"c8.Game.from_position([{cards!r}], '5C', stock={stock!r})"
    table = lab.show(f"c8.Table({game})")
    held = len(cards.split())
    expect(table.get_by_role("meter")).to_have_attribute("aria-valuenow", str(held))
    button(table, "Draw").click()
    expect(table.locator(".c8-ending")).to_contain_text("You lose")
    expect(table.locator(".c8-ending")).to_contain_text(cause)
    button(table, "Harder: limit 7").click()
    expect(table).to_contain_text("Hand 6 of 7")


def test_four_players_meet_twos_skips_and_reverses(lab):
    others = '["2S 9C 9D", "QH 4D 6D 7D", "2D AH 3C"]'
    table = lab.show(
        f'c8.position("2H 2C AD QD 5S", "7H", others={others}, stock="JS KS 10S 3S 4S 6S 7S 9S", '
        f"rules={HOUSE}.replace(empty_stock='reshuffle'), seed=1)"
    )
    heard = record_status(table)
    expect(table.locator(".c8-rivals .c8-name")).to_have_text(["Fox", "Owl", "Hare"])
    expect(table).to_contain_text("Clockwise")
    button(table, "2 of hearts").click()
    expect(status(table)).to_contain_text(
        "Hare played the 2 of diamonds. Your turn. Play a 2 or take 2."
    )
    assert "Owl took 4 cards." in heard()
    expect(table.locator(".c8-owed")).to_have_text("+2")
    button(table, "2 of clubs").click()
    expect(status(table)).to_contain_text("Your turn")
    play_out(table)
    expect(table.locator(".c8-ending")).to_be_visible()


def test_a_skip_a_reverse_and_a_reshuffle_are_shown(lab):
    table = lab.show(
        'c8.position("QH AH 5C 6C", "7H", others=["2C 3C", "4H 4C 4S", "9H 9C 9S"], stock="", '
        f"rules={HOUSE}.replace(empty_stock='reshuffle', draw_limit=1), seed=2)"
    )
    heard = record_status(table)
    button(table, "Queen of hearts").click()
    expect(status(table)).to_contain_text("Hare played the 9 of hearts. Your turn")
    assert "You played the queen of hearts. Fox is skipped." in heard()
    button(table, "Ace of hearts").click()
    expect(status(table)).to_contain_text(re.compile("Fox drew .* Your turn"))
    expect(table).to_contain_text("Anticlockwise")
    assert "You played the ace of hearts. Play changes direction." in heard()
    assert any("The pile was shuffled into a new stock." in text for text in heard())


def test_nothing_carries_over_to_a_matchs_next_game(lab):
    game = (
        'c8.Game.from_position(["AH 2C 9S", "KC 4C", "JC 10C", "8D 9C 3C"], "7H", stock="4S 5S", '
        f"rules={HOUSE})"
    )
    table = lab.show(f"t = c8.Table({game}, target=1000); t")
    button(table, "Ace of hearts").click()
    expect(table).to_contain_text("Anticlockwise")
    play_out(table)
    points = lab.value("t.scene['sheet']['totals']")
    expect(table.get_by_role("row").last).to_have_text("Total" + "".join(map(str, points)))
    assert sum(points) > 0
    lab.python("frames = []; t.observe(lambda c: frames.extend(c.new['frames']), 'scene')")
    button(table, "Play again").click()
    expect(table).to_contain_text(f"Match to 1000: You {points[0]}")
    expect(table.locator(".c8-ending")).to_be_hidden()
    opening = lab.value("frames[0]")
    assert [opening[key] for key in ("step", "turn", "direction", "owed", "called")] == [
        0,
        1,
        1,
        0,
        None,
    ]


def test_settings_apply_from_the_next_deal(lab):
    # This view first sees the table after a move, and so has to ask for the form.
    table = lab.show("t = c8.play(seed=3); t.apply('2H'); t")
    button(table, "Settings").click()
    table.get_by_text("House rules").click()
    for menu, option in [("Opponent", "Easy"), ("Players", "3"), ("Skip", "Queens")]:
        choose(table, menu, option)
    lab.until("t._session.next_settings.rules == c8.Rules(players=3, skip='Q')")
    assert lab.value("t.game.rules == c8.CLASSIC")
    button(table, "Deal with these now").click()
    button(table, "Deal a new game").click()
    expect(table.locator(".c8-rivals small")).to_have_text(["easy", "easy"])
    button(table, "Rules").click()
    expect(table.get_by_role("listitem")).to_have_text(
        lab.value("t.game.rules.describe().splitlines()")
    )


def test_settings_offer_only_what_can_be_played_and_the_game_goes_on(lab):
    table = lab.show('t = c8.play(seed=3, rules=c8.Rules(skip="J")); t')
    button(table, "Settings").click()
    table.get_by_text("House rules").click()
    expect(table.get_by_label("Reverse").locator("option")).to_have_text(["Off", "Aces"])
    button(table, "Close").click()
    assert play_out(table) > 0


def test_display_settings_sort_and_colour_the_hand(lab):
    other, table = lab.show("c8.quiz()", 1), lab.show('c8.position("KC 2D 9S", "5H")')
    colours = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    faces = table.locator(".c8-near-side .c8-face, .c8-pile .c8-face")
    assert (hand(table)[0], faces.evaluate_all(colours)) == ("King of clubs", 2)
    button(table, "Settings").click()
    choose(table, "Sort cards", "By rank")
    choose(table, "Deck", "Four colours")
    expect(other).to_have_class(re.compile("c8-four"))
    assert (hand(table)[0], faces.evaluate_all(colours)) == ("2 of diamonds", 4)


def test_undo_goes_back_across_the_computers_moves(lab):
    table = lab.show("t = c8.play(seed=3); t")
    dealt = hand(table)
    expect(button(table, "Undo")).to_be_disabled()
    button(table, "2 of hearts").click()
    expect(status(table)).to_contain_text(re.compile("Computer .* Your turn"))
    button(table, "Undo").click()
    expect(status(table)).to_contain_text("You took back your move.")
    assert hand(table) == dealt


def test_a_new_deal_in_mid_game_asks_first(lab):
    table = lab.show("t = c8.play(seed=3); t.apply('2H'); t")
    button(table, "New deal").click()
    button(table, "Keep playing").click()
    assert lab.value("t.game.seed") == 3
    button(table, "New deal").click()
    button(table, "Deal a new game").click()
    expect(button(table, "Undo")).to_be_disabled()
    assert lab.value("t.game.seed") != 3


def test_a_failed_save_shows_on_the_table(lab):
    game = "c8.Game.from_position(['5D', '2C'], '5C')"
    table = lab.show(f"t = c8.Table({game}, save='essay.txt'); t")
    (lab.folder / "essay.txt").write_text("My essay")
    button(table, "5 of diamonds").click()
    expect(table.get_by_role("alert")).to_contain_text("This game is not saved")
    assert (lab.folder / "essay.txt").read_text() == "My essay"
    assert lab.value("len(t.logs)") == 1
