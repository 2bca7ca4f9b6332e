"""A saved game's title, by which a player picks the one to resume."""

from datetime import datetime

from ...engine.rules.rules import Rules, nearest_preset
from ...engine.sentences.grammar import and_list, level_name, shown_name
from ...language import gettext, ngettext, pgettext
from ...session.save_format import StoredTable, game_is_over, is_computer, match_totals
from ...session.saves import Save
from ..protocol import SavedGame
from .settings_form import game_label


def saved_game(save: Save, now: datetime) -> SavedGame:
    """Return a save's file and a title such as `4 players, against hard, match 66-0, yesterday`."""
    table = save.table
    facts = [
        _rules_label(table),
        _players_label(table),
        _bots_label(table),
        _score_label(table),
        _age_label(save.time, now),
    ]
    return {"file": save.path.name, "title": ", ".join(fact for fact in facts if fact)}


def _people(table: StoredTable) -> list[int]:
    """Return the seats that people hold."""
    players = table["in_force"]["players"]
    return [seat for seat, player in enumerate(players) if not is_computer(player)]


def _rules_label(table: StoredTable) -> str:
    """Return `Family` or `Countdown` for rules that are nearest to those, and otherwise ""."""
    preset, _ = nearest_preset(Rules(**table["in_force"]["rules"]))
    return game_label(preset) if preset in ("family", "countdown") else ""


def _players_label(table: StoredTable) -> str:
    """Return the people's names if there are several, and otherwise the number of players."""
    players = table["in_force"]["players"]
    people = _people(table)
    if len(people) > 1:
        return and_list([shown_name(players[seat]["name"]) for seat in people])
    count = len(players)
    if count == 1:
        return pgettext("a saved game", "solitaire")
    return ngettext("{count} player", "{count} players", count).format(count=count)


def _bots_label(table: StoredTable) -> str:
    """Return `against easy and hard`, with each bot named once; or "" if no computer plays."""
    bots = []
    for player in table["in_force"]["players"]:  # "in_force" has the current game's settings.
        # A computer has a built-in level, or the name of a user's own bot. A person has neither.
        bot = level_name(player["level"]) if player["level"] else player["own_bot"]
        if bot and bot not in bots:
            bots.append(bot)
    if not bots:
        return ""
    return pgettext("a saved game", "against {bots}").format(bots=and_list(bots))


def _score_label(table: StoredTable) -> str:
    """Return a saved table's match score, such as `match 66-0`.

    The score is the first person's points, and then the highest of the other players' points. A
    table with no match gives `finished` if its game is over, and otherwise "".
    """
    if table["in_force"]["target"]:
        totals = match_totals(table)
        own = totals.pop(_people(table)[0])  # This leaves the other players' totals.
        # Translators: the score of a match, as in "match 66-0".
        return pgettext("a saved game", "match {own}-{other}").format(own=own, other=max(totals))
    return pgettext("a saved game", "finished") if game_is_over(table) else ""


def _age_label(time: datetime, now: datetime) -> str:
    """Return `today at 14:05`, `yesterday` or `3 days ago`."""
    days = (now.date() - time.date()).days
    if days < 1:
        return gettext("today at {time}").format(time=f"{time:%H:%M}")
    if days == 1:
        return gettext("yesterday")
    return ngettext("{count} day ago", "{count} days ago", days).format(count=days)
