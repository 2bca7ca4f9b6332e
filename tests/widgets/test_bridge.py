"""What every widget does with what comes up from the browser, and when it is closed."""

import gc
import json
import sys
import threading
import time
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Layout, Widget
from ipywidgets.widgets import widget as registry

import crazy8_widget as c8
from crazy8_widget.widgets import bridge

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("xyz <", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab"), inner, max_size=2),
    max_leaves=5,
)


def test_a_click_moves_and_is_answered(browser):
    table = c8.position("5D KH", "5C", seed=1)
    assert "does not go on" in browser(table).ask("move", move="KH")
    assert browser(table).ask("move", move="5D") is None
    assert str(table.game.log.moves[0]) == "5D"


def test_a_move_and_its_answer_travel_in_one_message(browser):
    page = browser(c8.play(seed=3))
    page.ask("move", move="2H")
    assert page.heard[0]["state"].keys() >= {"scene", "done"}
    assert len(page.heard) == 1


def test_a_refusal_is_kept_out_of_the_traits(browser):
    page = browser(c8.position("5D KH", "5C"))
    refusal = page.ask("move", move="KH")
    assert [message["method"] for message in page.heard] == ["custom"]
    assert refusal not in str(page.widget.get_state())


def test_a_repeated_or_stale_request_is_dropped(browser):
    table = c8.solitaire(seed=1)
    request = {
        "ticket": "a",
        "revision": table.scene["revision"],
        "action": "move",
        "move": "draw",
    }
    answers = [browser(table).post(request) for _ in range(3)]
    assert answers == [
        {"ticket": "a"},
        {"ticket": "a", "stale": True},
        {"ticket": "a", "stale": True},
    ]
    assert len(table.game.log.moves) == 1


def test_malformed_messages_change_no_game(browser):
    table = c8.play(seed=3)
    page, before = browser(table), (table.game.log, table.scene)
    actions = st.sampled_from(["move", "setting", "retry", "show", "take", "replay", "back"]) | JSON
    revision = st.just(table.scene["revision"]) | JSON

    fields = dict.fromkeys(["move", "name", "value", "step", "seat"], JSON)

    @given(
        JSON
        | st.fixed_dictionaries(
            {
                "revision": revision,
                "action": actions,
            },
            optional=fields,
        )
    )
    def send(content):
        answer = page.post(content)
        assert answer.get("stale") or not answer["refused"].startswith("Python raised")
        assert (table.game.log, table.scene) == before

    send()


def test_a_game_in_play_cannot_be_opened_in_the_viewer(browser):
    assert "cannot be done now" in browser(c8.solitaire(seed=1)).ask("show")
    assert "cannot be done now" in browser(c8.play(seed=1)).ask("replay")


@pytest.mark.parametrize("make", [c8.play, c8.quiz, lambda: c8.replay(c8.Game())])
def test_an_overwritten_trait_is_refused_and_sent_again(browser, make):
    widget = make()
    page, before = browser(widget), widget.get_state()
    forged = {"scene": {"revision": 99}, "_esm": "", "outcome": 1, "score": 9, "step": 10**6}
    page.send(method="update", state=forged)
    assert widget.get_state() == before
    assert page.heard[-1]["state"]["scene"] == before["scene"]


def test_a_move_made_on_the_game_itself_makes_the_next_click_stale(browser):
    table = c8.position("5D 2D 9C", "5C", others="KD QD JD")
    request = {"ticket": "a", "revision": table.scene["revision"], "action": "move", "move": "9C"}
    table.game.apply("5D")
    assert browser(table).post(request)["stale"]
    assert (table.game.turn, table.scene["frames"][-1]["step"]) == (0, 2)


def test_a_click_waits_for_a_move_that_python_is_making(browser):
    thinking, answers = threading.Event(), []

    def slow(view):
        thinking.set()
        clicker.join(0.2)
        return view.legal_moves[0]

    def click():
        thinking.wait()
        revision = table.scene["revision"]
        answers.append(page.post({"ticket": "a", "revision": revision, "action": "undo"}))

    table = c8.Table(c8.Game.from_position(["5D 2D", "KD QD"], "5C"), slow)
    page, clicker = browser(table), threading.Thread(target=click)
    clicker.start()
    table.apply("5D")
    clicker.join()
    assert (answers, len(table.game.log.moves)) == ([{"ticket": "a", "stale": True}], 2)


@pytest.mark.parametrize("make", [c8.play, c8.quiz, lambda seed: c8.replay(c8.Game(seed=seed))])
def test_output_is_stable_and_has_a_still_picture(make):
    one, two = (make(seed=1)._repr_mimebundle_()[0] for _ in range(2))
    assert (one["text/plain"], one["text/html"]) == (two["text/plain"], two["text/html"])
    assert 'src="data:image/svg+xml;base64,' in one["text/html"]


def test_any_name_can_be_sent():
    table = c8.play(name="Zo\ud800ë", seed=1)
    json.dumps(
        [table.get_state("scene"), table._repr_mimebundle_()[0]["text/html"]], ensure_ascii=False
    ).encode()
    assert table.get_state()["scene"]["seating"]["names"][0] == "Zo\ufffdë"


def test_script_style_and_art_are_under_100_kb():
    table = c8.play()
    assert 20_000 < len((table._esm + table._css).encode()) < 100_000


@pytest.mark.parametrize("count", [100, pytest.param(1000, marks=pytest.mark.soak)])
def test_closed_tables_are_all_freed(count):
    Widget.close_all()
    tables = []
    for seed in range(count):
        table = c8.play(seed=seed)
        table.close()
        tables.append(weakref.ref(table))
    del table
    for _ in range(3):  # A collection is skipped while another thread is making one.
        gc.collect()
        time.sleep(0.1)
    left = registry._instances if hasattr(registry, "_instances") else Widget.widgets  # 8, or 7
    assert (sum(ref() is not None for ref in tables), left) == (0, {})


def test_closing_leaves_a_shared_layout_open():
    table, shared = c8.play(), Layout(width="500px")
    own, table.layout = table.layout, shared
    table.close()
    assert (own.comm, shared.comm is None) == (None, False)


def reachable(root):
    """The size of the data that an object holds, leaving out code and classes."""
    seen, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not callable(item):
            seen[id(item)] = sys.getsizeof(item)
            waiting += gc.get_referents(item)
    return seen


@pytest.mark.parametrize("many", [200, pytest.param(1000, marks=pytest.mark.soak)])
def test_many_games_leave_nothing_but_their_logs(play_out, many):
    table = c8.play(seed=1)

    def held_after(games):
        for _ in range(games):
            play_out(table)
            table.new_game()
        logs = reachable(table.logs)
        return sum(size for item, size in reachable(table).items() if item not in logs)

    early, late = held_after(10), held_after(many - 10)
    assert len(table.logs) == many
    # The list of logs takes up to 8 KB, and one deal's frames can be larger than another's.
    assert late - early < 40_000


def test_ipython_displays_the_widget_its_picture_and_its_whole_repr():
    table = c8.play(["easy"] * 4, seed=1, name="Wilhelmina")
    data, _ = DisplayFormatter().format(table)
    assert set(data) == {
        "application/vnd.jupyter.widget-view+json",
        "image/svg+xml",
        "text/html",
        "text/plain",
    }
    assert "still picture" not in data["image/svg+xml"]
    assert 'fill="#16603c"' not in data["image/svg+xml"]
    assert data["text/plain"] == repr(table)
    assert len(repr(table)) > 110


def test_each_screen_that_is_opened_has_a_number_of_its_own(browser, play_out):
    play_out(table := c8.play(seed=3))
    page, numbers = browser(table), []
    for action in ("puzzle", "history", "back", "back", "puzzle"):
        page.ask(action)
        numbers.append(table.scene["screen"])
    puzzle, history, puzzle_again, home, second_puzzle = numbers
    assert puzzle == puzzle_again
    assert len({puzzle, history, home, second_puzzle}) == 4


@pytest.mark.parametrize(("opponent", "scenes"), [("medium", 1), ("hard", 2)])
def test_a_click_waits_for_a_scene_to_leave_only_before_a_bot_thinks(
    browser, monkeypatch, opponent, scenes
):
    page, waits = browser(c8.play(opponent, seed=3)), []

    def count_scenes():
        return sum("scene" in message.get("state", {}) for message in page.heard)

    monkeypatch.setattr(bridge, "_wait_until_sent", lambda: waits.append(count_scenes()))
    page.ask("move", move="2H")
    assert count_scenes() == scenes
    # Each wait follows its scene. The last is for the answer too, before the table is saved.
    assert waits == list(range(1, scenes + 1))
