"""The quiz, and a lesson's position."""

from player import button, expect, hand, status


def test_a_wrong_answer_is_explained_and_python_reads_the_score(lab):
    quiz = lab.show("q = c8.quiz(seed=1); q")
    expect(status(quiz)).to_contain_text("Which of these can you play?")
    assert not [card for card in hand(quiz) if "playable" in card]
    button(quiz, "4 of clubs").click()
    expect(button(quiz, "4 of clubs")).to_have_attribute("aria-pressed", "true")
    button(quiz, "Check").click()
    expect(status(quiz)).to_contain_text("The 4 of clubs does not go on the king of diamonds.")
    button(quiz, "Next question").click()
    button(quiz, "Check").click()
    button(quiz, "Next question").click()
    expect(status(quiz)).to_contain_text("What must you do now?")
    button(quiz, "Draw").click()
    expect(status(quiz)).to_contain_text("Right.")
    assert lab.value("q.score, q.answered, q.total") == (1, 3, 8)


def test_reset_brings_a_position_back(lab):
    table = lab.show('c8.position(hand="8S 5D KH", top="5C")')
    before = hand(table)
    button(table, "5 of diamonds").click()
    expect(status(table)).to_contain_text("Computer")
    button(table, "Reset").click()
    expect(table.get_by_role("img", name="Pile: 5 of clubs")).to_be_visible()
    assert hand(table) == before


def test_a_double_click_counts_once(lab):
    quiz = lab.show("q = c8.quiz(seed=1); q")
    for name in ("Check", "Next question"):
        button(quiz, name).dblclick(delay=150)
    expect(quiz).to_contain_text("Question 2 of 8")
    assert lab.value("q.answered") == 1
    table = lab.show('c8.position("8S 2H", "5C")')
    button(table, "8 of spades").dblclick(delay=150)
    expect(table.get_by_role("dialog")).to_be_visible()
