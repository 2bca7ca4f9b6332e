"""The sentences that are not moves, which a log may hold where they are true.

These shapes are part of log format 1, and stay when the table is reworded. A test holds that
whatever the table says today still reads.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..engine.game.view import View
from .grammar import CLOSING, MARKS
from .lines import folded

_MARKS = re.compile(MARKS)
_KIND = r"(?:any card|an? \w+|the \w+ of \w+s)"
_KINDS = rf"{_KIND}(?:(?:,| or) {_KIND})*"
_FOR = r"for level \d+|for not saying .last card."
_NO_DRAW = r"the stock is empty|\w+ hand is full at \d+ cards?"
_NO_DRAW += r"|you have drawn the (?:\d+|one) cards? that a turn allows"


def untrue_part(text: str, view: View) -> str:
    """What is left of a text after the remarks that are true of the position."""
    if not text.strip(CLOSING):
        return ""
    true = [*(_of_ending(view) if view.outcome else _of_turn(view)), *_of_last_turn(view)]
    remarks = re.compile(rf"(?:(?:{'|'.join(true)})(?:[{CLOSING}]+|$))*")
    starts = (folded(" ".join(start.split())) for start in (text, _MARKS.sub("", text, count=1)))
    return min((remarks.sub("", start.strip(CLOSING), count=1) for start in starts), key=len)


def _name(view: View, *seats: int) -> str:
    """A pattern for these players' names, as a list."""
    return "(?:,| and) ".join(re.escape(folded(" ".join(view.names[s].split()))) for s in seats)


def _of_ending(view: View) -> Iterator[str]:
    winners, reason = view.outcome or ((), "")
    who = _name(view, *winners or [0])
    yield f"{who} {'tie' if winners[1:] else 'wins?' if winners else 'loses?'}"
    if reason == "out":
        yield f"{who} played every card(?: at level 1)?"
    elif reason == "blocked":
        yield r"blocked: [\w ,]+, so the (?:fewest|lowest) [\w ()]+ wins?"
        yield r"blocked: (?:everyone|a player) passed with nothing to draw"
        yield r"blocked: the game reached [\d,]+ moves"
        yield r"the smallest hand wins, with \d+ cards?|the hand with the fewest points wins"
        yield r"level \d+ is the lowest, and (?:wins|the smallest hand there wins, with \d+ cards?)"
    else:
        yield rf"no card fits, and (?:{_NO_DRAW})|the game reached [\d,]+ moves"


def _of_turn(view: View) -> Iterator[str]:
    yield f"{_name(view, view.turn)} (?:to play|(?:is|are) drawing)|your turn"
    take = rf"take \d+(?: cards?)?(?: (?:{_FOR}))?(?:: the stock cannot pay all \d+)?"
    if view.playable:
        yield rf"play {_KINDS}(?:,? or {take}|, or (?:draw|pass))?"
    elif view.owed:
        yield take
    else:
        yield f"no card fits(?:, so draw from the stock| and (?:{_NO_DRAW}), so pass)"


def _of_last_turn(view: View) -> Iterator[str]:
    for seat, size in enumerate(view.hand_sizes):
        yield from [f"{_name(view, seat)} ha(?:s|ve) one card left"] * (size == 1)
    if not (records := view.records):
        yield rf"the \w+ of {view.top.suit.name.lower()} starts the pile, so it does nothing"
        return
    last, effects = records[-1], records[-1].effects
    turn = [last, *takewhile(lambda record: not record.ends_turn, reversed(records[:-1]))]
    down = f"{_name(view, last.seat)} went down to"
    skipped = [_name(view, *effects.skipped), *(_name(view, seat) for seat in effects.skipped)]
    remarks = {
        "the pile was shuffled into a new stock": any(each.effects.reshuffled for each in turn),
        f"(?:{'|'.join(skipped)}) (?:is|are) skipped": effects.skipped,
        "play changes direction": effects.reversed,
        "there is nothing to draw, so it makes no debt": effects.nothing_to_take,
        f"nothing is left to draw, so the debt of {effects.lapsed} lapses": effects.lapsed,
        rf"{down} level {effects.level}, where \w+s are wild": effects.level,
        rf"{down} one card without saying .last card., (?:which costs {effects.to_take} cards?"
        "|but there is nothing to take)": effects.forgot,
        f"for level {view.levels and view.levels[last.seat]}": effects.took == "level",
        "for not saying .last card.": effects.took == "penalty",
        "which ends the turn": last.ends_turn,
    }
    yield from (remark for remark, is_true in remarks.items() if is_true)
