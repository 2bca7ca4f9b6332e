"""Finds the students of a Gradescope or Blackboard download, whose file names do not give them."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ...files.reading import decode
from .layouts import BLACKBOARD, GRADESCOPE_ROSTER
from .unpacking import Tree


class Submitter(NamedTuple):
    """A student who handed some work in. `note` says how a doubtful name was read."""

    name: str
    id: str
    note: str = ""


# For the name in a file's Label, the students who handed the file in.
Roster = dict[str, list[Submitter]]


def read_roster(download: Tree) -> Roster:
    """Return the students behind each name that a Gradescope or Blackboard download uses.

    Those sites do not put students' own names on their files. Any other download gives an empty
    dict.
    """
    return _gradescope_roster(download) | _blackboard_roster(download)


def _gradescope_roster(download: Tree) -> Roster:
    """Read the file in which Gradescope lists whose work each numbered folder holds."""
    file = download.get((GRADESCOPE_ROSTER,))
    if not isinstance(file, Path):
        return {}
    import yaml

    try:
        # This loader makes only text, so an id keeps its zeros and Ruby's tags do no harm.
        submissions = yaml.load(decode(file.read_bytes()), yaml.BaseLoader)
        roster = {}
        for folder, submission in submissions.items():
            roster[folder] = [_gradescope_submitter(each) for each in submission[":submitters"]]
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        message = f"{GRADESCOPE_ROSTER} does not say whose work is whose. Export it again."
        raise ValueError(message) from None
    return roster


def _gradescope_submitter(fields: dict[str, str]) -> Submitter:
    """Return one student of Gradescope's roster. With no student id, the email stands for it."""
    student_id = fields.get(":sid") or fields.get(":email", "")
    return Submitter(fields[":name"], student_id)


def _blackboard_roster(download: Tree) -> Roster:
    """Return the student behind each "<title>_<user name>" label in Blackboard's file names.

    The assignment's title and the user name may both hold underscores, so it is not plain where the
    title ends. The receipt, a text file that Blackboard adds to each attempt, names the user. With
    no receipt, the title is taken to be what all the labels start with.
    """
    labels = set()
    from_receipts: Roster = {}
    for parts, file in download.items():
        match = re.fullmatch(BLACKBOARD, parts[0])
        if match is None:
            continue
        labels.add(match["name"])
        is_receipt = match["file"] is None
        if is_receipt and isinstance(file, Path):
            from_receipts |= _roster_from_receipt(match["name"], decode(file.read_bytes()))
    guessed = _roster_from_shared_title(sorted(labels))
    return guessed | from_receipts  # Where a label has a receipt, that replaces the guess.


def _roster_from_receipt(label: str, receipt: str) -> Roster:
    """Return `{label: [student]}` for the user whom a Blackboard receipt names, or else `{}`.

    `label` reads "<title>_<user name>". The receipt has a line such as "Name: Ann Lee (alee)", and
    the user name is the text in brackets that `label` ends with. The user name serves as both the
    student's name and their id.
    """
    for user in re.findall(r"\(([^()\n]+)\)", receipt):
        if label.endswith(f"_{user}"):
            return {label: [Submitter(user, user)]}
    return {}


def _roster_from_shared_title(labels: list[str]) -> Roster:
    """Return the user for each of Blackboard's labels, which read "<title>_<user name>".

    The title is taken to be the start that all the labels share, up to the last underscore there.
    With a single label, the title ends at the first underscore. Where the title is a guess, each
    user gets a note.
    """
    shared_start = os.path.commonprefix(labels)  # noqa: RUF071 (these are not paths)
    if len(labels) > 1:
        title = shared_start.rpartition("_")[0]
    else:
        title = shared_start.partition("_")[0]
    note = ""
    # An underscore in the title may really be part of every user name, as in cs_ann and cs_bob.
    is_title_a_guess = "_" in title or len(labels) == 1
    if is_title_a_guess:
        note = f"The title was read as {title!r}, and the rest as the user's name."
    roster = {}
    for label in labels:
        user = label.removeprefix(f"{title}_")
        roster[label] = [Submitter(user, user, note)]
    return roster
