"""A student's feedback as text for a terminal, and as HTML for a page or a notebook."""

import re
from typing import NamedTuple

from ....drawing import pictures
from ....engine.cards.card import Suit
from ....engine.notation import printable
from ....language import gettext
from ...sheets import tables
from ..pages import section_html
from .calls import CardLayout, Cards, OtherValue
from .card_names import CardNames
from .feedback import Feedback, FeedbackItem, PassedGroup

_PASSED, _FAILED, _NOT_JUDGED = "✓", "✗", "?"
_COLOURS = {_PASSED: "#2e9e5b", _FAILED: "#e04b3c", _NOT_JUDGED: "#c7841a"}
_MOST_STOCK_SHOWN = 8
_MOST_PILE_SHOWN = 2
_LIST_STYLE = "list-style: none; margin: 4px 0; padding: 0"
_GREY = "rgba(128, 128, 128, 0.35)"


class LabelledCards(NamedTuple):
    """One hand, pile or stock of a position."""

    label: str
    cards: Cards


def _labelled_cards(layout: CardLayout) -> list[LabelledCards]:
    """Return a position's hands, the top of its pile and the top of its stock, each labelled.

    The hand of the player to move comes first.
    """
    if len(layout.hands) == 1:
        hands = [LabelledCards(gettext("Hand"), layout.hand)]
    else:
        other_seat = 1 - layout.seat
        to_move = gettext("Seat {seat}, to play").format(seat=layout.seat)
        waiting = gettext("Seat {seat}").format(seat=other_seat)
        hands = [
            LabelledCards(to_move, layout.hand),
            LabelledCards(waiting, layout.hands[other_seat]),
        ]
    if len(layout.stock) > _MOST_STOCK_SHOWN:
        stock_label = gettext("Top of the stock, next card first")
    else:
        stock_label = gettext("Stock, next card first")
    pile = LabelledCards(gettext("Pile, top card last"), layout.pile[-_MOST_PILE_SHOWN:])
    return [*hands, pile, LabelledCards(stock_label, layout.stock[:_MOST_STOCK_SHOWN])]


def _suit_line(suit: Suit | OtherValue, names: CardNames) -> str:
    """Return the line of feedback that names the suit to follow."""
    return gettext("Suit to follow: {suit}").format(suit=names.suit_text(suit))


def _position_lines(layout: CardLayout, names: CardNames) -> list[str]:
    """Return a position in words, a line for each hand or pile."""
    lines = []
    for label, cards in _labelled_cards(layout):
        listed = ", ".join(map(names.text, cards)) or gettext("no cards")
        lines.append(gettext("{label}: {cards}").format(label=label, cards=listed))
    if layout.suit is not None:  # Solitaire has no suit to follow.
        lines.append(_suit_line(layout.suit, names))
    return lines


def _problem_sections(feedback: Feedback) -> list[tuple[str, str, list[FeedbackItem]]]:
    """Return the sections for the checks that failed, and for those that could not be judged.

    Each section is its heading, the sign that goes before each check, and its problems. A section
    with no problems is left out.
    """
    sections = [
        (gettext("What to mend"), _FAILED, feedback.failed),
        (gettext("What could not be checked"), _NOT_JUDGED, feedback.not_judged),
    ]
    return [(heading, sign, problems) for heading, sign, problems in sections if problems]


def feedback_text(feedback: Feedback, names: CardNames) -> str:
    """Return feedback for a terminal."""
    lines = [feedback.headline]
    if feedback.comment:
        lines.append(_comment_text(feedback.comment))
    lines += feedback.notes_on_mark
    lines += feedback.notes
    if feedback.passed:
        lines += ["", gettext("What works")]
    for group in feedback.passed:
        if group.heading:
            lines.append(f"  {group.heading}")
        lines += [f"    {_PASSED} {check}" for check in group.checks]
    for heading, sign, problems in _problem_sections(feedback):
        lines += ["", heading]
        for problem in problems:
            lines += _problem_text(problem, sign, names)
    if feedback.points:
        lines += ["", gettext("Points")]
        width = max(len(line) for line, _ in feedback.points)
        lines += [f"  {line:{width}}  {earned}" for line, earned in feedback.points]
        lines += ["", feedback.headline]  # A terminal has scrolled past the first line by now.
    return "\n".join(map(printable, lines))


def _comment_text(comment: str) -> str:
    """Return the sentence that gives a student the teacher's comment."""
    return gettext("Your teacher says: {comment}").format(comment=comment)


def _problem_text(problem: FeedbackItem, sign: str, names: CardNames) -> list[str]:
    """Return one problem's lines: each check after `sign`, the position, and what happened."""
    lines = ["", *(f"  {sign} {check}" for check in problem.checks)]
    if problem.layout:
        lines += [f"      {line}" for line in _position_lines(problem.layout, names)]
    return [*lines, f"    {problem.happened}"]


def feedback_html(feedback: Feedback, names: CardNames) -> str:
    """Return feedback as HTML that loads nothing. Its styles are inline, as a notebook needs."""
    sections = sheet_sections(feedback)
    parts = [section_html("mark", sections["mark"])]
    parts += [_note_html(note) for note in feedback.notes]
    if feedback.passed:
        parts.append(_heading(gettext("What works")))
        parts += [_passed_html(group) for group in feedback.passed]
    for heading, sign, problems in _problem_sections(feedback):
        parts.append(_heading(heading))
        parts += [_problem_html(problem, sign, names) for problem in problems]
    parts.append(section_html("points", sections["points"]))
    return tables.notebook_output(parts)


def sheet_sections(feedback: Feedback) -> dict[str, str]:
    """Return the HTML that changes when a teacher types in the sheet, by the name of its section.

    The section "mark" has the headline, the comment and the notes on the mark. The section "points"
    has the table of points, if there are any.
    """
    mark_parts = [tables.tag("h3", tables.escaped(feedback.headline))]
    if feedback.comment:
        mark_parts.append(tables.note_paragraph(_comment_text(feedback.comment)))
    mark_parts += [_note_html(note) for note in feedback.notes_on_mark]
    points_parts = []
    if feedback.points:
        points_parts = [_heading(gettext("Points")), _points_html(feedback.points)]
    return {"mark": "\n".join(mark_parts), "points": "\n".join(points_parts)}


def _note_html(note: str) -> str:
    """Return a note as a tinted paragraph."""
    style = f"padding: 4px 8px; background-color: rgba({tables.ORANGE}, 0.16)"
    return tables.tag("p", _with_code(note), style)


def _heading(text: str) -> str:
    return tables.tag("h4", tables.escaped(text), "margin: 20px 0 8px; font-size: 1.15em")


def _with_code(text: str) -> str:
    """Return text as HTML, with each `name` in backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", tables.escaped(text))


def _check_list(checks: list[str], sign: str) -> str:
    """Return the names of some checks as a list, each after a tick or another sign."""
    coloured_sign = tables.tag("b", sign, f"color: {_COLOURS[sign]}")
    hanging = "padding-left: 1.2em; text-indent: -1.2em"
    items = [tables.tag("li", f"{coloured_sign} {_with_code(name)}", hanging) for name in checks]
    return tables.tag("ul", "\n".join(items), _LIST_STYLE)


def _passed_html(group: PassedGroup) -> str:
    """Return a group of checks that passed as a list with ticks, under its heading."""
    heading = tables.tag("b", tables.escaped(group.heading)) if group.heading else ""
    return tables.tag("div", heading + _check_list(group.checks, _PASSED), "margin: 8px 0")


def _problem_html(problem: FeedbackItem, sign: str, names: CardNames) -> str:
    """Return one box: the rules that were broken, the position, and what happened."""
    parts = [tables.tag("div", _check_list(problem.checks, sign), tables.BOLD)]
    if problem.layout:
        parts.append(_position_html(problem.layout, names))
    parts.append(tables.tag("p", _with_code(problem.happened), "margin: 8px 0 4px"))
    box = f"margin: 10px 0; padding: 6px 12px; border: 1px solid {_GREY}; border-radius: 8px"
    return tables.tag("div", "\n".join(parts), box)


def _position_html(layout: CardLayout, names: CardNames) -> str:
    """Return a position as pictures of its cards, or in words if its suits are unknown."""
    if not names.suits_recognised:  # Pictures might show other suits than the student means.
        return "\n".join(map(tables.paragraph, _position_lines(layout, names)))
    parts = []
    for label, cards in _labelled_cards(layout):
        caption = tables.tag("div", tables.escaped(label), "font-size: 0.85em")
        if cards:
            shown = pictures.row([str(card) for card in cards]).html()
        else:
            shown = tables.tag("i", tables.escaped(gettext("no cards")))
        style = (
            "display: inline-block; vertical-align: top; margin: 4px 20px 4px 0; max-width: 100%"
        )
        parts.append(tables.tag("div", caption + shown, style))
    if layout.suit is not None:  # Solitaire has no suit to follow.
        parts.append(tables.paragraph(_suit_line(layout.suit, names)))
    return "\n".join(parts)


def _points_html(points: list[tuple[str, str]]) -> str:
    """Return a table with a row for each line of the rubric: its name, and what it earned."""
    cell_style = f"{tables.LEFT}; white-space: normal"
    rows = []
    for line, earned in points:
        cells = [tables.table_cell(tables.escaped(text), cell_style) for text in (line, earned)]
        rows.append(tables.tag("tr", "".join(cells)))
    return tables.tag("table", "\n".join(rows), "border-collapse: collapse; margin: 0")
