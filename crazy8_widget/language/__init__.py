"""The language that players and students read. It knows nothing of the card game.

A sentence is written whole, in English, at the place that says it. Its places have names:

    gettext("{name} is skipped.").format(name=name)
    ngettext("Take {count} card.", "Take {count} cards.", count).format(count=count)
"""

from .choice import ENGLISH, current_language, languages, set_language, use_language
from .messages import gettext, gettext_noop, ngettext, npgettext, pgettext

__all__ = [
    "ENGLISH",
    "current_language",
    "gettext",
    "gettext_noop",
    "languages",
    "ngettext",
    "npgettext",
    "pgettext",
    "set_language",
    "use_language",
]
