"""A saved table as JSON. Format 1 is a promise: every later release must read it."""

from __future__ import annotations

import json
import zlib
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, cast
from uuid import uuid4

from ..engine.game.game import Game
from ..engine.game.log import Log
from ..engine.game.players import Bot, Player, bot_name, level_of
from ..engine.rules.rules import CLASSIC, Rules, changes_from
from ..logs import parse_log
from .finished import Finished
from .scores import Scores
from .settings import Settings


class Snapshot(NamedTuple):
    """A table between two moves."""

    game: Game
    first_step: int  # the moves made before people sat down, which Undo leaves alone
    in_force: Settings  # those of this game
    settings: Settings  # those of the next
    finished: Finished
    scripted: bool = False  # whether this game is from a position that was set up, and not a deal
    game_id: str = ""  # its key in the record of games; one taken up from a replay has none

    @classmethod
    def fresh(cls, game: Game, settings: Settings, save: Path | None = None) -> Snapshot:
        """A table at which nothing has happened yet."""
        finished = Finished(Scores(settings.names, settings.target, settings.rules), file=save)
        start, dealt = game.log.start, game.rules.cards_dealt
        scripted = bool(start.unnamed()) or any(len(hand) != dealt for hand in start.hands)
        return cls(game, game.view().step, settings, settings, finished, scripted, uuid4().hex)


FORMAT = 1
LOGS_KEPT = 100


class StoredPlayer(TypedDict):
    """A person has neither a `level` nor the name of the user's `own_bot`."""

    name: str
    level: str | None
    own_bot: str | None


class StoredSettings(TypedDict):
    """`rules` holds the fields that differ from classic."""

    rules: dict[str, Any]
    players: list[StoredPlayer]
    target: int | None
    open_hands: bool
    earlier: list[StoredSettings]


class StoredTable(TypedDict):
    """A Snapshot. `resumes` is the checksum of the save that this table went on from.

    `origin` tells the table's cell, its first settings and its first deal from those of others.
    """

    game: str
    salt: int
    first_step: int
    in_force: StoredSettings
    settings: StoredSettings
    results: list[tuple[list[int], int]]  # winners, and the number of games that they won
    rows: list[list[int]]
    logs: list[str]
    scored: bool  # whether the last of the logs is an ending of this game
    save: str | None
    scripted: bool
    game_id: str
    resumes: int | None
    origin: list[str]


def encode(snapshot: Snapshot, resumes: int | None, origin: list[str]) -> bytes:
    """The contents of a save file."""
    finished = snapshot.finished
    table: StoredTable = {
        "game": str(snapshot.game.log),
        "salt": snapshot.game.state.salt,
        "first_step": snapshot.first_step,
        "in_force": _store(snapshot.in_force),
        "settings": _store(snapshot.settings),
        "results": [(list(seats), count) for seats, count in finished.scores.results.items()],
        "rows": [list(row) for row in finished.scores.rows],
        "logs": [_text(log) for log in finished.logs[-LOGS_KEPT:]],
        "scored": finished.ending is not None,
        "save": str(finished.file) if finished.file else None,
        "scripted": snapshot.scripted,
        "game_id": snapshot.game_id,
        "resumes": resumes,
        "origin": origin,
    }
    return json.dumps({"format": FORMAT, "checksum": checksum(table), "table": table}).encode()


_text = lru_cache(maxsize=2 * LOGS_KEPT)(Log.__str__)  # They are written again after every move.


def _store(settings: Settings) -> StoredSettings:
    return {
        "rules": changes_from(CLASSIC, settings.rules),
        "players": [_store_player(player) for player in settings.players],
        "target": settings.target,
        "open_hands": settings.open_hands,
        "earlier": [_store(each) for each in settings.earlier],
    }


def _store_player(player: Player) -> StoredPlayer:
    level = level_of(player.bot) or None
    own = bot_name(player.bot) if player.bot and not level else None
    return {"name": player.name, "level": level, "own_bot": own}


def checksum(table: StoredTable) -> int:
    """A number that tells a table from a damaged copy of it, and from other tables."""
    return zlib.crc32(json.dumps(table, sort_keys=True).encode())


def decode(data: bytes) -> tuple[StoredTable, int]:
    """A save file's table and checksum. Raises ValueError, worded to follow the file's name."""
    newer = False
    try:
        stored = json.loads(data)
        newer = stored["format"] > FORMAT
        if not newer and checksum(stored["table"]) == stored["checksum"]:
            table = _completed(stored["table"])
            newer = True  # if it is whole, yet has a rule that this release does not know
            for settings in (table["in_force"], table["settings"]):
                _settings(settings, {})
            return table, stored["checksum"]
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise ValueError("needs a newer crazy8-widget" if newer else "is damaged")


def _completed(table: Any) -> StoredTable:
    """Fill in what a save of format 1 may leave out."""

    def settings(stored: dict[str, Any]) -> dict[str, Any]:
        earlier = [settings(stored["aside"])] if stored.get("aside") else []
        return {"open_hands": False, "earlier": earlier} | stored

    usual = {"scored": table["game"] in table["logs"][-1:], "scripted": False, "origin": []}
    usual["game_id"] = f"save-{checksum(table)}"
    both = {name: settings(table[name]) for name in ("in_force", "settings")}
    return cast(StoredTable, usual | table | both)


def restore(table: StoredTable, bots: Mapping[int, Bot]) -> Snapshot:
    """The Snapshot again. `bots` replaces the computers in some seats."""
    game = Game.from_log(parse_log(table["game"]))
    game.state.salt = table["salt"]
    # A seat that was given to another opponent for the next deal keeps that one.
    seats = enumerate(zip(table["in_force"]["players"], table["settings"]["players"], strict=False))
    unchanged = {
        at: bots[at] for at, (now, then) in seats if at in bots and (now == then or then["own_bot"])
    }
    in_force, settings = _settings(table["in_force"], bots), _settings(table["settings"], unchanged)
    if table["settings"] == table["in_force"]:  # Only settings that wait are another object.
        settings = in_force
    results = Counter({tuple(seats): count for seats, count in table["results"]})
    rows = [tuple(row) for row in table["rows"]]
    scores = Scores(game.names, in_force.target, game.rules, results, rows)
    logs, save = [parse_log(text) for text in table["logs"]], table["save"]
    finished = Finished(scores, logs, Path(save) if save else None)
    finished.ending = logs[-1] if table["scored"] else None
    rest = finished, table["scripted"], table["game_id"]
    return Snapshot(game, table["first_step"], in_force, settings, *rest)


def _settings(
    stored: StoredSettings, bots: Mapping[int, Bot], spare: Bot | str = "medium"
) -> Settings:
    spare = next(iter(bots.values()), spare)  # for an own bot that waits for a later deal
    players = tuple(
        Player(
            player["name"],
            bots.get(seat, player["level"] or spare) if is_computer(player) else None,
        )
        for seat, player in enumerate(stored["players"])
    )
    earlier = tuple(_settings(each, {}, spare) for each in stored["earlier"])
    return Settings(
        Rules(**stored["rules"]), players, stored["target"], stored["open_hands"], earlier
    )


def is_computer(player: StoredPlayer) -> bool:
    """Whether a bot plays this seat."""
    return player["level"] is not None or player["own_bot"] is not None


def is_finished(table: StoredTable) -> bool:
    """Whether a table has nothing under way: its game is over, and so is any match."""
    target, totals = table["in_force"]["target"], map(sum, zip(*table["rows"], strict=True))
    return table["game"] in table["logs"][-1:] and max(totals, default=0) >= (target or 0)
