"""The little Markdown that prompts, feedback and comments take. It has no links, images or HTML."""

import re
from html import unescape

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero", {"breaks": True})
_MARKDOWN.enable(["emphasis", "backticks", "list", "escape", "newline"])


def to_html(text: str) -> str:
    """Markdown as HTML that is safe to put in a page."""
    return str(_MARKDOWN.render(text)) if text else ""


def to_plain(text: str) -> str:
    """Markdown's words on one line, for a picture."""
    return " ".join(unescape(re.sub("<[^>]*>", "", to_html(text))).split())
