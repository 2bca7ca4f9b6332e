"""The front end's script and style, for a widget or for a page of its own."""

import base64
import json
from html import escape
from importlib.resources import files
from pathlib import Path

from ..drawing import art
from ..drawing.pictures import xml_safe
from ..engine.sentences.grammar import listed
from ..files.reading import read_path
from ..files.writing import read_output_path, write_output
from .viewer.screen import ViewerScreen

_STATIC = files("crazy8_widget") / "static"
_DECK = json.dumps(art.deck(), separators=(",", ":")).replace('\\"', "'")

SCRIPT = f"const CRAZY8_DECK={_DECK};\n" + (_STATIC / "widget.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "widget.css").read_text(encoding="utf-8")

# Also how a page is known to be ours, so it stays the same from release to release.
_NO_SCRIPT = "<noscript>Turn on JavaScript to step through this game.</noscript>"
_PAGE_STYLE = """
body{margin:0;background:#0b1f16;color:#fff;font-family:system-ui,sans-serif}
main{max-width:960px;margin:auto;padding:8px}h1{font-size:20px;overflow-wrap:anywhere}
@media print{
body,.crazy8,.crazy8 :is(.c8-aside,.c8-review,.c8-move,.c8-move[aria-current],.c8-comment,
.c8-heading,.c8-facts,.c8-cost){background:none;color:#000;color-scheme:light;box-shadow:none}
.crazy8{border:0}.crazy8 .c8-viewer{outline:0;box-shadow:none}
.c8-split,.c8-aside{display:block}.c8-transport,.c8-bar,.c8-cursor{display:none}
.c8-board,.c8-plot{background:#145535;color:#fff;border-radius:13px;print-color-adjust:exact}
.c8-moves{overflow:visible;columns:2}.c8-moves li,.c8-board,.c8-review{break-inside:avoid}}"""
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<main><h1>{title}</h1>{no_script}
<p id="waiting">Inside JupyterLab, press Trust HTML above this page to see the game.</p></main>
<script type="module">
import widget from "data:text/javascript;base64,{script}";
document.querySelector("#waiting").remove();
const state = {{ scene: {scene}, step: 0 }};
const model = {{ get: (name) => state[name], set: (name, value) => (state[name] = value) }};
for (const method of ["save_changes", "send", "on", "off"]) model[method] = () => {{}};
widget.render({{ model, el: document.querySelector("main") }});
document.querySelector(".c8-viewer").focus({{ preventScroll: true, focusVisible: false }});
</script>
</html>
"""


def _page(viewer: ViewerScreen) -> str:
    """A page that steps through a viewer's game with no kernel and no network."""
    if viewer.empty:
        raise ValueError("There is no game to save. Open a log first.")
    scene = viewer.lone_scene()
    # Only with all hands showing are both the comments and the review in view.
    opening = {"revision": 0, "actions": [], "viewer": 0, "step": 0, "perspective": None}
    return _PAGE.format(
        title=escape(xml_safe(f"Crazy Eights: {listed(scene['seating']['names'])}")),
        style=STYLE + _PAGE_STYLE,
        no_script=_NO_SCRIPT,
        script=base64.b64encode(SCRIPT.encode()).decode(),
        # With "<" escaped, no name or comment can end the script.
        scene=json.dumps({**scene, **opening}, separators=(",", ":")).replace("<", "\\u003c"),
    )


def save_page(viewer: ViewerScreen, path: object) -> None:
    """Write a viewer's game as a page that opens at the deal. Its name must end in .html."""
    file = read_path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{str(file)!r} is not the name of a page. End it with .html.")
    read_output_path(file)  # Before a review, which is slow.
    write_output(file, _page(viewer).encode())


def is_saved_page(path: Path) -> bool:
    """Whether a file is one that `save_page` wrote."""
    return path.is_file() and _NO_SCRIPT.encode() in path.read_bytes()
