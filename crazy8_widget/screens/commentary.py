"""What just happened, in words, from what one seat saw."""

from collections.abc import Iterator, Sequence

from ..engine import narration
from ..engine.cards import Card
from ..engine.moves import DRAW, PASS
from ..engine.view import Event, View
from ..engine.words import capital, card_name, counted, does, listed


def tell_move(view: View, drawn: Sequence[Card] = ()) -> str:
    """The last move and what it did. Drawn cards are named only if they are given."""
    event = view.history[-1]
    did = narration.played(event.move)
    if event.move is DRAW:
        named = listed([f"the {card_name(card)}" for card in drawn])
        did = f"{'took' if event.owed else 'drew'} {named or _some(event.drawn)}"
    return " ".join([f"{view._names[event.seat]} {did}.", *_effects(view, 1)])


def tell_turn(view: View) -> str:
    """Another player's turn as one sentence, so that a run of draws is told once."""
    turn = _last_turn(view.history)
    name = view._names[turn[-1].seat]
    if view._drawn and not view._outcome:
        return f"{does(name, 'are')} drawing…"
    return " ".join([f"{name} {_summary(turn)}.", *_effects(view, len(turn))])


def tell_ending(view: View) -> str:
    """Who won and why."""
    ending = view._ending()
    return f"{narration.verdict(ending)}. {narration.cause(ending)}"


def prompt(view: View) -> str:
    """What happens next."""
    if view._outcome:
        return tell_ending(view)
    if view.turn != view.seat:
        return f"{view._names[view.turn]} to play."
    advice = narration.advice(view._choice())
    return advice if view.rules.players == 1 or view._drawn else f"Your turn. {advice}"


def banner(view: View) -> str:
    """A word or two to flash over the table when the last move did something unusual."""
    if _reshuffled(view, 1):
        return "Reshuffled"
    return "Skip" if _skipped(view) is not None else "Reverse" if _reversed(view) else ""


def seat_notes(view: View) -> list[str]:
    """Each seat's latest turn in brief. The status has room for only one at a busy table."""
    notes = [""] * view.rules.players
    if len(notes) < 3:
        return notes
    history = view.history
    while history and not all(notes):
        turn = _last_turn(history)
        notes[turn[0].seat] = notes[turn[0].seat] or _brief(turn)
        history = history[: -len(turn)]
    if (seat := _skipped(view)) is not None:
        notes[seat] = "Skipped"
    return notes


def _last_turn(history: Sequence[Event]) -> Sequence[Event]:
    start = len(history) - 1
    while start and history[start - 1].move is DRAW and not history[start - 1].owed:
        start -= 1
    return history[start:]


def _some(count: int) -> str:
    return "a card" if count == 1 else counted(count)


def _summary(turn: Sequence[Event]) -> str:
    last, count = turn[-1], sum(event.drawn for event in turn)
    parts = [f"{'took' if last.owed else 'drew'} {_some(count)}"] if count else []
    if last.move is not DRAW:
        parts.append(narration.played(last.move))
    return (", " if last.move.suit else " and ").join(parts)


def _brief(turn: Sequence[Event]) -> str:
    move, count = turn[-1].move, sum(event.drawn for event in turn)
    parts = [f"drew {count}"] if count else []
    parts += [f"played {card_name(move.card)}"] if move.card else ["passed"] if move is PASS else []
    return capital(", ".join(parts))


def _effects(view: View, moves: int) -> Iterator[str]:
    event = view.history[-1]
    if _reshuffled(view, moves):
        yield "The pile was shuffled into a new stock."
    if (seat := _skipped(view)) is not None:
        yield f"{does(view._names[seat], 'are')} skipped."
    if _reversed(view):
        yield "Play changes direction."
    if event.move.card and view.hand_sizes[event.seat] == 1 and view.rules.players > 1:
        yield f"{does(view._names[event.seat], 'have')} one card left."


def _reshuffled(view: View, moves: int) -> bool:
    return any(step >= len(view._history) - moves for step, _ in view._reshuffled)


def _just_played(view: View) -> bool:
    return bool(view._history) and view._history[-1][1].card is not None and not view._outcome


def _skipped(view: View) -> int | None:
    if _just_played(view) and view.top.rank is view.rules.skip:
        return (view.turn - view.direction) % view.rules.players
    return None


def _reversed(view: View) -> bool:
    return _just_played(view) and view.top.rank is view.rules.reverse and view.rules.players > 2
