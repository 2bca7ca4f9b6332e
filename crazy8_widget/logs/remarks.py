"""The table's sentences that are not moves. A log may hold them where they are true."""

import re
from collections.abc import Iterator

from ..engine.game.view import View
from ..engine.marks import CLOSING, MARKS
from ..english import narration
from ..english.aftermath import ENDS_TURN, aftermath
from ..english.grammar import card_name, does
from .lines import folded

_MARKS = re.compile(MARKS)


def untrue_part(text: str, view: View) -> str:
    """What is left of a text after the remarks that are true of the position."""
    if not text.strip(CLOSING):
        return ""
    true = sorted((_tidy(remark) for remark in _remarks(view)), key=len, reverse=True)
    rests = (_after(true, _tidy(start)) for start in (text, _MARKS.sub("", text, count=1)))
    return min(rests, key=len)


def _tidy(text: str) -> str:
    return folded(" ".join(text.split())).strip(CLOSING)


def _after(remarks: list[str], text: str) -> str:
    while found := next((remark for remark in remarks if text.startswith(remark)), None):
        text = text.removeprefix(found).lstrip(CLOSING)
    return text


def _remarks(view: View) -> Iterator[str]:
    if view.outcome:
        yield from (narration.verdict(view), narration.cause(view))
    else:
        name = view.names[view.turn]
        yield from (f"{name} to play", f"{does(name, 'are')} drawing")
        yield from ("Your turn", narration.advice(view))
    for name, size in zip(view.names, view.hand_sizes, strict=True):
        if size == 1:
            yield f"{does(name, 'have')} one card left"
    if view.records:
        yield from _effects(view)
    else:
        yield f"The {card_name(view.top)} starts the pile, so it does nothing"


def _effects(view: View) -> Iterator[str]:
    records = view.records
    start = next((at for at in range(len(records) - 1, 0, -1) if records[at - 1].ends_turn), 0)
    yield from aftermath(view, records[start:])
    last = records[-1]
    yield from (f"{does(view.names[seat], 'are')} skipped" for seat in last.effects.skipped)
    if last.effects.reversed:
        yield "Play changes direction"
    if why := narration.what_for(view, last.effects.took, last.seat):
        yield why
    if last.ends_turn:
        yield ENDS_TURN
