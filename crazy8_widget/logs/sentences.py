"""Reads moves, in the log's own words or in the table's: `Kim drew 2 cards and passed.`"""

import re
from typing import NamedTuple

from ..engine.cards.card import Card, read_cards
from ..engine.checks import quoted
from ..engine.moves import DRAW, PASS, IllegalMove, Move
from ..engine.sentences.grammar import counted
from .grammar import END_PUNCTUATION, VERB
from .lines import MOVE_KINDS, TWO_MOVES_ERROR, LogLine, SeatsByName

_VERB = re.compile(rf"(?<= ){VERB}\b", re.IGNORECASE)
_END_OF_SENTENCE = re.compile(r"[.;!?…]")
# Where a move's own words end, and the table's account of it begins.
_EXPLANATION = re.compile(r",? (?=for level|for not saying|which ends the turn)", re.IGNORECASE)
_BETWEEN_MOVES = re.compile(rf"(?:,| and| then){{1,3}} (?={VERB}\b)", re.IGNORECASE)
_CALL = re.compile(r",?(?: and)? call(?:s|ed|ing)?\b", re.IGNORECASE)
_PUNCTUATED_LAST_CARD = re.compile(
    r"[-.:;\u2013\u2014] ?last card\b|\(last card!?\)", re.IGNORECASE
)
_AND = re.compile(r"\band\b", re.IGNORECASE)
_COUNT = re.compile(r"(\w{1,5}) card(?:s|\(s\))?", re.IGNORECASE)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1} | {str(count): count for count in range(1, 53)}
_COUNTS |= {word: count for count, word in enumerate(_NUMBERS, 1)}
_LONGEST_WRITTEN_NAME = 700  # with each of its characters escaped


class WrittenMove(NamedTuple):
    """A move as a line gives it. A draw may name its `cards`, or say `how_many`, or neither."""

    move: Move
    cards: list[Card]
    how_many: int = 0
    exclaimed: bool = False  # a play ends in "!", which is "last card" only where that can be said


class MoveSentence(NamedTuple):
    """A line in the table's words: who moved, what they did, and the `remarks` that follow."""

    seat: int
    moves: list[WrittenMove]
    remarks: str


def read_move(kind: str, rest: str) -> WrittenMove:
    """Read a "play", "draw" or "pass" from the text after its verb. Raises ValueError."""
    if kind == "draw":
        return WrittenMove(DRAW, read_cards(rest))
    if kind == "play":
        return _read_play(rest)
    if rest:
        raise ValueError(f"Nothing follows 'passes'. Remove {quoted(rest)}.")
    return WrittenMove(PASS, [])


def _read_play(rest: str) -> WrittenMove:
    """Read the text after `plays`, such as `8S calls H`. Raises ValueError."""
    try:
        move = Move(rest.rstrip(" !"))
    except IllegalMove:  # The cards were read, so this error says more than the one below.
        raise
    except ValueError:
        move = None
    if move is None or move.card is None:
        raise ValueError(
            f"{quoted(rest)} is not a card to play. Write one like 'plays 5D' or "
            "'plays 8S calls H', and give any comment a line of its own."
        )
    return WrittenMove(move, [], exclaimed=rest.endswith("!"))


def read_sentence(line: LogLine, seats: SeatsByName) -> MoveSentence:
    """Read a line such as `Kim drew 2 cards and passed. Lee to play.`

    Return the seat, its moves, and the remarks that follow the moves. Raises ValueError.
    """
    seat, after_name = _split_name(line, seats)
    sentence, remarks = _split_remarks(after_name)
    moves = [_read_clause(clause) for clause in _BETWEEN_MOVES.split(sentence)]
    # A "!" straight after the last move may stand for "last card".
    moves[-1] = moves[-1]._replace(exclaimed=remarks.startswith("!"))
    return MoveSentence(seat, moves, remarks)


def _split_name(line: LogLine, seats: SeatsByName) -> tuple[int, str]:
    """Return the seat whose name starts a line, and the text after the name.

    A name may hold a verb, as in Nancy Drew, so the longest name that has a seat is taken.
    """
    verb_starts = [verb.start() for verb in _VERB.finditer(line.text, 0, _LONGEST_WRITTEN_NAME)]
    for name_end in reversed(verb_starts):
        seat = seats.find(line.text[:name_end].strip())
        if seat is not None:
            return seat, line.text[name_end:]
    # No player's name stands before a verb. Try the text before the first verb, or failing that the
    # line's `name`. For an unknown name, `seat_of` raises the error that lists the players.
    name_end = verb_starts[0] if verb_starts else len(line.name)
    seat = seats.seat_of(line.text[:name_end].strip())
    return seat, line.text[name_end:]


def _split_remarks(text: str) -> tuple[str, str]:
    """Split a text into the words that give its moves, and the remarks that follow them.

    The moves end with the first sentence, or at an explanation such as `for level 7`. The words
    "last card" belong to the move, whatever punctuation stands before them.
    """
    text = _PUNCTUATED_LAST_CARD.sub(" last card", " ".join(text.split()))
    first_sentence = _END_OF_SENTENCE.split(text, maxsplit=1)[0]
    if explanation := _EXPLANATION.search(first_sentence):
        return text[: explanation.start()], text[explanation.end() :]
    return first_sentence, text.removeprefix(first_sentence)


def _read_clause(clause: str) -> WrittenMove:
    """Read one move from its verb onward, such as `drew 2 cards`. Raises ValueError."""
    verb, _, rest = clause.strip(END_PUNCTUATION).partition(" ")
    kind = MOVE_KINDS.get(verb.lower(), "play")
    if _VERB.search(rest):
        raise ValueError(TWO_MOVES_ERROR)
    if kind == "draw":
        return _read_draw(rest)
    # ", and called hearts" and "calling hearts" both become the log's own " calls hearts".
    return read_move(kind, _CALL.sub(" calls", rest))


def _read_draw(rest: str) -> WrittenMove:
    """Read the text after `drew`, which names cards or counts them. Raises ValueError."""
    match = _COUNT.fullmatch(rest)  # as in "two cards", where group 1 is "two"
    if match and match[1].lower() in _COUNTS:
        return WrittenMove(DRAW, [], how_many=_COUNTS[match[1].lower()])
    count = _COUNTS.get(rest.lower())
    if count is not None:  # The text is a number alone, as in "drew 2".
        raise ValueError(
            f"{quoted(rest)} could be a number of cards, or a card without its suit. "
            f"Write 'draws {counted(count)}', or name the card, as in 'draws 2C'."
        )
    return read_move("draw", _AND.sub(",", rest))
