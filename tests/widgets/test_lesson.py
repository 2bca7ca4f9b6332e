"""A teacher's choices for a position."""

import pytest

import crazy8_widget as c8

PUZZLE = {"hand": "5D 9C", "top": "5C", "others": "2S KH", "stock": "3S 9D 4H"}


def test_face_up_shows_every_hand_in_every_frame_and_in_the_picture():
    table = c8.position(**PUZZLE, face_up=True)
    assert table.scene["frames"][0]["hands"] == [["5D", "9C"], ["2S", "KH"]]
    assert table.picture().body == table.game.view().picture(table.game.hands).body
    assert table.picture().body != c8.position(**PUZZLE).picture().body
    table.apply("5D")
    theirs = [" ".join(frame["hands"][1]) for frame in table.scene["frames"]]
    assert theirs == ["2S KH", "2S 3S KH", "2S 3S 9D KH", "2S 3S KH"]


def test_face_up_shows_the_computer_nothing_more():
    table, seen = c8.position(**PUZZLE, face_up=True), []
    table.game.players[1].bot = lambda view: seen.append(view) or view.legal_moves[0]
    table.apply("5D")
    assert seen
    assert all("9C" in view.unseen for view in seen)


@pytest.mark.parametrize("hints", [True, False])
def test_without_hints_no_click_reaches_the_coach(hints, browser):
    table = c8.position("5D", "5C", hints=hints)
    assert (table.scene["hints"], "hint" in table.scene["actions"]) == (hints, hints)
    table.apply("5D")
    assert [name in table.scene["actions"] for name in ("review", "replay")] == [hints, hints]
    assert browser(table).ask("reset") is None


@pytest.mark.parametrize("name", ["face_up", "hints"])
def test_a_choice_is_true_or_false(name):
    with pytest.raises(ValueError, match=f"{name} must be True or False, not 'no'"):
        c8.position("5D", "5C", **{name: "no"})


def test_a_lesson_is_reset_and_never_dealt_away():
    table = c8.position("5D 9S KH", "5C", seed=1)
    start = repr(table)
    table.apply("5D")
    with pytest.raises(ValueError, match=r"table\.reset\(\)"):
        table.new_game()
    table.reset()
    assert repr(table) == start
