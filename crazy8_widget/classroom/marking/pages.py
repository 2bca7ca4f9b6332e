"""The folder of feedback pages: one for each student, and an index for the teacher."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from ...engine.notation import printable
from ...files.reading import PathLike, read_path
from ...files.writing import write_output
from ...language import ENGLISH, current_language, gettext, languages, use_language
from ..names import unique_names
from ..sheets import tables
from ..sheets.scheme import SheetRow
from ..sheets.sheet import most_failed_html

# It returns the HTML of the sections of a page that show a row of the sheet, by their names.
SectionWriter = Callable[[SheetRow], Mapping[str, str]]

_INDEX = "index"
_LONGEST_NAME = 40
_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
{labels}<title>{title}</title>
<style>{style}</style>
{body}
"""
_STYLE = """body{max-width:44em;margin:auto;padding:1em;font-family:system-ui,sans-serif;
overflow-wrap:anywhere}img{max-width:100%}td,th{padding:0 .6em;text-align:left}"""


def save_pages(
    folder: PathLike,
    rows: Sequence[SheetRow],
    bodies: Sequence[str],
    kept: Sequence[SheetRow],
    write_sections: SectionWriter,
) -> str:
    """Write each student's page and an index, and return a report of pages left out of date.

    `rows` are the students who were just marked, and `bodies` has the HTML for each. `kept` are the
    other students in the sheet. Their pages get new sections from `write_sections`.
    """
    place = read_path(folder)
    place.mkdir(parents=True, exist_ok=True)
    whole_class = [*rows, *kept]
    files = _page_files(place, whole_class)
    _move_pages_without_ids(whole_class, files)
    title = gettext("Crazy Eights: feedback")
    for row, file, body in zip(rows, files[: len(rows)], bodies, strict=True):
        labels = _student_label(row) + _results_label(row)
        write_output(file, _page(title, body, current_language(), labels))
    report = _update_kept_pages(kept, files[len(rows) :], write_sections)
    index = place / f"{_INDEX}.html"
    if len(whole_class) > 1:
        body = _index_body(whole_class, files)
        write_output(index, _page("Crazy Eights: the class", body, ENGLISH))
    report += _other_pages_report(place, [index, *files])
    return "\n".join(printable(line) for line in report)


def section_html(name: str, inner_html: str) -> str:
    """Return a named section of a page, which a later marking can find and write afresh."""
    return f'<section class="{name}">{inner_html}</section>'


def _student_label(row: SheetRow) -> str:
    """Return the line in a page's head that says that we wrote the page, and for whom."""
    student = tables.escaped(f"{row.name} ({row.id})")
    return f'<meta name="crazy8-student" content="{student}">\n'


def _results_label(row: SheetRow) -> str:
    """Return the line in a page's head that says which results of the marker the page shows."""
    return f'<meta name="crazy8-results" content="{row.checksum}">\n'


def _read_page(file: Path) -> str:
    """Return a page's HTML, or "" if there is no such file."""
    return file.read_text("utf-8", errors="replace") if file.is_file() else ""


def _move_pages_without_ids(rows: Sequence[SheetRow], files: Sequence[Path]) -> None:
    """Move each page that we wrote before its student had an id to that student's file in `files`.

    If that file exists already, it is the newer page, and the old page is removed.
    """
    for row, file in zip(rows, files, strict=True):
        without_id = replace(row, id="")
        old_file = file.with_stem(_stem(without_id))
        if old_file in files or _student_label(without_id) not in _read_page(old_file):
            continue
        if not file.exists():
            page = _read_page(old_file).replace(_student_label(without_id), _student_label(row))
            write_output(file, page.encode())
        old_file.unlink()


def _update_kept_pages(
    rows: Sequence[SheetRow], files: Sequence[Path], write_sections: SectionWriter
) -> list[str]:
    """Update the pages of students who were not marked this time, from their rows in the sheet.

    Return a sentence for each page that is missing, or that shows other results than its row.
    """
    report = []
    for row, file in zip(rows, files, strict=True):
        page = _read_page(file)
        if not page:
            report.append(f"{row.name} has no page. Mark that work again to write {file}.")
        elif _student_label(row) not in page or _results_label(row) not in page:
            report.append(
                f"{file} may be out of date, since it is not from the marking that the sheet has. "
                f"Mark the work of {row.name} again."
            )
        else:
            updated = _with_new_sections(page, row, write_sections)
            if updated != page:
                write_output(file, updated.encode())
    return report


def _with_new_sections(page: str, row: SheetRow, write_sections: SectionWriter) -> str:
    """Return a page with the sections that show its row written afresh, in the page's language."""
    language = next((each for each in languages() if f'<html lang="{each}">' in page), ENGLISH)
    with use_language(language):
        sections = write_sections(row)
    for name, inner_html in sections.items():
        for old_section in re.findall(section_html(name, ".*?"), page, re.DOTALL):
            page = page.replace(old_section, section_html(name, inner_html))
    return page


def _other_pages_report(place: Path, known: Sequence[Path]) -> list[str]:
    """Return a sentence that names a folder's pages that are not `known`, if it has any."""
    # Files are compared, not names, since a disk may change a name's case or its accents' form.
    existing = [file for file in known if file.exists()]
    pages = sorted(file for file in place.glob("*.html") if file.is_file())
    others = [page.name for page in pages if not any(map(page.samefile, existing))]
    if not others:
        return []
    return [f"Other pages in {place} were left alone, and may be out of date: {', '.join(others)}."]


def _page_files(place: Path, rows: Sequence[SheetRow]) -> list[Path]:
    """Return the path of each row's page in the folder `place`, in the order of the rows.

    File names that clash are numbered in order of name and id, so that a student gets the same file
    however the rows are ordered.
    """
    positions = sorted(range(len(rows)), key=lambda at: (rows[at].name, rows[at].id))
    stems = [_stem(rows[at]) for at in positions]
    # index.html claims its name first, so that a student called "index" gets a number.
    _, *unique_stems = unique_names([_INDEX, *stems])
    stem_at = dict(zip(positions, unique_stems, strict=True))
    return [place / f"{stem_at[at]}.html" for at in range(len(rows))]


def _stem(row: SheetRow) -> str:
    """Return a student's name and id in a form that any system takes as a file's name."""
    words = f"{row.name[:_LONGEST_NAME]} {row.id}"
    return re.sub(r"\W+", "-", words).strip("-") or "student"


def _page(title: str, body: str, language: str, labels: str = "") -> bytes:
    """Return a whole page, which loads nothing and runs nothing. `labels` go in its head."""
    page = _PAGE.format(
        language=language, labels=labels, title=tables.escaped(title), style=_STYLE, body=body
    )
    return page.encode()


def _index_body(rows: Sequence[SheetRow], files: Sequence[Path]) -> str:
    """Return the checks that the class failed, and a link to each of the `files` that exists.

    It shows nobody's mark, so it can be put on a screen in front of the class.
    """
    names = {file: row.name for row, file in zip(rows, files, strict=True)}
    links = []
    for file in sorted(files, key=lambda file: file.name.casefold()):
        if file.is_file():
            name = tables.escaped(names[file])
            links.append(f'<li><a href="{quote(file.name)}">{name}</a></li>')
    failed = most_failed_html(rows, limit=None) or [tables.paragraph("Nobody failed a check.")]
    pages_title = tables.paragraph("Each student's page", tables.BOLD)
    return "\n".join(
        ["<h1>Crazy Eights: the class</h1>", *failed, pages_title, "<ul>", *links, "</ul>"]
    )
