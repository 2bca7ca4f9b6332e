"""`crazy8 site`: the notebooks as a web site that needs nothing installed."""

import argparse
from functools import partial
from pathlib import Path

from ..language.choice import ENGLISH, read_language
from .notebooks import originals

_NEEDS_RL = "8-search-and-learn.ipynb"
HELP = "build a site that runs the notebooks in a browser"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where the site goes")
    parser.add_argument(
        "notebooks",
        type=Path,
        nargs="*",
        metavar="NOTEBOOK",
        help="your notebooks or their folder, and each other file that they need (default: ours)",
    )
    parser.add_argument(
        "--pyodide", type=Path, metavar="FILE", help="Pyodide's npm archive, if you have no npm"
    )
    parser.add_argument(
        "--language", default=ENGLISH, metavar="CODE", help="the language that players read"
    )
    parser.add_argument(
        "--serve", type=int, nargs="?", const=8000, metavar="PORT", help="then try it here"
    )


def run(arguments: argparse.Namespace) -> int:
    """Build the site, and say how to try it."""
    from ..classroom.notebooks.site.building import build_site

    language = read_language(arguments.language)
    folder = arguments.folder.expanduser()
    if folder.suffix == ".ipynb":
        raise ValueError("Name the site's folder first: crazy8 site FOLDER NOTEBOOK.")
    pyodide = arguments.pyodide.expanduser() if arguments.pyodide else None
    sources = [path.expanduser() for path in arguments.notebooks] or _our_notebooks()
    contents = build_site(folder, sources, pyodide, language)
    first = contents.first_notebook
    print(f"Published: {', '.join(name.as_posix() for name in contents.files)}")
    if contents.left_out:
        left = [f"{path}/" if path.is_dir() else str(path) for path in contents.left_out]
        print(f"Left out: {', '.join(left)}\nTo publish a file of those, name it in the command.")
    print(f"Built {folder}, which opens on {first}. Put it on any static host, or try --serve.")
    if arguments.serve is not None:
        _serve(folder, arguments.serve)
    return 0


def _our_notebooks() -> list[Path]:
    """Return the package's notebooks that can run on a site, and say which one cannot."""
    print(f"{_NEEDS_RL} is left off: it needs NumPy, Gymnasium and PettingZoo, which a site lacks.")
    return [path for path in originals() if path.name != _NEEDS_RL]


def _serve(folder: Path, port: int) -> None:
    """Serve a folder to this computer alone, until the user presses Ctrl+C."""
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    class Handler(SimpleHTTPRequestHandler):
        # Windows' registry may say that a script is plain text, which a browser will not run.
        extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")

    with ThreadingHTTPServer(
        ("localhost", port), partial(Handler, directory=str(folder))
    ) as server:
        print(
            f"It is at http://localhost:{server.server_port}/ until you press Ctrl+C.", flush=True
        )
        server.serve_forever()
