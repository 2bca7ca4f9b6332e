"""Marking a class's programs against the rubric."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from types import ModuleType

from ....engine.cards.seeds import read_seed
from ....engine.rules.rules import CLASSIC, Rules
from ....engine.sentences.grammar import listed
from ....faults import monitored
from ....files.reading import PathLike
from ....language import ENGLISH, current_language, gettext, use_language
from ...handins.loading import Loader, LoadError
from ...parallel import map_in_threads
from ...sandbox.errors import refuse_in_hand_in
from ...submissions import Submission, open_download
from .checks.listing import run_checks
from .checks.style import STYLE_CHECKS, judge_style
from .harness.classes import CLASS_NAMES
from .marks import ProgramReport
from .notes import as_note, not_marked, notes_on_program, notes_on_record, skipped_code_note
from .opening import (
    OwnCode,
    class_name_of,
    entry_point,
    load_own,
    load_submission,
    new_loader,
    without_waiting,
)
from .program import StudentProgram
from .record import choose_terms, recorded_terms, terms_text
from .results import ProgramGrades
from .rubric import Points, ProgramTerms, read_assignment_rules, read_program_terms
from .source import classes_in_cell

PUBLIC_SEED = 8  # Everyone has the same one, so a student's own check gives the teacher's mark.


def grade_programs(
    handins: PathLike | OwnCode,
    *,
    rules: Rules | None = None,
    points: Points | None = None,
    by_hand: Points | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    confine: bool = True,
) -> ProgramGrades:
    """Mark the game as students have written it, and return the marks.

    The result has `rows`, `to_csv(path)` and `save_feedback(folder)`. For one program it shows as
    that student's feedback.

    Args:
        handins: A class's folder or archive, or one student's file, notebook or folder. It may
            also be a module or a class of your own. A class is shown only its own checks.
        rules: The assignment's rules. Like the next two, they default to what most of the hand-ins
            record from their starter. With no record, they are CLASSIC.
        points: Other points for some lines of the rubric, such as `{"comments": 4}`.
        by_hand: Lines for the teacher to fill in, such as `{"console": 10}`.
        seed: The seed of the programs' shuffles. The default is the same for everyone.
        jobs: How many programs to mark at once. The default is one for each core.
        confine: False lets the programs run with all your rights.

    >>> class Hand:
    ...     def __init__(self):
    ...         self.cards = []
    >>> (row,) = c8.grade_programs(Hand).rows
    >>> row.checks["setup.hand"], row.checks["classes.hand"]
    ('passed', 'failed')
    """
    refuse_in_hand_in("c8.grade_programs")
    seed = PUBLIC_SEED if seed is None else read_seed(seed)
    if rules is not None:
        read_assignment_rules(rules)
    if isinstance(handins, ModuleType | type):  # It is the user's own module or class.
        terms = read_program_terms(rules or CLASSIC, points, by_hand)
        return ProgramGrades([_check_own_code(handins, terms, seed)], seed, notes=())
    main_file = entry_point(rules)
    # Marking is done in English, since its notes go in the sheet, which is always in English.
    with use_language(ENGLISH), open_download(handins, main_file, confine=confine) as download:
        # A starter file records the assignment's rules and points, or "terms", in a comment.
        records = [recorded_terms(submission) for submission in download.submissions]
        terms = choose_terms(records, rules, points, by_hand)
        mark = partial(_mark, terms=terms, seed=seed, confined=download.confined)
        reports = map_in_threads(mark, download.submissions, jobs)
    if current_language() != ENGLISH:
        # The students' feedback needs the notes translated, so the hand-ins are opened again.
        # Opening runs no code, so it needs no confining. `mark` still confines as it did above.
        with open_download(handins, main_file, confine=False) as again:
            pairs = list(zip(reports, again.submissions, strict=True))
            reports = map_in_threads(lambda pair: _with_translation(*pair, mark), pairs, jobs)
    notes = list(download.notes)
    given_terms = read_program_terms(rules or CLASSIC, points, by_hand)
    if terms_text(terms) != terms_text(given_terms):
        notes.append(f"Marked on the terms that the starter records: {terms_text(terms)}.")
    return ProgramGrades(reports, seed, notes)


def _with_translation(
    report: ProgramReport, submission: Submission, mark: Callable[[Submission], ProgramReport]
) -> ProgramReport:
    """Return an English report with a version in the current language attached as `translated`.

    Notes and crash messages are worded while the program runs, so a program that has any is marked
    again with `mark`. A check's outcome from that second run is used only if it has the same result
    as before, so that no mark changes.
    """
    needs_translation = bool(report.notes) or any(finding.crashed for finding in report.findings)
    if not needs_translation:
        return report
    second_report = mark(submission)
    translations = {(each.check.key, each.result): each for each in second_report.findings}
    findings = [translations.get((each.check.key, each.result), each) for each in report.findings]
    translated = replace(report, notes=second_report.notes, findings=findings)
    return replace(report, translated=translated)


def _check_own_code(own: OwnCode, terms: ProgramTerms, seed: int) -> ProgramReport:
    """Check a module or a class that is already loaded in this process, and return the report.

    `terms` are the assignment's rules and points. There is no file to read, so the parts of the
    rubric for style are left out, as are those marked by hand. For a class, the report shows only
    the checks about that class.
    """
    style_lines = {check.line for check in STYLE_CHECKS}
    lines = [line for line in terms.lines() if line.name not in style_lines and not line.by_hand]
    subject = class_name_of(own) if isinstance(own, type) else ""
    if subject and subject not in CLASS_NAMES:
        raise ValueError(f"The assignment has no class {subject}. It has {listed(CLASS_NAMES)}.")
    with monitored(), without_waiting(own), closing(load_own(own, terms.rules)) as program:
        program.study()
        findings = run_checks(program, seed)
    report = ProgramReport(own.__name__, terms.rules, lines, subject=subject)
    return replace(report, findings=findings, card_names=program.names)


def _mark(submission: Submission, terms: ProgramTerms, seed: int, confined: bool) -> ProgramReport:
    """Load and check one student's program, and return the report.

    `terms` are the assignment's rules and points. A program that cannot be loaded gets no mark, and
    a note that says why.
    """
    notes = [*map(as_note, submission.notes), *notes_on_record(submission, terms)]
    report = ProgramReport(
        submission.name, terms.rules, terms.lines(), submission.id, submission.file, notes
    )
    try:
        if submission.error:
            raise submission.error
        with monitored():
            return _with_findings(report, submission, seed, confined)
    except LoadError as error:
        reason = str(error)
    except (LookupError, TypeError, AttributeError, ValueError):
        # The student's code can garble what its process sends back, and reading that raises these.
        # Translators: this follows "Not marked:", and "it" is the student's program.
        reason = gettext("it broke off its answers to the marker.")
    return replace(report, notes=[*notes, partial(not_marked, reason)])


def _with_findings(
    report: ProgramReport, submission: Submission, seed: int, confined: bool
) -> ProgramReport:
    """Run every check on a student's program, and return `report` with the outcomes added.

    `seed` makes the program's shuffles repeat, and `confined` keeps it from the user's files.
    Raises LoadError.
    """
    loader = new_loader(submission)
    text = submission.hand_in.contents()[submission.file].decode()
    with closing(load_submission(submission, loader, report.rules, confined, seed)) as program:
        program.study()
        _refuse_if_not_loaded(program, loader, text)
        findings = run_checks(program, seed)
        findings += judge_style(submission.file, text, program.helper_code(), submission.name)
    notes = [*report.notes, *map(as_note, loader.notes), *notes_on_program(program, findings)]
    if loader.skipped or program.asked_for_input:
        notes.append(skipped_code_note)
    return replace(report, notes=notes, findings=findings, card_names=program.names)


def _refuse_if_not_loaded(program: StudentProgram, loader: Loader, text: str) -> None:
    """Raise LoadError if a loaded program cannot be marked fairly. `text` is its main file.

    There are three reasons. A notebook cell that defines one of the assignment's classes was
    skipped. The program has none of those classes. Or the program is solitaire where the classic
    game was set, or the reverse.
    """
    for skipped in loader.skipped:
        lost_names = skipped.defines or classes_in_cell(loader.main, text, skipped.cell)
        if any(name in CLASS_NAMES for name in lost_names):
            raise LoadError(skipped.reason)
    if not any(program.has_class(name) for name in CLASS_NAMES):
        reason = gettext("{file} has none of the classes. Is it the right file?")
        raise LoadError(reason.format(file=loader.main))
    if program.is_the_other_game():
        game = "classic" if program.rules.players == 1 else "solitaire"
        # Translators: this follows "Not marked:". {game} is classic or solitaire, in English.
        reason = gettext("it is the {game} game. To mark that, give --rules {game}.")
        raise LoadError(reason.format(game=game))
