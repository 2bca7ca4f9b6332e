"""The pytest plugin: under nbval, deals repeat and a picture is checked by the facts that it holds.

It stands outside the package, so that loading it at pytest's start imports nothing.
"""

import base64
import difflib
import html
import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pytest

# In an output's metadata: what was first displayed there. nbval does not follow updates.
FIRST_SHOWN = "crazy8_first_shown"
WARNING_PLACE = r"(?m)^.+\.py:\d+: (?=\w*Warning: )"

_SVG_TYPE = "image/svg+xml"
_PICTURE = (
    r'(?s)<svg [^>]*aria-label="(?P<label>[^"]*)" class="crazy8-picture"'
    r'(?: data-digest="(?P<digest>\w*)")?(?: data-facts="(?P<facts>[^"]*)")?.*?</svg>'
)
_IMAGE = r'<img alt="[^"]*" src="data:image/svg\+xml;base64,(?P<data>[^"]*)">'
_REPORT = r'(?s)\A<div class="tex2jax_ignore mathjax_ignore">\n<p .*95% interval.*</div>\Z'
# The part of a picture's label that names cards: a table's position, or a row of cards.
_CARDS_IN_LABEL = r"Top card \w+\. .*|\A(?:\w+[CDHS] ?)+\Z|\ANo cards\Z"

_HEADING = "[Crazy Eights picture]"
_OLD_HEADING = "[Crazy Eights picture, as release 1.2 saved it]"
_FACTS_SHOWN = 4
_ADVICE = "If you meant the change, save the new outputs with `crazy8 refresh NOTEBOOK`."
_GOAL_FACT = "Goal's verdicts"
_GOAL_ADVICE = "Other moves now solve the task. Look at its goal, and at whatever the goal uses."
_NEVER_RUN = (
    "This cell was saved without being run, so there is no picture to compare its new one with. "
    "Save the notebook's outputs with `crazy8 refresh NOTEBOOK`."
)
_OLD_ADVICE = (
    "An earlier release saved this output, so a digest also differs when the quiz's own words do. "
    "Run `crazy8 refresh` on the notebook. After that, a failure says what has changed."
)

# It is given a match of _PICTURE, and returns the text that nbval compares in its place.
Summarise = Callable[[re.Match[str]], str]


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_setup(item: Any) -> Iterator[None]:
    """Before nbval runs a notebook's cell, seed its deals and tell nbval what to compare.

    The seed is an environment variable that is set only during set-up. The notebook's kernel starts
    then and inherits it, and other tests never see it.
    """
    with pytest.MonkeyPatch.context() as patch:
        if type(item).__module__ == "nbval.plugin":
            patch.setenv("CRAZY8_SEED", os.environ.get("CRAZY8_SEED") or "1")
            displays = [output for output in item.cell.outputs if "data" in output]
            _set_up_comparison(item.parent, displays)
        yield


@pytest.hookimpl(trylast=True)  # by when pytest's own hook has run the cell
def pytest_runtest_call(item: Any) -> None:
    """Fail a cell that shows a picture but has none saved. nbval would pass it unchecked."""
    if type(item).__module__ != "nbval.plugin":
        return
    is_compared = item.options["check"]
    was_never_run = item.cell.execution_count is None
    shows_picture = any(holds_picture(output.get("data", {})) for output in item.test_outputs)
    if is_compared and was_never_run and shows_picture:
        item.raise_cell_error(_NEVER_RUN)


def pytest_assertrepr_compare(left: object, right: object) -> list[str] | None:
    """Explain how a saved picture (`left`) differs from a new one, by the facts that differ."""
    if not (isinstance(left, str) and isinstance(right, str)):
        return None
    if _HEADING not in left and _OLD_HEADING not in left:
        return None
    differences = list(difflib.ndiff(left.splitlines(), right.splitlines()))
    saved = [line.removeprefix("- ") for line in differences if line.startswith("- ")]
    new = [line.removeprefix("+ ") for line in differences if line.startswith("+ ")]
    lines = ["A picture has changed.", *_first_few("saved:", saved), *_first_few("now:  ", new)]
    if any(fact.startswith(_GOAL_FACT) for fact in new):
        lines.append(_GOAL_ADVICE)  # The verdicts are a digest, which keeps the answer secret.
    lines.append(_OLD_ADVICE if _OLD_HEADING in left else _ADVICE)
    return lines


def _first_few(label: str, facts: list[str]) -> list[str]:
    """Return a line with `label` for each of the first facts, and one that counts any others."""
    lines = [f"{label} {fact}" for fact in facts[:_FACTS_SHOWN]]
    if len(facts) > _FACTS_SHOWN:
        lines.append(f"{label} ... and {len(facts) - _FACTS_SHOWN} more")
    return lines


def holds_picture(data: dict[str, Any]) -> bool:
    """Return whether a display's HTML has one of this package's pictures in it."""
    return bool(_pictures_in(data))


def _set_up_comparison(notebook: Any, displays: list[Any]) -> None:
    """Set how nbval's `notebook` will compare a cell's new outputs with its saved `displays`.

    A display that was updated is compared as it was first shown, since nbval does not follow
    updates. Each of this package's pictures is compared by a summary in text. The summary is a
    shorter one if release 1.2 saved the pictures, because those hold no list of facts.
    """
    for display in displays:
        display.data = display.metadata.get(FIRST_SHOWN, display.data)
    saved = [picture for display in displays for picture in _pictures_in(display.data)]
    is_old = any(picture["facts"] is None for picture in saved)
    notebook.sanitize_patterns.update(_sanitizers(_old_summary if is_old else _summary))

    # Our pictures come as HTML and again as SVG. The SVG is compared only if it is someone else's.
    skipped = set(notebook.skip_compare) - {_SVG_TYPE}
    if all(holds_picture(display.data) for display in displays if _SVG_TYPE in display.data):
        skipped.add(_SVG_TYPE)
    notebook.skip_compare = tuple(skipped)


def _sanitizers(summarise: Summarise) -> dict[str, str | Summarise]:
    """Return regular expressions, and what nbval is to put in place of each before comparing.

    They apply to both the saved and the new outputs. `summarise` turns a picture into text. The
    others remove what differs from run to run, such as addresses and timings.
    """
    return {
        _PICTURE: summarise,
        _IMAGE: partial(_summarise_image, summarise),
        _REPORT: _table_rows,
        WARNING_PLACE: "",
        r" at 0x[0-9a-fA-F]+(?=[>,;])": "",
        r"(?m)^(CPU times|Wall time): .*": r"\1",
        r"(?m)^Overwriting (?=\S)": "Writing ",  # %%writefile, from its second run on
    }


def _pictures_in(data: dict[str, Any]) -> list[re.Match[str]]:
    """Return a match of _PICTURE for each of this package's pictures in a display's HTML."""
    images = re.finditer(_IMAGE, data.get("text/html", ""))
    decoded = [_picture_in(image) for image in images]
    return [picture for picture in decoded if picture]


def _picture_in(image: re.Match[str]) -> re.Match[str] | None:
    """Decode an <img>, and return its match of _PICTURE, or None if it is someone else's."""
    try:
        svg = base64.b64decode(image["data"]).decode()
    except ValueError:
        return None
    return re.match(_PICTURE, svg)


def _summarise_image(summarise: Summarise, image: re.Match[str]) -> str:
    """Return the summary of the picture in an <img>. Someone else's image is returned unchanged."""
    picture = _picture_in(image)
    return summarise(picture) if picture else image[0]


def _facts(picture: re.Match[str]) -> list[str]:
    """Return the sentences that a picture's SVG holds about what it shows.

    A picture that release 1.2 saved has none, and its label is returned instead.
    """
    if picture["facts"] is None:
        return [html.unescape(picture["label"])]
    facts: list[str] = json.loads(html.unescape(picture["facts"]))
    return facts


def _summary(picture: re.Match[str]) -> str:
    """Return all of a picture's facts, one to a line."""
    return "\n".join(["", _HEADING, *_facts(picture), ""])


def _old_summary(picture: re.Match[str]) -> str:
    """Return a picture as text, with only what release 1.2 also saved, so that the two compare.

    That is the cards named in its first fact, and the hash of any lesson's task or quiz's
    questions.
    """
    lines = ["", _OLD_HEADING]
    facts = _facts(picture)
    cards = re.search(_CARDS_IN_LABEL, facts[0]) if facts else None
    if cards:
        lines.append(cards[0])
    if picture["digest"]:
        lines.append(f"Task or questions (digest): {picture['digest']}")
    return "\n".join([*lines, ""])


def _table_rows(report: re.Match[str]) -> str:
    """Return the words in each table row of a contest's HTML report, with a row on each line.

    nbval compares this in place of the HTML. The rest of the report is checked through its repr.
    """
    lines = []
    for row in re.findall(r"<tr><td.*?</tr>", report[0]):
        words = re.sub("<.*?>", " ", row).split()
        lines.append(" ".join(words))
    return "\n".join(lines)
