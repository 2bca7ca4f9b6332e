"""Two people at one screen, and coming back to a game."""

from player import button, choose, expect, hand, play_out, status, take_turn

FACES = ".c8-seat .c8-open"
ANN_AND_BOB = "c8.Game.from_position(['5D 9D 2S', '6D KS'], '5C', players=['Ann', 'Bob'])"
TAP_TWICE = """async (el, [first, pause, second]) => {
    el.querySelector(first).click();
    await new Promise((done) => setTimeout(done, pause));
    while (!el.querySelector(second)) await new Promise(requestAnimationFrame);
    el.querySelector(second).click();
}"""


def test_two_people_are_seated_from_settings_and_play_behind_a_cover(lab):
    table = lab.show("t = c8.play(seed=3); t")
    button(table, "Settings").click()
    choose(table, "Opponent", "Person")
    table.get_by_label("Name 2").fill("You")
    table.get_by_label("Name 1").fill("Ann")
    expect(table.get_by_label("Name 2")).to_have_attribute("aria-invalid", "true")
    table.get_by_label("Name 2").fill("<b>Bob")
    button(table, "Deal with these now").click()
    expect(table.locator(".c8-cover")).to_contain_text("Ann is next")
    assert lab.value("list(t.scores)") == ["Ann", "<b>Bob"]
    lab.python("t.new_game(seed=3)")
    expect(status(table)).to_contain_text("<b>Bob is next")
    for _ in range(2):
        expect(button(table, "Show my cards")).to_be_visible()
        expect(table.locator(FACES)).to_have_count(0)
        button(table, "Show my cards").click()
        expect(table.locator(FACES)).to_have_count(1)
        while not lab.value("bool(t.scene['cover'])"):
            take_turn(table)
    lab.python("while not t.outcome: t.apply(t.game.legal_moves()[0])")
    button(table, "Review <b>Bob").click()
    expect(button(table, "Back")).to_be_visible()


def test_the_keyboard_follows_the_cover_and_a_double_click_lifts_none(lab):
    table = lab.show(f"c8.Table({ANN_AND_BOB}, c8.Player('Bob'))")
    button(table, "Show my cards").press("Enter")
    expect(button(table, "5 of diamonds")).to_be_enabled()
    button(table, "5 of diamonds").press("Enter")
    expect(button(table, "Show my cards")).to_be_focused()
    expect(button(table, "Show my cards")).to_be_enabled()
    lab.page.keyboard.press("Enter")
    expect(button(table, "6 of diamonds")).to_be_focused()
    button(table, "6 of diamonds").click()
    button(table, "Show my cards").dispatch_event("click", {"detail": 2})
    button(table, "Undo").click()
    expect(status(table)).to_contain_text("Bob's move was taken back. Bob is next")
    expect(table.locator(FACES)).to_have_count(0)


def test_a_match_is_resumed_after_the_kernel_restarts(own_lab):
    lab, code = own_lab, "import crazy8_widget as c8; t = c8.play(seed=3, target=500); t"
    table = lab.show(code)
    play_out(table)
    button(table, "Play again").click()
    expect(table.locator(".c8-ending")).to_be_hidden()
    take_turn(table)
    expect(button(table, "Hint")).to_be_enabled()
    cards, scores = hand(table), lab.value("list(t.scores.values())")
    lab.page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    table = lab.show(code)
    button(
        table, f"Resume: 2 players, against medium, match {scores[0]}-{scores[1]}, today"
    ).click()
    expect(status(table)).to_contain_text("The game is resumed.")
    assert hand(table) == cards
    expect(button(table, "Resume")).to_have_count(0)
    button(table, "Undo").click()
    expect(status(table)).to_contain_text("You took back your move.")


def test_a_long_match_shows_its_newest_game_and_is_not_wiped_unasked(lab):
    table = lab.show(
        "t = c8.play(seed=1, target=9000)\n"
        "for seed in range(10):\n"
        "    t.new_game(seed)\n"
        "    while not t.outcome: t.apply(t.game.legal_moves()[0])\n"
        "t"
    )
    expect(table.get_by_role("row", name="Game 10")).to_be_in_viewport(ratio=0.9)
    button(table, "Settings").click()
    choose(table, "Players", "3")
    expect(button(table, "Play again")).to_have_text("Play again")
    button(table, "Close").click()
    button(table, "Play again").click()
    button(table, "Keep the match").click()
    button(table, "Play again: game 11").click()
    expect(table.locator(".c8-ending")).to_be_hidden()
    assert lab.value("t.game.rules.players, sum(t.scores.values()) > 0") == (2, True)


def test_a_second_tap_or_enter_does_not_open_the_next_hand(lab):
    table = lab.show(f"c8.Table({ANN_AND_BOB}, c8.Player('Bob'))")
    button(table, "Show my cards").click()
    expect(button(table, "5 of diamonds")).to_be_enabled()
    opened = table.evaluate(
        """async (el) => {
            el.querySelector("[aria-label^='5 of diamonds']").click();
            while (el.querySelector(".c8-cover").hidden) await new Promise(requestAnimationFrame);
            el.querySelector(".c8-cover button").click();
            await new Promise((done) => setTimeout(done, 500));
            return el.querySelectorAll(".c8-open").length;
        }"""
    )
    assert opened == 0
    button(table, "Show my cards").click()
    expect(button(table, "6 of diamonds")).to_be_visible()


def test_a_stopped_table_is_offered_the_game_of_its_own_cell(own_lab):
    lab, code = own_lab, "import crazy8_widget as c8; c8.play()"
    hands = []
    for cell in (0, 1):
        take_turn(table := lab.show(code, cell))
        button(table, "Hint").click()
        table.locator(".c8-chances li").first.wait_for()
        hands.append(hand(table))
    table = lab.show(code, 0)
    button(table, "Resume: 2 players, against medium").click()
    expect(status(table)).to_contain_text("resumed")
    assert hand(table) == hands[0]
    expect(button(table, "Other games")).to_be_visible()


def test_a_refused_name_stays_to_be_mended_and_holds_up_the_deal(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 768})
    table = lab.show("t = c8.play(c8.Player('Bob'), name='Ann', seed=3); t")
    button(table, "Settings").click()
    table.get_by_text("House rules").click()
    expect(button(table, "Deal with these now")).to_be_in_viewport(ratio=1)
    table.get_by_label("Name 2").fill("ann")
    button(table, "Deal with these now").click()
    expect(table.get_by_role("dialog")).to_contain_text("Two players are called")
    table.get_by_label("Name 2").fill("Cy")
    choose(table, "Hands", "Open hands")
    table.get_by_label("Deal number").fill("7")
    choose(table, "Led by", "Cy")
    button(table, "Deal with these now").click()
    expect(table.locator(FACES)).to_have_count(2)
    assert lab.value("t.game.seed, list(t.scores), t.game.turn") == (7, ["Ann", "Cy"], 1)


def test_a_second_tap_after_show_my_cards_plays_no_card(lab):
    table = lab.show(f"t = c8.Table({ANN_AND_BOB}, c8.Player('Bob')); t")
    table.evaluate(TAP_TWICE, [".c8-cover button", 450, "[aria-label^='5 of diamonds']"])
    expect(button(table, "5 of diamonds")).to_be_enabled()
    assert lab.value("t.game.log.moves") == ()


def test_with_open_hands_a_second_tap_plays_no_card_of_the_next_child(lab):
    table = lab.show(f"t = c8.Table({ANN_AND_BOB}, c8.Player('Bob'), open_hands=True); t")
    cards = ["button[aria-label^='5 of diamonds']", "button[aria-label^='6 of diamonds']"]
    table.evaluate(TAP_TWICE, [cards[0], 600, cards[1]])
    expect(status(table)).to_contain_text("Bob to play.")
    expect(button(table, "6 of diamonds")).to_be_enabled()
    assert lab.value("len(t.game.log.moves)") == 1


def test_a_reloaded_page_stays_covered_until_its_cards_are_asked_for(own_lab):
    lab = own_lab
    table = lab.show(f"t = c8.Table({ANN_AND_BOB}, c8.Player('Bob')); t")
    button(table, "Show my cards").click()
    expect(table.locator(FACES)).to_have_count(1)
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    expect(button(table, "Show my cards")).to_be_visible()
    expect(button(table, "Hint")).to_be_disabled()
    lab.python("t.hint()")
    button(table, "Draw").click()
    expect(table.locator(FACES)).to_have_count(0)
    button(table, "My games").click()
    button(table, "Back").click()
    expect(button(table, "Show my cards")).to_be_visible()
    expect(table.locator(FACES)).to_have_count(0)
    button(table, "Show my cards").click()
    button(table, "5 of diamonds").click()
    expect(table.locator(".c8-cover")).to_contain_text("Bob is next")
