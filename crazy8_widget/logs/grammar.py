"""The shapes of a log's lines as people type them, which tell a game from any other text."""

import re
from itertools import islice

# A space within a line. Joining files leaves byte-order marks at the start of lines.
SPACE = r"(?:[^\S\r\n]|[\ufeff\u200b-\u200f\u2060\x1a])"
# A first line exactly as this package writes it, but for spaces and letter case.
GAME_START = re.compile(
    rf"(?<![^\r\n]){SPACE}*+crazy8{SPACE}++log{SPACE}++([0-9]++){SPACE}*+(?![^\r\n])", re.IGNORECASE
)
# What may stand before a line: spaces, mail quoting, bullets (U+F0B7 is Word's) and a number.
MARKS = rf"(?:{SPACE}|[-*+>•◦▪■●○‣·\u2043\u2013\u2014\uf0b7]|\(?[0-9]{{1,9}}+{SPACE}*+[.):])*+"
# Punctuation that may close a line.
END_PUNCTUATION = " .,;!?…*"
TITLE = rf"crazy(?:{SPACE}|-)*+(?:8|eight)['\u2019]?s?{SPACE}*+log"
# The end of a line, with any spaces and closing punctuation.
END = rf"(?:{SPACE}|[{END_PUNCTUATION}:])*+$"
# A first line as people type it. Its group is the format's number.
FIRST_LINE = re.compile(rf"^{MARKS}{TITLE}{SPACE}*+([0-9]++){END}", re.I | re.M)

VERB = r"(?a:play(?:s|ed)?|draws?|drew|takes?|took|pass(?:e[sd])?)"
KEYWORD = "(?a:rules|pile|stock|suit|first|seed|levels|shuffle|result)"

_CARD = (
    r"(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?"
    r"|(?:the )?\w{1,5} of (?:club|diamond|heart|spade)s)(?!\w)"
)
_NEXT_CARD = rf"(?:{SPACE}|,)*+{_CARD}"
# Any word may be mistyped, so a game's line is known by its shape: a colon or a verb, then cards.
# One card after an unknown word is not enough: "Class: 4C" is a title.
_BEFORE_CARDS = rf":(?=(?:{_NEXT_CARD}){{2}})|\b(?:{VERB}\b|(?:pile|stock|hand [^:\n]{{,200}}+):)"
CARD_LINE = re.compile(
    rf"^(?!{MARKS}#).{{,200}}?(?:{_BEFORE_CARDS})(?:{_NEXT_CARD}){{1,52}}+"
    rf"(?:(?: and)? call\w*+ \w++|:\w)?(?: last card)?{END}",
    re.I | re.M,
)
# A name, any one word in place of the verb, and a card. Its group is the name.
MISTYPED_MOVE = re.compile(rf"(.{{1,200}}?)(?<!,) \S++ {_CARD}(?: call\w*+ \w++)?{END}", re.I)
_HAND = re.compile(rf"^{SPACE}*+hand{SPACE}[^:\n]*+:", re.I | re.M)
_PILE = re.compile(rf"^{SPACE}*+pile{SPACE}*+:", re.I | re.M)

# A word processor's line, page and paragraph breaks.
_SOFT_BREAKS = "\v\f\x85\u2028\u2029"
_SOFT_BREAK = re.compile(f"[{_SOFT_BREAKS}]")
_COMMENT = re.compile(rf"{MARKS}#")
_LOG_LINE = re.compile(
    rf"^(?:[-=_*]{{3}}|{MARKS}(?:#|{KEYWORD} *+:|hand [^:\n]*+:|\S.*? {VERB}\b))", re.I | re.M
)
_RESULT = re.compile(rf"{MARKS}result *+:.*\b(?:wins?|tie|lost){END}", re.I | re.M)


def has_game_lines(text: str) -> bool:
    """Return whether a text has two lines that deal or play cards, or else a hand and a pile.

    That is more of a game than a title or a signature would hold.
    """
    first_card_lines = list(islice(CARD_LINE.finditer(text), 2))
    if len(first_card_lines) == 2:
        return True
    return bool(_HAND.search(text) and _PILE.search(text))


def with_plain_newlines(text: str) -> str:
    """Return a text with every kind of line end turned into LF."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if any(char in text for char in _SOFT_BREAKS):
        return "\n".join(_split_at_soft_breaks(line) for line in text.split("\n"))
    return text


def _split_at_soft_breaks(line: str) -> str:
    """Return a line with its soft breaks turned into LF, if they separate lines of a log.

    Soft breaks are a word processor's line, page and paragraph breaks. Breaks within one move or
    one comment are left, and are later read as spaces.
    """
    split_text = _SOFT_BREAK.sub("\n", line)
    if split_text == line:
        return line
    has_game_start = bool(FIRST_LINE.search(split_text))  # a line like `crazy8 log 1`
    if _COMMENT.match(line):
        # A comment is split only if a whole game follows it, which would otherwise be lost.
        should_split = has_game_start and has_game_lines(split_text)
    else:
        has_several_log_lines = len(_LOG_LINE.findall(split_text)) > 1
        starts_with_result = bool(_RESULT.match(split_text))
        should_split = has_several_log_lines or has_game_start or starts_with_result
    return split_text if should_split else line
