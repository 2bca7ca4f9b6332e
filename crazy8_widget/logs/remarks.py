"""The sentences that are not moves, which a log may hold where they are true.

These shapes are part of log format 1, and stay when the table is reworded. A test holds that
whatever the table says today still reads.
"""

import re
from collections.abc import Iterator, Sequence

from ..engine.events import Outcome, Record
from ..engine.game.view import View
from .grammar import END_PUNCTUATION
from .lines import folded, without_marks

# A kind of card that may be played, and a list of such kinds.
_KIND = r"(?:any card|an? \w+|the \w+ of \w+s)"
_KINDS = rf"{_KIND}(?:(?:,| or) {_KIND})*"
_WHY_TAKEN = r"for level \d+|for not saying .last card."
_TAKE_CARDS = rf"take \d+(?: cards?)?(?: (?:{_WHY_TAKEN}))?(?:: the stock cannot pay all \d+)?"
_WHY_NO_DRAW = r"the stock is empty|\w+ hand is full at \d+ cards?"
_WHY_NO_DRAW += r"|you have drawn the (?:\d+|one) cards? that a turn allows"


def untrue_part(text: str, view: View) -> str:
    """Return what is left of a text after the true remarks that the text starts with.

    A remark is a sentence that the game's screen might show, such as `Bob is skipped.` Return "" if
    all of the text is true of the position in `view`.
    """
    if not text.strip(END_PUNCTUATION):
        return ""
    any_remark = "|".join(_true_remarks(view))
    leading_remarks = re.compile(rf"(?:(?:{any_remark})(?:[{END_PUNCTUATION}]+|$))*")
    leftovers = []
    # A leading mark may be a list's bullet or part of a player's name. So the text is read with and
    # without its marks, and the reading that leaves less is taken.
    for reading in (text, without_marks(text)):
        plain = _plain(reading).strip(END_PUNCTUATION)
        leftovers.append(leading_remarks.sub("", plain, count=1))
    return min(leftovers, key=len)


def _plain(text: str) -> str:
    """Return a text as the patterns here expect it: in lower case, with single spaces."""
    return folded(" ".join(text.split()))


def _names(view: View, *seats: int) -> str:
    """Return a pattern that matches a list of these seats' names."""
    names = [re.escape(_plain(view.names[seat])) for seat in seats]
    return "(?:,| and) ".join(names)


def _true_remarks(view: View) -> Iterator[str]:
    """Yield a regex for each remark, such as `Bob is skipped`, that is true of a position."""
    if view.outcome:
        yield from _ending_remarks(view, view.outcome)
    else:
        yield from _turn_remarks(view)
    for seat, size in enumerate(view.hand_sizes):
        if size == 1:
            yield f"{_names(view, seat)} ha(?:s|ve) one card left"
    if view.records:
        yield from _last_turn_remarks(view)
        yield from _cards_due_remarks(view)
    else:
        yield rf"the \w+ of {view.top.suit.name.lower()} starts the pile, so it does nothing"


def _ending_remarks(view: View, outcome: Outcome) -> Iterator[str]:
    """Yield a regex for each sentence that may say who won a finished game, and why it ended."""
    winners = _names(view, *outcome.winners)
    if len(outcome.winners) > 1:
        yield f"{winners} tie"
    elif outcome.winners:
        yield f"{winners} wins?"
    else:  # Only a solitaire has no winner.
        yield f"{_names(view, 0)} loses?"
    if outcome.reason == "out":  # A player emptied their hand.
        yield f"{winners} played every card(?: at level 1)?"
    elif outcome.reason == "blocked":
        yield from _blocked_remarks()
    else:  # A solitaire got stuck.
        yield rf"no card fits, and (?:{_WHY_NO_DRAW})|the game reached [\d,]+ moves"


def _blocked_remarks() -> Iterator[str]:
    """Yield a regex for each sentence on how a game was blocked, and how it was then decided.

    Any of them is accepted after any blocked game. Their details are not checked.
    """
    # as in "Blocked: everyone passed, so the fewest cards (2) win"
    yield r"blocked: [\w ,]+, so the (?:fewest|lowest) [\w ()]+ wins?"
    yield r"blocked: (?:everyone|a player) passed with nothing to draw"
    yield r"blocked: the game reached [\d,]+ moves"
    yield r"the smallest hand wins, with \d+ cards?"
    yield "the hand with the fewest points wins"
    # Only Countdown has levels.
    yield r"level \d+ is the lowest, and wins"
    yield r"level \d+ is the lowest, and the smallest hand there wins, with \d+ cards?"


def _turn_remarks(view: View) -> Iterator[str]:
    """Yield a regex for each true sentence on whose turn it is, and what that player may do."""
    yield f"{_names(view, view.turn)} (?:to play|(?:is|are) drawing)|your turn"
    if view.playable:  # as in "play a club, a 5 or an 8, or draw"
        yield rf"play {_KINDS}(?:,? or {_TAKE_CARDS}|, or (?:draw|pass))?"
    elif view.owed:
        yield _TAKE_CARDS
    else:
        yield "no card fits, so draw from the stock"
        yield f"no card fits and (?:{_WHY_NO_DRAW}), so pass"


def _last_turn_remarks(view: View) -> Iterator[str]:
    """Yield a regex for each true sentence on the latest turn's effects, such as a skip.

    A debt is the cards that a card such as a draw two makes the next player take.
    """
    last = view.records[-1]
    effects = last.effects
    if any(record.effects.reshuffled for record in last_turn(view.records)):
        yield "the pile was shuffled into a new stock"
    if effects.skipped:  # Skipped players may be named together, or in a sentence each.
        yield f"{_names(view, *effects.skipped)} (?:is|are) skipped"
    for seat in effects.skipped:
        yield f"{_names(view, seat)} (?:is|are) skipped"
    if effects.reversed:
        yield "play changes direction"
    if effects.nothing_to_take:
        yield "there is nothing to draw, so it makes no debt"
    if effects.lapsed:
        yield f"nothing is left to draw, so the debt of {effects.lapsed} lapses"
    if last.ends_turn:
        yield "which ends the turn"


def _cards_due_remarks(view: View) -> Iterator[str]:
    """Yield a pattern for each true remark on cards that the last move made its player take.

    A player takes cards on going down a level in Countdown, or for not saying "last card".
    """
    last = view.records[-1]
    effects = last.effects
    went_down = f"{_names(view, last.seat)} went down to"
    if effects.level:
        yield rf"{went_down} level {effects.level}, where \w+s are wild"
    # In these patterns, each "." around "last card" matches any kind of quotation mark.
    if effects.forgot:
        cost = f"which costs {effects.to_take} cards?|but there is nothing to take"
        yield f"{went_down} one card without saying .last card., (?:{cost})"
    if effects.took == "level" and view.levels:
        yield f"for level {view.levels[last.seat]}"
    if effects.took == "penalty":
        yield "for not saying .last card."


def last_turn(records: Sequence[Record]) -> Sequence[Record]:
    """Return the moves of the latest turn, whether or not it has ended."""
    start = len(records) - 1
    while start > 0 and not records[start - 1].ends_turn:
        start -= 1
    return records[start:]
