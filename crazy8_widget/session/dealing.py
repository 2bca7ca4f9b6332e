"""Putting another game on a table: a new deal, the same deal again, or a saved game."""

from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.start import Start
from ..engine.game.state import State
from .save_format import Snapshot
from .saves import read_save, snapshot_of
from .scores import Scores
from .session import Session
from .settings import Settings


def next_scores(session: Session, settings: Settings) -> Scores:
    """Return the scores that the table's next game would start from, under these settings.

    The present scores carry on if people and computers keep their seats. Otherwise everybody starts
    at zero.
    """
    if settings.has_same_seating(session.current_settings):
        return session.finished_games.scores.for_next_game(
            settings.names, settings.target, settings.rules
        )
    return Scores(settings.names, settings.target, settings.rules)


def deal(
    session: Session, settings: Settings, seed: int | None = None, first: int | None = None
) -> None:
    """Deal the table's next game by these settings, keeping its scores and finished games.

    `seed` is the deal's number. `first` is the seat that leads, by default the one after the last
    game's leader. A table that stays on one position raises ValueError.
    """
    if "deal" not in session.kind.actions:
        raise ValueError(
            "This table stays on its position, and has no new deal. "
            "Put its cards back with table.reset(), or deal a game with c8.play()."
        )
    if first is None:
        first = _next_leader(session, settings)
    fresh = Snapshot.fresh(settings.deal(seed, first), settings)
    _start_game(session, fresh, next_scores(session, settings), in_match=True)


def _start_game(session: Session, fresh: Snapshot, scores: Scores, *, in_match: bool) -> None:
    """Put the game of a `fresh` snapshot on the table, which keeps its own finished games.

    The game starts from `scores`. `in_match` says whether its points count towards a match.
    """
    game_id = fresh.finished_games.game_id
    session.finished_games.start_game(game_id, scores, in_match)
    session.load(fresh._replace(finished_games=session.finished_games), "deal")


def _next_leader(session: Session, settings: Settings) -> int:
    """Return the seat after the one that led this game, or seat 0 if the seating has changed."""
    if not settings.has_same_seating(session.current_settings):
        return 0
    return (session.game.log.start.first + 1) % settings.rules.players


def deal_again(session: Session, seats_on: int) -> None:
    """Deal this game's cards again, and start a new game with them.

    Each player gets the hand that was dealt `seats_on` seats after their own, so 0 repeats the
    deal. These cards have been scored once already, so the new game adds no points to a match.
    """
    start = _rotated(session.game.log.start, seats_on)
    # The salt seeds any reshuffle, so keeping it makes the reshuffles repeat too.
    state = State(start, session.game.state.salt)
    game = Game.from_state(start, state, session.current_settings.players)
    fresh = Snapshot.fresh(game, session.current_settings)
    fresh = fresh._replace(next_settings=session.next_settings)  # Keep any pending changes.
    _start_game(session, fresh, session.finished_games.scores, in_match=False)


def _rotated(start: Start, offset: int) -> Start:
    """Return a deal turned round the table: seat 0 gets the hand of seat `offset`, and so on.

    Countdown levels and the first turn go with the hands. A turned deal has no deal number.
    """
    if offset == 0:
        return start
    hands = start.hands[offset:] + start.hands[:offset]
    levels = start.levels
    if levels:
        levels = levels[offset:] + levels[:offset]
    first = (start.first - offset) % len(hands)  # Every hand has moved `offset` seats down.
    return start._replace(hands=hands, first=first, seed=None, levels=levels)


def resume_offer(session: Session, file_name: object) -> None:
    """Load the saved game in `file_name`, which must be one that the table offers to resume.

    The offers are the saves that the table's Resume button lists. Any other name raises ValueError.
    """
    paths = [save.path for save in session.autosave.offers if save.path.name == file_name]
    if not paths:
        raise ValueError(f"{quoted(file_name)} is not on offer. Choose a game from the list.")
    # Read the file again, since the table that saves to it may have played on since the offer.
    save = read_save(paths[0])
    snapshot = snapshot_of(save, available_bots=session.next_settings.bots)
    session.autosave.note_resumed(save)
    # Finished games go to this table's own log file if it has one, and else to the saved table's.
    snapshot.finished_games.file = session.finished_games.file or snapshot.finished_games.file
    session.load(snapshot, "resume")
