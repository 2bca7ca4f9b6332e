"""What people who share a screen see between their turns."""

from ...engine.game.state import State
from ...engine.game.view import View
from ...english.grammar import does
from ...session.session import Session
from .. import commentary
from ..protocol import Cover


def without_hands(state: State) -> State:
    """A copy of a state that tells nothing of any hand but its size."""
    blank = state.copy()
    blank.hands, blank.legal = [0] * len(state.hands), ()
    return blank


def cover(session: Session) -> Cover | None:
    """The cover, if the cards wait for a person to ask for them."""
    game = session.game
    if game.turn not in session.people:
        return None
    return {"title": f"{does(game.names[game.turn], 'are')} next", "recap": recap(session)}


def recap(session: Session) -> list[str]:
    """Each turn since the last turn of the seat to move, as everyone saw it."""
    game, told = session.game, []
    records = game.view().records
    since = max((step for step, each in enumerate(records, 1) if each.seat == game.turn), default=0)
    for step, state in enumerate(game.log.states()):
        # A play does not end the turn if its player must then take cards.
        if step > since and (records[step - 1].ends_turn or records[step - 1].move.card):
            told.append(commentary.tell_turn(View(state, game.turn, game.names)))
    return told
