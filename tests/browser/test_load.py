"""Long use and rough use."""

import random

import pytest
from player import button, expect, status

PLAY_OUT = """
def play_out(table):
    while not table.game.is_over:
        table.apply(c8.bots.medium(table.game.view()))
"""
# A trait observer runs under the table's lock, so it must always find a whole game, and one that
# holds still. It lingers, or two threads would seldom meet even with no lock.
WATCHER = """
import asyncio, collections, pathlib, threading, time
t = c8.play("easy", seed=1)
torn, changes = [], collections.Counter()
def count_cards(change):
    game, log = t.game, t.game.log
    time.sleep(0.02)
    cards = [*game.stock, *game.view().pile, *(c for p in game.players for c in p.hand)]
    changes[threading.current_thread().name == "mover"] += 1
    if len(cards) != 52 or len(set(cards)) != 52 or str(t.game.log) != str(log):
        torn.append(cards)
t.observe(count_cards, "scene")
t
"""
# The cell waits on a thread. From ipykernel 7.4 a click goes to the shell that last sent to its
# widget, so a cell that made these moves itself would hold every click back until it ended.
MOVER = """
def keep_moving():
    threading.current_thread().name = "mover"
    changes.clear()
    while not pathlib.Path("stop").exists():
        try:
            t.new_game() if t.game.is_over else t.apply(t.game.legal_moves()[0])
        except (c8.IllegalMove, IndexError):
            pass  # a click got in first
        time.sleep(0.15)
    return changes[True], changes[False]
by_cell, by_clicks = await asyncio.to_thread(keep_moving)
"""
KEYS = ["Enter", "Space", "Escape", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", *"ddbaxmz0"]
# The table can shrink or scroll between aiming a click and making it. That is the monkey's miss.
IGNORE_MISSES = """(root) => {
    const ignore = (event) => {
        if (event.composedPath().includes(root)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
    };
    for (const name of ["mousedown", "mouseup", "click"]) addEventListener(name, ignore, true);
}"""
TARGETS = """(root) => {
    root.scrollIntoView({ block: "nearest" });
    const points = [...root.querySelectorAll("button")]
        .filter((el) => !/Download/.test(el.textContent))
        .map((el) => el.getBoundingClientRect()).filter((r) => r.width)
        .map((r) => [r.x + r.width / 2, r.y + r.height / 2])
        .filter((point) => root.contains(document.elementFromPoint(...point)));
    return points.length && points;
}"""


@pytest.mark.parametrize("games", [60, pytest.param(1000, marks=pytest.mark.soak)])
def test_many_games_leave_the_page_no_larger(own_lab, games):
    short_games = "c8.Rules(hand_size=3, draw_limit=1)"
    table = own_lab.show(f"{PLAY_OUT}t = c8.play(rules={short_games}, seed=2); t")
    nodes = "(el) => el.querySelectorAll('*').length"
    before, opening = table.evaluate(nodes), status(table).inner_text()
    for _ in range(games // 20):
        own_lab.python("for _ in range(20): play_out(t); t.new_game()")
    own_lab.python("t.new_game(); t.new_game(seed=2)")
    expect(status(table)).to_have_text(opening, use_inner_text=True)
    expect(table.locator(".c8-confetti")).to_have_count(0)
    assert own_lab.value("len(t.logs)") == games
    assert table.evaluate(nodes) == before
    assert own_lab.errors == []


def test_answered_clicks_leave_nothing_in_the_kernel(lab):
    table = lab.show('t = c8.position("5D KH", "5C", seed=1); t')
    entries = "sum(len(part) for part in vars(t.comm).values() if isinstance(part, dict))"
    before = lab.value(entries)
    button(table, "King of hearts").click()
    expect(status(table)).to_contain_text("does not go on")
    assert lab.value(entries) == before


@pytest.mark.parametrize("acts", [600, pytest.param(2000, marks=pytest.mark.soak)])
def test_a_monkey_and_a_cell_share_a_game(threaded_lab, acts):
    lab, chance = threaded_lab, random.Random(8)
    table = lab.show(WATCHER)
    table.evaluate(IGNORE_MISSES)
    button(table, "Hint").click()
    expect(status(table)).to_contain_text("Hint")
    lab.start(MOVER, 1)
    expect(status(table)).to_contain_text("Computer")
    cells, root = lab.sources(), table.element_handle()
    table.click(position={"x": 30, "y": 30})
    for _ in range(acts):
        if chance.random() < 0.6:
            targets = lab.page.wait_for_function(TARGETS, arg=root).json_value()
            lab.page.mouse.click(*chance.choice(targets))
        else:
            lab.page.keyboard.press(chance.choice(KEYS))
    (lab.folder / "stop").touch()
    lab.finish()
    assert lab.cell(1).locator(".jp-OutputArea-output").all_inner_texts() == []
    torn, by_cell, by_clicks = lab.value("len(torn), by_cell, by_clicks")
    assert (torn, lab.errors, lab.sources()) == (0, [], cells)
    assert by_clicks > 20, "clicks did not run beside the cell"
    assert by_cell > 20
    assert lab.value(
        "all(c8.parse_log(str(log)).moves == log.moves for log in [*t.logs, t.game.log])"
    )
