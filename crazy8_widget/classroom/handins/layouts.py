"""Reads the names that course sites give to files: whose a file is, and from which attempt."""

import re
import unicodedata
from datetime import datetime
from typing import NamedTuple

from .unpacking import ARCHIVE, Parts

GRADESCOPE_ROSTER = "submission_metadata.yml"
README = re.compile(r"read_?me(\.\w+)?", re.IGNORECASE)
# What lies beside the students' work: a site's own index or gradebook, or earlier marks.
_SITES_OWN_FILE = re.compile(
    rf"__.*|.*\.(csv|xlsx?|ods)|index\.html|{GRADESCOPE_ROSTER}", re.IGNORECASE
)

# Ann Lee_123456_assignsubmission_file_bot.py, or Default group_assignsubmission_file
_MOODLE = r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"

# Week 3_alee_attempt_2026-03-01-09-00-00_bot.py. The word "attempt" may be in any language.
BLACKBOARD = r"(?P<name>.+)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"

# leeann_LATE_123_456_bot.py, leeann_123_text.html, or LATE_anon_aB3xZ_456_bot.py
_CANVAS_NAME = r"(?:\w|[^\x00-\x7f])*?"  # Python's \w leaves out combining marks.
_CANVAS_FILE = r"_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS = rf"(?P<name>{_CANVAS_NAME})_(?P<late>LATE_|late_)?(?P<id>\d+){_CANVAS_FILE}"
_CANVAS_ANONYMOUS = rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_CANVAS_FILE}"

# 101-55 - N0123456 - Ann Lee - Mar 1, 2026 900 AM - bot.py. The date may be in any language.
_YEAR = r"(?<!\d)20\d\d(?!\d)"
_BRIGHTSPACE = (
    r"(?P<id>\d+)-\d+ - (?:(?P<school_id>\S+) - )?"
    rf"(?P<name>(?:(?!{_YEAR}).)+?) ?- "
    rf"(?P<time>(?:(?!- ).)*{_YEAR}.*?)"
    r"(?: - (?P<file>.+))?"
)

# Lee, Ann(alee), or with no folders, Lee, Ann(alee)_Submission attachment(s)_bot.py
_SAKAI = (
    r"(?P<name>.+?, .+?\((?P<id>[^()\s]+)\))"
    r"(?:_(?:(?P<folder>[^_]+ [^_]+)_)?(?P<file>.+))?"
)

_LAYOUTS = (_MOODLE, BLACKBOARD, _CANVAS_ANONYMOUS, _CANVAS, _BRIGHTSPACE, _SAKAI)

# Canvas renames a file that is uploaded again: bot-1.py, and after the seventh time bot-<uuid>.py.
_CANVAS_SUFFIX = re.compile(r"-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(?=[.\w]*$)")

_DATE_FORMATS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
_CLOCK = re.compile(r" (?P<hour>\d\d?)[:_ ]?(?P<minute>\d\d)(?: ?(?P<a_or_p>[AaPp]) ?[Mm])?$")


class Label(NamedTuple):
    """What the name of a file or folder at the top of a download says about it.

    Attributes:
        name: The student's name.
        id: The student's id on the course site.
        time: When the attempt was made, as the site spells it.
        file: The student's own name for the file. A folder of their work has none.
        canvas_number: Canvas's number for the upload. It is higher for a later upload, and is
            0 on any other site.
        late: Whether the site flagged the work as late.
    """

    name: str
    id: str = ""
    time: str = ""
    file: Parts = ()
    canvas_number: int = 0
    late: bool = False


def read_site_label(file_name: str) -> Label | None:
    """Read a name that a course site gave. Return None if it fits no layout that we know.

    >>> read_site_label("leeann_LATE_123_456_bot.py")
    Label(name='leeann', id='123', time='', file=('bot.py',), canvas_number=456, late=True)
    """
    for layout in _LAYOUTS:
        match = re.fullmatch(layout, file_name)
        if match:
            return _label_from(match.groupdict(default=""))
    return None


def _label_from(fields: dict[str, str]) -> Label:
    """Return what a file's name says of its student, from the groups that a pattern matched.

    Each course site has its own pattern of file names, and `fields` has only that pattern's groups.
    """
    path = [fields[part] for part in ("folder", "file") if fields.get(part)]
    return Label(
        name=unicodedata.normalize("NFC", fields["name"]),
        id=fields.get("school_id") or fields.get("id", ""),
        time=fields.get("time", ""),
        file=tuple(path),
        canvas_number=int(fields.get("upload") or 0),
        late=bool(fields.get("late")),
    )


def may_be_student_work(name: str) -> bool:
    """Return whether a name at the top of a download may be a student's file or folder.

    Any name may be, except that of a gradebook, a course site's index or a README.
    """
    return not (_SITES_OWN_FILE.fullmatch(name) or README.fullmatch(name))


def looks_generated(name: str) -> bool:
    """Return whether a name looks as if a course site put it together from several fields.

    >>> [looks_generated(name) for name in ("Ann Lee - bot", "4711_ann_bot", "ann_lee", "s4711")]
    [True, True, False, False]
    """
    if " - " in name or "__" in name:
        return True
    has_a_number = re.search(r"\d{3}", name) is not None
    fields = re.findall(r"[^\W_]+", name)  # runs of letters and digits
    return has_a_number and len(fields) >= 3


def without_canvas_suffix(name: str) -> str:
    """Return the name that a file had before Canvas renamed it for being uploaded again.

    >>> without_canvas_suffix("weights-1.npy")
    'weights.npy'
    """
    return _CANVAS_SUFFIX.sub("", name, count=1)


def stem(name: str) -> str:
    """Return a file's name without its ending. `.tar.gz` and `.py.txt` each count as one ending."""
    ending = rf"{ARCHIVE.pattern}|\.(py|ipynb|c8)\.txt$|\.\w+$"
    return re.sub(rf"(?<=.)({ending})", "", name, flags=re.IGNORECASE)


def read_time(text: str) -> datetime | None:
    """Return when an attempt was made, or None if its spelling cannot be read with certainty."""
    formats = ["%Y-%m-%d-%H-%M-%S"]
    for date in _DATE_FORMATS:
        formats += [f"{date} %I:%M %p", f"{date} %H:%M"]
    for each in formats:
        try:
            return datetime.strptime(_tidy_time(text), each)
        except ValueError:
            continue
    return None


def _tidy_time(text: str) -> str:
    """Respell a date and time for strptime: "Sept 3, 2026 900 a.m." as "Sep 3 2026 9:00 aM"."""
    words = re.sub(r"[,.]| at ", " ", text).replace("Sept ", "Sep ").split()
    unpunctuated = " ".join(words)
    clock = _CLOCK.search(unpunctuated)
    if clock is None:
        return unpunctuated
    date = unpunctuated[: clock.start()]
    time = f"{clock['hour']}:{clock['minute']}"
    if clock["a_or_p"]:  # strptime reads AM and PM in any mix of upper and lower case.
        return f"{date} {time} {clock['a_or_p']}M"
    return f"{date} {time}"
