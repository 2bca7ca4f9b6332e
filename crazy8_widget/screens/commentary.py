"""What just happened, in words, from what one seat saw."""

from collections.abc import Iterable, Iterator, Sequence

from ..engine.cards.card import Card
from ..engine.events import Record
from ..engine.game.view import View
from ..engine.moves import DRAW, PASS, Move
from ..engine.sentences import narration
from ..engine.sentences.grammar import (
    capital,
    card_count,
    card_name,
    is_you,
    rank_plural,
    shown_name,
    suit_name,
    the_card,
    the_cards,
)
from ..language import gettext, pgettext
from ..logs.remarks import last_turn


def tell_deal(view: View) -> str:
    """Return a sentence about an action card that starts the pile, or else no text.

    An action card is one with an effect, such as a skip or a draw-two. There is no text once a move
    has been made.
    """
    if view.step > 0 or view.top not in view.rules.action_cards:
        return ""
    sentence = gettext("{card} starts the pile, so it does nothing.")
    return capital(sentence.format(card=the_card(view.top)))


def tell_move(view: View, drawn: Iterable[Card] = ()) -> str:
    """Return sentences for the last move and its effects.

    `drawn` has the cards of a draw, if the reader may see them. Otherwise they are only counted.
    """
    record = view.records[-1]
    name = view.names[record.seat]
    if record.move is DRAW:
        message = _your_draw_template(record) if is_you(name) else _others_draw_template(record)
        sentence = message.format(
            name=shown_name(name),
            drawn=the_cards(drawn) or _unnamed_cards(record.drawn),
            level=view.levels[record.seat] if view.levels else None,
        )
    else:
        sentence = narration.move_made(name, record.move)
    return " ".join([sentence, *narration.consequences(view, [record])])


def _your_draw_template(record: Record) -> str:
    """Return the sentence for one draw by the reader, with placeholders such as {drawn}.

    Cards that a rule forces on the player are "taken", and `effects.took` names that rule.
    """
    if record.effects.took == "level":
        # Translators: {drawn} is "a card", "3 cards" or "the 5 of clubs". Cards that are owed are
        # "taken", and any others are "drawn".
        return gettext("You took {drawn} for level {level}.")
    if record.effects.took == "penalty":
        return gettext("You took {drawn} for not saying “last card”.")
    if record.effects.took:
        return gettext("You took {drawn}.")
    if record.ends_turn:
        return gettext("You drew {drawn}, which ends the turn.")
    return gettext("You drew {drawn}.")


def _others_draw_template(record: Record) -> str:
    """Return the sentence for one draw by another player, with placeholders such as {name}.

    Cards that a rule forces on the player are "taken", and `effects.took` names that rule.
    """
    if record.effects.took == "level":
        return gettext("{name} took {drawn} for level {level}.")
    if record.effects.took == "penalty":
        return gettext("{name} took {drawn} for not saying “last card”.")
    if record.effects.took:
        return gettext("{name} took {drawn}.")
    if record.ends_turn:
        return gettext("{name} drew {drawn}, which ends the turn.")
    return gettext("{name} drew {drawn}.")


def _unnamed_cards(count: int) -> str:
    """Return `a card` or `3 cards`."""
    # Translators: it fills {drawn}, as in "Ann drew a card."
    return gettext("a card") if count == 1 else card_count(count)


def tell_turn(view: View) -> str:
    """Return sentences for the latest turn as a whole, so that a run of draws is told once.

    If the latest move only takes cards for a forgotten "last card" or a new Countdown level, that
    move is told alone.
    """
    turn = last_turn(view.records)
    name = view.names[turn[-1].seat]
    is_still_drawing = view.drawn > 0 and not view.outcome
    if is_still_drawing:
        if is_you(name):
            return gettext("You are drawing…")
        return gettext("{name} is drawing…").format(name=shown_name(name))
    if _takes_penalty_or_level_cards(turn[-1]):
        # The play that cost these cards has been told already, so tell only their taking.
        return tell_move(view)
    return " ".join([_turn_sentence(name, turn), *narration.consequences(view, turn)])


def _takes_penalty_or_level_cards(record: Record) -> bool:
    """Return whether a move takes cards for a forgotten "last card", or for a new Countdown level.

    Such a move comes straight after a play by the same player, in the same turn.
    """
    return record.effects.took in ("penalty", "level")


def _turn_sentence(name: str, turn: Sequence[Record]) -> str:
    """Return one sentence for all of a turn's draws and the move that ended it."""
    last = turn[-1]
    drawn_count = sum(record.drawn for record in turn)
    if drawn_count == 0:
        return narration.move_made(name, last.move)
    message = _your_turn_template(last) if is_you(name) else _others_turn_template(last)
    called_suit = last.move.suit
    return message.format(
        name=shown_name(name),
        drawn=_unnamed_cards(drawn_count),
        cards=the_cards(last.move.cards),
        suit=suit_name(called_suit) if called_suit else None,
    )


def _your_turn_template(last: Record) -> str:
    """Return the message for a turn in which the reader drew. `last` is the turn's final move.

    The caller fills in its placeholders, such as {drawn}.
    """
    move = last.move
    called_suit = move.suit
    if move is DRAW:
        return gettext("You took {drawn}.") if last.owed else gettext("You drew {drawn}.")
    if move is PASS:
        return gettext("You drew {drawn} and passed.")
    if called_suit and move.last_card:
        return gettext("You drew {drawn}, played {cards}, called {suit} and said “last card”.")
    if called_suit:
        return gettext("You drew {drawn}, played {cards} and called {suit}.")
    if move.last_card:
        return gettext("You drew {drawn}, played {cards} and said “last card”.")
    if len(move.cards) > 1:
        return gettext("You drew {drawn}, then played {cards}.")
    return gettext("You drew {drawn} and played {cards}.")


def _others_turn_template(last: Record) -> str:
    """Return the message for a turn in which another player drew. `last` is its final move.

    The caller fills in its placeholders, such as {name}.
    """
    move = last.move
    called_suit = move.suit
    if move is DRAW:
        return gettext("{name} took {drawn}.") if last.owed else gettext("{name} drew {drawn}.")
    if move is PASS:
        return gettext("{name} drew {drawn} and passed.")
    if called_suit and move.last_card:
        return gettext("{name} drew {drawn}, played {cards}, called {suit} and said “last card”.")
    if called_suit:
        return gettext("{name} drew {drawn}, played {cards} and called {suit}.")
    if move.last_card:
        return gettext("{name} drew {drawn}, played {cards} and said “last card”.")
    if len(move.cards) > 1:
        return gettext("{name} drew {drawn}, then played {cards}.")
    return gettext("{name} drew {drawn} and played {cards}.")


def prompt(view: View) -> str:
    """Return what happens next: how the game ended, whose turn it is, or what the seat may do."""
    if view.outcome:
        return narration.ending(view)
    if view.turn != view.seat:
        return narration.to_play(view.names[view.turn])
    advice = narration.advice(view)
    # "Your turn." is said only when the turn has just come from another player. It has not in
    # solitaire, after a draw, or while the seat must take cards for its own play.
    is_same_turn = view.rules.players == 1 or view.drawn > 0 or bool(view.cards_due)
    if is_same_turn:
        return advice
    return " ".join([gettext("Your turn."), advice])


def banner(view: View) -> str:
    """Return a word or two to flash over the table after an unusual move, or else no text."""
    if view.step == 0:
        return ""
    last = view.records[-1]
    effects = last.effects
    if effects.level:
        return pgettext("a banner", "Level {level}").format(level=effects.level)
    if effects.forgot:
        return pgettext("a banner", "Forgot last card")
    if last.move.last_card:
        return pgettext("a banner", "Last card")
    if effects.reshuffled:
        return pgettext("a banner", "Reshuffled")
    if effects.skipped:
        return pgettext("a banner", "Skip")
    # Between two players a reverse changes nothing, so it gets no banner.
    if effects.reversed and view.rules.players > 2:
        return pgettext("a banner", "Reverse")
    return ""


def seat_notes(view: View) -> list[str]:
    """Return a short note on each seat's latest turn, by seat.

    With one or two players, every note is "".
    """
    notes = [""] * view.rules.players
    if len(notes) < 3 or not view.records:
        return notes
    for turn in _turns_latest_first(view.records):
        seat = turn[0].seat
        if not notes[seat]:
            notes[seat] = _turn_note(turn)
        if all(notes):
            break
    # A seat that has just been skipped says so, in place of the note on its older turn.
    for record in last_turn(view.records):
        for seat in record.effects.skipped:
            # Translators: these notes stand under a seat, and tell its latest turn in few letters.
            notes[seat] = pgettext("a seat's note", "Skipped")
    return notes


def _turns_latest_first(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    """Yield the records of each turn, from the latest turn back to the first."""
    end = len(records)
    while end > 0:
        turn = last_turn(records[:end])
        yield turn
        end -= len(turn)


def _turn_note(turn: Sequence[Record]) -> str:
    """Return a list of what was done in a turn, such as `Drew 2, played 5 of clubs`."""
    # A turn has any draws, then a play or a pass, and then any cards that the play costs.
    ordinary_moves = [record for record in turn if not _takes_penalty_or_level_cards(record)]
    draws_after_play = [record for record in turn if _takes_penalty_or_level_cards(record)]
    last = ordinary_moves[-1]
    drawn_count = sum(record.drawn for record in ordinary_moves)
    # Translators: {count} is a number of cards. Notes are listed with commas between them.
    took = pgettext("a seat's note", "took {count}")
    notes = []
    if drawn_count > 0 and last.owed > 0:  # Cards that were owed are "taken", not "drawn".
        notes.append(took.format(count=drawn_count))
    elif drawn_count > 0:
        notes.append(pgettext("a seat's note", "drew {count}").format(count=drawn_count))
    if last.move is not DRAW:
        notes.append(_move_note(last.move))
    notes += [took.format(count=record.drawn) for record in draws_after_play]
    return capital(", ".join(notes))


def _move_note(move: Move) -> str:
    """Return the note for a play or a pass: `played 5 of clubs`, `played two kings`, `passed`."""
    if move.card is None:
        return pgettext("a seat's note", "passed")
    messages_by_card_count = {
        1: pgettext("a seat's note", "played {card}"),
        2: pgettext("a seat's note", "played two {ranks}"),
        3: pgettext("a seat's note", "played three {ranks}"),
        4: pgettext("a seat's note", "played four {ranks}"),
    }
    message = messages_by_card_count[len(move.cards)]
    return message.format(card=card_name(move.card), ranks=rank_plural(move.card.rank))
