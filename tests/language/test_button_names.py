"""In every language, a sentence calls a button what the button itself says."""

import pytest

from crazy8_widget.language import gettext, pgettext, use_language


@pytest.mark.parametrize("code", ["es", "fr"])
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
def test_a_sentence_names_a_button_by_its_label(code, context, button, sentence):
    with use_language(code):
        label = pgettext(context, button) if context else gettext(button)
        assert label != button
        assert label in gettext(sentence)
