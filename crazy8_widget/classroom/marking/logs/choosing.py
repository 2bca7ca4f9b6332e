"""Which of a student's files are logs."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePath

from ....engine.sentences.grammar import listed
from ....logs.errors import LogError
from ....logs.files import holds_a_game, read_text
from ...submissions import Submission

# A program may quote a log without being one.
_PROGRAMS = (
    *(".py", ".ipynb", ".html", ".java", ".kt", ".c", ".h", ".cc", ".cpp", ".cs", ".js", ".ts"),
    *(".go", ".rs", ".rb", ".rkt", ".hs", ".swift", ".class", ".jar", ".exe", ".o"),
)
# A game handed in as one of these cannot be checked, and must not pass unnoticed.
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".rtf")
_FILES_NAMED = 3


def is_log(name: str, path: Path) -> bool:
    """Return whether a file is meant as a log, going by its name or else by its text."""
    suffix = PurePath(name).suffix.lower()
    all_suffixes = [each.lower() for each in PurePath(name).suffixes]
    # A word processor's file counts too, so that checking it reports that it cannot be read.
    if ".c8" in all_suffixes or suffix in _DOCUMENTS:
        return True
    if suffix in _PROGRAMS:
        return False
    try:
        return holds_a_game(read_text(path))
    except LogError:  # It is huge, or is not text.
        return suffix == ".txt"
    except OSError:
        return True  # An unreadable file counts as a log, so that the check reports the cause.


def choose_logs(source: Path, submission: Submission) -> Submission:
    """Return the submission with `files` set to those of its files that are logs.

    `source` is the path that the user gave. If the user gave a single file, that file always counts
    as a log.
    """
    files = submission.hand_in.files
    logs = [name for name, path in files.items() if path == source or is_log(name, path)]
    plain_logs = [name for name in logs if not name.lower().endswith(_DOCUMENTS)]
    # A document beside a log is a write-up, not a game.
    return replace(submission, files=plain_logs or logs)


def why_no_log(file_names: Collection[str]) -> str:
    """Return what to tell a student who handed in these files, none of which is a log."""
    advice = "Save the games as plain text, in a .c8 or .txt file."
    names = list(file_names)
    if not names:
        return f"Nothing was handed in. {advice}"
    if len(names) > _FILES_NAMED + 1:  # One more file is as short to name as to count.
        names = [*names[:_FILES_NAMED], f"{len(names) - _FILES_NAMED} other files"]
    return f"No log was handed in, only {listed(names)}. {advice}"
