"""A table's latest moves as frames, and the cover that hides the hands between people's turns."""

from itertools import pairwise

from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.sentences import narration
from ...engine.sentences.grammar import shown_name
from ...language import gettext
from ...session.session import Session
from .. import commentary
from ..frames import move_frame, table_frame, turn_face_up
from ..protocol import Cover, TableFrame


def table_frames(session: Session, hide_all: bool) -> list[TableFrame]:
    """Return a frame for each move of the trail, after one for any jump that it starts with.

    The whole trail is sent, since a host may skip a scene that another follows closely. With
    `hide_all`, no frame holds a card of any hand.
    """
    states = _visible_states(session, hide_all)
    frames = _move_frames(session, states)
    if session.trail.jump is not None:
        frames.insert(0, _opening_frame(session, states[0]))
    if not session.kind.takes_moves:
        for frame in frames:
            frame["prompt"] = ""
    if session.kind.face_up:
        turn_face_up(frames, session.trail.states, range(len(session.game.names)))
    elif session.in_force.open_hands:
        turn_face_up(frames, session.trail.states, session.people)
        _name_next_person(frames[-1], session)
    elif session.covered and session.person.saw_own_draw and not hide_all:
        return _with_last_draw(frames, session)
    return frames


def without_hands(state: State) -> State:
    """Return a copy of a state that tells nothing of any hand but its size."""
    blank = state.copy()
    blank.hands = [0] * len(state.hands)
    blank.legal = ()
    return blank


def _visible_states(session: Session, hide_all: bool) -> list[State]:
    """Return the trail's positions, with the hands taken out of those that are not to be seen."""
    hands_are_private = len(session.people) > 1 and not session.in_force.open_hands
    # A game that ends turns the hands up, but not in the frames that lead there.
    if hide_all or session.covered or (hands_are_private and session.game.is_over):
        return [state if state.outcome else without_hands(state) for state in session.trail.states]
    return session.trail.states


def _move_frames(session: Session, states: list[State]) -> list[TableFrame]:
    """Return a frame for each move between these positions. A person's first shows at once."""
    frames: list[TableFrame] = []
    for before, after in pairwise(states):
        frame = move_frame(before, after, session.seat, session.game.names)
        if before.turn in session.people:
            if not frames:
                frame["pace"] = "now"
            elif before.drawn:
                frame["pace"] = "brisk"
            else:
                frame["pace"] = "slow"
        frames.append(frame)
    return frames


def _opening_frame(session: Session, state: State) -> TableFrame:
    """Return the frame of the position that the table has jumped to."""
    view = View(state, session.seat, session.game.names)
    frame = table_frame(state, view, _tell_jump(session, view))
    frame["new_deal"] = session.trail.jump == "deal"
    frame["banner"] = ""
    return frame


def _tell_jump(session: Session, view: View) -> str:
    """Return what to say of the position that the table has jumped to."""
    match session.trail.jump:
        case "undo" if len(session.people) == 1:
            return gettext("You took back your move.")
        case "undo":
            name = shown_name(view.names[view.turn])
            return gettext("{name}'s move was taken back.").format(name=name)
        case "retry":
            return gettext("Back to the start.")
        case "resume":
            return gettext("The game is resumed.")
        case "cover":
            return ""
        case "uncover":
            return " ".join(_recap(session)) or commentary.tell_deal(view)
        case "outside" if view.step:
            return commentary.tell_turn(view)
    return commentary.tell_deal(view)


def _name_next_person(frame: TableFrame, session: Session) -> None:
    """Make the latest frame say whose turn it is, where several people see one another's cards."""
    if len(session.people) > 1 and session.person_to_move:
        view = session.view()
        turn = narration.to_play(view.names[view.turn])
        frame["prompt"] = f"{turn} {narration.advice(view)}"


def _with_last_draw(covered: list[TableFrame], session: Session) -> list[TableFrame]:
    """Return covered frames in which a person whose draw ended their turn first sees the card."""
    if session.trail.jump is not None:
        return covered
    seen = []
    for (before, after), hidden in zip(pairwise(session.trail.states), covered, strict=True):
        if before.turn != session.seat:
            break
        frame = move_frame(before, after, session.seat, session.game.names)
        frame["prompt"] = ""
        frame["pace"] = hidden["pace"]
        seen.append(frame)
    cover_comes_down = covered[len(seen) - 1].copy()
    cover_comes_down["pace"] = "long"
    return [*seen, cover_comes_down, *covered[len(seen) :]]


def cover(session: Session) -> Cover | None:
    """Return the cover, if the cards wait for a person to ask for them."""
    if not session.person_to_move:
        return None
    name = shown_name(session.game.names[session.game.turn])
    return {"title": gettext("{name} is next").format(name=name), "recap": _recap(session)}


def _recap(session: Session) -> list[str]:
    """Return a sentence for each turn since the seat to move last moved, as everyone saw it."""
    game = session.game
    records = game.view().records
    own_steps = [step for step, record in enumerate(records, 1) if record.seat == game.turn]
    last_own_step = max(own_steps, default=0)
    sentences = []
    for step, state in enumerate(game.log.states()):
        if step <= last_own_step:
            continue
        record = records[step - 1]
        # A play does not end the turn if its player must then take cards.
        if record.ends_turn or record.move.card:
            sentences.append(commentary.tell_turn(View(state, game.turn, game.names)))
    return sentences
