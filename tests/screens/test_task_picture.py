"""The facts by which nbval notices that a lesson has changed."""

import pytest

import crazy8_widget as c8

TASK = {"hand": "8S 5D KH 2S", "top": "5C", "others": "9D 2D 4S", "stock": "3C", "goal": "5D"}
TASK |= {"prompt": "Keep **your eight**.", "feedback": {"8S": "Save it."}}


@pytest.fixture(autouse=True)
def as_under_nbval(monkeypatch):
    monkeypatch.setenv("CRAZY8_SEED", "1")


def facts(**changes):
    return c8.position(**TASK | changes).picture().facts


def after_moves(count):
    return lambda game: True if game.view().step >= count else None


@pytest.mark.parametrize(
    ("changes", "label"),
    [
        ({"prompt": "Go."}, "Prompt: Go."),
        ({"rules": c8.Rules(skip="Q")}, "Rules: Rules(skip='Q')"),
        ({"hints": False}, "Hints: False"),
        ({"goal": "8S"}, "Goal"),
        ({"goal": "win"}, "Goal: win"),
        ({"feedback": {"8S": "Keep it."}}, "Feedback"),
        ({"replies": "2D"}, "Replies"),
        ({"others": "9D 2D 4H"}, "Hidden cards"),
        ({"stock": "4C"}, "Hidden cards"),
    ],
)
def test_each_change_alters_the_one_fact_that_names_it(changes, label):
    (changed,) = set(facts(**changes)) - set(facts())
    assert changed.startswith(label)


def test_a_goal_counts_by_its_verdicts_and_not_by_its_source():
    assert facts(goal=lambda game: game.top.rank == 5) == facts(goal="5D")
    assert facts(goal=after_moves(2)) != facts(goal=after_moves(3))


def test_a_goal_that_differs_only_late_in_a_long_game_is_noticed():
    deal = {"hand": "8S 8D 8C 5D KH 2S", "others": None, "stock": None, "seed": 1}
    assert facts(goal=after_moves(30), **deal) != facts(goal=after_moves(31), **deal)


def test_no_fact_tells_a_secret():
    told = " ".join(facts(replies="2D"))
    assert [secret for secret in ("2D", "9D", "3C", "Save") if secret in told] == []


def test_a_students_picture_never_calls_the_goal(monkeypatch):
    monkeypatch.delenv("CRAZY8_SEED")
    calls = []
    assert "crazy8 refresh" in " ".join(facts(goal=calls.append))
    assert calls == []


def test_trying_a_goal_prints_nothing_and_raises_nothing(capsys):
    assert facts(goal=lambda game: print("Called") or 1 / 0) != facts()
    assert capsys.readouterr().out == ""


def test_a_quiz_shows_a_teachers_text_and_hides_the_answer():
    def quiz_facts(text="Which?", answer="a", why="Because."):
        question = c8.Question(c8.Game(seed=1), text, answer, options=["a", "b"], why=why)
        return set(c8.quiz(positions=[c8.Game(seed=2), question]).picture().facts)

    assert quiz_facts(text="What?") - quiz_facts() == {"Question 2, text: What?"}
    (answer,) = quiz_facts(answer="b") - quiz_facts()
    (why,) = quiz_facts(why="So.") - quiz_facts()
    assert answer.startswith("Question 2, answer (digest)")
    assert why.startswith("Question 2, why (digest)")


def test_a_matchs_target_is_a_fact():
    assert "Target: 50" in c8.play(seed=1, target=50).picture().facts
