"""The folder of feedback pages: one for each student, and an index for the teacher."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ...files.reading import PathLike, read_path
from ...files.writing import write_output
from ...language import ENGLISH, current_language, gettext, languages, use_language
from ..names import unique_names
from ..sheets import tables
from ..sheets.scheme import COMMENT, SheetRow
from ..sheets.sheet import most_failed_html

_INDEX = "index"
_LONGEST_NAME = 40
_COMMENT_PLACE = re.compile(r'<div class="teachers-comment">.*?</div>')
_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
{body}
"""
_STYLE = """body{max-width:44em;margin:auto;padding:1em;font-family:system-ui,sans-serif;
overflow-wrap:anywhere}img{max-width:100%}td,th{padding:0 .6em;text-align:left}"""


def save_pages(
    folder: PathLike, rows: Sequence[SheetRow], bodies: Sequence[str], kept: Sequence[SheetRow]
) -> None:
    """Write a feedback page for each student into a folder, and an index if there are several.

    `rows` are the students who were just marked, and `bodies` has the HTML for each. `kept` are the
    other students in the sheet. Only the teacher's comment changes on their pages, and the index
    covers them too.
    """
    place = read_path(folder)
    place.mkdir(parents=True, exist_ok=True)
    whole_class = [*rows, *kept]
    files = _page_files(place, whole_class)
    marked_files = files[: len(rows)]
    kept_files = files[len(rows) :]
    title = gettext("Crazy Eights: feedback")
    for file, body in zip(marked_files, bodies, strict=True):
        write_output(file, _page(title, body, current_language()))
    for row, file in zip(kept, kept_files, strict=True):
        _update_comment(file, comment_in(row))
    index = place / f"{_INDEX}.html"
    if len(whole_class) > 1:
        body = _index_body(whole_class, files, index)
        write_output(index, _page("Crazy Eights: the class", body, ENGLISH))


def comment_in(row: SheetRow) -> str:
    """Return the teacher's comment in a row, on one line, or "" if there is none."""
    return " ".join(str(row.value(COMMENT) or "").split())


def comment_text(comment: str) -> str:
    """Return the sentence that gives a student the teacher's comment."""
    return gettext("Your teacher says: {comment}").format(comment=comment)


def comment_html(comment: str) -> str:
    """Return the place on a page for the teacher's comment. With no comment, it is empty."""
    paragraph = tables.note_paragraph(comment_text(comment)) if comment else ""
    return f'<div class="teachers-comment">{paragraph}</div>'


def _update_comment(file: Path, comment: str) -> None:
    """Put a comment on a page that was written earlier, if there is one, in its own language."""
    if not file.is_file():
        return
    page = file.read_text("utf-8", errors="replace")
    language = next((each for each in languages() if f'<html lang="{each}">' in page), ENGLISH)
    with use_language(language):
        updated = _COMMENT_PLACE.sub(lambda _: comment_html(comment), page, count=1)
    if updated != page:
        write_output(file, updated.encode())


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


def _page(title: str, body: str, language: str) -> bytes:
    """Return a whole page, which loads nothing and runs nothing."""
    page = _PAGE.format(language=language, title=tables.escaped(title), style=_STYLE, body=body)
    return page.encode()


def _index_body(rows: Sequence[SheetRow], files: Sequence[Path], index: Path) -> str:
    """Return the checks that the class failed, and a link to every page in the folder.

    It shows nobody's mark, so it can be put on a screen in front of the class.
    """
    names = {file: row.name for row, file in zip(rows, files, strict=True)}
    links = []
    for file in sorted(index.parent.glob("*.html"), key=lambda file: file.name.casefold()):
        if file != index:
            name = tables.escaped(names.get(file, file.stem))
            links.append(f'<li><a href="{quote(file.name)}">{name}</a></li>')
    failed = most_failed_html(rows, limit=None) or [tables.paragraph("Nobody failed a check.")]
    pages_title = tables.paragraph("Each student's page", tables.BOLD)
    return "\n".join(
        ["<h1>Crazy Eights: the class</h1>", *failed, pages_title, "<ul>", *links, "</ul>"]
    )
