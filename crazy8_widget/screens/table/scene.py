"""The table's scene, as a function of a session."""

from datetime import datetime
from functools import lru_cache

from ...coach.puzzles import perfect
from ...engine.cards.card import Suit
from ...engine.cards.sets import CardSet
from ...engine.game.players import Bot, bot_name, level_of
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS, Move, play_of
from ...engine.rules.rules import Rules
from ...engine.sentences import rulebook
from ...engine.sentences.grammar import and_list, capital, is_you, level_name, shown_name, suit_name
from ...language import current_language, gettext, pgettext
from ...session.session import Session
from ..frames import seating
from ..hint_box import hint_box
from ..protocol import HintBox, Offer, Play, TableScene
from . import results
from .notices import notice
from .saved_games import saved_game
from .table_frames import cover, table_frames
from .task_box import task_box


def table_scene(session: Session, hide_all: bool) -> TableScene:
    """Return all that the page needs to draw a table for the person at the screen.

    With `hide_all`, every hand is face down, so that anyone may see the scene. Hands are also
    hidden while a shared screen passes to the next person.
    """
    game = session.game
    view = session.view()
    kind = session.kind
    hands_are_hidden = hide_all or session.hands_are_covered
    bots = [_bot_label(player.bot) for player in session.current_settings.players]
    return {
        "kind": "table",
        "epoch": session.trail.jump_count,  # A new number makes the page restart its animation.
        "frames": table_frames(session, hide_all),
        "seating": seating(game.names, game.rules, session.seat, bots),
        "offer": _legal_moves_offer(view) if kind.takes_moves and not hands_are_hidden else None,
        "task": task_box(session),
        "last_card": bool(game.rules.last_card),
        "hint": None if hands_are_hidden else _hint(session, view),
        "hints": "hint" in kind.actions,
        "undoes": "undo" in kind.actions,
        "ending": results.ending_box(session, view),
        "sheet": results.score_sheet(session),
        "standing": results.standing(session),
        "notice": notice(session),
        "rules": list(
            _rules_panel_lines(game.rules, session.finished_games.scores.target, current_language())
        ),
        "played": _pile_by_suit(view) + _suits_lacked(view),
        "draws_on": kind.draws_on,
        # whether a change of settings is waiting for the next deal
        "waiting": not session.next_settings.deals_same_game(session.current_settings),
        "resumed": session.trail.jump == "resume",
        "settings": None,
        "ends_match": results.ends_match(session),
        "cover": cover(session) if hands_are_hidden else None,
        "saved": [saved_game(save, datetime.now()) for save in session.autosave.other_games()],
    }


def _bot_label(bot: Bot | None) -> str:
    """Return the level or the function's name to show beside a player, or "" for a person."""
    if bot is None:
        return ""
    if bot is perfect:
        # Translators: the opponent in a puzzle, who never makes a mistake.
        return pgettext("a computer's level", "perfect")
    level = level_of(bot)
    return level_name(level) if level else bot_name(bot)


def _legal_moves_offer(view: View) -> Offer | None:
    """Return a seat's legal moves for the page, or None if the seat has no move.

    The plays are grouped by their first card.
    """
    moves = view.legal_moves
    if not moves:
        return None
    plays_by_card: dict[str, list[Play]] = {}
    for move in moves:
        # A play that says "last card" gets no entry of its own. `_play_json` lists it as the
        # "announced" form of the same play made in silence.
        is_silent_play = bool(move.cards) and not move.last_card
        if is_silent_play:
            plays_by_card.setdefault(str(move.cards[0]), []).append(_play_json(move, view))
    return {"cards": plays_by_card, "may_draw": DRAW in moves, "may_pass": PASS in moves}


def _play_json(move: Move, view: View) -> Play:
    """Return a legal play as JSON for the page.

    If the rules want "last card" said with this play, `announced` is the move that says so.
    """
    called_suit = move.suit
    announced = None
    if view.forgets(move):
        announced = str(play_of(move.cards, called_suit, last_card=True))
    return {
        "move": str(move),
        "cards": [str(card) for card in move.cards],
        "suit": str(called_suit) if called_suit else None,
        "announced": announced,
    }


def _hint(session: Session, view: View) -> HintBox | None:
    """Return the box for the hint that the person has asked for, or None if they have not.

    In a lesson with a goal, the chances to win are left out, since winning may not be the goal. A
    puzzle's first hint gives only the idea, and not the move.
    """
    if session.shown_hint is None:
        return None
    box = hint_box(session.shown_hint, view)
    lesson = session.lesson
    if lesson and lesson.goal:
        box["title"] = ""
        box["chances"] = []
        if lesson.hint_hides_move:
            box["move"] = ""
            # Translators: {idea} is a whole sentence.
            box["advice"] = gettext("Hint: {idea}").format(idea=session.shown_hint.reason)
            box["reason"] = gettext("Press Hint again for the card.")
    return box


@lru_cache(maxsize=8)  # Every scene has these lines, and they seldom change.
def _rules_panel_lines(rules: Rules, target: int | None, _language: str) -> tuple[str, ...]:
    """Return the lines of the Rules panel: the game's rules, the match's, and the table's own.

    `target` is the points that win a match, if any. `_language` is not read. It is an argument so
    that the cache keeps each language's lines apart.
    """
    lines = rules.describe().splitlines()
    if target:
        lines += rulebook.describe_match(rules, target)
    if rules.last_card:
        lines.append(gettext("To say “last card”, press Last card, and then play."))
    if rules.players == 1:
        lines.append(
            gettext("Par is the fewest draws that win this deal, for one who knows the stock.")
        )
    return tuple(lines)


def _pile_by_suit(view: View) -> list[str]:
    """Return a line for each suit, with its ranks that are in the pile."""
    ranks_by_suit: dict[Suit, list[str]] = {suit: [] for suit in Suit}
    for card in CardSet.of(view.pile):
        ranks_by_suit[card.suit].append(str(card.rank))
    lines = []
    for suit, ranks in ranks_by_suit.items():
        # Translators: the cards of one suit that have been played, as in "Hearts: 2 5 K".
        line = gettext("{suit}: {ranks}") if ranks else gettext("{suit}: none")
        lines.append(capital(line.format(suit=suit_name(suit), ranks=" ".join(ranks))))
    return lines


def _suits_lacked(view: View) -> list[str]:
    """Return a sentence for each player who has had to draw or pass, naming the suits they lacked.

    A player lacked the suit that had to be followed at that time. Each suit is named once, latest
    first.
    """
    suits_by_seat: dict[int, list[Suit]] = {}
    for record in reversed(view.records):
        # A forced move is a draw or a pass with no card that fits. `suit` was the suit to follow.
        if record.forced and record.suit is not None:
            suits = suits_by_seat.setdefault(record.seat, [])
            if record.suit not in suits:
                suits.append(record.suit)
    return [
        _tell_suits_lacked(view.names[seat], suits) for seat, suits in sorted(suits_by_seat.items())
    ]


def _tell_suits_lacked(name: str, suits: list[Suit]) -> str:
    """Return the sentence that says on which suits a player drew or passed."""
    several = len(suits) > 1
    if is_you(name) and several:
        message = gettext("You drew or passed on {suits}, latest first.")
    elif is_you(name):
        message = gettext("You drew or passed on {suits}.")
    elif several:
        message = gettext("{name} drew or passed on {suits}, latest first.")
    else:
        message = gettext("{name} drew or passed on {suits}.")
    return message.format(name=shown_name(name), suits=and_list([suit_name(s) for s in suits]))
