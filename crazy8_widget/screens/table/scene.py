"""The table's scene, as a function of a session and a seat."""

from itertools import pairwise

from ...bots.clock import OutOfTime
from ...bots.faults import describe_crash, describe_illegal
from ...engine.game.players import bot_name
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS, IllegalMove, Move, play
from ...english import rulebook
from ...session.computers import MOVE_SECONDS
from ...session.faults import Fault, LogFault
from ...session.session import Session
from .. import commentary
from ..frames import move_frame, seating, table_frame, turned_up
from ..protocol import Offer, Play, TableFrame, TableScene
from . import results
from .cover import cover, recap, without_hands
from .hint_box import hint_box


def table_scene(session: Session, covered: bool) -> TableScene:
    """The table as the person at the screen may see it. Under a cover, it holds no hand."""
    game, seat, view = session.game, session.seat, session.view()
    bots = [bot_name(p.bot) if p.bot else "" for p in session.in_force.players]
    target = session.scores.target
    match = rulebook.describe_match(game.rules, target) if target else []
    frames = _frames(session, covered)
    return {
        "kind": "table",
        "epoch": session.epoch,
        "frames": turned_up(frames, session.trail) if session.face_up else frames,
        "seating": seating(game.names, game.rules, seat, bots),
        "offer": None if covered else _offer(view),
        "last_card": bool(game.rules.last_card),
        "hint": hint_box(session.hinted, view) if session.hinted and not covered else None,
        "hints": session.hints,
        "ending": results.ending_box(session),
        "sheet": results.score_sheet(session.scores),
        "standing": results.standing(session),
        "notice": _notice(session.fault) if session.fault else "",
        "rules": [*game.rules.describe().splitlines(), *match],
        "settings": None,
        "ends_match": results.ends_match(session),
        "cover": cover(session) if covered else None,
        "saved": [],
    }


def _frames(session: Session, covered: bool) -> list[TableFrame]:
    """The whole trail, since a host may skip a scene that another follows closely."""
    names, seat = session.game.names, session.seat
    # A game that ends turns the hands up, but not in the frames that lead there.
    hide = covered or (len(session.people) > 1 and session.game.is_over)
    trail = [without_hands(s) if hide and not s.outcome else s for s in session.trail]
    frames = [move_frame(before, after, seat, names) for before, after in pairwise(trail)]
    if session.jump is None:
        return frames
    opening = table_frame(trail[0], seat, names, _opening(session, View(trail[0], seat, names)))
    opening.update({"new_deal": session.jump == "deal", "banner": ""})
    return [opening, *frames]


def _opening(session: Session, view: View) -> str:
    """What to say of the position that the table has jumped to."""
    if session.jump == "undo":
        name = view.names[view.turn] if len(session.people) > 1 else "You"
        return f"{name} took back {'your' if name == 'You' else 'a'} move."
    if session.jump == "retry":
        return "Back to the start."
    if session.jump == "resume":
        return "The game is resumed."
    if session.jump == "uncover":
        return " ".join(recap(session)) or commentary.tell_deal(view)
    return commentary.tell_deal(view) if session.jump == "deal" else commentary.tell_turn(view)


def _offer(view: View) -> Offer | None:
    moves = view.legal_moves
    cards: dict[str, list[Play]] = {}
    for move in moves:
        if move.cards and not move.last_card:
            cards.setdefault(str(move.cards[0]), []).append(_play(move, view))
    return {"cards": cards, "may_draw": DRAW in moves, "may_pass": PASS in moves} if moves else None


def _play(move: Move, view: View) -> Play:
    return {
        "move": str(move),
        "cards": [str(card) for card in move.cards],
        "suit": str(move.suit) if move.suit else None,
        "announced": str(play(move.cards, move.suit, True)) if view.forgets(move) else None,
    }


def _notice(fault: Fault) -> str:
    if isinstance(fault, LogFault):
        reason = getattr(fault.error, "strerror", None) or fault.error
        return f"{reason} This game is not saved, but it is still in table.logs."
    if fault.returned and isinstance(fault.error, IllegalMove):
        what = describe_illegal(fault.returned[0], fault.error)
    elif isinstance(fault.error, OutOfTime):
        what = f"was stopped after {MOVE_SECONDS:g} s. Look for an endless loop."
    else:
        verb = "was stopped:" if isinstance(fault.error, KeyboardInterrupt) else "raised"
        what = f"{verb} {describe_crash(fault.error)}."
    again = "Once you have mended the bot, run this table's cell again."
    return f"{fault.name}'s bot {what} The medium bot moved in its place. {again}"
