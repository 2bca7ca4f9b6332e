"""A saved table as JSON. Format 1 is a promise: every later release must read it."""

from __future__ import annotations

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict, cast
from uuid import uuid4

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.game.players import Bot, Player, bot_name, level_of
from ..engine.rules.rules import CLASSIC, Rules, changes_from
from ..logs import parse_log
from .finished import NO_GAME_ID, FinishedGame, FinishedGames
from .scores import Scores
from .settings import Settings

FORMAT = 1
LOGS_KEPT = 100


def new_game_id() -> str:
    """Return a new, unique id for a game in the stored history of games."""
    return uuid4().hex


class Snapshot(NamedTuple):
    """A table between two moves."""

    game: Game
    first_step: int  # the moves made before people sat down, which Undo leaves alone
    current_settings: Settings  # those of the game on the table
    next_settings: Settings  # those of the next deal
    finished_games: FinishedGames
    is_set_up: bool = False  # whether the cards were laid out by hand, and not dealt
    repeated_draw_steps: frozenset[int] = frozenset()  # each draw after a click's first

    @classmethod
    def fresh(cls, game: Game, settings: Settings, save: Path | None = None) -> Snapshot:
        """Return a new table for a game, with no scores and the same settings for the next deal.

        `save` is the log file to which finished games are added, if any.
        """
        scores = Scores(settings.names, settings.target, settings.rules)
        finished_games = FinishedGames(scores, new_game_id(), file=save)
        moves_made = len(game.state.records)
        return cls(
            game=game,
            first_step=moves_made,
            current_settings=settings,
            next_settings=settings,
            finished_games=finished_games,
            is_set_up=_is_set_up(game),
        )


def _is_set_up(game: Game) -> bool:
    """Return whether a game's cards were laid out by hand, and not dealt.

    A dealt game says where every card of the deck starts, and has hands of the usual size.
    """
    start = game.log.start
    if start.unplaced_cards():
        return True
    return any(len(hand) != game.rules.cards_dealt for hand in start.hands)


class StoredPlayer(TypedDict):
    """A person has neither a `level` nor the name of the user's `own_bot`."""

    name: str
    level: str | None
    own_bot: str | None


class StoredSettings(TypedDict):
    """Settings as JSON. `rules` holds the fields that differ from classic."""

    rules: dict[str, Any]
    players: list[StoredPlayer]
    target: int | None
    open_hands: bool
    earlier: list[StoredSettings]
    changed_preset: str


class StoredTable(TypedDict):
    """A Snapshot as JSON. `resumes` is the checksum of the save that this table went on from.

    `origin` tells the table's cell, its first settings and its first deal from those of others.
    """

    game: str
    salt: int
    first_step: int
    repeated_draws: list[int]
    in_force: StoredSettings  # those of the game on the table
    settings: StoredSettings  # those of the next deal
    results: list[tuple[list[int], int]]  # winners, and the number of games that they won
    rows: list[list[int]]  # each seat's points, in each game of a match
    logs: list[str]
    scored: bool  # whether the last of the logs is an ending of this game
    in_match: bool  # whether this game's points count in the match
    save: str | None  # the path of the table's log file
    scripted: bool  # whether the cards were laid out by hand
    game_id: str
    resumes: int | None
    origin: list[str]


class SaveContents(NamedTuple):
    """What a save file holds. A later save has a higher `order`; those of release 1.2 have none."""

    table: StoredTable
    checksum: int
    order: int | None


class UnreadableSave(ValueError):
    """A save file's contents cannot be used, for this `cause`."""

    def __init__(self, cause: Literal["damaged", "newer"]) -> None:
        super().__init__(cause)
        self.cause = cause


def encode(snapshot: Snapshot, resumes: int | None, origin: list[str], order: int) -> bytes:
    """Return the JSON of a table's save file.

    `resumes` is the checksum of any save that the table went on from. `origin` identifies the
    notebook cell, settings and deal that it began with. A later save has a higher `order`.
    """
    finished_games = snapshot.finished_games
    table: StoredTable = {
        "game": str(finished_games.log_of(snapshot.game)),
        "salt": snapshot.game.state.salt,  # which seeds any reshuffle
        "first_step": snapshot.first_step,
        "repeated_draws": sorted(snapshot.repeated_draw_steps),
        "in_force": _stored_settings(snapshot.current_settings),
        "settings": _stored_settings(snapshot.next_settings),
        "results": [
            (list(seats), count) for seats, count in finished_games.scores.games_by_winners.items()
        ],
        "rows": [list(row) for row in finished_games.scores.points_by_game],
        "logs": [_log_text(log) for log in finished_games.logs[-LOGS_KEPT:]],
        # whether the current game has ended, and is already in the scores and the logs
        "scored": finished_games.counted_game is not None,
        "in_match": finished_games.in_match,
        "save": str(finished_games.file) if finished_games.file else None,
        "scripted": snapshot.is_set_up,
        "game_id": finished_games.game_id,
        "resumes": resumes,
        "origin": origin,
    }
    contents = {"format": FORMAT, "checksum": checksum(table), "order": order, "table": table}
    return json.dumps(contents).encode()


@lru_cache(maxsize=2 * LOGS_KEPT)
def _log_text(log: Log) -> str:
    """Return a log's text. It is cached, since every log is written again after each move."""
    return str(log)


def _stored_settings(settings: Settings) -> StoredSettings:
    """Return settings as JSON."""
    return {
        "rules": changes_from(CLASSIC, settings.rules),
        "players": [_stored_player(player) for player in settings.players],
        "target": settings.target,
        "open_hands": settings.open_hands,
        "earlier": [_stored_settings(each) for each in settings.other_games],
        "changed_preset": settings.changed_preset,
    }


def _stored_player(player: Player) -> StoredPlayer:
    """Return a player as JSON. Of a user's own bot, only the name is stored."""
    if player.bot is None:
        return {"name": player.name, "level": None, "own_bot": None}
    if level_of(player.bot):
        return {"name": player.name, "level": level_of(player.bot), "own_bot": None}
    return {"name": player.name, "level": None, "own_bot": bot_name(player.bot)}


def checksum(table: StoredTable) -> int:
    """Return a number that tells a table from a damaged copy of it, and from other tables."""
    return zlib.crc32(json.dumps(table, sort_keys=True).encode())


def decode(data: bytes) -> SaveContents:
    """Return what a save file holds. Raises UnreadableSave if it is damaged or too new."""
    try:
        stored = json.loads(data)
        is_newer = stored["format"] > FORMAT
        # A newer format may be laid out differently, so its checksum is not tested.
        is_damaged = not is_newer and checksum(stored["table"]) != stored["checksum"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UnreadableSave("damaged") from None
    if is_newer:
        raise UnreadableSave("newer")
    if is_damaged:
        raise UnreadableSave("damaged")
    table = _known_table(stored["table"])
    if table is None:  # It is undamaged, so a later release must have written what we cannot read.
        raise UnreadableSave("newer")
    order = stored.get("order")  # A later save has a higher number. An older release wrote none.
    return SaveContents(table, stored["checksum"], order if isinstance(order, int) else None)


def _known_table(stored: Any) -> StoredTable | None:
    """Return a stored table with its missing fields filled in, or None if it cannot be used.

    A table cannot be used if its settings have something that this release lacks, such as a new
    rule.
    """
    try:
        table = _completed_table(stored)
        # The settings of this game and of the next are read only to see whether they can be.
        _read_settings(table["in_force"], bots={})
        _read_settings(table["settings"], bots={})
    except (ValueError, LookupError, TypeError):
        return None
    return table


def _completed_table(stored: Any) -> StoredTable:
    """Return a stored table with defaults for all that an older save of format 1 leaves out."""
    defaults = {
        "scored": game_is_over(stored),  # whether the game is counted in the scores
        "scripted": False,  # whether the cards were laid out by hand
        "origin": [],
        "game_id": f"save-{checksum(stored)}",
        "repeated_draws": [],
        "in_match": True,
    }
    table = defaults | stored
    table["in_force"] = _completed_settings(stored["in_force"])
    table["settings"] = _completed_settings(stored["settings"])
    return cast(StoredTable, table)


def _completed_settings(stored: dict[str, Any]) -> dict[str, Any]:
    """Return stored settings, with defaults for the fields that older saves leave out.

    The key "earlier" lists the settings of the other games that were chosen in the Game menu.
    """
    settings = {"open_hands": False, "changed_preset": ""} | stored
    if stored.get("aside"):  # The oldest saves hold just one other game, under this key.
        other_games = [stored["aside"]]
    else:
        other_games = stored.get("earlier", [])
    return settings | {"earlier": [_completed_settings(each) for each in other_games]}


def restore(table: StoredTable, bots: Mapping[int, Bot]) -> Snapshot:
    """Return the Snapshot that was stored. `bots` replaces the computers in some seats.

    The current game's settings are stored under "in_force", and the next deal's under "settings".
    """
    game = Game.from_log(parse_log(table["game"]))
    game.state.salt = table["salt"]  # The salt seeds any reshuffle, and a log does not hold it.
    current_settings = _read_settings(table["in_force"], bots)
    return Snapshot(
        game=game,
        first_step=table["first_step"],
        current_settings=current_settings,
        next_settings=_read_settings(table["settings"], _bots_for_next_deal(table, bots)),
        finished_games=_read_finished_games(table, current_settings),
        is_set_up=was_laid_out_by_hand(table),
        repeated_draw_steps=frozenset(table["repeated_draws"]),
    )


def _bots_for_next_deal(table: StoredTable, bots: Mapping[int, Bot]) -> dict[int, Bot]:
    """Return those of `bots`, by seat, that also play the next deal of a stored table.

    `bots` play the current game. A bot gives up its seat if the next deal has a person or another
    built-in level there.
    """
    current_players = table["in_force"]["players"]
    next_players = table["settings"]["players"]
    kept = {}
    for seat, (player, next_player) in enumerate(zip(current_players, next_players, strict=False)):
        is_same_player = next_player == player
        # A user's own bot is stored only by name, so the seat's present bot stands in for it.
        needs_own_bot = bool(next_player.get("own_bot"))
        if seat in bots and (is_same_player or needs_own_bot):
            kept[seat] = bots[seat]
    return kept


def _read_finished_games(table: StoredTable, current_settings: Settings) -> FinishedGames:
    """Return a stored table's scores and logs, under the settings of its current game."""
    games_by_winners = Counter({tuple(seats): count for seats, count in table["results"]})
    points_by_game = [tuple(row) for row in table["rows"]]
    scores = Scores(
        current_settings.names,
        current_settings.target,
        current_settings.rules,
        games_by_winners,
        points_by_game,
    )
    logs = [parse_log(text) for text in table["logs"]]
    file = Path(table["save"]) if table["save"] else None  # the table's log file
    counts_in_match = table["in_match"]  # False if the current deal is being played again
    finished_games = FinishedGames(scores, table["game_id"], logs, file, in_match=counts_in_match)
    current_game_has_ended = table["scored"]
    if current_game_has_ended:  # It is then the last of the logs.
        finished_games.ended_game = _last_finished_game(table, logs)
    return finished_games


def _last_finished_game(table: StoredTable, logs: list[Log]) -> FinishedGame:
    """Return the last of a stored table's `logs` as a FinishedGame, under the table's game id."""
    has_id = table["game_id"] != NO_GAME_ID
    was_dealt = not was_laid_out_by_hand(table)
    in_my_games = has_id and was_dealt  # The stored history holds only such games.
    return FinishedGame(table["game_id"], logs[-1], len(logs) - 1, in_my_games)


def _read_settings(
    stored: StoredSettings, bots: Mapping[int, Bot], stand_in: Bot | str = "medium"
) -> Settings:
    """Return the Settings that were stored as JSON, with `bots` put in their seats.

    A user's own bot is stored only by name, so it cannot be restored. Unless `bots` fills that
    bot's seat, the seat goes to the first of `bots` or, if `bots` is empty, to `stand_in`.
    """
    substitute: Bot | str = next(iter(bots.values())) if bots else stand_in
    players = []
    for seat, player in enumerate(stored["players"]):
        bot = None
        if is_computer(player):
            bot = bots.get(seat) or player["level"] or substitute
        players.append(Player(player["name"], bot))
    return Settings(
        rules=Rules(**stored["rules"]),
        players=tuple(players),
        target=stored["target"],
        open_hands=stored["open_hands"],
        # "earlier" has the settings of the games that were chosen before in the Game menu.
        other_games=tuple(_read_settings(each, {}, substitute) for each in stored["earlier"]),
        changed_preset=stored["changed_preset"],
    )


def is_computer(player: StoredPlayer) -> bool:
    """Return whether a bot plays this seat."""
    return player["level"] is not None or player["own_bot"] is not None


def was_laid_out_by_hand(table: StoredTable) -> bool:
    """Return whether a stored table's cards were laid out by hand, and not dealt."""
    return table["scripted"]  # This is the name that the file format gives to that fact.


def game_is_over(table: StoredTable) -> bool:
    """Return whether the game on a stored table has ended.

    The table's "logs" are its finished games, so a game that has ended is the last of those.
    """
    logs = table["logs"]
    return bool(logs) and logs[-1] == table["game"]


def match_totals(table: StoredTable) -> list[int]:
    """Return each seat's points in a stored table's match."""
    seats = range(len(table["in_force"]["players"]))
    return [sum(row[seat] for row in table["rows"]) for seat in seats]


def is_finished(table: StoredTable) -> bool:
    """Return whether a table has nothing under way: its game is over, and so is any match."""
    target = table["in_force"]["target"]
    match_is_over = target is None or max(match_totals(table)) >= target
    return game_is_over(table) and match_is_over
