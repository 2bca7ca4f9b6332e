"""The start of every hand-in's path: open the download, and choose each student's file.

Bots, programs and logs all come this way. Each kind then loads and checks its `Submission`s, and
writes their rows on a `Sheet`. Every stage returns a value, and its notes travel in that value.
"""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from .handins.entry_point import EntryPoint
from .handins.exports import open_hand_ins
from .handins.hand_in import HandIn, IsWork
from .handins.loading import LoadError
from .names import unique_names
from .sandbox.sandboxes import has_processes, must_confine

_UNCONFINED_WARNING = "On this system the hand-in runs unconfined, with all your rights."
_UNCONFINED_NOTE = "It ran unconfined."


@dataclass(frozen=True)
class Submission:
    """One student's hand-in, and which of its files are the work.

    Attributes:
        name: The student's name, with a number after it if a classmate has it too.
        hand_in: All that the student handed in.
        files: The names of the files to run or to read.
        notes: What was passed over so far, and why.
        error: Why no file could be chosen, if none could.
    """

    name: str
    hand_in: HandIn
    files: Sequence[str] = ()
    notes: Sequence[str] = ()
    error: LoadError | None = None

    @property
    def id(self) -> str:
        """The student's id on the course site, or "" if the download has none."""
        return self.hand_in.id

    @property
    def file(self) -> str:
        """The file that was chosen, or all of them with commas between."""
        return ", ".join(self.files)

    def with_note(self, note: str) -> "Submission":
        """Return this submission with one more note."""
        return replace(self, notes=(*self.notes, note))


@dataclass(frozen=True)
class Download:
    """A submission for each student, the notes on the whole, and whether code is to be confined."""

    submissions: Sequence[Submission]
    notes: Sequence[str] = ()
    confined: bool = False


@contextmanager
def open_submissions(
    path: object,
    choose_files: Callable[[Submission], Submission],
    is_work: IsWork | None,
    usual_stems: Collection[str] = (),
) -> Iterator[Download]:
    """Open a folder, an archive or one file, and yield a submission for each student in it.

    `choose_files` returns a submission with the files to mark filled in. The unpacked files last
    until the `with` block ends. `is_work` says whether a file is the work that was asked for, and
    `usual_stems` are the usual names of such files. Those two are used to tell one student's folder
    from a whole class's. Raises ValueError if nothing was handed in.
    """
    with open_hand_ins(path, is_work, usual_stems) as (hand_ins, notes):
        if not hand_ins:
            raise ValueError(
                "There is nothing to grade. Give the folder or the zip that holds the hand-ins."
            )
        names = unique_names(hand_in.name for hand_in in hand_ins)
        submissions = []
        for name, hand_in in zip(names, hand_ins, strict=True):
            submissions.append(choose_files(Submission(name, hand_in, notes=tuple(hand_in.notes))))
        yield Download(submissions, notes)


@contextmanager
def open_download(
    path: object, entry_point: EntryPoint, *, confine: bool = True, may_be_one: bool = True
) -> Iterator[Download]:
    """Open students' hand-ins that hold code, choose the file to run in each, and yield them.

    `entry_point` says what the file to run must define. `confine` asks that the code be kept from
    the user's files and the network. If this system cannot do that, a whole class's work raises
    ValueError, and a single hand-in gets a warning. With `may_be_one`, a folder may be read as one
    student's work. Without it, a folder is always read as a class's.
    """
    # With no `is_work` to recognise one student's work by, a folder is read as a class's.
    is_work = entry_point.is_written_in if may_be_one else None
    choose = partial(_choose_main_file, entry_point)
    with open_submissions(path, choose, is_work, entry_point.usual) as download:
        submissions = download.submissions
        is_alone = all(submission.hand_in.alone for submission in submissions)
        confined = must_confine(confine, alone=is_alone)
        could_not_confine = confine and not confined
        # A browser, which has no processes, needs no warning: code there has no user's rights.
        if could_not_confine and has_processes():
            print(_UNCONFINED_WARNING, file=sys.stderr)
            submissions = [submission.with_note(_UNCONFINED_NOTE) for submission in submissions]
        yield Download(submissions, download.notes, confined)


def _choose_main_file(entry_point: EntryPoint, submission: Submission) -> Submission:
    """Return the submission with the file to run, or with the reason that there is none."""
    try:
        main = entry_point.main_file(submission.hand_in)
    except LoadError as error:
        return replace(submission, error=error)
    return replace(submission, files=(main.name,), notes=(*submission.notes, *main.notes))
