"""What My games is told of a finished game. It is stored, and so is always in English."""

from datetime import date

from ..engine.game.game import Game
from ..engine.game.players import bot_name, level_of
from ..engine.sentences.grammar import listed
from .history_format import RecordedGame, result_for
from .scores import ParScore
from .settings import Settings


def entry_for(
    game: Game, game_id: str, settings: Settings, par_score: ParScore | None
) -> RecordedGame:
    """Return what the history of games stores of a finished game, apart from its log.

    The result is that of the first person at the table. In solitaire, `par_score` gives par, the
    fewest draws that can win. A win then also stores how many more draws the player took.
    """
    assert game.outcome is not None
    seat = settings.person_seats[0]
    result = result_for(seat, game.outcome)
    over_par = None
    if result == "won" and par_score and par_score.par is not None:
        over_par = par_score.draws(game) - par_score.par
    return RecordedGame(
        id=game_id,
        day=date.today().isoformat(),
        game=_game_title(settings),
        against=_opponents(settings),
        result=result,
        seat=seat,
        over_par=over_par,
        levels=[level_of(player.bot) for player in settings.players],
    )


def _game_title(settings: Settings) -> str:
    """Return a game's title for the history: `Classic`, `Family for 3` or `Classic, Ann`.

    The title starts with the name of the rules. Among several people, it names the first person.
    With more than two players, it gives their number.
    """
    title = settings.preset.title()
    if len(settings.players) > 2:
        title += f" for {len(settings.players)}"
    if len(settings.person_seats) > 1:
        title += f", {settings.names[settings.person_seats[0]]}"
    return title


def _opponents(settings: Settings) -> str:
    """Return the first person's opponents, each bot or name once: `easy, hard and Bob`."""
    names = [bot_name(each.bot) if each.bot else each.name for each in settings.opponents]
    return listed(list(dict.fromkeys(names)))
