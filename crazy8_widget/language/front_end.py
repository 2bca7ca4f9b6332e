"""The part of a catalogue that a page needs, in the form that js/src/bridge/words.ts reads."""

import json
from pathlib import Path

from . import choice
from .choice import ENGLISH, use_language
from .messages import gettext, ngettext, pgettext

# The messages in js/src, which scripts/catalogues.py lists.
MESSAGES_FILE = Path(__file__).with_name("front_end.json")
# No language's plural looks at more of a large count than its last two digits.
_COUNTS = range(200)


def page_catalogue(language: str) -> dict[str, object]:
    """Return the front end's words in one language, and the name of every language."""
    names = {code: language_name(code) for code in choice.languages()}
    if language == ENGLISH:  # The front end's own texts are English, so it needs no translations.
        return {"language": language, "names": names}
    listed = json.loads(MESSAGES_FILE.read_text(encoding="utf-8"))
    with use_language(language):
        messages = {key: _translation(key) for key in listed["messages"]}
        plurals = {one: _plural(one, many) for one, many in listed["plurals"].items()}
    return {"language": language, "names": names, "messages": messages, "plurals": plurals}


def language_name(language: str) -> str:
    """Return what a language calls itself, such as `Español`."""
    with use_language(language):
        # Translators: give your language's own name, such as Español, and not its word for English.
        return pgettext("the name of this language", "English")


def _translation(key: str) -> str:
    """Translate a message that is given as `text` or as `context|text`."""
    context, _, message = key.rpartition("|")
    if context:
        return pgettext(context, message)
    return gettext(message)


def _plural(singular: str, plural: str) -> dict[str, object]:
    """Return a message's translated `forms`, and which of them goes with each count.

    `form_by_count` is a text of digits. Its nth digit is the index of the form for a count of n.
    """
    texts = [ngettext(singular, plural, count) for count in _COUNTS]
    forms = list(dict.fromkeys(texts))  # each different text once, in order
    digits = [str(forms.index(text)) for text in texts]
    return {"forms": forms, "form_by_count": "".join(digits)}
