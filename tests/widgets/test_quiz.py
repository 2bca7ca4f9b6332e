"""The quiz, answered as a browser would."""

import re
from collections import defaultdict
from itertools import islice

import pytest

import crazy8_widget as c8

CARD = r"(\w+ of (?:clubs|diamonds|hearts|spades))"


def right_answer(quiz):
    """Work the answer out from the question's words, the view and the rules as they are written."""
    view, options = quiz._screen.question.view, quiz.scene["options"]
    text, rules = quiz.scene["question"], view.rules
    if options is None:
        return sorted({str(move.cards[0]) for move in view.legal_moves if move.cards})
    if "must you do" in text:
        kinds = {move.kind for move in view.legal_moves}
        words = [{kind for kind in ("play", "draw", "pass") if kind in o.lower()} for o in options]
        return options[words.index(kinds)]
    if "in one move" in text:
        firsts = {c8.Card(m[1]): o for o in options if (m := re.match(f"The {CARD} first", o))}
        a, b = firsts
        (first,) = [
            x for x, y in ((a, b), (b, a)) if any(m.cards == (x, y) for m in view.legal_moves)
        ]
        return firsts[first]
    if "You draw, and get" in text:
        assert c8.Card(re.search(f"get the {CARD}", text)[1]) in view.fitting
        return view.names[1]
    card = c8.Card(re.search(f"You play the {CARD}", text)[1])
    assert view.why_not(card) is None
    if "Who plays next" in text:
        return view.names[{rules.skip: 2, rules.reverse: -1}[card.rank] % rules.players]
    if "say nothing" in text:
        count = rules.last_card
    elif "do you take" in text:
        count = view.levels[0] - 1
    else:
        amounts = rules.draw_amounts
        count = view.owed + (amounts.get(str(card)) or amounts[str(card.rank)])
    return f"{count} card{'s' * (count > 1)}"


def wrong_answer(quiz, turn):
    right, options = right_answer(quiz), quiz.scene["options"]
    if options is None:
        return [
            card
            for card in quiz.scene["frame"]["hands"][quiz.scene["seating"]["seat"]]
            if card not in right
        ]
    wrong = [option for option in options if option != right]
    return wrong[turn % len(wrong)]


def give(browser, quiz, answer):
    """Answer with some cards, or with the option that has this text."""
    options = quiz.scene["options"]
    return browser(quiz).ask("answer", answer=options.index(answer) if options else answer)


def option(scene, key):
    """The text of the option that a verdict has under a key, if any."""
    return scene["options"] and scene["options"][scene["verdict"][key]]


@pytest.fixture
def take(browser):
    def run(quiz, answer=right_answer):
        """Answer every question, and give the marked scenes."""
        scenes = []
        for _ in range(quiz.total):
            assert (quiz.scene["verdict"], quiz.scene["frame"]["wild"]) == (None, [])
            assert give(browser, quiz, answer(quiz)) is None
            scenes.append(quiz.scene)
            browser(quiz).ask("next")
        assert quiz.answered == 0
        return scenes

    return run


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_are_asked_about_and_marked_by_the_book(seed, random_rules, take):
    rules = random_rules(seed)
    scenes = take(c8.quiz(seed=seed, rules=rules))
    assert scenes[-1]["score"] == len(scenes) >= 3
    told = " ".join(scene["verdict"]["why"] for scene in scenes)
    phrases = {
        "skip": "skips one player",
        "reverse": "turns play round",
        "same_rank": "The first card must fit",
        "draw_ends_turn": "A draw ends the turn",
        "last_card": "without saying “last card”",
        "countdown": "You go down to level",
    }
    assert [name for name in phrases if bool(getattr(rules, name)) != (phrases[name] in told)] == []
    assert ("makes the next player owe" in told) == bool(set(rules.debts) - {0, 2})
    failed = take(c8.quiz(seed=seed, rules=rules), lambda quiz: wrong_answer(quiz, seed))
    assert failed[-1]["score"] == 0
    for right, wrong in zip(scenes, failed, strict=True):
        assert wrong["question"] == right["question"]
        assert wrong["verdict"]["why"].endswith(f". {right['verdict']['why']}")
        assert option(wrong, "right_option") == option(right, "given_option")


@pytest.mark.parametrize(
    ("rules", "choice", "pattern"),
    [
        (c8.FAMILY, "2 cards", "leaves out the debt that you hand on. Debts add up: the 2 that"),
        (c8.FAMILY, "I cannot", "Cards of one rank may be played as one move"),
        (c8.FAMILY, "You", "A reverse gives you no second turn. .* still Computer who is next"),
        (c8.FAMILY, "Computer", "Computer is skipped. A queen skips one player, so you play again"),
        (c8.COUNTDOWN, "None", "Only going out at level 1 wins"),
        (c8.COUNTDOWN, "", r"The 8 of \w+ does not go on .*, and is not wild at level \d"),
        (c8.COUNTDOWN, "", r"You can play the \w+ of \w+: it is wild at level [1-7]"),
        (c8.COUNTDOWN, "", "it is a draw card, and its"),
        (c8.Rules(draw_two="2", stacking=False), "Play or draw", "a debt cannot be handed on"),
        (c8.Rules(draw_ends_turn=True), "You", "fits, but you cannot play it in this turn"),
        (c8.Rules(free_draw=True), "Play a card", "You need not play: you may draw instead"),
        (c8.CLASSIC, "Play a card", r"You would need a \w+, an? \w+ or an 8. No card fits"),
    ],
)
def test_a_wrong_choice_gets_its_own_reason(rules, choice, pattern, take):
    def answer(quiz):
        return choice if choice in (quiz.scene["options"] or ()) else wrong_answer(quiz, 0)

    scenes = take(c8.quiz(seed=1, rules=rules), answer)
    assert any(re.search(pattern, scene["verdict"]["why"]) for scene in scenes)


def test_the_classic_quiz_covers_the_tricky_cases(take):
    scenes = [(scene["frame"], option(scene, "right_option")) for scene in take(c8.quiz(seed=2))]
    assert any(frame["called"] not in (None, frame["pile"][-1][-1]) for frame, _ in scenes)
    assert any(answer == "Draw" for _, answer in scenes)
    assert any(answer == "Pass" and not frame["stock"] for frame, answer in scenes)


def test_answers_fall_in_every_place(take):
    places = defaultdict(set)
    for seed in range(30):
        for scene in take(c8.quiz(seed=seed)):
            verdict, hand = scene["verdict"], scene["frame"]["hands"][0]
            if option(scene, "right_option") == "Pass":
                places["question"].add(scene["index"])
                places["option"].add(scene["options"].index("Pass"))
            places["card"].update(map(hand.index, verdict["right_cards"]))
    assert {what: len(at) for what, at in places.items()} == {"question": 8, "option": 3, "card": 5}


def test_a_wrong_answer_is_explained_and_cannot_be_changed(browser):
    quiz = c8.quiz(seed=1)
    while quiz.scene["frame"]["pile"] != ["KD"]:
        give(browser, quiz, right_answer(quiz))
        browser(quiz).ask("next")
    right, score = right_answer(quiz), quiz.score
    browser(quiz).ask("answer", answer=["4C", "KC"])
    assert quiz.scene["verdict"]["why"] == (
        "The 4 of clubs does not go on the king of diamonds. "
        "You can play the 10 of diamonds: its suit is the one to follow. "
        "Play a diamond, a king or an 8."
    )
    assert "cannot be done now" in browser(quiz).ask("answer", answer=right)
    assert repr(quiz) == f"<Quiz: question {score + 1} of 8; score {score} of {score + 1}>"


def test_a_teachers_positions_are_asked_in_order_as_they_were_set(take):
    table = c8.position("5D 9C KH", "5C", face_up=True)
    table.apply("5D")
    game = c8.Game.from_position(["2C 9D 3D", "8S KC"], "5C", rules=c8.FAMILY)
    game.apply("2C")
    lost = c8.Game.from_position(["KH"], "5C", stock="")
    quiz = c8.quiz(positions=[table, game, lost.view()])
    game.apply("draw")
    for scenes in take(quiz), take(quiz):
        answers = [
            option(scene, "given_option") or scene["verdict"]["given_cards"] for scene in scenes
        ]
        assert answers == [["5D", "9C"], "Draw", "Nothing: I have lost"]
        hands = [scene["frame"]["hands"] for scene in scenes[:2]]
        assert hands == [[["5D", "9C", "KH"], 7], [2, ["8S", "KC"]]]
        assert (scenes[1]["seating"]["seat"], scenes[-1]["score"]) == (1, 3)


@pytest.mark.parametrize("seed", range(20))
def test_any_position_of_any_game_can_be_asked(seed, random_rules, random_play, take):
    games = islice(random_play(c8.Game(random_rules(seed), seed=seed), seed), 25)
    views = [game.view() for game in games if not game.is_over] or [c8.Game().view()]
    quiz = c8.quiz(positions=views, seed=seed)
    assert take(quiz)[-1]["score"] == len(views)
    assert take(quiz, lambda quiz: wrong_answer(quiz, seed))[-1]["score"] == 0


def won_game():
    game = c8.Game.from_position(["5D", "2S"], "5C")
    game.apply("5D")
    return game


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"positions": []}, "positions must be a list"),
        ({"positions": c8.Game(seed=1)}, "positions must be a list"),
        ({"positions": [c8.Game(seed=1), "5D KH"]}, r"positions\[1\] is '5D KH', which is no"),
        ({"positions": [won_game()]}, r"The game at positions\[0\] is over"),
        ({"positions": [c8.Game(seed=1).view(1)]}, "a seat that is not to move"),
        ({"positions": [c8.Game(seed=1)], "rules": c8.FAMILY}, "under its own rules"),
    ],
)
def test_what_cannot_be_asked_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        c8.quiz(**arguments)
