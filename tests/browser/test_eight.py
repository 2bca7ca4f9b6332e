"""A table for eight on a phone."""

from player import button, expect, playable

NAMES = ["Ann", "Alexandra", "Chris", "Grandma", "Bo", "Max", "Wilma", "Dad"]
HANDS = ["5D 9D", "5H KS", "6H QS", "7H JS", "10H 2C", "JH 3C", "QH 4C", "QD 6C"]
GAME = f"c8.Game.from_position({HANDS}, '5C', players={NAMES}, seed=1)"

# The text of each name, note or score that is cut short, is tiny, or spills out of the widget.
UNREADABLE = """(widget) => {
    const edges = widget.getBoundingClientRect();
    const parts = widget.querySelectorAll(".c8-name, .c8-note, .c8-sheet :is(td, bdi)");
    return [...parts].filter((part) => {
        const { left, right, width } = part.getBoundingClientRect();
        const isCut = part.scrollWidth > part.clientWidth + 1;
        const isTiny = parseFloat(getComputedStyle(part).fontSize) < 11;
        return width > 0 && (isCut || isTiny || left < edges.left || right > edges.right);
    }).map((part) => part.textContent);
}"""


def test_eight_can_read_the_table_the_score_sheet_and_the_replay_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 360, "height": 900})
    table = lab.show(f"c8.Table({GAME}, target=500)")
    expect(table.locator(".c8-name")).to_have_count(8)
    playable(table).tap()
    expect(button(table, "9 of diamonds, playable")).to_be_visible()
    assert table.evaluate(UNREADABLE) == []
    button(table, "9 of diamonds").press("Enter")
    expect(table.locator(".c8-sheet")).to_be_visible()
    assert table.evaluate(UNREADABLE) == []
    assert table.locator(".c8-sheet").evaluate("(el) => el.scrollWidth <= el.clientWidth")
    button(table, "Replay").tap()
    expect(button(table, "Play from here")).to_be_visible()
    assert table.evaluate(UNREADABLE) == []
