"""A game against the computer, as a player meets it."""

import json
import re

from player import (
    button,
    expect,
    focus_label,
    hand,
    play_out,
    playable,
    record_motion,
    record_status,
    status,
)

VERDICTS = {(0,): "You win", (1,): "Computer wins", (0, 1): "You and Computer tie"}
EIGHT = 't = c8.position("8S 5D KH 2H", "5C", others="3H 4C 9D", stock="6S 7S"); t'
HUNT = 't = c8.position("5D 2S 3S", "5C", others="KC QC", stock="4S 6S 9D 2C"); t'


def test_whole_games_are_played_by_clicking(lab):
    table = lab.show("t = c8.play(seed=11, rules=c8.Rules(hand_size=3, draw_limit=1)); t")
    for number, first in enumerate([0, 1, 0], start=1):
        assert "Deal " not in table.inner_text()
        assert play_out(table) > 0
        seed, winners, opener = lab.value(
            "t.game.seed, t.outcome.winners, t.game.view().history[0].seat"
        )
        ending = table.locator(".c8-ending")
        expect(ending).to_contain_text(VERDICTS[winners])
        expect(ending).to_contain_text(re.compile(rf"Deal\s{seed}"))
        tally = re.search(r"You (\d), Computer (\d)(?: · Ties: (\d))?", ending.inner_text())
        assert sum(int(count or 0) for count in tally.groups()) == number
        assert opener == first
        if number < 3:
            lab.python(f"t.new_game({number})") if first else button(table, "Play again").click()
            expect(ending).to_be_hidden()


def test_the_table_shows_the_position(lab):
    table = lab.show(EIGHT)
    assert hand(table) == [
        "5 of diamonds, playable",
        "8 of spades, playable",
        "2 of hearts",
        "King of hearts",
    ]
    expect(table.get_by_role("button", name="Pile: 5 of clubs")).to_be_visible()
    expect(button(table, "Draw")).to_have_text("2")
    expect(table.locator(".c8-rivals")).to_contain_text("3 cards")
    expect(table.locator(".c8-turn")).to_contain_text("You")
    expect(button(table, "Pass")).to_be_hidden()
    raised, flat = (button(table, name).locator("svg").bounding_box() for name in ("5 of", "King"))
    assert raised["y"] < flat["y"] - 8


def test_a_card_that_does_not_fit_shakes_and_the_status_says_why(lab):
    table = lab.show(EIGHT)
    moved = record_motion(table)
    button(table, "King of hearts").click()
    expect(status(table)).to_have_text(
        "The king of hearts does not go on the 5 of clubs. Play a club, a 5 or an 8."
    )
    lab.page.wait_for_timeout(100)
    assert "c8-card" in moved()
    assert lab.value("len(t.game.log.moves)") == 0


def test_the_topmost_of_overlapping_cards_is_the_one_clicked(lab):
    table = lab.show('t = c8.position("2C 3C 4C", "5C", others="KD QD", stock=""); t')
    under, over = (button(table, name).locator("svg").bounding_box() for name in ("2 of", "3 of"))
    assert over["x"] + 4 < under["x"] + under["width"]
    lab.page.mouse.click(over["x"] + 4, over["y"] + 40)
    expect(table.get_by_role("button", name="Pile: 3 of clubs")).to_be_visible()


def test_an_eight_asks_for_a_suit_and_shows_the_call(lab):
    table = lab.show('t = c8.position("8S 5D KH 2H", "5C", others="3C 4C", stock=""); t')
    button(table, "8 of spades").click()
    expect(button(table, "Hearts")).to_contain_text("you hold 2")
    expect(button(table, "Spades")).to_contain_text("you hold 0")
    button(table, "Hearts").click()
    expect(table.locator(".c8-called")).to_have_text("Hearts called")
    expect(status(table)).to_have_text("Computer passed. Your turn. Play a heart or an 8.")


def test_escape_or_a_click_elsewhere_cancels_the_chooser(lab):
    table = lab.show(EIGHT)
    ways_out = [
        lambda: lab.page.keyboard.press("Escape"),
        button(table, "5 of diamonds").click,
        lab.cell(2).click,
    ]
    for leave in ways_out:
        button(table, "8 of spades").click()
        expect(table.get_by_role("dialog")).to_be_visible()
        leave()
        expect(table.get_by_role("dialog")).to_have_count(0)
    assert lab.value("len(t.game.log.moves)") == 0


def test_a_last_eight_asks_nothing_and_the_other_hand_is_turned_up(lab):
    table = lab.show('c8.position("8S", "5C", others="KD 2H")')
    expect(table.locator(".c8-near-side .c8-flag:visible")).to_have_text("1 card")
    button(table, "8 of spades").click()
    expect(table.locator(".c8-ending")).to_contain_text("You played every card.")
    expect(table.get_by_role("img", name="King of diamonds")).to_be_visible()


def test_five_quick_clicks_never_draw_past_a_playable_card(lab):
    table = lab.show('t = c8.position("KH 2D", "5C", stock="9H JC 4D 6D 7D", seed=1); t')
    expect(status(table)).to_contain_text("draw from the stock")
    expect(button(table, "Draw")).to_have_class(re.compile("c8-must"))
    box = button(table, "Draw").bounding_box()
    for pause in (0, 0, 0, 0, 0, 150, 150, 150, 150, 300):
        lab.page.mouse.click(box["x"] + 30, box["y"] + 40)
        lab.page.wait_for_timeout(pause)
    expect(playable(table)).to_have_count(1)
    assert lab.value("str(t.game.stock)") == "4D 6D 7D"


def test_pass_appears_when_it_is_legal_and_a_block_is_explained(lab):
    table = lab.show('c8.position("KH", "5C", others="2D 3D", stock="")')
    button(table, "Pass").click()
    expect(table.locator(".c8-ending")).to_contain_text("You win")
    expect(table.locator(".c8-ending")).to_contain_text("everyone passed")


def test_the_computer_moves_at_a_pace_and_each_turn_is_told_once(lab):
    lab.speed("Normal")
    table = lab.show(HUNT)
    heard, moved = record_status(table), record_motion(table)
    button(table, "5 of diamonds").click()
    expect(status(table)).to_contain_text("Your turn. No card fits")
    assert heard() == [
        "You played the 5 of diamonds.",
        "Computer to play.",
        "Computer is drawing…",
        "Computer drew 3 cards and played the 9 of diamonds.",
        "Your turn. No card fits, so draw from the stock.",
    ]
    assert moved().count("c8-pile") == 2


def test_reduced_motion_moves_nothing(lab):
    lab.speed("Fast")
    lab.page.emulate_media(reduced_motion="reduce")
    table = lab.show(HUNT)
    moved = record_motion(table)
    button(table, "5 of diamonds").click()
    expect(status(table)).to_contain_text("Your turn. No card fits")
    assert moved() == ""
    assert table.evaluate("(el) => el.getAnimations({ subtree: true }).length") == 0


def test_a_hint_marks_a_move_and_gives_each_chance(lab):
    table = lab.show(EIGHT)
    button(table, "Hint").click()
    expect(table.locator(".c8-best")).to_have_count(1)
    expect(table.locator(".c8-chances li")).to_have_count(5)
    expect(status(table)).to_contain_text(lab.value("t.hint().reason"))


def test_keys_on_a_card_do_not_reach_the_notebook(lab):
    table = lab.show(EIGHT)
    before = lab.sources()
    for focus in (button(table, "King").focus, lambda: table.click(position={"x": 30, "y": 30})):
        focus()
        for key in ("d", "d", "b", "a", "x", "m", "Escape", "Shift+M", "0", "0"):
            lab.page.keyboard.press(key)
    assert lab.sources() == before
    expect(table).to_be_visible()


def test_shift_enter_and_ctrl_s_do_reach_the_notebook(lab):
    table = lab.show(f"runs = globals().get('runs', 0) + 1; {EIGHT}")
    runs = lab.value("runs")
    button(table, "King").click()
    with lab.page.expect_response(
        lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
    ):
        lab.page.keyboard.press("Control+s")
    lab.page.keyboard.press("Shift+Enter")
    expect(status(table)).to_contain_text("Your turn")
    assert lab.value("runs") == runs + 1


def test_focus_stays_in_the_hand_when_its_card_leaves(lab):
    table = lab.show(HUNT)
    kept = button(table, "2 of spades").element_handle()
    button(table, "5 of diamonds").press("Enter")
    expect(status(table)).to_contain_text("Computer drew")
    assert focus_label(lab.page) == "2 of spades"
    assert kept.evaluate("(el) => el === document.activeElement")


def test_a_bots_crash_shows_its_line_and_the_game_goes_on(lab):
    bot = "def broken(view):\n    return view.legal_moves[99]\n"
    table = lab.show(f"{bot}c8.play(broken, seed=3)")
    playable(table).first.click()
    expect(table.get_by_role("alert")).to_contain_text("IndexError")
    expect(table.get_by_role("alert")).to_contain_text("line 2: return view.legal_moves[99]")
    expect(status(table)).to_contain_text("Your turn")


def test_an_error_in_a_handler_shows_on_the_table(lab):
    code = 't = c8.position("5D", "5C"); t.observe(lambda change: 1 / 0, "outcome"); t'
    table = lab.show(code)
    button(table, "5 of diamonds").click()
    expect(table.locator(".c8-notice")).to_contain_text("ZeroDivisionError")
    expect(table.locator(".c8-ending")).to_contain_text("You win")


def test_no_hidden_card_or_seed_crosses_the_wire(lab):
    traffic = []

    def listen(socket):
        socket.on("framereceived", lambda frame: traffic.append(frame))

    lab.page.on("websocket", listen)
    lab.switch_to()  # Its new kernel opens new sockets.
    lab.page.remove_listener("websocket", listen)
    table = lab.show("t = c8.play(seed=7 ** 9); t")
    button(table, "Hint").click()
    expect(table.locator(".c8-best")).to_have_count(1)
    sent = "".join(f if isinstance(f, str) else f.decode(errors="ignore") for f in traffic)
    own, hidden = lab.value(
        "[list(map(str, p)) for p in (t.game.view().hand, t.game.view().unseen)]"
    )
    assert all(json.dumps(card) in sent for card in own)
    assert not [card for card in hidden if json.dumps(card) in sent]
    assert str(7**9) not in sent
