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
    """Return the frames that the page animates: one for each move since a person last moved.

    `session.trail` holds those positions. If the first came from a `jump`, such as a deal or an
    undo, that position gets a frame too. With `hide_all`, no frame holds a card of any hand.

    Every frame is sent each time, since a notebook may skip a scene that another follows closely.
    """
    states = _visible_states(session, hide_all)
    frames = _move_frames(session, states)
    if session.trail.jump is not None:
        frames.insert(0, _opening_frame(session, states[0]))
    if not session.kind.takes_moves:
        for frame in frames:
            frame["prompt"] = ""
    return _with_cards_revealed(frames, session, hide_all)


def _with_cards_revealed(
    frames: list[TableFrame], session: Session, hide_all: bool
) -> list[TableFrame]:
    """Return the frames, changed to show any further cards that this table lets people see."""
    if session.kind.face_up:  # as in a puzzle
        every_seat = range(len(session.game.names))
        turn_face_up(frames, session.trail.states, every_seat)
    elif session.current_settings.open_hands:
        turn_face_up(frames, session.trail.states, session.person_seats)
        _name_next_person(frames[-1], session)
    elif session.hands_are_covered and session.person.saw_own_draw and not hide_all:
        # A draw has ended a turn at a shared screen. Show the drawn card before hiding the hand.
        return _with_last_draw(frames, session)
    return frames


def without_hands(state: State) -> State:
    """Return a copy of a state that tells nothing of any hand but its size."""
    blank = state.copy()
    blank.hands = [0] * len(state.hands)  # A hand is a bit mask of cards, so 0 holds none.
    blank.legal = ()
    return blank


def _visible_states(session: Session, hide_all: bool) -> list[State]:
    """Return the table's recent positions, with the cards taken out of the hands if need be.

    The cards are taken out with `hide_all`, and while people who share a screen must not see each
    other's cards. A position in which the game is over always keeps its hands.
    """
    is_private_game = len(session.person_seats) > 1 and not session.current_settings.open_hands
    # The end of such a game turns the hands up, but not in the frames that lead to the end.
    private_game_has_ended = is_private_game and session.game.is_over
    if hide_all or session.hands_are_covered or private_game_has_ended:
        return [state if state.outcome else without_hands(state) for state in session.trail.states]
    return session.trail.states


def _move_frames(session: Session, states: list[State]) -> list[TableFrame]:
    """Return a frame for each move between these positions.

    A frame's "pace" says how long the page waits before showing it.
    """
    frames: list[TableFrame] = []
    for index, (before, after) in enumerate(pairwise(states)):
        frame = move_frame(before, after, session.seat, session.game.names)
        is_persons_move = before.turn in session.person_seats
        if is_persons_move:
            answers_click = index == 0  # The positions begin just before a person's latest move.
            follows_own_draw = before.drawn > 0
            if answers_click:
                frame["pace"] = "now"
            else:
                frame["pace"] = "brisk" if follows_own_draw else "slow"
        frames.append(frame)
    return frames


def _opening_frame(session: Session, state: State) -> TableFrame:
    """Return the frame of a position that no move led to, as after a deal or an undo."""
    view = View(state, session.seat, session.game.names)
    frame = table_frame(state, view, _tell_jump(session, view))
    frame["new_deal"] = session.trail.jump == "deal"
    frame["banner"] = ""
    return frame


def _tell_jump(session: Session, view: View) -> str:
    """Return the words for a position that no move led to, as after a deal or an undo.

    `session.trail.jump` names the event that put the position on the table.
    """
    match session.trail.jump:
        case "undo" if len(session.person_seats) == 1:
            return gettext("You took back your move.")
        case "undo":
            name = shown_name(view.names[view.turn])
            return gettext("{name}'s move was taken back.").format(name=name)
        case "retry":
            return gettext("Back to the start.")
        case "resume":
            return gettext("The game is resumed.")
        case "cover":  # The hands were hidden, to pass a shared screen to the next person.
            return ""
        case "uncover":  # That person has asked to see their hand, and is told what they missed.
            return " ".join(_recap(session)) or commentary.tell_deal(view)
        case "outside" if view.step > 0:  # A script made moves on the Game, bypassing the table.
            return commentary.tell_turn(view)
    return commentary.tell_deal(view)


def _name_next_person(frame: TableFrame, session: Session) -> None:
    """Make the latest frame say whose turn it is, where several people see one another's cards."""
    if len(session.person_seats) > 1 and session.person_to_move:
        view = session.view()
        turn = narration.to_play(view.names[view.turn])
        frame["prompt"] = f"{turn} {narration.advice(view)}"


def _with_last_draw(face_down_frames: list[TableFrame], session: Session) -> list[TableFrame]:
    """Return the frames for a shared screen, when a person's turn has ended with a draw.

    `face_down_frames` has a frame for each recent move, with every hand hidden. The person's own
    moves are shown face up instead, so that they see what they drew before their hand is hidden.
    """
    if session.trail.jump is not None:  # No move has been made since a deal, an undo or the like.
        return face_down_frames
    face_up_frames = []
    moves = pairwise(session.trail.states)  # the positions before and after each recent move
    for (before, after), face_down_frame in zip(moves, face_down_frames, strict=True):
        is_own_move = before.turn == session.seat
        if not is_own_move:
            break
        frame = move_frame(before, after, session.seat, session.game.names)
        frame["prompt"] = ""
        frame["pace"] = face_down_frame["pace"]
        face_up_frames.append(frame)
    last_own_index = len(face_up_frames) - 1
    # After a long pause the person's last position is shown again, which turns their hand over.
    hand_turned_over = face_down_frames[last_own_index].copy()
    hand_turned_over["pace"] = "long"
    other_players_frames = face_down_frames[last_own_index + 1 :]
    return [*face_up_frames, hand_turned_over, *other_players_frames]


def cover(session: Session) -> Cover | None:
    """Return the panel that hides the hands while people who share a screen change places.

    The panel names the next person, and tells what they missed. Returns None if no person is to
    move.
    """
    if not session.person_to_move:
        return None
    name = shown_name(session.game.names[session.game.turn])
    return {"title": gettext("{name} is next").format(name=name), "recap": _recap(session)}


def _recap(session: Session) -> list[str]:
    """Return a sentence for each turn that has been taken since the player to move last moved.

    The sentences name no hidden card.
    """
    game = session.game
    records = game.view().records
    # A step is a number of moves made, so step 0 is the deal.
    record_by_step = dict(enumerate(records, 1))
    own_steps = [step for step, record in record_by_step.items() if record.seat == game.turn]
    last_step_seen = max(own_steps, default=0)
    sentences = []
    for step, state in enumerate(game.log.states()):
        if step <= last_step_seen:
            continue
        record = record_by_step[step]
        # A play is told even when its player must then take cards, so that no card goes unnamed.
        if record.ends_turn or record.move.kind == "play":
            sentences.append(commentary.tell_turn(View(state, game.turn, game.names)))
    return sentences
