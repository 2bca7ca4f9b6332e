"""The quiz, and a lesson's position."""

from pathlib import Path

import nbformat
from player import button, expect, hand, status

OWN = """
hands = ["4C 10D JD KH", "2S KH", "2S KH"]
q = c8.quiz(positions=[c8.position(hand, "5D") for hand in hands]); q
"""


def test_a_marked_question_stays_with_the_choice_and_python_reads_the_score(lab):
    quiz = lab.show(OWN)
    expect(status(quiz)).to_contain_text("Which of these can you play?")
    assert not [card for card in hand(quiz) if "playable" in card]
    for card in ("4 of clubs", "10 of diamonds"):
        button(quiz, card).click()
        expect(button(quiz, card)).to_have_attribute("aria-pressed", "true")
    button(quiz, "Check").click()
    expect(status(quiz)).to_contain_text("play? Not quite. The 4 of clubs does not go on the 5 of")
    assert hand(quiz) == [
        "4 of clubs, your answer",
        "10 of diamonds, playable, your answer",
        "Jack of diamonds, playable",
        "King of hearts",
    ]
    button(quiz, "Next question").click()
    button(quiz, "Pass").click()
    expect(status(quiz)).to_contain_text("do now? Not quite. You cannot pass while you can draw.")
    expect(quiz).to_contain_text("✗ Pass (your answer)")
    expect(quiz).to_contain_text("✓ Draw")
    button(quiz, "Next question").click()
    button(quiz, "Draw").click()
    expect(status(quiz)).to_contain_text("Right.")
    assert lab.value("q.score, q.answered, q.total") == (1, 3, 3)


def test_a_puzzle_shows_every_hand_and_no_coach(lab):
    table = lab.show('c8.position("5D", "5C", others="9H KC", face_up=True, hints=False)')
    expect(table.get_by_role("img", name="9 of hearts")).to_be_visible()
    expect(button(table, "Hint")).to_be_hidden()
    button(table, "5 of diamonds").click()
    expect(table).to_contain_text("You win")
    expect(button(table, "Review")).to_be_hidden()


def test_the_bot_lessons_cell_shows_the_warning_for_a_suit_compared_with_text(lab):
    cells = nbformat.read(Path(__file__).parents[2] / "notebooks/5-write-a-bot.ipynb", 4).cells
    (source,) = [cell.source for cell in cells if "def my_bot" in cell.source]
    slip = 'move.card and move.card.suit == "hearts"'
    for _ in range(2):
        lab.clear()
        lab.start(source.replace("not view.is_wild(move.card)", slip))
        lab.finish()
        expect(lab.cell(0)).to_contain_text("A Suit never equals text")


def test_reset_brings_a_position_back(lab):
    table = lab.show('c8.position(hand="8S 5D KH", top="5C")')
    before = hand(table)
    button(table, "5 of diamonds").click()
    expect(status(table)).to_contain_text("Computer")
    button(table, "Reset").click()
    expect(table.get_by_role("button", name="Pile: 5 of clubs")).to_be_visible()
    assert hand(table) == before


def test_a_double_click_counts_once(lab):
    quiz = lab.show(OWN)
    for name in ("Check", "Next question"):
        button(quiz, name).dblclick(delay=150)
    expect(quiz).to_contain_text("Question 2 of 3")
    assert lab.value("q.answered") == 1
    table = lab.show('c8.position("8S 2H", "5C")')
    button(table, "8 of spades").dblclick(delay=150)
    expect(table.get_by_role("dialog")).to_be_visible()
