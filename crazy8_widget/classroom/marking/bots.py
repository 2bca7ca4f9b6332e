"""Marking bots: each student's against the same opponent, on the same deals."""

import os
from contextlib import ExitStack

from ...engine.game.log import Log
from ...engine.game.players import Bot
from ...engine.rules.rules import CLASSIC, Rules
from ..arena.contests import MOVE_SECONDS
from ..arena.entrants import Entrant, Field, open_entrants, unique_names
from ..arena.league import play_league
from ..arena.results import Ranking
from ..arena.schedule import marking_seed, read_terms
from ..sandbox.worker import refuse_in_hand_in


class Grades(Ranking):
    """How each student did against the same opponent, or at solitaire, on the same deals."""

    def log(self, name: str, number: int) -> Log:
        """One of a student's games, counted from 1."""
        league = self._league
        pairing = league.place(name), len(league.names) - 1
        return league.log(pairing[: league.terms.rules.players], number)


def grade(
    handins: Field | Bot,
    against: Bot | str | os.PathLike[str] = "medium",
    *,
    games: int = 400,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    rules: Rules = CLASSIC,
    confine: bool = True,
) -> Grades:
    """Play each hand-in against one opponent on the same deals, or alone under solitaire rules.

    Give a folder, an archive or one file, or bots as for `tournament`. `against` is a level's name,
    a bot or a file. With no `seed`, your private one is used, so that marks repeat. Each hand-in
    runs in a confined process; `confine=False` gives it all your rights instead.
    """
    refuse_in_hand_in("c8.grade")
    terms = read_terms(rules, games, marking_seed(seed), move_seconds, grading=True)
    with ExitStack() as opened:
        given = [handins] if callable(handins) else handins
        entrants = opened.enter_context(open_entrants(given, confine, may_be_one=True))
        if not entrants:
            raise ValueError("There is nothing to grade. Give the folder that holds the hand-ins.")
        if rules.players > 1:
            found = open_entrants(_as_field(against), confine, may_be_one=True)
            entrants.append(_opponent(opened.enter_context(found), entrants))
        return Grades(play_league(entrants, terms, jobs))


def _as_field(against: Bot | str | os.PathLike[str]) -> Field:
    """A file stands for itself. A bot, or a level's name, is a list of one."""
    if isinstance(against, os.PathLike) or str(against).lower().endswith((".py", ".ipynb")):
        return str(against)
    return [against]


def _opponent(found: list[Entrant], students: list[Entrant]) -> Entrant:
    """The one bot that was found, under a name that no student has."""
    if len(found) != 1:
        raise ValueError(
            f"There are {len(found)} bots, not one opponent. Give the file of one bot."
        )
    *_, found[0].name = unique_names(each.name for each in (*students, *found))
    return found[0]
