"""Whether the top of a program names its author, as students write that in several languages."""

import re
from itertools import pairwise

from .starter_text import AUTHOR, NO_AUTHOR, TITLE, in_every_language, is_starters_comment

_LABELS = (
    r"authors?|names?|students?|autor(?:a|e|in|es|as)?|auteur(?:e|s|es)?|autrices?|nombres?|nom"
    r"|prénom|alumn[oa]s?|estudiantes?|élèves?|étudiante?s?"
)
_BEFORE_THE_NAME = r"[ \t*_\"'<(\[\d,]*"
# The name may stand alone on the next line.
_NAME = rf"{_BEFORE_THE_NAME}(?:\n[ \t#]*(?=\w+ \w+ *$))?(?P<name>[^\W\d_].*)"
_BYLINE = re.compile(rf"(?im)(?:(?P<verb>\w+) +)?\b(?:by|por|par)\b:? {_NAME}")
_PLACEHOLDER = re.compile(r"(?i)(?:your|todo|name|tu nombre|votre nom|ton nom)\b")
# After one of these, "by" tells of the game and not of its author.
_VERBS_OF_THE_GAME = re.compile(
    r"(?i)played|won|lost|drawn|dealt|match(?:ed|es)?|sort(?:ed|s)?|jugado|ganado|joué|gagné"
)
_SHORT_NAME = re.compile(r"[\w'-]+(?: [\w'-]+){0,2}(?:$| *[\"',(<&\d-])")
_ORDINARY_WORD = re.compile(r"(?:an?|the|one|two|any|each|default|hand|suit|rank|une?|deux|dos)\b")
_WORD = re.compile(r"[^\W\d_]+")
_MOST_WORDS_WITH_A_NAME = 7  # such as "ann lee, period four, computer science"
# Words of the titles and comments that stand at the top of a program. They are nobody's name.
_COMMON_WORD = re.compile(
    rf"(?i){_LABELS}|a|and|are|by|for|i|in|is|it|my|new|of|on|the|these|this|to|we|your|crazy"
    r"|eights?|cards?|games?|decks?|ranks?|suits?|wild|solitaire|assignment|homework|project"
    r"|program|python|code|main|final|version|imports?|constants?|globals?|variables?|lists?"
    r"|class(?:es)?|functions?|setup|todo|coding|usr|noqa"
)


def names_an_author(header: str) -> bool:
    """Return whether the text at the top of a program says who wrote the program.

    The name must follow a label such as `Author:`, or a word such as "by".
    """
    header = _without_starters_text(header)
    for labelled in re.finditer(_label_pattern() + _NAME, header):
        if not _PLACEHOLDER.match(labelled["name"]):
            return True
    return any(_is_byline(byline["verb"], byline["name"]) for byline in _BYLINE.finditer(header))


def possible_names(prose: str) -> list[str]:
    """Return the lines of the comments at a program's top that may hold its author's name.

    Lines that came with the starter file are left out.
    """
    lines = [line.strip("#*_ \t") for line in _without_starters_text(prose).splitlines()]
    return [line for line in lines if _may_hold_a_name(line)]


def _may_hold_a_name(line: str) -> bool:
    """Return whether a line from the top of a program may hold a person's name.

    A short line may hold one, unless either of its first two words is common, such as "the" or
    "game". A line of any length may hold one if it has two capitalised, uncommon words in a row,
    such as "Ann Lee".
    """
    words = _WORD.findall(line)
    is_short = 0 < len(words) <= _MOST_WORDS_WITH_A_NAME
    starts_with_common_word = any(_is_common(word) for word in words[:2])
    if is_short and not starts_with_common_word:
        return True
    return any(first.istitle() and second.istitle() for first, second in _uncommon_pairs(line))


def repeats_name(line: str, known_name: str) -> bool:
    """Return whether two neighbouring words of a line, in either order, are in a known name.

    Capitals are ignored, and the words may be joined: a course site may call Ann Lee "leeann".
    """
    known_words = _WORD.findall(known_name.casefold())
    for first, second in _uncommon_pairs(line.casefold()):
        if first in known_words and second in known_words:
            return True
        if first + second in known_words or second + first in known_words:
            return True
    return False


def _uncommon_pairs(line: str) -> list[tuple[str, str]]:
    """Return each two neighbouring words of a line of which neither is a common word."""
    return [pair for pair in pairwise(_WORD.findall(line)) if not any(map(_is_common, pair))]


def _is_common(word: str) -> bool:
    return _COMMON_WORD.fullmatch(word) is not None


def _label_pattern() -> str:
    """Return a regular expression for a label before an author's name, such as `Author:`."""
    ending = r"(?:\(\w+\)|/a)?"  # as in "Author(s)" or "Autor/a"
    separator = r"[ \t\xa0\u202f*]*[:=-]"  # French puts a no-break space before a colon.
    labels = [rf"\b(?:{_LABELS})\b{ending}{separator}", "__author__ *=", "@author:?"]
    for template in in_every_language(AUTHOR):  # the starter file's "Author: {name}"
        label = template.partition("{")[0].strip()
        labels.append(re.escape(label))
    any_label = "|".join(labels)
    flags = "(?im)"  # Capitals are ignored, and ^ and $ match at each line.
    return f"{flags}(?:{any_label})"


def _without_starters_text(header: str) -> str:
    """Return the text at the top of a program, less the words that came with the starter file.

    Those are the title, the comments, and the "YOUR NAME" that the student should replace.
    """
    for text in (*in_every_language(NO_AUTHOR), *in_every_language(TITLE)):
        header = re.sub(re.escape(text), "", header, flags=re.IGNORECASE)
    lines = header.splitlines()
    return "\n".join(line for line in lines if not is_starters_comment(line))


def _is_byline(verb: str | None, name: str) -> bool:
    """Return whether the words "<verb> by <name>" say who wrote the program.

    "Written by Ann" does, but "played by Ann" and "by YOUR NAME" do not. `verb` is None if no word
    comes before "by".
    """
    is_about_the_game = _VERBS_OF_THE_GAME.fullmatch(verb or "")
    if is_about_the_game or _PLACEHOLDER.match(name):
        return False
    if name[0].islower():  # "by ann lee" is a name, but "by the rules" is not.
        return bool(_SHORT_NAME.match(name)) and not _ORDINARY_WORD.match(name)
    return True
