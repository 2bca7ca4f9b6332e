"""Reads moves, in the log's own words or in the table's: `Kim drew 2 cards and passed.`"""

import re
from typing import NamedTuple

from ..engine.cards.card import Card, read_cards
from ..engine.checks import quoted
from ..engine.moves import DRAW, PASS, IllegalMove, Move
from ..engine.sentences.grammar import counted
from .grammar import CLOSING, VERB
from .lines import MOVE_KINDS, TWO_MOVES, LogLine, Seats

_VERB = re.compile(rf"(?<= ){VERB}\b", re.IGNORECASE)
_SENTENCE = re.compile(r"([^.;!?…]*+)(.*)")
_WHY = re.compile(r",? (?=for level|for not saying|which ends the turn)", re.IGNORECASE)
_JOINT = re.compile(rf"(?:,| and| then){{1,3}} (?={VERB}\b)", re.IGNORECASE)
_CALL = re.compile(r",?(?: and)? call(?:s|ed|ing)?\b", re.IGNORECASE)
_SET_OFF = re.compile(r"[-.:;\u2013\u2014] ?last card\b|\(last card!?\)", re.IGNORECASE)
_AND = re.compile(r"\band\b", re.IGNORECASE)
_COUNT = re.compile(r"(\w{1,5}) card(?:s|\(s\))?", re.IGNORECASE)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1} | {str(count): count for count in range(1, 53)}
_COUNTS |= {word: count for count, word in enumerate(_NUMBERS, 1)}
_NAME_SPAN = 700  # The longest name, with each character escaped.


class WrittenMove(NamedTuple):
    """A move. A draw may give its `cards`, or only `how_many`; 0 is no count."""

    move: Move
    cards: list[Card]
    how_many: int = 0
    exclaimed: bool = False  # a play ends in "!", which is "last card" only where that can be said


def read_action(kind: str, rest: str) -> WrittenMove:
    """What follows a verb, in the log's own words. Raises ValueError."""
    if kind == "draw":
        return WrittenMove(DRAW, read_cards(rest))
    if kind == "pass":
        if rest:
            raise ValueError(f"Nothing follows 'passes'. Remove {quoted(rest)}.")
        return WrittenMove(PASS, [])
    try:
        move = Move(rest.rstrip(" !"))
    except IllegalMove:
        raise
    except ValueError:
        move = PASS
    if move.card is None:
        raise ValueError(
            f"{quoted(rest)} is not a card to play. Write one like 'plays 5D' or "
            "'plays 8S calls H', and give any comment a line of its own."
        )
    return WrittenMove(move, [], exclaimed=rest.endswith("!"))


def read_sentence(line: LogLine, seats: Seats) -> tuple[int, list[WrittenMove], str]:
    """Who moved, what they did, and the sentences after that one. Raises ValueError."""
    seat, said = _split_name(line, seats)
    sentence, remarks = _SENTENCE.findall(_SET_OFF.sub(" last card", " ".join(said.split())))[0]
    if why := _WHY.search(sentence):
        sentence, remarks = sentence[: why.start()], sentence[why.end() :] + remarks
    *actions, last = [_read_clause(clause) for clause in _JOINT.split(sentence)]
    return seat, [*actions, last._replace(exclaimed=remarks.startswith("!"))], remarks


def _split_name(line: LogLine, seats: Seats) -> tuple[int, str]:
    """A name may hold a verb, as in Nancy Drew, so the longest one that has a seat is taken."""
    verbs = [verb.start() for verb in _VERB.finditer(line.text, 0, _NAME_SPAN)]
    for at in reversed(verbs):
        if (seat := seats.find(line.text[:at].strip())) is not None:
            return seat, line.text[at:]
    at = verbs[0] if verbs else len(line.name)
    return seats[line.text[:at].strip()], line.text[at:]


def _read_clause(clause: str) -> WrittenMove:
    verb, _, rest = clause.strip(CLOSING).partition(" ")
    kind = MOVE_KINDS.get(verb.lower(), "play")
    if _VERB.search(rest):
        raise ValueError(TWO_MOVES)
    if kind != "draw":
        return read_action(kind, _CALL.sub(" calls", rest))
    if (match := _COUNT.fullmatch(rest)) and match[1].lower() in _COUNTS:
        return WrittenMove(DRAW, [], _COUNTS[match[1].lower()])
    if count := _COUNTS.get(rest.lower()):
        raise ValueError(
            f"{quoted(rest)} could be a number of cards, or a card without its suit. "
            f"Write 'draws {counted(count)}', or name the card, as in 'draws 2C'."
        )
    return read_action(kind, _AND.sub(",", rest))
