"""The `record` cell, in which each row of a CSV remembers what the marker wrote there.

A row carries its own record, so the record survives sorting, added columns, and mailing the file
to a colleague. It is written as a URL's query is, because that is plain ASCII with no comma,
semicolon or quote, and so no spreadsheet or encoding changes it.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode

from .scheme import TOTAL

RECORD = "record"
_START = "For="


@dataclass(frozen=True)
class MarkerRecord:
    """What the marker knew of a row when it last wrote the row.

    `fingerprints` has one for each cell that the marker filled, by its column's name in lower
    case. A cell that no longer has its fingerprint was typed by the teacher.
    """

    assignment: str
    rubric: str
    name: str
    id: str
    failed: Sequence[str]
    fingerprints: Mapping[str, str]

    def __str__(self) -> str:
        """Return the text of the `record` cell, such as "For=...&Name=Ann&total=61"."""
        fields = [("For", self.assignment), ("Name", self.name), ("Id", self.id)]
        fields += self.fingerprints.items()
        fields += [("Failed", check) for check in self.failed]
        fields.append(("Points", self.rubric))
        filled = [(key, value) for key, value in fields if value]
        return urlencode(filled, safe="()", errors="replace")

    def checksum(self) -> str:
        """Return a short text that changes whenever the student's automatic results change.

        It covers the failed checks and the cells that the marking program wrote. The total is left
        out, since the total also changes with what the teacher types.
        """
        cells = [(key, value) for key, value in self.fingerprints.items() if key != TOTAL.key]
        filled = sorted((key, value) for key, value in cells if value)
        results = urlencode([*filled, ("Failed", self.failed)], doseq=True, errors="replace")
        return f"{zlib.crc32(results.encode()):08x}"


def read_record(cell: str) -> MarkerRecord | None:
    """Return the note in a sheet's `record` cell, which says what was written in that row.

    The note has the form of a URL's query. Return None if the cell holds anything else.
    """
    if not cell.strip().startswith(_START):
        return None
    fields = parse_qs(cell.strip())
    failed = fields.pop("Failed", [])
    values = {key: found[0] for key, found in fields.items()}
    if "For" not in values or "Name" not in values:
        return None
    assignment = values.pop("For")
    rubric = values.pop("Points", "")
    name = values.pop("Name")
    student_id = values.pop("Id", "")
    # Each field that is left is a column's fingerprint.
    return MarkerRecord(assignment, rubric, name, student_id, failed, fingerprints=values)
