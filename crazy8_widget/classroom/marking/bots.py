"""Marking bots: each student's against the same opponent, on the same deals."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from ...engine.game.log import Log
from ...engine.game.players import Bot, bot_name, read_bot
from ...engine.rules.rules import CLASSIC, Rules
from ...language import ENGLISH, use_language
from ..arena.contests import MOVE_SECONDS
from ..arena.entrants import Entrant, Field, open_entrants
from ..arena.league import play_league
from ..arena.reports.sheet import grading_scheme
from ..arena.results import Ranking
from ..arena.schedule import marking_seed, read_terms
from ..names import unique_names
from ..sandbox.worker import refuse_in_hand_in
from ..sheets.scheme import Scheme

BotOrFile = Bot | str | os.PathLike[str]


class Grades(Ranking):
    """How each student did against the same opponent, or at solitaire, on the same deals.

    `grade` returns one. Printing it gives the table, and `to_csv` writes the sheet.

    >>> grades = c8.grade({"Ann": "medium", "Bob": "easy"}, games=100, seed=1, jobs=1)
    >>> [(row.name, row.games) for row in grades.rows]
    [('Ann', 100), ('Bob', 100)]
    """

    def log(self, name: str, number: int) -> Log:
        """Return the log of one of a student's games.

        Args:
            name: The student, by the name in their row.
            number: The game, counted from 1.

        >>> c8.grade({"Ann": "easy"}, games=2, seed=1, jobs=1).log("Ann", 2).names
        ('medium', 'Ann')
        """
        league = self._league
        student = league.place(name)
        if league.terms.rules.players == 1:
            return league.log((student,), number)
        opponent = len(league.names) - 1  # It was entered after all the students.
        return league.log((student, opponent), number)


def grade(
    handins: Field | Bot,
    against: BotOrFile = "medium",
    *,
    games: int = 400,
    seed: int | None = None,
    jobs: int | None = None,
    move_seconds: float = MOVE_SECONDS,
    load_seconds: float | None = None,
    rules: Rules = CLASSIC,
    confine: bool = True,
) -> Grades:
    """Play each hand-in against one opponent on the same deals, or alone under solitaire rules.

    Args:
        handins: A folder, an archive or one file; or a bot, a list of bots or a dict of them.
        against: A level's name, a bot, or the file of one.
        games: How many games each student plays.
        seed: Names the deals. With none, your private one is used, so that marks repeat.
        jobs: How many processes play at once. The default is one for each core.
        move_seconds: The time limit for one move.
        load_seconds: The time limit for loading a script, or for one cell of a notebook.
        rules: The rules of every game.
        confine: Whether each hand-in runs in a confined process. False gives it all your rights.

    >>> def bot(view):
    ...     return view.legal_moves[0]
    >>> grades = c8.grade(bot, against="easy", games=20, seed=1, jobs=1)
    >>> grades.rows[0].forfeits
    0
    """
    refuse_in_hand_in("c8.grade")
    terms = read_terms(rules, games, marking_seed(seed), move_seconds, load_seconds, grading=True)
    field = [handins] if callable(handins) else handins  # A single bot becomes a list of one.
    with use_language(ENGLISH), ExitStack() as opened:
        entrants, notes = opened.enter_context(open_entrants(field, confine, may_be_one=True))
        if not entrants:
            raise ValueError("There is nothing to grade. Give the folder that holds the hand-ins.")
        if rules.players > 1:
            entrants.append(opened.enter_context(_open_opponent(against, entrants, confine)))
        return Grades(play_league(entrants, terms, jobs), bots_scheme(against, rules), notes)


def bots_scheme(against: BotOrFile, rules: Rules) -> Scheme:
    """Return the layout of the sheet that `grade` writes for this opponent and these rules."""
    if rules.players == 1:
        return grading_scheme(rules, opponent="")
    if isinstance(against, os.PathLike) or _names_a_file(against):
        return grading_scheme(rules, Path(str(against)).name)
    return grading_scheme(rules, bot_name(read_bot(against)))


def _names_a_file(against: Bot | str) -> bool:
    """Return whether the opponent is a file's name, and not a bot or a level's name."""
    return isinstance(against, str) and against.lower().endswith((".py", ".ipynb"))


@contextmanager
def _open_opponent(against: BotOrFile, students: list[Entrant], confine: bool) -> Iterator[Entrant]:
    """Yield the opponent as an entrant, under a name that no student has."""
    field: Field
    if isinstance(against, os.PathLike) or _names_a_file(against):
        field = str(against)
    else:
        field = [against]
    with open_entrants(field, confine, may_be_one=True) as (found, _):
        if len(found) != 1:
            raise ValueError(
                f"There are {len(found)} bots, not one opponent. Give the file of one bot."
            )
        # The opponent goes last, so that it is the one to be renamed if a student has its name.
        names = unique_names(entrant.name for entrant in [*students, *found])
        yield replace(found[0], name=names[-1])
