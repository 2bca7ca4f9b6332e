"""What just happened, in words, from what one seat saw."""

from collections.abc import Iterable, Sequence

from ..engine.cards.card import Card
from ..engine.events import Record
from ..engine.game.view import View
from ..engine.moves import DRAW
from ..engine.sentences import narration
from ..engine.sentences.grammar import capital, card_name, counted, does, rank_name, the_cards
from ..engine.sentences.narration import ENDS_TURN, consequences

_SEVERAL = {2: "two", 3: "three", 4: "four"}


def tell_deal(view: View) -> str:
    """What is worth saying of the card that starts the pile."""
    if view.step or view.top not in view.rules.action_cards:
        return ""
    return f"The {card_name(view.top)} starts the pile, so it does nothing."


def tell_move(view: View, drawn: Iterable[Card] = ()) -> str:
    """The last move and what it did. Drawn cards are named only if they are given."""
    record = view.records[-1]
    did = narration.played(record.move)
    if record.move is DRAW:
        did = _drew(view, record, the_cards(drawn) or _some(record.drawn))
    return " ".join([f"{view.names[record.seat]} {did}.", *consequences(view, [record])])


def tell_turn(view: View) -> str:
    """Another player's turn as one sentence, so that a run of draws is told once."""
    turn = _last_turn(view.records)
    name = view.names[turn[-1].seat]
    if view.drawn and not view.outcome:
        return f"{does(name, 'are')} drawing…"
    if turn[-1].effects.took in ("penalty", "level"):  # The play before it has been told.
        return tell_move(view)
    return " ".join([f"{name} {_summary(turn)}.", *consequences(view, turn)])


def prompt(view: View) -> str:
    """What happens next."""
    if view.outcome:
        return narration.ending(view)
    if view.turn != view.seat:
        return f"{view.names[view.turn]} to play."
    advice = narration.advice(view)
    goes_on = view.rules.players == 1 or view.drawn or view.cards_due
    return advice if goes_on else f"Your turn. {advice}"


def banner(view: View) -> str:
    """A word or two to flash over the table when the last move did something unusual."""
    if not view.step:
        return ""
    last = view.records[-1]
    effects = last.effects
    if effects.level:
        return f"Level {effects.level}"
    if effects.forgot or last.move.last_card:
        return "Forgot last card" if effects.forgot else "Last card"
    if effects.reshuffled:
        return "Reshuffled"
    reverse = effects.reversed and view.rules.players > 2
    return "Skip" if effects.skipped else "Reverse" if reverse else ""


def seat_notes(view: View) -> list[str]:
    """Each seat's latest turn in brief. The status has room for only one at a busy table."""
    notes = [""] * view.rules.players
    records = left = view.records
    if len(notes) < 3 or not records:
        return notes
    while left and not all(notes):
        turn = _last_turn(left)
        notes[turn[0].seat] = notes[turn[0].seat] or _brief(turn)
        left = left[: -len(turn)]
    for record in _last_turn(records):
        for seat in record.effects.skipped:
            notes[seat] = "Skipped"
    return notes


def _last_turn(records: Sequence[Record]) -> Sequence[Record]:
    start = len(records) - 1
    while start and not records[start - 1].ends_turn:
        start -= 1
    return records[start:]


def _some(count: int) -> str:
    return "a card" if count == 1 else counted(count)


def _drew(view: View, record: Record, cards: str) -> str:
    took = record.effects.took
    if took:
        return f"took {cards}{narration.what_for(view, took, record.seat)}"
    return f"drew {cards}, {ENDS_TURN}" if record.ends_turn else f"drew {cards}"


def _summary(turn: Sequence[Record]) -> str:
    last, count = turn[-1], sum(record.drawn for record in turn)
    parts = [f"{'took' if last.owed else 'drew'} {_some(count)}"] if count else []
    if last.move is not DRAW:
        parts.append(narration.played(last.move))
    if len(last.move.cards) > 1:
        return ", then ".join(parts)
    return (", " if " and " in parts[-1] else " and ").join(parts)


def _brief(turn: Sequence[Record]) -> str:
    own = [record for record in turn if record.effects.took in ("penalty", "level")]
    turn = turn[: len(turn) - len(own)]
    move, count = turn[-1].move, sum(record.drawn for record in turn)
    parts = [f"{'took' if turn[-1].owed else 'drew'} {count}"] if count else []
    if len(move.cards) > 1:
        parts.append(f"played {_SEVERAL[len(move.cards)]} {rank_name(move.cards[0].rank)}s")
    elif move is not DRAW:
        parts.append(f"played {card_name(move.card)}" if move.card else "passed")
    return capital(", ".join(parts + [f"took {record.drawn}" for record in own]))
