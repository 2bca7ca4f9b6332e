"""What My games is told of a finished game. It is stored, and so is always in English."""

from datetime import date

from ..engine.game.game import Game
from ..engine.game.players import bot_name, level_of
from ..engine.sentences.grammar import listed
from .history_format import RecordedGame
from .scores import ParScore
from .settings import Settings


def entry_for(game: Game, game_id: str, settings: Settings, par: ParScore | None) -> RecordedGame:
    """Return a finished game's entry, as it went for the first person at the table."""
    seat = settings.people[0]
    winners = game.outcome.winners if game.outcome else ()
    entry = RecordedGame(
        id=game_id,
        day=date.today().isoformat(),
        game=_game_title(settings),
        against=_opponents(settings),
        result="lost",
        seat=seat,
        levels=[level_of(player.bot) for player in settings.players],
    )
    if seat not in winners:
        return entry
    if len(winners) > 1:
        return entry._replace(result="tied")
    if par and par.par is not None:
        return entry._replace(result="won", over_par=par.draws(game) - par.par)
    return entry._replace(result="won")


def _game_title(settings: Settings) -> str:
    """Return `Classic`, `Family for 3` or, among several people, `Classic, Ann`."""
    title = settings.preset.title()
    if len(settings.players) > 2:
        title += f" for {len(settings.players)}"
    if len(settings.people) > 1:
        title += f", {settings.names[settings.people[0]]}"
    return title


def _opponents(settings: Settings) -> str:
    """Return the first person's opponents, each bot or name once: `easy, hard and Bob`."""
    names = [bot_name(each.bot) if each.bot else each.name for each in settings.opponents]
    return listed(list(dict.fromkeys(names)))
