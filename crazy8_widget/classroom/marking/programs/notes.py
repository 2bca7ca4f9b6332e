"""The notes at the top of a student's feedback. They go in the sheet too, in English."""

from collections.abc import Callable, Sequence
from functools import partial

from ....language import gettext
from ...submissions import Submission
from .checks.findings import CheckResult, Finding
from .checks.play import PlayCheck
from .program import StudentProgram
from .record import is_same_game, recorded_terms, terms_text
from .rubric import ProgramTerms

Note = Callable[[], str]  # It writes its sentence in the language of the moment.


def as_note(text: str) -> Note:
    """Return a function that gives this text, whatever the current language is."""
    return lambda: text


def not_marked(reason: str) -> str:
    """Return the sentence for a program that has no mark."""
    return gettext("Not marked: {reason}").format(reason=reason)


def skipped_code_note() -> str:
    """Return the note that tells a student that skipped code costs no points by itself."""
    return gettext(
        "Code that was passed over costs no points by itself. Points are lost only where a check "
        "fails."
    )


def notes_on_record(submission: Submission, terms: ProgramTerms) -> list[Note]:
    """Return the notes for a hand-in that was written for other rules than those in `terms`.

    A hand-in names its rules in a `# crazy8:` comment. If the rules agree, or there is no such
    comment, there are no notes.
    """
    recorded = recorded_terms(submission)
    if recorded is None or is_same_game(recorded.rules, terms.rules):
        return []
    return [partial(_other_rules_note, recorded, terms)]


def _other_rules_note(recorded: ProgramTerms, terms: ProgramTerms) -> str:
    sentence = gettext("This file was started for '{recorded}', but was marked for '{terms}'.")
    return sentence.format(recorded=terms_text(recorded), terms=terms_text(terms))


def notes_on_program(program: StudentProgram, findings: Sequence[Finding]) -> list[Note]:
    """Return a note for each assumption that the marker had to make about a program.

    The marker may have skipped code that asks for input, guessed which rank is wild, or tried the
    methods of a `Game` that could never be made.
    """
    notes: list[Note] = []
    if program.asked_for_input:
        notes.append(_console_note)
    is_wild_rank_guessed = program.rules.wild not in program.names.ranks_recognised
    if program.has_cards and is_wild_rank_guessed:
        notes.append(partial(_numbering_note, program.names.rank_number(program.rules.wild)))
    passed = [finding.check for finding in findings if finding.result is CheckResult.PASSED]
    passed_a_play_check = any(isinstance(check, PlayCheck) for check in passed)
    if passed_a_play_check and not program.has_made_a_game:
        notes.append(_no_game_note)
    return notes


def _no_game_note() -> str:
    return gettext(
        "Game() never worked, so your game cannot be played. The marker tried your other methods "
        "in a Game that it set up itself, and they earn points where they did the right thing."
    )


def _console_note() -> str:
    return gettext(
        "Your file asks for input() as soon as it is loaded, so the marker passed over that part. "
        'Put the lines that start your game under `if __name__ == "__main__":`.'
    )


def _numbering_note(rank: int) -> str:
    sentence = gettext(
        "The cards' names do not show which rank is wild, so the marker took rank {rank}."
    )
    return sentence.format(rank=rank)
