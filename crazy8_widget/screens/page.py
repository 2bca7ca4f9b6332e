"""The front end's script and style, for a widget or for a page of its own."""

import base64
import json
from html import escape
from importlib.resources import files
from pathlib import Path

from ..drawing import art
from ..drawing.pictures import xml_safe
from ..engine.sentences.grammar import and_list
from ..files.reading import read_path
from ..files.writing import read_output_path
from ..language import current_language, gettext
from ..language.front_end import page_catalogue
from .protocol import ViewerScene

_STATIC = files("crazy8_widget") / "static"
_DECK = json.dumps(art.deck(), separators=(",", ":")).replace('\\"', "'")

SCRIPT = f"const CRAZY8_DECK={_DECK};\n" + (_STATIC / "widget.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "widget.css").read_text(encoding="utf-8")

# Every release has written this into its pages, in any language, so it tells ours from others.
_OUR_PAGE_SIGNATURE = b'document.querySelector(".c8-viewer")'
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
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<main><h1>{title}</h1><noscript>{no_script}</noscript>
<p id="waiting">{untrusted}</p></main>
<script type="module">
import widget from "data:text/javascript;base64,{script}";
document.querySelector("#waiting").remove();
const state = {{ scene: {scene}, words: {words}, step: 0 }};
const model = {{ get: (name) => state[name], set: (name, value) => (state[name] = value) }};
for (const method of ["save_changes", "send", "on", "off"]) model[method] = () => {{}};
widget.render({{ model, el: document.querySelector("main") }});
document.querySelector(".c8-viewer").focus({{ preventScroll: true, focusVisible: false }});
</script>
</html>
"""


def page_html(scene: ViewerScene) -> str:
    """Return a page that steps through a viewer's game, with no kernel and no network."""
    names = and_list(scene["seating"]["names"])
    title = gettext("Crazy Eights: {names}").format(names=names)
    # Translators: "Trust HTML" is a button of JupyterLab's own.
    untrusted = gettext("Inside JupyterLab, press Trust HTML above this page to see the game.")
    return _PAGE.format(
        language=current_language().replace("_", "-"),
        title=escape(xml_safe(title)),
        style=STYLE + _PAGE_STYLE,
        no_script=escape(gettext("Turn on JavaScript to step through this game.")),
        untrusted=escape(untrusted),
        script=base64.b64encode(SCRIPT.encode()).decode(),
        scene=_scene_json(scene),
        words=_script_json(page_catalogue(current_language())),
    )


def _scene_json(scene: ViewerScene) -> str:
    """Return a viewer's scene as JSON for a saved web page, which opens at the deal."""
    # The front end expects these fields from a live widget. With no kernel, there are no actions.
    envelope = {"revision": 0, "screen": 0, "actions": []}
    opening = {
        "viewer": 0,  # This key tells a notebook's viewers apart, and a page has only one.
        "step": 0,
        "perspective": None,  # Show all hands, so that both comments and review are in view.
    }
    return _script_json({**scene, **envelope, **opening})


def _script_json(value: object) -> str:
    """Return a value as JSON that is safe inside a script element."""
    text = json.dumps(value, separators=(",", ":"))
    return text.replace("<", "\\u003c")  # Otherwise a name or a comment could end the script.


def read_page_path(path: object) -> Path:
    """Check now that a page could be written here later, and return the path."""
    file = read_path(path)
    if file.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{str(file)!r} is not the name of a page. End it with .html.")
    return read_output_path(file)


def is_saved_page(path: Path) -> bool:
    """Return whether a file is a page that this package wrote."""
    return path.is_file() and _OUR_PAGE_SIGNATURE in path.read_bytes()
