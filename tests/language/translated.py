"""What the tests of each language read: its catalogue, and the sentences of whole games."""

from pathlib import Path

from babel.messages.pofile import read_po

import crazy8_widget as c8
from crazy8_widget import language
from crazy8_widget.engine.sentences.narration import caption
from crazy8_widget.screens.commentary import tell_turn

CARD_PLACES = "card|cards|top|wild|kept|partner|first|second|drawn"


def translations(code):
    """Return every translation in a language's catalogue, with each plural form by itself."""
    with (Path(language.__file__).with_name("catalogues") / f"{code}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    texts = []
    for message in messages:
        texts += message.string if message.pluralizable else [message.string]
    return texts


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
