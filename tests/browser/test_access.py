"""Everyone can play: any screen size, theme, input device or assistive technology."""

from pathlib import Path

import pytest
from player import button, expect, focus_label, hand, play_out, playable, status, tab_to

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
FINISHED = "g = c8.Game(seed=3, players=[c8.Player(n, c8.bots.easy) for n in 'AB'])\n"
FINISHED += "while not g.is_over: g.take_turn()\n"
CROWDED = 'c8.position(list(c8.Deck())[5:36], "2C", seed=1)'
SHARED = "c8.Game.from_position(['5D 5H 9C', 'KS'], '5C', players=['A', 'B'], rules=c8.FAMILY)"
SHARED = f"c8.Table({SHARED}, c8.Player('B'))"
# Each state: the cell, then the buttons that lead to it.
STATES = [
    (CROWDED, ["Hint"]),
    (CROWDED, ["8 of clubs"]),
    ('c8.play(seed=4, rules=c8.Rules(players=5, draw_two="2"))', []),
    ("c8.play(c8.Player('B'), seed=3, rules=c8.COUNTDOWN)", ["Settings"]),
    (SHARED, ["Show my cards", "5 of diamonds"]),
    (SHARED, ["Show my cards", "9 of clubs"]),
    ("c8.solitaire(seed=3)", ["Rules"]),
    ("c8.Table(c8.Game.from_position(['5D', '2C 3C'], '5C'), target=50)", ["5 of diamonds"]),
    (f"{FINISHED}r = c8.review(g.log); r.mistakes; r", ["Next move"]),
    (f"{FINISHED}c8.replay([g, g])", ["Game 1"]),
    ("c8.quiz(seed=1)", []),
    ("c8.quiz(positions=[c8.position('5D KH', '5C')])", ["Check"]),
    ("c8.position('5D KH', '5C', prompt='Play **one**.', goal='5D')", ["King of hearts"]),
    ("c8.puzzle(3)", ["Hint"]),
    ("c8.replay()", []),
    ("c8.play(seed=1)", ["My games"]),
]


def each_state(lab):
    for code, clicks in STATES:
        widget = lab.show(code)
        for name in clicks:
            before = widget.text_content()
            button(widget, name).click()
            expect(widget).not_to_have_text(before)
        for fold in widget.get_by_text("House rules").all():
            fold.click()
        yield widget


# The widget paints its own colours, so one theme stands for both outside `make soak`.
@pytest.mark.parametrize("theme", [pytest.param("Dark", marks=pytest.mark.soak), "Light"])
def test_axe_finds_nothing(lab, theme):
    lab.theme(theme)
    lab.page.evaluate(AXE.read_text())
    for widget in each_state(lab):
        found = widget.evaluate("async (el) => (await axe.run(el)).violations")
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
        assert widget.evaluate("(el) => getComputedStyle(el).backgroundColor") == "rgb(20, 85, 53)"


SPILLS = """(root) => {
    const box = root.getBoundingClientRect();
    const parts = root.querySelectorAll("button, .c8-face, .c8-plate, .c8-sign, .c8-panel, select");
    const out = (r) => r.width && (r.left < box.left || r.right > box.right);
    const page = box.right > innerWidth ? ["the widget"] : [];
    const spilt = [...parts].filter((el) => out(el.getBoundingClientRect()));
    return spilt.map((el) => el.outerHTML).concat(page);
}"""


# 640 CSS pixels is a 1280-pixel window at 200% zoom.
@pytest.mark.parametrize(
    "width", [360, *(pytest.param(wide, marks=pytest.mark.soak) for wide in (640, 2200))]
)
def test_nothing_spills_at_any_width(lab, width):
    lab.page.set_viewport_size({"width": width, "height": 1400})
    for widget in each_state(lab):
        assert widget.evaluate(SPILLS) == []


def test_each_of_31_cards_can_be_tapped_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 1400})
    table = lab.show(CROWDED)
    reachable = """(card) => {
        const face = card.firstChild.getBoundingClientRect();
        const index = [face.x + face.width * 0.13, face.y + face.height * 0.27];
        return card.offsetWidth >= 24 && card.contains(document.elementFromPoint(...index));
    }"""
    cards = table.locator("button.c8-card").all()
    assert [card.evaluate(reachable) for card in cards] == [True] * 31
    button(table, "8 of hearts").tap()
    button(table, "Spades").tap()
    expect(button(table, "8 of hearts")).to_have_count(0)


def test_the_seven_cards_dealt_lie_in_one_row_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 1400})
    cards = lab.show("c8.play(seed=1)").locator("button.c8-card")
    expect(cards).to_have_count(7)
    assert len(set(cards.evaluate_all("(cards) => cards.map((card) => card.offsetTop)"))) == 1


def test_a_hint_leaves_the_buttons_in_the_window(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 600})
    table = lab.show('c8.position("5D 8S 2C", "5C", seed=1)')
    button(table, "Hint").evaluate("(el) => el.scrollIntoView({ block: 'end' })")
    button(table, "Hint").click()
    expect(table.locator(".c8-chances")).to_be_in_viewport(ratio=0.99)
    expect(button(table, "Hint")).to_be_in_viewport(ratio=0.9)


def test_settings_open_at_their_title_on_a_short_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 560})
    table = lab.show("c8.play(seed=1)")
    button(table, "Settings").click()
    table.locator("select[name=game]").wait_for()
    expect(table.get_by_role("dialog").locator(".c8-title")).to_be_in_viewport(ratio=0.9)


def assert_focus_shows(page):
    outline = """() => {
        const el = document.activeElement;
        const style = getComputedStyle(el.matches(".c8-card") ? el.firstChild : el);
        const shows = el.closest(".crazy8") && style.outlineStyle !== "none";
        return shows ? parseFloat(style.outlineWidth) : 0;
    }"""
    assert page.evaluate(outline) >= 2, focus_label(page)


def press(page, key):
    page.keyboard.press(key)
    assert_focus_shows(page)


@pytest.mark.parametrize("colours", ["none", "active"])
def test_a_game_is_played_by_keyboard_alone(lab, colours):
    lab.page.emulate_media(forced_colors=colours)
    table, page = lab.show("t = c8.play(seed=3); t"), lab.page
    table.focus()
    press(page, "Tab")
    while not lab.value("t.game.is_over"):
        step = lab.value("len(t.game.log.moves)")
        press(page, "ArrowDown" if playable(table).count() else "ArrowUp")
        press(page, "Enter")
        if table.get_by_role("dialog").count():
            press(page, "ArrowRight")
            press(page, "Space")
        lab.until(f"len(t.game.log.moves) > {step}")
        assert_focus_shows(page)
    assert focus_label(page) == "Play again"
    tab_to(page, "^Replay")
    press(page, "Enter")
    expect(button(table, "Next move")).to_be_visible()
    press(page, "ArrowRight")
    expect(status(table)).to_contain_text("You played")


def test_arrow_keys_reach_every_card(lab):
    table = lab.show('c8.position("2C 3D 4S", "5C")')
    button(table, "2 of clubs").focus()
    labels = []
    for _ in range(3):
        labels.append(focus_label(lab.page))
        press(lab.page, "ArrowRight")
    assert labels == hand(table)


def test_the_quiz_is_taken_by_keyboard_alone(lab):
    quiz = lab.show("q = c8.quiz(seed=1); q")
    quiz.focus()
    press(lab.page, "Tab")
    for number in range(1, 9):
        expect(quiz).to_contain_text(f"Question {number} of 8")
        assert_focus_shows(lab.page)
        tab_to(lab.page, "^(Check|Draw)")
        press(lab.page, "Enter")
        expect(button(quiz, "Next question" if number < 8 else "Try another")).to_be_focused()
        if number < 8:
            press(lab.page, "Enter")
    expect(status(quiz)).to_contain_text(f"You scored {lab.value('q.score')} of 8.")


def test_cards_keep_their_colours_when_colours_are_forced(lab):
    lab.page.emulate_media(forced_colors="active")
    table = lab.show('c8.position("5D", "5C")')
    face = button(table, "5 of diamonds").locator(".c8-face")
    expect(face).to_have_css("color", "rgb(196, 23, 44)")
    assert play_out(table) == 1


def test_a_new_table_is_wholly_in_view_on_a_laptop(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    table = lab.show("\n" * 8 + "c8.play(seed=3)")
    expect(table).to_be_in_viewport(ratio=0.99)
