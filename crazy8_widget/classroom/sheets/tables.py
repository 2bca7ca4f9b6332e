"""Paragraphs and tables, as text for a terminal and as HTML.

An untrusted notebook drops style sheets, so styles are inline. Text keeps the page's colour and
tints are see-through, so that any theme reads.
"""

from collections.abc import Iterable, Sequence
from html import escape

from ...engine.notation import printable

NAME_WIDTH = 20
ORANGE = "230, 126, 34"
LEFT = "text-align: left"
RIGHT = "text-align: right"
BOLD = "font-weight: bold"
_KEPT_AT_START, _KEPT_AT_END = 12, 5


def shortened(name: str) -> str:
    """Cut a long name in the middle, because a course site's names may differ at either end."""
    name = printable(name)
    if len(name) <= NAME_WIDTH:
        return name
    return f"{name[:_KEPT_AT_START]}...{name[-_KEPT_AT_END:]}"


def text_table(
    lines: Sequence[Sequence[str]], alignments: Sequence[str], separator: str = "  "
) -> str:
    """Return lines of cells as columns of text, each aligned "left" or "right"."""
    from tabulate import simple_separated_format, tabulate  # Workers start sooner without it.

    return tabulate(
        [[printable(cell) for cell in line] for line in lines],
        tablefmt=simple_separated_format(separator),
        colalign=alignments,
        disable_numparse=True,  # A student may be called 007.
    )


def escaped(text: str) -> str:
    """Return text as HTML that shows it, and does nothing else."""
    return escape(printable(text))


def tag(name: str, inner_html: str, style: str = "") -> str:
    """Return an HTML element."""
    if style:
        return f'<{name} style="{style}">{inner_html}</{name}>'
    return f"<{name}>{inner_html}</{name}>"


def paragraph(text: str, style: str = "") -> str:
    """Return text as an HTML paragraph."""
    return tag("p", escaped(text), f"margin: 8px 0; {style}".removesuffix("; "))


def note_paragraph(text: str) -> str:
    """Return text as a tinted HTML paragraph."""
    tint = f"background-color: rgba({ORANGE}, 0.16)"
    return paragraph(text, f"padding: 4px 8px; overflow-wrap: anywhere; {tint}")


def table_cell(inner_html: str, style: str = RIGHT, element: str = "td") -> str:
    """Return one cell of an HTML table."""
    return tag(element, inner_html, f"padding: 4px 8px; white-space: nowrap; {style}")


def words_cell(text: str) -> str:
    """Return a cell for a name or other words. Long ones wrap, so that figures stay in sight."""
    if len(text) <= NAME_WIDTH:
        return table_cell(escaped(text), LEFT)
    wrapping = "white-space: normal; overflow-wrap: anywhere; min-width: 10em; max-width: 14em"
    return table_cell(escaped(text), f"{LEFT}; {wrapping}")


def html_table(heading_cells: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    """Return a table of cells that are HTML already. It scrolls if it is too wide."""
    head = tag("thead", tag("tr", "".join(heading_cells)))
    body = tag("tbody", "\n".join(tag("tr", "".join(cells)) for cells in lines))
    table = tag("table", head + body, "border-collapse: collapse; table-layout: auto; margin: 0")
    return tag("div", table, "overflow: auto")


def notebook_output(parts: Iterable[str]) -> str:
    """Return pieces of HTML as one output, in which MathJax reads no dollar sign as a formula."""
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])
