"""Whose a file is, and from which attempt, by the name that a course site gave it."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...files.reading import decode
from .unpacking import ARCHIVE, Tree

ROSTER = "submission_metadata.yml"
_BLACKBOARD = r"(?P<name>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
_CANVAS_FILE = r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_DATE = r"(?P<time>(?:(?! - ).)*\d{4}.*?)"  # in any language, so long as it has a year
_SITES = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": _BLACKBOARD,
    "Canvas, anonymous": rf"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_CANVAS_FILE}",
    "Canvas": rf"(?P<name>\w*?)_(?:LATE_|late_)?(?P<id>\d+){_CANVAS_FILE}",
    "Brightspace": rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - {_DATE}(?: - (?P<file>.+))?",
    "Sakai": r"(?P<name>.+, .+\((?P<id>[^()\s]+)\))",
}
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")


class Entry(NamedTuple):
    """What the name of a file or folder at an export's top tells. Only Canvas numbers `upload`s."""

    name: str
    id: str = ""
    time: str = ""
    file: str = ""  # the student's own name for it, if it is not just a folder of their work
    upload: int = 0


def site_entry(top: str) -> Entry | None:
    """Read a name that a course site gave."""
    match = next(filter(None, (re.fullmatch(site, top) for site in _SITES.values())), None)
    if not match:
        return None
    told = dict.fromkeys(("id", "time", "file", "upload", "entry"), "") | match.groupdict("")
    # Canvas numbers a file that was handed in again, and nobody imports helper-1.py.
    file = re.sub(r"-\d+(?=\.(py|ipynb)$)", "", told["file"]) if told["upload"] else told["file"]
    return Entry(
        told["name"], told["id"], told["time"], file or told["entry"], int(told["upload"] or 0)
    )


def stem(name: str) -> str:
    """A file's name without its endings."""
    endings = rf"(?<=.)({ARCHIVE.pattern}|\.(py|ipynb|c8)\.txt$|\.\w+$)"
    return re.sub(endings, "", name, flags=re.IGNORECASE)


def read_time(text: str) -> datetime | None:
    """When an attempt was made, or None for a spelling that cannot be read with certainty."""
    plain = " ".join(re.sub(r"[,.]| at ", " ", text).replace("Sept ", "Sep ").split())
    plain = re.sub(r" (\d\d?)[:_ ]?(\d\d)(?: ?([AaPp]) ?[Mm])?$", r" \1:\2 \3M", plain)
    days_and_clocks = map(" ".join, product(_DAYS, ("%I:%M %p", "%H:%M M")))
    for spelling in ("%Y-%m-%d-%H-%M-%S", *days_and_clocks):
        with suppress(ValueError):
            return datetime.strptime(plain, spelling)
    return None


def students(tree: Tree) -> dict[str, list[tuple[str, str, str]]]:
    """Where an entry's name is not the student's: the name, id and any note of each who made it."""
    return _gradescope(tree.get((ROSTER,))) | _blackboard(tree)


def _gradescope(roster: object) -> dict[str, list[tuple[str, str, str]]]:
    """Gradescope numbers its folders, and lists whose they are in a file beside them."""
    if not isinstance(roster, Path):
        return {}
    import yaml

    try:  # This loader makes only text, so an id keeps its zeros and Ruby's tags do no harm.
        listed = yaml.load(decode(roster.read_bytes()), yaml.BaseLoader)
        return {
            folder: [
                (who[":name"], who.get(":sid") or who.get(":email", ""), "")
                for who in work[":submitters"]
            ]
            for folder, work in listed.items()
        }
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{ROSTER} does not say whose work is whose. Export it again.") from None


def _blackboard(tree: Tree) -> dict[str, list[tuple[str, str, str]]]:
    """Blackboard joins a title and a user's name by an underscore, which either may hold too."""
    found = [
        (m, file) for parts, file in tree.items() if (m := re.fullmatch(_BLACKBOARD, parts[0]))
    ]
    names = sorted({match["name"] for match, _ in found})
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    title = shared.rpartition("_")[0] if names[1:] else shared.partition("_")[0]
    doubt = f"The title was read as {title!r}, and the rest as the user's name." * (
        "_" in title or not names[1:]
    )
    users = {name: (name.removeprefix(f"{title}_"), doubt) for name in names}
    for match, file in found:
        receipt = decode(file.read_bytes()) if isinstance(file, Path) and not match["file"] else ""
        if told := re.search(r"(?m)^Name: .*\((.+)\)", receipt):
            users[match["name"]] = told[1], ""
    return {name: [(user, user, note)] for name, (user, note) in users.items()}
