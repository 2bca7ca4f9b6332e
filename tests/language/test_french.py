"""The French catalogue, as its sentences come out in play."""

import re

import pytest
from translated import CARD_PLACES, sentences_of_a_game, translations

import crazy8_widget as c8
from crazy8_widget.engine.sentences.grammar import card_count
from crazy8_widget.engine.sentences.narration import move_made
from crazy8_widget.language import use_language

MISSED_CONTRACTION = re.compile(r"\b(?:de|à) les?\b", re.IGNORECASE)
MISSED_ELISION = re.compile(r"\b(?:le|la|de|que|ne) [aeiou]", re.IGNORECASE)
WRONG_ARTICLE = re.compile(r"\b(?:(?:le|un) dame|(?:la|une) (?:\d+|valet|roi|as))\b", re.IGNORECASE)
YOU_AS_A_NAME = re.compile(r"\b[àÀ] Toi\b|\bToi (?:a|n’a|ne|doit|saute|descend)\b")
BREAKING_SPACE = re.compile(r"[^\xa0][:;!?»]|«[^\xa0]")
CODE = re.compile(r"`[^`]*`")


@pytest.fixture(autouse=True)
def in_french():
    with use_language("fr"):
        yield


@pytest.mark.parametrize(
    ("name", "move", "sentence"),
    [
        ("You", "QS", "Tu as joué la dame de pique."),
        ("You", "8C:H", "Tu as joué le 8 de trèfle et demandé cœur."),
        ("Anne", "AD", "Anne a joué l’as de carreau."),
        ("Computer", "draw", "Ordi a pioché une carte."),
    ],
)
def test_a_move_has_its_players_verb_and_its_cards_article(name, move, sentence):
    assert move_made(name, c8.Move(move)) == sentence


def test_a_refusal_is_french_from_end_to_end():
    view = c8.position("AH 5S", top="QS").game.view()
    assert view.why_not("AH") == (
        "L’as de cœur ne va pas sur la dame de pique. Joue un pique, une dame ou un 8."
    )


def test_zero_takes_the_singular():
    assert [card_count(count) for count in range(3)] == ["0 carte", "1 carte", "2 cartes"]


@pytest.mark.parametrize("rules", [c8.CLASSIC, c8.FAMILY, c8.COUNTDOWN, c8.SOLITAIRE])
def test_whole_games_have_no_bad_contraction_elision_or_agreement(rules):
    said = {sentence for seed in range(3) for sentence in sentences_of_a_game(rules, seed)}
    assert any("Tu as joué" in sentence for sentence in said)
    for fault in (MISSED_CONTRACTION, MISSED_ELISION, WRONG_ARTICLE, YOU_AS_A_NAME):
        assert [sentence for sentence in said if fault.search(sentence)] == []


def test_no_message_puts_a_word_that_contracts_or_elides_before_a_card_or_a_name():
    before_a_card = rf"\b(?:de|à|que) \{{(?:{CARD_PLACES})\}}"
    before_a_name = r"\b(?:de|que) \{(?:name|names|other|ranks)\}"
    fault = re.compile(f"{before_a_card}|{before_a_name}", re.IGNORECASE)
    # There the place holds a count, such as "12 cartes".
    assert [text for text in translations("fr") if fault.search(text)] == [
        "On peut avoir jusqu’à {cards} en main."
    ]


def test_double_punctuation_has_a_no_break_space_outside_code():
    prose = [CODE.sub("code", text) for text in translations("fr")]
    assert [text for text in prose if BREAKING_SPACE.search(text)] == []


def test_printed_feedback_shows_no_break_spaces_as_they_are(tmp_path):
    program = tmp_path / "anne.py"
    program.write_text("# Auteur\xa0: Anne\nclass Card:\n    pass\n", encoding="utf-8")
    feedback = repr(c8.grade_programs(program))
    assert "✓ En haut du fichier, il y a `Auteur :` et ton nom." in feedback
    assert "(anne.py)\xa0: " in feedback
