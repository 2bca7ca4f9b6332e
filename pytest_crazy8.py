"""The pytest plugin: under nbval, deals repeat and a picture is checked by what it shows.

It stands outside the package, so that loading it at pytest's start imports nothing.
"""

import base64
import html
import os
import re
from collections.abc import Iterator
from typing import Any

import pytest

# In an output's metadata: what was first displayed there. nbval does not follow updates.
FIRST_SHOWN = "crazy8_first_shown"
WARNING_PLACE = r"(?m)^.+\.py:\d+: (?=\w*Warning: )"
_SVG = (
    r'(?s)<svg [^>]*aria-label="([^"]*)" class="crazy8-picture"(?: data-digest="(\w*)")?.*?</svg>'
)
_IMG = r'<img alt="[^"]*" src="data:image/svg\+xml;base64,([^"]*)">'
_REPORT = r'(?s)\A<div class="tex2jax_ignore mathjax_ignore">\n<p .*95% interval.*</div>\Z'


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_setup(item: Any) -> Iterator[None]:
    """Prepare a notebook's cell. Its kernel starts during set-up, so only it gets the seed."""
    with pytest.MonkeyPatch.context() as patch:
        if type(item).__module__ == "nbval.plugin":
            patch.setenv("CRAZY8_SEED", os.environ.get("CRAZY8_SEED") or "1")
            _prepare(item.parent, [output for output in item.cell.outputs if "data" in output])
        yield


def _prepare(notebook: Any, displays: list[Any]) -> None:
    """Tell nbval what to compare of a cell, given the displays that were saved with it."""
    for display in displays:
        display.data = display.metadata.get(FIRST_SHOWN, display.data)
    notebook.sanitize_patterns.update(_SANITIZERS)
    # A picture comes as HTML and again as SVG, and is checked once.
    drawn = [display.data for display in displays if "image/svg+xml" in display.data]
    twins = ["image/svg+xml"] * all(map(holds_picture, drawn))
    notebook.skip_compare = (*{*notebook.skip_compare} - {"image/svg+xml"}, *twins)


def holds_picture(data: dict[str, Any]) -> bool:
    """Whether a display's HTML has one of this package's pictures in it."""
    return any(_img(image) != image[0] for image in re.finditer(_IMG, data.get("text/html", "")))


def _svg(picture: re.Match[str]) -> str:
    """A picture's label, without the caption, whose wording may change."""
    label = html.unescape(picture[1])
    facts = re.search(r"Top card \w+\. .*", label)
    digest = f" Questions and answers: {picture[2]}" if picture[2] else ""
    return f"Picture: {facts[0] if facts else label}{digest}"


def _img(image: re.Match[str]) -> str:
    try:
        picture = re.match(_SVG, base64.b64decode(image[1]).decode())
    except ValueError:  # Someone else's, then.
        picture = None
    return _svg(picture) if picture else image[0]


def _table_rows(report: re.Match[str]) -> str:
    """The rows of a contest's tables. The rest of its report is in its repr."""
    rows = re.findall(r"<tr><td.*?</tr>", report[0])
    return "\n".join(" ".join(re.sub("<.*?>", " ", row).split()) for row in rows)


# What nbval is to put for each, in both a cell's saved and its new outputs.
_SANITIZERS = {
    _SVG: _svg,
    _IMG: _img,
    _REPORT: _table_rows,
    WARNING_PLACE: "",
    r" at 0x[0-9a-fA-F]+(?=[>,;])": "",
    r"(?m)^(CPU times|Wall time): .*": r"\1",
}
