"""The little Markdown that prompts, feedback and comments take. It has no links, images or HTML."""

import inspect
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("zero", {"breaks": True})
_MARKDOWN.enable(["emphasis", "backticks", "list", "escape", "newline"])
_LIST_ITEM = re.compile(r"([-+*]|\d+[.)])\s")


def to_html(text: str) -> str:
    """Return Markdown as HTML that is safe to put in a page."""
    return str(_MARKDOWN.render(_dedented(text))) if text else ""


def to_inline_html(text: str) -> str:
    """Return Markdown as safe HTML for a button: emphasis and code, but no paragraph or list."""
    return str(_MARKDOWN.renderInline(text))


def with_lead(lead: str, text: str) -> str:
    """Return Markdown `text` with the opening words `lead` in front of it.

    `lead` joins the text's first line. A text that starts with a list begins a new paragraph
    instead, since a list needs a line of its own.
    """
    text = _dedented(text)
    separator = "\n\n" if _LIST_ITEM.match(text) else " "
    return lead + separator + text


def to_lines(text: str) -> list[str]:
    """Return Markdown as plain lines, for a picture. A list's items keep a bullet or a number."""
    lines = []
    marker = ""  # the bullet or number that waits to go before the next text
    next_numbers: list[int] = []  # the next item's number in each open list, innermost last
    for token in _MARKDOWN.parse(_dedented(text)):
        if token.type == "ordered_list_open":
            next_numbers.append(int(token.attrs.get("start", 1)))
        elif token.type == "ordered_list_close":
            next_numbers.pop()
        elif token.type == "list_item_open" and token.info:  # Only a numbered item has `info`.
            marker = f"{next_numbers[-1]}. "
            next_numbers[-1] += 1
        elif token.type == "list_item_open":
            marker = "• "
        elif token.type == "inline":  # the text of a paragraph, a heading or a list's item
            lines += (marker + _plain_text(token)).splitlines()
            marker = ""
    return lines


def _plain_text(paragraph: Token) -> str:
    """Return a paragraph's words and line breaks, without its emphasis."""
    text = ""
    for token in paragraph.children or []:
        text += "\n" if token.type in ("softbreak", "hardbreak") else token.content
    return text


def _dedented(text: str) -> str:
    """Remove the indentation that text in triple quotes takes from the code around it."""
    starts_with_list_item = bool(_LIST_ITEM.match(text))
    if starts_with_list_item:
        return text  # Its indented lines may be a nested list, which dedenting would flatten.
    return inspect.cleandoc(text)
