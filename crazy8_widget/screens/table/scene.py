"""The table's scene, as a function of a session and a seat."""

from datetime import datetime
from itertools import pairwise, takewhile

from ...engine.cards.card import Suit
from ...engine.cards.piles import Hand
from ...engine.game.players import bot_name
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS, IllegalMove, Move, play_of
from ...engine.rules.rules import Rules, nearest_preset
from ...engine.sentences import rulebook
from ...engine.sentences.grammar import capital, does, listed, possessive, suit_name
from ...engine.sentences.refusals import describe_illegal
from ...faults import OutOfTime, describe_crash
from ...session.computers import MOVE_SECONDS, CodeFault, Fault, LogFault
from ...session.save_format import StoredTable, is_computer
from ...session.saves import Autosave, Save, folder
from ...session.session import Session
from .. import commentary
from ..frames import move_frame, seating, table_frame, turned_up
from ..hint_box import hint_box
from ..protocol import Cover, HintBox, Offer, Play, SavedGame, TableFrame, TableScene
from . import results
from .task_box import task_box


def table_scene(session: Session, covered: bool) -> TableScene:
    """The table as the person at the screen may see it. Under a cover, it holds no hand."""
    game, seat, view = session.game, session.seat, session.view()
    bots = [bot_name(p.bot) if p.bot else "" for p in session.in_force.players]
    saves = session.autosave.other_games()
    return {
        "kind": "table",
        "epoch": session.epoch,
        "frames": _frames(session, covered),
        "seating": seating(game.names, game.rules, seat, bots),
        "offer": None if covered or (session.lesson and session.lesson.miss) else _offer(view),
        "task": task_box(session),
        "last_card": bool(game.rules.last_card),
        "hint": None if covered else _hint(session),
        "hints": session.hints,
        "ending": results.ending_box(session),
        "sheet": results.score_sheet(session.finished.scores),
        "standing": results.standing(session),
        "notice": _notice(session.fault) if session.fault else _save_notice(session.autosave),
        "rules": _rules(session),
        "played": _played(view),
        "draws_on": not (session.lesson or session.scripted or session.par),
        "waiting": session.settings is not session.in_force,
        "resumed": session.jump == "resume",
        "settings": None,
        "ends_match": results.ends_match(session),
        "cover": cover(session) if covered else None,
        "saved": [saved_game(save, datetime.now()) for save in saves],
    }


def _hint(session: Session) -> HintBox | None:
    """A task's hint has no chances, since its goal need not be to win."""
    if not session.hinted:
        return None
    box, lesson = hint_box(session.hinted, session.view()), session.lesson
    if lesson and lesson.goal:
        box.update({"title": "", "chances": []})
        if lesson.teaser:
            box.update({"move": "", "advice": f"Hint: {lesson.teaser}"})
            box["reason"] = "Press Hint again for the card."
    return box


def _rules(session: Session) -> list[str]:
    rules, target = session.game.rules, session.finished.scores.target
    lines = rules.describe().splitlines() + (
        rulebook.describe_match(rules, target) if target else []
    )
    if rules.last_card:
        lines.append("To say “last card”, press Last card, and then play.")
    if session.par:
        lines.append("Par is the fewest draws that win this deal, for one who knows the stock.")
    return lines


def _played(view: View) -> list[str]:
    """What anyone could have remembered: the pile by suit, and the suits that each lacked."""
    pile = Hand(view.pile)
    ranks = {suit: " ".join(str(card.rank) for card in pile.of_suit(suit)) for suit in Suit}
    lines = [f"{capital(suit_name(suit))}: {ranks[suit] or 'none'}" for suit in Suit]
    forced = [record for record in view.records if record.forced and record.suit is not None]
    for seat, name in enumerate(view.names):
        lacked = [
            suit_name(r.suit) for r in reversed(forced) if r.seat == seat and r.suit is not None
        ]
        if suits := [*dict.fromkeys(lacked)]:
            order = ", latest first" * bool(suits[1:])
            lines.append(f"{name} drew or passed on {listed(suits)}{order}.")
    return lines


def _frames(session: Session, covered: bool) -> list[TableFrame]:
    """The whole trail, since a host may skip a scene that another follows closely."""
    names, seat, people = session.game.names, session.seat, session.people
    is_open = session.in_force.open_hands
    # A game that ends turns the hands up, but not in the frames that lead there.
    hide = covered or (len(people) > 1 and session.game.is_over and not is_open)
    trail = [without_hands(s) if hide and not s.outcome else s for s in session.trail]
    frames = [move_frame(before, after, seat, names) for before, after in pairwise(trail)]
    for at, before in enumerate(trail[:-1]):
        if before.turn in people:  # A person's own move shows at once, and draws on card by card.
            frames[at]["pace"] = "now" if not at else "brisk" if before.drawn else "slow"
    if session.jump is not None:
        opening = table_frame(trail[0], seat, names, _opening(session, View(trail[0], seat, names)))
        opening.update({"new_deal": session.jump == "deal", "banner": ""})
        frames.insert(0, opening)
    if session.lesson and session.lesson.miss:
        for frame in frames:
            frame["prompt"] = ""
    turned_up(frames, session.trail, range(len(names)) if session.face_up else people * is_open)
    return frames


def show_last_draw(scene: TableScene, session: Session) -> None:
    """Let a person whose draw ended their turn see what they drew, before the cover comes down."""
    if session.covered and session.drew_in_sight and session.jump is None:
        frames, moves = scene["frames"], list(pairwise(session.trail))
        own = takewhile(lambda move: move[0].turn == session.seat, moves)
        seen = [move_frame(*move, session.seat, session.game.names) for move in own]
        for frame, hidden in zip(seen, frames, strict=False):
            frame.update({"prompt": "", "pace": hidden["pace"]})
        frames[: len(seen)] = [*seen, {**frames[len(seen) - 1], "pace": "long"}]


def _opening(session: Session, view: View) -> str:
    """What to say of the position that the table has jumped to."""
    if session.jump == "undo":
        if len(session.people) == 1:
            return "You took back your move."
        return f"{capital(possessive(view.names[view.turn]))} move was taken back."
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
        "announced": str(play_of(move.cards, move.suit, True)) if view.forgets(move) else None,
    }


def _notice(fault: Fault) -> str:
    if isinstance(fault, CodeFault):
        return f"{fault.what} raised {describe_crash(fault.error)}."
    if isinstance(fault, LogFault):
        return fault.why
    if fault.returned and isinstance(fault.error, IllegalMove):
        what = describe_illegal(fault.returned[0], fault.error)
    elif isinstance(fault.error, OutOfTime):
        what = f"was stopped after {MOVE_SECONDS:g} s. Look for an endless loop."
    else:
        verb = "was stopped:" if isinstance(fault.error, KeyboardInterrupt) else "raised"
        what = f"{verb} {describe_crash(fault.error)}."
    again = "Once you have mended the bot, run this table's cell again."
    return f"{fault.name}'s bot {what} The medium bot moved in its place. {again}"


def _save_notice(autosave: Autosave) -> str:
    if autosave.error is None:
        return autosave.notice
    return (
        f"This table cannot save itself in {folder()}: {autosave.error.strerror}. "
        "Play goes on. To have Resume, set CRAZY8_HOME to a folder that can be written."
    )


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


def saved_game(save: Save, now: datetime) -> SavedGame:
    """`4 players, against hard, match 66-0, yesterday`."""
    players = save.table["in_force"]["players"]
    people = [seat for seat, player in enumerate(players) if not is_computer(player)]
    who = "solitaire" if len(players) == 1 else f"{len(players)} players"
    if len(people) > 1:
        who = listed([players[seat]["name"] for seat in people])
    levels = dict.fromkeys(filter(None, (p["level"] or p["own_bot"] for p in players)))
    against = f"against {listed([*levels])}" if levels else ""
    parts = [
        _game(save.table),
        who,
        against,
        _standing(save.table, people[0]),
        _when(save.time, now),
    ]
    return {"file": save.path.name, "title": ", ".join(filter(None, parts))}


def _game(table: StoredTable) -> str:
    name, _ = nearest_preset(Rules(**table["in_force"]["rules"]))
    return name.title() if name in ("family", "countdown") else ""


def _standing(table: StoredTable, seat: int) -> str:
    """In a match, a seat's points and the most that any other has."""
    if not table["in_force"]["target"]:
        return "finished" if table["game"] in table["logs"][-1:] else ""
    seats = range(len(table["in_force"]["players"]))
    totals = [sum(row[at] for row in table["rows"]) for at in seats]
    return f"match {totals.pop(seat)}-{max(totals)}"


def _when(time: datetime, now: datetime) -> str:
    days = (now.date() - time.date()).days
    return (
        f"today at {time:%H:%M}" if days < 1 else "yesterday" if days == 1 else f"{days} days ago"
    )
