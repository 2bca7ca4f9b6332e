"""A position that sets a task, and the traits by which a notebook follows a table."""

import json

import ipywidgets
import pytest

import crazy8_widget as c8

FEEDBACK = {"8S": "It fits, but *save* it.", "KH": "Neither a club nor a 5."}


def task(**changes):
    given = {"prompt": "Play, but **keep your eight**.", "goal": "5D", "feedback": FEEDBACK}
    given |= {"others": "9D 2D 4S", "stock": ""}
    return c8.position("8S 5D KH 2S", "5C", **given | changes)


def marking(table):
    return table.scene["task"]["right"], table.scene["task"]["why"]


def test_a_right_move_is_marked_and_reset_clears_it(browser):
    table = task(replies=["2D"])
    assert table.scene["task"]["prompt"] == "<p>Play, but <strong>keep your eight</strong>.</p>\n"
    browser(table).ask("move", move="5D")
    assert (table.solved, marking(table)[0], str(table.game.top)) == (True, True, "2D")
    table.reset()
    assert (table.solved, marking(table)) == (False, (None, ""))


@pytest.mark.parametrize(
    ("move", "why", "moves"),
    [("8S:H", "but <em>save</em> it", 1), ("KH", "Neither a club", 0), ("2S", "does not go on", 0)],
)
def test_a_wrong_try_gets_its_feedback_or_the_tables_reason(browser, move, why, moves):
    table = task()
    assert browser(table).ask("move", move=move) is None
    assert (table.solved, marking(table)[0], len(table.game.log.moves)) == (False, False, moves)
    assert why in marking(table)[1]


def test_after_a_miss_play_waits_for_another_try():
    table = task()
    table.apply("8S:H")
    with pytest.raises(ValueError, match="Try again"):
        table.apply("5D")
    table.undo()
    table.apply("5D")
    assert table.solved


@pytest.mark.parametrize(
    ("goal", "move", "solved"),
    [
        ("8S", "8S:C", True),
        ("8S:H", "8S:C", False),
        (["5D", "8S:H"], "8S:H", True),
        (lambda game: game.top.rank == 5, "5D", True),
        (lambda game: game.top.rank == 5, "8S:C", False),
        (lambda game: None, "5D", False),
    ],
)
def test_each_kind_of_goal(goal, move, solved):
    table = task(goal=goal)
    table.apply(move)
    assert table.solved is solved


@pytest.mark.parametrize(("others", "solved"), [("4H 9D 3D", True), ("4H 9D", False)])
def test_a_tie_is_no_win(others, solved):
    table = c8.position("2S KH", "5C", others=others, stock="", goal="win")
    table.apply("pass")
    assert (table.solved, marking(table)[0]) == (solved, solved)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"goal": "KH"}, "goal KH cannot be played here. The king"),
        ({"goal": []}, "no move"),
        ({"goal": 3}, "not a move"),
        ({"prompt": 3}, "must be text"),
        ({"feedback": ["8S"]}, "must be like"),
        ({"replies": ["2X"]}, "2X"),
    ],
)
def test_a_bad_task_is_refused_when_its_cell_runs(changes, message):
    with pytest.raises(ValueError, match=message):
        task(**changes)


def test_hint_gives_the_goal_and_no_chances():
    table = task(goal="8S:C")
    assert table.hint().move == c8.Move("8S:C")
    assert (table.scene["hint"]["move"], table.scene["hint"]["chances"]) == ("8S:C", [])


def test_the_opponent_takes_over_for_good_once_a_reply_does_not_fit():
    table = task(goal=None, replies=["4S", "2D"], opponent=lambda view: view.legal_moves[-1])
    table.apply("5D")
    assert str(table.game.top) == "9D"


def test_last_move_fires_for_each_move_of_any_seat_even_an_equal_one():
    table, heard = c8.position("2S KH", "5C", stock="9H 4D JC", others="3C 3D"), []
    table.observe(lambda change: heard.append((change.new, table.game.view().step)), "last_move")
    for move in ("draw", "draw", "draw", "JC"):
        table.apply(move)
    assert heard == [(event, at) for at, event in enumerate(table.game.view().history, 1)]
    assert [event.seat for event, _ in heard] == [0, 0, 0, 0, 1]
    table.reset()
    assert table.last_move is None


def test_observe_hears_of_each_refused_card(browser):
    table, heard = c8.position("2S 5D", "5C"), []
    table.observe(lambda change: heard.append(change.new), "last_refusal")
    reasons = [browser(table).ask("move", move="2S") for _ in range(2)]
    assert heard == [("2S", reason) for reason in reasons]


@pytest.mark.parametrize("name", ["last_move", "solved", "goal"])
def test_an_error_in_the_teachers_code_is_shown_and_stops_no_game(browser, name):
    table = task(goal=(lambda game: 1 / 0) if name == "goal" else "5D")
    table.observe(lambda change: 1 / 0, name)
    assert browser(table).ask("move", move="5D") is None
    assert "ZeroDivisionError" in table.scene["notice"]
    assert (table.game.turn, len(table.game.log.moves)) == (0, 2)


def test_the_page_is_sent_no_goal_reply_or_feedback():
    sent = json.dumps(task(replies=["2D"]).get_state(["scene"]))
    assert not [secret for secret in ("2D", "9D", "Neither") if secret in sent]


def test_markup_is_only_emphasis_code_and_lists():
    prompt = task(prompt="<b>a</b> ![x](http://a/b) [y](http://a)\n\n- `c`").scene["task"]["prompt"]
    assert prompt == (
        "<p>&lt;b&gt;a&lt;/b&gt; ![x](http://a/b) [y](http://a)</p>\n"
        "<ul>\n<li><code>c</code></li>\n</ul>\n"
    )


def test_a_still_hand_sits_in_a_box_and_alone_is_a_plain_picture():
    shown = c8.show("5D KH")
    assert 'alt="5D KH"' in ipywidgets.HBox([task(), shown]).children[1].value
    assert shown._repr_mimebundle_ is None


@pytest.mark.parametrize(
    ("answer", "options", "given", "right"),
    [
        ("8S", None, ["8S"], True),
        ("8S", None, ["8S", "5D"], False),
        (2, [1, 2, 3], 1, True),
        ("b", ["a", "b"], 0, False),
    ],
)
def test_a_teachers_own_question(browser, answer, options, given, right):
    quiz = c8.quiz(positions=[c8.Question(task(), "*Which?*", answer, options=options, why="So.")])
    assert "<em>Which?</em>" in quiz.scene["question"]
    assert "So." not in json.dumps(quiz.scene)
    browser(quiz).ask("answer", answer=given)
    assert (quiz.score, "So." in quiz.scene["verdict"]["why"]) == (right, True)


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [("9D", None, "not in the hand"), ("c", ["a", "b"], "not among"), ("a", "ab", "two or more")],
)
def test_a_question_that_cannot_be_answered_is_refused(answer, options, message):
    with pytest.raises(ValueError, match=message):
        c8.Question(task(), "Which?", answer, options=options)


@pytest.mark.parametrize("seed", range(3))
def test_the_quiz_tells_a_limit_or_a_reshuffle_before_marking_it(seed):
    asked = c8.quiz(seed=seed, rules=c8.FAMILY)._screen.questions
    assert all("reshuffle" in each.text for each in asked if not each.view.stock_size)
    assert all("a turn allows 3" in each.text for each in asked if each.view.drawn)
    assert all([*each.cards] == each.view.playable for each in asked)


def test_feedback_shows_when_its_move_is_made_and_not_for_a_later_miss():
    table = c8.position("5D 9C KH", "5C", others="9D 9H", goal="win", feedback={"5D": "Good."})
    table.apply("5D")
    assert marking(table) == (None, "<p>Good.</p>\n")
    table.apply("9C")
    assert (marking(table)[0], "Good" in marking(table)[1]) == (False, False)


def test_a_handler_may_reset_the_table():
    table, heard = task(), []
    table.observe(lambda c: c.new and (heard.append(table.last_move), table.reset()), "solved")
    table.apply("5D")
    assert ([*map(bool, heard)], table.game.log.moves, table.scene["notice"]) == ([True], (), "")


@pytest.mark.parametrize("card", ["5D", "8S"])
def test_hint_follows_a_goal_that_is_a_function(card):
    table = task(goal=lambda game: str(game.top) == card)
    table.apply(table.hint().move)
    assert table.solved


def test_hint_looks_past_the_opponents_reply():
    def ends_on_a_two(game):
        return None if game.view().step < 3 else str(game.top) == "2S"

    table = task(goal=ends_on_a_two, others="4S 9H 3C")
    assert str(table.hint().move) == "8S:S"


def test_hint_says_so_when_no_move_can_solve_the_task():
    assert "No move solves the task" in task(goal=lambda game: False).hint().reason


def test_a_lost_game_is_told_how_it_was_lost():
    table = c8.position("5D 9C", "5C", others="9D", goal="win")
    table.apply("5D")
    assert "Computer played every card" in marking(table)[1]


def test_an_indented_prompt_keeps_its_list_on_the_page_and_in_the_picture():
    prompt = """Do **this**:
        1. Look.
        2. Play.
    """
    table = task(prompt=prompt)
    assert "<ol>\n<li>Look.</li>" in table.scene["task"]["prompt"]
    assert table.picture().alt.startswith("Do this: 1. Look. 2. Play.")
    assert ">2. Play.</text>" in table.picture().body


def test_feedback_may_start_with_a_list():
    table = task(feedback={"8S": "- Save it.\n- Play the 5."})
    table.apply("8S:H")
    assert marking(table)[1].count("<li>") == 2


def test_a_questions_options_are_markdown_and_never_html():
    options = ["**Two**", "`3`", "<b>4</b>"]
    quiz = c8.quiz(positions=[c8.Question(task(), "How many?", "**Two**", options=options)])
    assert quiz.scene["options"] == [
        "<strong>Two</strong>",
        "<code>3</code>",
        "&lt;b&gt;4&lt;/b&gt;",
    ]
