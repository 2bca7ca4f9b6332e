"""The engine's sentences come whole from a catalogue, and its reprs and logs never do."""

import re
from gettext import NullTranslations

import pytest

import crazy8_widget as c8
from crazy8_widget.engine.rules.rules import FIELDS
from crazy8_widget.engine.sentences import grammar, narration, refusals, rulebook
from crazy8_widget.language import choice, messages, use_language

SPANISH = {
    "the 5 {of_suit}": "el 5 {of_suit}",
    "the queen {of_suit}": "la reina {of_suit}",
    "of clubs": "de tréboles",
    "of spades": "de picas",
    "a club": "un trébol",
    "a 5": "un 5",
    "a jack": "una jota",
    "{others} or {last}": "{others} o {last}",
    "{card} does not go on {top}.": "{card} no va sobre {top}.",
    "Play {cards}.": "Juega {cards}.",
}
FRENCH = {
    "the ace {of_suit}": "l'as {of_suit}",
    "the queen {of_suit}": "la dame {of_suit}",
    "of spades": "de pique",
    "of hearts": "de cœur",
    "{others} and {last}": "{others} et {last}",
}


class Catalogue(NullTranslations):
    def __init__(self, translate):
        super().__init__()
        self.gettext = translate

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def shout(message):
    """Translate into capitals, so that any small letter in a sentence is English that was left."""
    return re.sub(r"\{\w+\}|[^{]+", lambda m: m[0] if "{" in m[0] else m[0].upper(), message)


@pytest.fixture
def translated(monkeypatch):
    """A `with` block in which each message is translated by a function."""

    def block(translate):
        catalogues = {"en": NullTranslations(), "xx": Catalogue(translate)}
        monkeypatch.setattr(choice, "languages", lambda: tuple(catalogues))
        monkeypatch.setattr(messages, "catalogue", catalogues.get)
        return use_language("xx")

    return block


def test_a_catalogue_alone_gives_each_card_its_own_article(position, translated):
    view = position(["QS 5D", "3H"], "5C", wild="J").view()
    with translated(SPANISH.get):
        assert view.why_not("QS") == (
            "La reina de picas no va sobre el 5 de tréboles. Juega un trébol, un 5 o una jota."
        )
    with translated(FRENCH.get):
        assert grammar.the_cards(c8.Deck("AS QH")) == "l'as de pique et la dame de cœur"


def test_only_the_default_names_are_translated(translated):
    stored = ["You", "Computer", "Player 2", "Kim", "{name}", "Player two"]
    with translated(shout):
        shown = [grammar.shown_name(name) for name in stored]
    assert shown == ["YOU", "COMPUTER", "PLAYER 2", "Kim", "{name}", "Player two"]


def test_you_is_never_put_into_a_sentence_about_someone_else(position, translated):
    view = position(["5D", "3D"], "5C", "", "5D").view()
    with translated(lambda message: "third person" if "{name}" in message else message):
        assert narration.ending(view) == "You win. You played every card."
        assert narration.move_made("You", c8.Move("draw")) == "You drew a card."


def sentences_about(game):
    view = game.view()
    yield narration.caption(view)
    if view.step:
        last = view.records[-1]
        yield narration.move_made(view.names[last.seat], last.move)
        yield narration.move_name(last.move)
        yield from narration.consequences(view, [last])
    tries = ["draw", "pass", "5D", "5D 5H"]
    tries += [f"{card}{ending}" for card in view.hand[:2] for ending in ("", "!", ":H")]
    for move in map(c8.Move, tries):
        if move not in view.legal_moves:
            yield refusals.refusal(view, move, "you" if view.step % 2 else "KIM")


@pytest.mark.parametrize("seed", range(24))
def test_no_english_is_left_in_any_sentence(seed, random_rules, random_play, translated):
    rules = random_rules(seed)
    game = c8.Game(rules, players=["You", *"BCDEFGH"][: rules.players], seed=seed)
    with translated(shout):
        said = [rules.describe(), *rulebook.describe_match(rules, 100)]
        said += [field.label for field in FIELDS.values()]
        for _ in random_play(game, seed):
            if game.view().step < 60 or game.is_over:
                said += sentences_about(game)
    assert [text for text in said if re.search("[a-z{}]", text)] == []


@pytest.mark.parametrize("seed", range(6))
def test_reprs_and_logs_are_english_in_any_language(seed, random_rules, random_play, translated):
    for game in random_play(c8.Game(random_rules(seed), seed=seed), seed):
        if game.view().step < 20 or game.is_over:
            with translated(shout):
                texts = [repr(game), repr(game.log), str(game.log)]
            assert texts == [repr(game), repr(game.log), str(game.log)]


def test_an_error_about_a_wrong_argument_is_all_english(position, translated):
    with translated(shout), pytest.raises(c8.IllegalMove, match=r"^3 is not a move.* Play a club"):
        position(["5D", "3H"], "5C").apply(3)
