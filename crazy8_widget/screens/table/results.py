"""A table's scores and the end of its game, in words; and solitaire's par, played out."""

from ...engine.game.game import Game
from ...engine.moves import DRAW, Move
from ...engine.sentences import narration
from ...engine.sentences.grammar import counted, does, listed
from ...session.scores import ParScore, Scores
from ...session.session import Session
from ..frames import move_frame, table_frame
from ..protocol import EndingBox, ScoreSheet, TableFrame

SOLVER = "The solver"
_HAND_LIMITS = (12, 8, 7)


def standing(session: Session) -> str:
    """`Draws 2 · Par 3`, or `Match to 100: You 11, Computer 0`."""
    par, scores = session.par, session.finished.scores
    if par:
        known = "No par" if par.par is None else f"Par {par.par}"
        return f"Draws {par.draws(session.game)} · {'Par unknown' if par.unknown else known}"
    if not scores.target:
        return ""
    aim = ", lowest wins" if scores.rules.scoring == "penalty" else ""
    return f"Match to {scores.target}{aim}: {_by_name(scores.names, scores.totals)}"


def _by_name(names: tuple[str, ...], numbers: list[int]) -> str:
    """`You 11, Fox 0`; or `Player 1 (11), Fox (0)`, where two numbers would run together."""
    form = "{} ({})" if any(name[-1].isdigit() for name in names) else "{} {}"
    return ", ".join(map(form.format, names, numbers))


def score_sheet(scores: Scores) -> ScoreSheet | None:
    """The score sheet, if this is a match."""
    if not scores.target:
        return None
    names = [scores.names[seat] for seat in scores.champions]
    won = f"{does(names[0], 'win')} the match" if names else ""
    won = f"{listed(names)} share the match" if len(names) > 1 else won
    rows = [list(row) for row in scores.rows]
    return {"target": scores.target, "rows": rows, "totals": scores.totals, "result": won}


def ends_match(session: Session) -> bool:
    """Whether the next deal would wipe the score of a match that nobody has won."""
    unfinished = session.finished.scores.rows and not session.finished.scores.champions
    return bool(unfinished and not session.next_scores(session.settings).rows)


def ending_box(session: Session) -> EndingBox | None:
    """How the game ended, once it has."""
    game, view = session.game, session.view()
    if game.outcome is None:
        return None
    limit, dealt = game.rules.hand_limit, game.rules.cards_dealt
    limits = [other for other in _HAND_LIMITS if limit and limit != other and other >= dealt]
    against_par = f" {_against_par(session.par, game)}" if session.par else ""
    return {
        "title": narration.verdict(view),
        "cause": narration.cause(view) + against_par,
        "won": game.outcome.winners in [(seat,) for seat in session.people],
        "tally": "" if session.lesson else _tally(session.finished.scores),
        "deal": "" if game.seed is None else str(game.seed),
        "leader": game.names[first] if (first := game.log.start.first) else "",
        "people": list(session.people),
        "log": str(game.log),
        "hand_limits": [] if session.lesson else limits,
    }


def _against_par(score: ParScore, game: Game) -> str:
    if score.par is None:
        return str(score.unknown or "No line of play wins this deal.")
    if not (game.outcome and game.outcome.winners):
        return f"It can be won with {counted(score.par, 'draw')}."
    draws = score.draws(game)
    verdict = f"{draws - score.par} over par" if draws > score.par else "par, a perfect game"
    return f"{counted(draws, 'draw')}: {verdict}."


def _tally(scores: Scores) -> str:
    if len(scores.names) == 1:
        return f"Games won: {scores.results[(0,)]} of {scores.results.total()}"
    ties = sum(count for winners, count in scores.results.items() if len(winners) > 1)
    return f"Games won: {_by_name(scores.names, scores.wins)}" + f" · Ties: {ties}" * bool(ties)


def par_frames(game: Game, line: list[Move]) -> list[TableFrame]:
    """Play a par line from this position, counting its draws as they are made."""
    names, par = [SOLVER], line.count(DRAW)
    frames = [table_frame(game.state, 0, names, "Here is a par line.")]
    for move in line:
        before = game.state.copy()
        game.apply(move)
        frames.append(move_frame(before, game.state, 0, names))
    for step, frame in enumerate(frames):
        frame.update({"prompt": "", "pace": "slow" if step else "now", "new_deal": not step})
        frame["standing"] = f"The solver's draws {line[:step].count(DRAW)} · Par {par}"
    frames[-1]["narration"] += f" That is par: {counted(par, 'draw')}."
    return frames
