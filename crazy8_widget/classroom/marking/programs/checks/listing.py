"""Every check of the assignment, and running those that need the program."""

from .....engine.rules.rules import Rules
from .....language import gettext, gettext_noop
from ..program import StudentProgram
from .deals import deal_checks, judge_deals, judge_launches, make_games
from .findings import NO_LINE, Check, CheckResult, Finding
from .judging import judge_play
from .objects import class_checks, judge_objects, object_checks
from .play import play_checks
from .style import STYLE_CHECKS

_NO_CRASH = Check(
    "no_crash.anywhere", "no_crash", "Game", gettext_noop("Nothing crashes or loops for ever.")
)


def all_checks(rules: Rules) -> list[Check]:
    """Return every check of the assignment under some rules."""
    of_objects = [*object_checks(rules), *class_checks(rules)]
    return [*of_objects, *deal_checks(rules), *play_checks(rules), *STYLE_CHECKS, _NO_CRASH]


def run_checks(program: StudentProgram, seed: int) -> list[Finding]:
    """Return the finding of each check that runs the program. Those of style are not among them.

    The check that launches the program again needs its files, and so is left out for code that was
    given as a module or a class.
    """
    findings = judge_objects(program)
    deals = make_games(program)
    findings += judge_deals(program, deals)
    findings += judge_play(program, deals, seed)
    if program.has_files:
        findings.append(judge_launches(program, deals, seed))
    return [*findings, _judge_crashes(findings)]


def _judge_crashes(findings: list[Finding]) -> Finding:
    """Return the finding for the check that nothing crashes, from the other checks' findings.

    Only checks that carry points are looked at. This check fails if any of them crashed. It is not
    judged if any of them could not be judged. To pass, some check of `Game` must have passed too,
    so that an empty program earns nothing.
    """
    scored = [finding for finding in findings if finding.check.line != NO_LINE]
    for finding in scored:
        if finding.crashed:
            return Finding(_NO_CRASH, CheckResult.FAILED, finding.explain, finding.layout)
    for finding in scored:
        if finding.result is CheckResult.NOT_JUDGED:
            return Finding(_NO_CRASH, CheckResult.NOT_JUDGED, finding.explain)
    of_game = [finding for finding in scored if finding.check.subject == "Game"]
    if any(finding.result is CheckResult.PASSED for finding in of_game):
        return Finding(_NO_CRASH, CheckResult.PASSED)
    return Finding(_NO_CRASH, CheckResult.FAILED, _explain_nothing_ran)


def _explain_nothing_ran() -> str:
    return gettext("This counts once some of `Game` works.")
