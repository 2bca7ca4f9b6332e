"""The Spanish catalogue, as its sentences come out in play."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import crazy8_widget as c8
from crazy8_widget import language
from crazy8_widget.engine.sentences.narration import caption, move_made
from crazy8_widget.language import gettext, pgettext, use_language
from crazy8_widget.screens.commentary import tell_turn

CATALOGUE = Path(language.__file__).with_name("catalogues") / "es.po"
MISSED_CONTRACTION = re.compile(r"\b(?:de|a) el\b", re.IGNORECASE)
WRONG_ARTICLE = re.compile(
    r"\b(?:(?:el|un|otro) (?:jota|reina|pica)|(?:la|una|otra) (?:\d+|rey|as))\b", re.IGNORECASE
)
YOU_AS_A_NAME = re.compile(r"\b(?:a|de) Tú\b|\bTú (?:jugó|robó|pasó|tiene|pierde)\b")
CARD_PLACES = "card|cards|top|wild|kept|partner|first|second|drawn"


@pytest.fixture(autouse=True)
def in_spanish():
    with use_language("es"):
        yield


def sentences_of_a_game(rules, seed):
    """Yield what is said of each position and each refused card, in a game between bots."""
    game = c8.Game(rules, seed=seed)
    yield rules.describe()
    while not game.is_over:
        view = game.view()
        yield from filter(None, map(view.why_not, [*view.hand, "draw", "pass"]))
        game.apply(c8.bots.easy(view))
        yield tell_turn(game.view(0))
        yield caption(game.view())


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
    with CATALOGUE.open("rb") as file:
        translations = [str(message.string) for message in read_po(file)]
    before_a_card = re.compile(rf"\b(?:de|a) \{{(?:{CARD_PLACES})\}}", re.IGNORECASE)
    found = [text for text in translations if before_a_card.search(text)]
    # There the place holds a count, such as "2 cartas".
    assert found == ["Ninguna de tus cartas sirve contra el castigo de {cards}."]


@pytest.mark.parametrize(
    ("context", "button", "sentence"),
    [
        ("button", "Hint", "Press Hint again for the card."),
        ("button", "Last card", "To say “last card”, press Last card, and then play."),
        ("button", "Reset", "No move solves the task from here. Press Reset, and try another way."),
        ("button", "Retry", "Retry, and match it."),
        (None, "Try again", "Press Try again, or call table.reset()."),
    ],
)
def test_a_sentence_names_a_button_by_its_label(context, button, sentence):
    label = pgettext(context, button) if context else gettext(button)
    assert label != button
    assert label in gettext(sentence)
