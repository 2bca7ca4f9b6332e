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
{meta_tags}<title>{title}</title>
<style>{style}</style>
{body}
"""
_STYLE = """body{max-width:44em;margin:auto;padding:1em;font-family:system-ui,sans-serif;
overflow-wrap:anywhere}img{max-width:100%}td,th{padding:0 .6em;text-align:left}"""


def save_pages(
    folder: PathLike,
    rows: Sequence[SheetRow],
    bodies: Sequence[str],
    other_rows: Sequence[SheetRow],
    write_sections: SectionWriter,
) -> str:
    """Write each student's feedback page and an index, and report any pages left out of date.

    `rows` are the students who were just marked, and `bodies` has the HTML for each. `other_rows`
    are the rest of the students in the sheet. On their pages only the mark and the points are
    written anew, by `write_sections`. The report is returned as text, which is empty if all is up
    to date. The index is written only if the sheet has more than one student.
    """
    folder_path = read_path(folder)
    folder_path.mkdir(parents=True, exist_ok=True)
    whole_class = [*rows, *other_rows]
    files = _page_files(folder_path, whole_class)
    _move_pages_without_ids(whole_class, files)
    marked_files = files[: len(rows)]
    other_files = files[len(rows) :]
    _write_new_pages(rows, marked_files, bodies)
    report_lines = _update_kept_pages(other_rows, other_files, write_sections)
    index = folder_path / f"{_INDEX}.html"
    if len(whole_class) > 1:
        body = _index_body(whole_class, files)
        write_output(index, _page("Crazy Eights: the class", body, ENGLISH))
    other_pages = _other_pages_sentence(folder_path, [index, *files])
    if other_pages is not None:
        report_lines.append(other_pages)
    return "\n".join(printable(line) for line in report_lines)


def _write_new_pages(
    rows: Sequence[SheetRow], files: Sequence[Path], bodies: Sequence[str]
) -> None:
    """Write a whole page for each student who was just marked. `bodies` has the HTML for each."""
    title = gettext("Crazy Eights: feedback")
    for row, file, body in zip(rows, files, bodies, strict=True):
        meta_tags = _student_meta_tag(row) + _results_meta_tag(row)
        write_output(file, _page(title, body, current_language(), meta_tags))


def section_html(name: str, inner_html: str) -> str:
    """Return a named section of a page, which a later marking can find and write afresh."""
    return f'<section class="{name}">{inner_html}</section>'


def _student_meta_tag(row: SheetRow) -> str:
    """Return the <meta> tag that marks a feedback page as written here, for this student."""
    student = tables.escaped(f"{row.name} ({row.id})")
    return f'<meta name="crazy8-student" content="{student}">\n'


def _results_meta_tag(row: SheetRow) -> str:
    """Return the <meta> tag with a checksum of the results that a feedback page shows.

    A later marking compares the tag with the sheet, to find pages that are out of date.
    """
    return f'<meta name="crazy8-results" content="{row.checksum}">\n'


def _read_page(file: Path) -> str:
    """Return a page's HTML, or "" if there is no such file."""
    return file.read_text("utf-8", errors="replace") if file.is_file() else ""


def _move_pages_without_ids(rows: Sequence[SheetRow], files: Sequence[Path]) -> None:
    """Rename each feedback page that was written before its student had an id.

    `files` has the path that each row's page should now have. If that path exists already, it holds
    a newer page, and the old page is only removed.
    """
    for row, file in zip(rows, files, strict=True):
        row_without_id = replace(row, id="")
        old_file = file.with_stem(_stem(row_without_id))
        if old_file in files:  # It is still somebody's page.
            continue
        old_page = _read_page(old_file)
        old_tag = _student_meta_tag(row_without_id)
        is_this_students_page = old_tag in old_page
        if is_this_students_page:
            if not file.exists():
                write_output(file, old_page.replace(old_tag, _student_meta_tag(row)).encode())
            old_file.unlink()


def _update_kept_pages(
    rows: Sequence[SheetRow], files: Sequence[Path], write_sections: SectionWriter
) -> list[str]:
    """Update the pages of students who were not marked this time, from their rows in the sheet.

    Return a sentence for each page that is missing, or that shows other results than its row. Such
    a page is left as it is.
    """
    report_lines = []
    for row, file in zip(rows, files, strict=True):
        page = _read_page(file)
        if not page:
            report_lines.append(f"{row.name} has no page. Mark that work again to write {file}.")
        elif _student_meta_tag(row) not in page or _results_meta_tag(row) not in page:
            report_lines.append(
                f"{file} may be out of date, since it is not from the marking that the sheet has. "
                f"Mark the work of {row.name} again."
            )
        else:
            updated = _with_new_sections(page, row, write_sections)
            if updated != page:
                write_output(file, updated.encode())
    return report_lines


def _with_new_sections(page: str, row: SheetRow, write_sections: SectionWriter) -> str:
    """Return a page with the sections that show its row written afresh, in the page's language."""
    with use_language(_language_of(page)):
        sections = write_sections(row)
    for name, inner_html in sections.items():
        section_pattern = section_html(name, inner_html=".*?")  # It matches any contents.
        for old_section in re.findall(section_pattern, page, re.DOTALL):
            page = page.replace(old_section, section_html(name, inner_html))
    return page


def _language_of(page: str) -> str:
    """Return the language that a page's <html> tag names, or English if it names no known one."""
    for language in languages():
        if f'<html lang="{language}">' in page:
            return language
    return ENGLISH


def _other_pages_sentence(folder_path: Path, known: Sequence[Path]) -> str | None:
    """Return a sentence that names the HTML pages in a folder that are not among `known`.

    Return None if there are no such pages.
    """
    # Files are compared, not names, since a disk may change a name's case or its accents' form.
    existing = [file for file in known if file.exists()]
    pages = sorted(file for file in folder_path.glob("*.html") if file.is_file())
    other_names = [page.name for page in pages if not any(map(page.samefile, existing))]
    if not other_names:
        return None
    names = ", ".join(other_names)
    return f"Other pages in {folder_path} were left alone, and may be out of date: {names}."


def _page_files(folder_path: Path, rows: Sequence[SheetRow]) -> list[Path]:
    """Return the path of each row's page in the folder `folder_path`, in the order of the rows.

    File names that clash are numbered in order of name and id, so that a student gets the same file
    however the rows are ordered.
    """
    sorted_indexes = sorted(range(len(rows)), key=lambda index: (rows[index].name, rows[index].id))
    stems = [_stem(rows[index]) for index in sorted_indexes]
    # index.html claims its name first, so that a student called "index" gets a number.
    _, *unique_stems = unique_names([_INDEX, *stems])
    stem_by_index = dict(zip(sorted_indexes, unique_stems, strict=True))
    return [folder_path / f"{stem_by_index[index]}.html" for index in range(len(rows))]


def _stem(row: SheetRow) -> str:
    """Return a student's name and id in a form that any system takes as a file's name."""
    words = f"{row.name[:_LONGEST_NAME]} {row.id}"
    return re.sub(r"\W+", "-", words).strip("-") or "student"


def _page(title: str, body: str, language: str, meta_tags: str = "") -> bytes:
    """Return a whole page, which loads nothing and runs nothing. `meta_tags` go in its head."""
    page = _PAGE.format(
        language=language, meta_tags=meta_tags, title=tables.escaped(title), style=_STYLE, body=body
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
