"""`crazy8 site`: the notebooks as a web site that needs nothing installed."""

import argparse
import shlex
from pathlib import Path

from .notebooks import originals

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


def run(arguments: argparse.Namespace) -> int:
    """Build the site, and say how to try it."""
    from ..site.building import build_site

    folder = arguments.folder.expanduser()
    if folder.suffix == ".ipynb":
        raise ValueError("Name the site's folder first: crazy8 site FOLDER NOTEBOOK.")
    pyodide = arguments.pyodide and arguments.pyodide.expanduser()
    sources = [path.expanduser() for path in arguments.notebooks] or originals()
    contents = build_site(folder, sources, pyodide)
    first = contents.first_notebook
    print(f"Published: {', '.join(name.as_posix() for name in contents.files)}")
    if left := [f"{path}{'/' * path.is_dir()}" for path in contents.left]:
        print(f"Left out: {', '.join(left)}\nTo publish a file of those, name it in the command.")
    print(f"Built {folder}, which opens on {first}. Put it on any static host, or try it with:")
    print(f"  python -m http.server --bind localhost --directory {shlex.quote(str(folder))}")
    return 0
