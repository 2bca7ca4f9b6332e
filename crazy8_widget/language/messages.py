"""Looks messages up in the catalogue of the current language."""

from functools import cache
from gettext import GNUTranslations, NullTranslations

from .choice import CATALOGUES, ENGLISH, current_language


@cache
def catalogue(language: str) -> NullTranslations:
    """Return a language's translations. Its file is read the first time that it is needed."""
    if language == ENGLISH:
        return NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def gettext(message: str) -> str:
    """Translate a message."""
    return catalogue(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message whose wording depends on a count."""
    return catalogue(current_language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a message that has several meanings. `context` says which one is meant."""
    return catalogue(current_language()).pgettext(context, message)


def npgettext(context: str, singular: str, plural: str, count: int) -> str:
    """Translate a message that has several meanings, and whose wording depends on a count."""
    return catalogue(current_language()).npgettext(context, singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a constant for the catalogues and return it unchanged. `gettext` translates it later."""
    return message
