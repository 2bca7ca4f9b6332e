"""The saved games that a fresh table offers, each named in a few words."""

from datetime import datetime

from ...engine.rules.rules import Rules
from ...english.grammar import listed
from ...session.save_folder import Save
from ...session.save_format import StoredTable, is_computer
from ..protocol import SavedGame
from .menus import game_name


def saved_game(save: Save, now: datetime) -> SavedGame:
    """`4 players, match 66-0, yesterday`."""
    players = save.table["in_force"]["players"]
    people = [seat for seat, player in enumerate(players) if not is_computer(player)]
    who = "solitaire" if len(players) == 1 else f"{len(players)} players"
    if len(people) > 1:
        who = listed([players[seat]["name"] for seat in people])
    parts = [_game(save.table), who, _standing(save.table, people[0]), _when(save.time, now)]
    return {"file": save.path.name, "title": ", ".join(filter(None, parts))}


def _game(table: StoredTable) -> str:
    name = game_name(Rules(**table["in_force"]["rules"]))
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
