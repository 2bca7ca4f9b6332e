"""The Spanish catalogue, as its sentences come out in play."""

import re

import pytest
from translated import CARD_PLACES, sentences_of_a_game, translations

import crazy8_widget as c8
from crazy8_widget.engine.sentences.narration import move_made
from crazy8_widget.language import use_language

MISSED_CONTRACTION = re.compile(r"\b(?:de|a) el\b", re.IGNORECASE)
WRONG_ARTICLE = re.compile(
    r"\b(?:(?:el|un|otro) (?:jota|reina|pica)|(?:la|una|otra) (?:\d+|rey|as))\b", re.IGNORECASE
)
YOU_AS_A_NAME = re.compile(r"\b(?:a|de) Tú\b|\bTú (?:jugó|robó|pasó|tiene|pierde)\b")


@pytest.fixture(autouse=True)
def in_spanish():
    with use_language("es"):
        yield


@pytest.mark.parametrize(
    ("name", "move", "sentence"),
    [
        ("You", "QS", "Jugaste la reina de picas."),
        ("You", "8C:H", "Jugaste el 8 de tréboles y pediste corazones."),
        ("Ana", "AD", "Ana jugó el as de diamantes."),
        ("Computer", "draw", "Máquina robó una carta."),
    ],
)
def test_a_move_has_its_players_verb_and_its_cards_article(name, move, sentence):
    assert move_made(name, c8.Move(move)) == sentence


def test_a_refusal_is_spanish_from_end_to_end():
    view = c8.position("JH 5S", top="KS").game.view()
    assert view.why_not("JH") == (
        "La jota de corazones no se puede jugar sobre el rey de picas. "
        "Juega una pica, un rey o un 8."
    )


@pytest.mark.parametrize("rules", [c8.CLASSIC, c8.FAMILY, c8.COUNTDOWN, c8.SOLITAIRE])
def test_whole_games_have_no_bad_contraction_or_agreement(rules):
    said = {sentence for seed in range(3) for sentence in sentences_of_a_game(rules, seed)}
    assert any("Jugaste" in sentence for sentence in said)
    for fault in (MISSED_CONTRACTION, WRONG_ARTICLE, YOU_AS_A_NAME):
        assert [sentence for sentence in said if fault.search(sentence)] == []


def test_no_message_puts_de_or_a_before_a_card():
    before_a_card = re.compile(rf"\b(?:de|a) \{{(?:{CARD_PLACES})\}}", re.IGNORECASE)
    found = [text for text in translations("es") if before_a_card.search(text)]
    # There the place holds a count, such as "2 cartas".
    assert found == ["Ninguna de tus cartas sirve contra el castigo de {cards}."]
