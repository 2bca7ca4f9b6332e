"""A table's scores and the end of its game, in words; and solitaire's par, played out."""

from collections.abc import Sequence

from ...engine.game.game import Game
from ...engine.game.view import View
from ...engine.moves import DRAW, Move
from ...engine.sentences import narration
from ...engine.sentences.grammar import and_list, is_you, shown_name
from ...language import gettext, ngettext, pgettext
from ...session.dealing import next_scores
from ...session.scores import ParScore, Scores
from ...session.session import Session
from ..frames import move_frame, table_frame
from ..protocol import EndingBox, ScoreSheet, TableFrame, TableScene

_SOLITAIRE_HAND_LIMITS = (12, 8, 7)  # solitaire's levels


def standing(session: Session) -> str:
    """Return the score so far, or "" if the game is neither a solitaire nor part of a match.

    A match gives `Match to 100: You 11, Computer 0`. A solitaire gives `Draws 2 · Par 3`, where par
    is the fewest draws that win.
    """
    if session.par_score:
        return _par_standing(session.par_score, session.game)
    scores = session.finished_games.scores
    if not scores.target:
        return ""
    if not session.finished_games.in_match:
        message = gettext("This deal does not count again. Match to {target}: {scores}")
    elif scores.rules.scoring == "penalty":
        message = gettext("Match to {target}, lowest wins: {scores}")
    else:
        message = gettext("Match to {target}: {scores}")
    return message.format(target=scores.target, scores=_by_name(scores.names, scores.totals))


def _par_standing(score: ParScore, game: Game) -> str:
    """Return a text with a solitaire player's draws so far, and par, the fewest draws that win."""
    if score.why_unknown:
        message = gettext("Draws {draws} · Par unknown")
    elif score.par is None:
        message = gettext("Draws {draws} · No par")
    else:
        # Translators: par is the fewest draws that win a deal of solitaire, as in golf.
        message = gettext("Draws {draws} · Par {par}")
    return message.format(draws=score.draws(game), par=score.par)


def _by_name(names: Sequence[str], numbers: Sequence[int]) -> str:
    """Return each name with its number, as in `You 11, Fox 0`.

    If a name ends in a digit, the numbers go in brackets, as in `Player 1 (11), Fox (0)`.
    """
    form = "{} ({})" if any(name[-1].isdigit() for name in names) else "{} {}"
    pairs = zip(names, numbers, strict=True)
    return ", ".join(form.format(shown_name(name), number) for name, number in pairs)


def score_sheet(session: Session) -> ScoreSheet | None:
    """Return the score sheet, if the game on the table is part of a match.

    Otherwise return None. `scores.target` is the points that win the match. A deal that is played
    again is not `in_match`, since it has been scored once.
    """
    scores = session.finished_games.scores
    if not scores.target or not session.finished_games.in_match:
        return None
    return {
        "target": scores.target,
        "rows": [list(row) for row in scores.points_by_game],
        "totals": scores.totals,
        "result": _match_result([scores.names[seat] for seat in scores.seats_that_won_match]),
    }


def _match_result(winners: list[str]) -> str:
    """Return who has won the match, or "" if nobody has."""
    if not winners:
        return ""
    names = and_list([shown_name(name) for name in winners])
    if len(winners) > 1 and any(map(is_you, winners)):
        # Translators: one of the names is "You".
        return pgettext("with You", "{names} share the match").format(names=names)
    if len(winners) > 1:
        return gettext("{names} share the match").format(names=names)
    if is_you(winners[0]):
        return gettext("You win the match")
    return gettext("{name} wins the match").format(name=names)


def ends_match(session: Session) -> bool:
    """Return whether the next deal would wipe the score of a match that nobody has won."""
    if not session.finished_games.scores.match_is_under_way:
        return False
    points_carried_over = next_scores(session, session.next_settings).points_by_game
    return not points_carried_over


def ending_box(session: Session, view: View) -> EndingBox | None:
    """Return what the page shows of a finished game: who won, why, and the games won so far.

    Returns None until the game ends. A solitaire's draws are compared with par, the fewest that
    win.
    """
    game = session.game
    if game.outcome is None:
        return None
    cause = narration.cause(view)
    if session.par_score:
        cause += f" {_against_par(session.par_score, game)}"
    winners = game.outcome.winners
    log = session.finished_games.log_of(game)
    return {
        "title": narration.verdict(view),
        "cause": cause,
        "won": len(winners) == 1 and winners[0] in session.person_seats,
        "tally": _tally(session.finished_games.scores) if session.kind.keeps_tally else "",
        "deal": "" if game.seed is None else str(game.seed),
        # Who moved first is named only if it was not seat 0, which leads by default.
        "leader": shown_name(game.names[log.start.first]) if log.start.first != 0 else "",
        "people": list(session.person_seats),
        "log": str(log),
        "hand_limits": _other_hand_limits(game) if "deal" in session.kind.actions else [],
    }


def _other_hand_limits(game: Game) -> list[int]:
    """Return the other hand limits at which a solitaire can be dealt, to make it harder or easier.

    A game with no hand limit has none.
    """
    rules = game.rules
    if rules.hand_limit is None:
        return []
    other_limits = [limit for limit in _SOLITAIRE_HAND_LIMITS if limit != rules.hand_limit]
    return [limit for limit in other_limits if limit >= rules.cards_dealt]


def _against_par(score: ParScore, game: Game) -> str:
    """Return a sentence that compares a finished solitaire with par, the fewest winning draws.

    If the search for par gave up, the sentence is its reason, `score.why_unknown`.
    """
    if score.why_unknown:
        return str(score.why_unknown)
    if score.par is None:
        return gettext("No line of play wins this deal.")
    is_won = bool(game.outcome and game.outcome.winners)
    if not is_won:
        message = ngettext(
            "It can be won with {count} draw.", "It can be won with {count} draws.", score.par
        )
        return message.format(count=score.par)
    draws = score.draws(game)
    if draws > score.par:
        message = ngettext(
            "{count} draw: {over} over par.", "{count} draws: {over} over par.", draws
        )
    else:
        message = ngettext(
            "{count} draw: par, a perfect game.", "{count} draws: par, a perfect game.", draws
        )
    return message.format(count=draws, over=draws - score.par)


def _tally(scores: Scores) -> str:
    """Return the games that each player has won at this table, and any ties."""
    is_solitaire = len(scores.names) == 1
    if is_solitaire:
        message = gettext("Games won: {won} of {played}")
        return message.format(won=scores.wins[0], played=scores.games_by_winners.total())
    if scores.ties:
        message = gettext("Games won: {scores} · Ties: {ties}")
    else:
        message = gettext("Games won: {scores}")
    return message.format(scores=_by_name(scores.names, scores.wins), ties=scores.ties)


def show_best_game(scene: TableScene, session: Session) -> None:
    """Change a finished solitaire's scene to show the solver's game in place of the person's.

    The solver wins the same deal with the fewest draws possible, which is called par. If the solver
    knows no win, the scene is not changed.
    """
    ending = scene["ending"]
    if not (ending and session.par_score and session.par_score.winning_moves):
        return
    solver = gettext("The solver")
    game = Game.from_log(session.game.log, session.first_step)
    scene["frames"] = _best_game_frames(game, session.par_score.winning_moves, solver)
    scene["seating"]["names"] = [solver]
    scene["seating"]["you"] = None
    ending["title"] = gettext("That is par")
    ending["cause"] = gettext("Retry, and match it.")
    ending["won"] = False


def _best_game_frames(game: Game, moves: list[Move], solver: str) -> list[TableFrame]:
    """Apply a solitaire's best `moves` to `game`, and return frames for the start and each move.

    `solver` is the name to show for the player. Each frame shows the draws so far beside par.
    """
    start_view = View(game.state, 0, [solver])
    first_frame = table_frame(game.state, start_view, gettext("Here is a par line."))
    first_frame["new_deal"] = True  # so that the page deals the cards out again
    frames = [first_frame]
    for move in moves:
        before = game.state.copy()
        game.apply(move)
        frame = move_frame(before, game.state, 0, [solver])
        frame["pace"] = "slow"
        frames.append(frame)
    _add_draws_and_par(frames, moves)
    return frames


def _add_draws_and_par(frames: list[TableFrame], moves: list[Move]) -> None:
    """Make each frame of the solver's game show the draws so far beside par, and no prompt.

    Par is the number of draws among all the solver's `moves`. The last frame also says it in words.
    """
    par = moves.count(DRAW)
    message = gettext("The solver's draws {draws} · Par {par}")
    for step, frame in enumerate(frames):
        frame["prompt"] = ""
        moves_made = moves[:step]  # The first frame shows the start, before any move.
        frame["standing"] = message.format(draws=moves_made.count(DRAW), par=par)
    conclusion = ngettext("That is par: {count} draw.", "That is par: {count} draws.", par)
    frames[-1]["narration"] += " " + conclusion.format(count=par)
