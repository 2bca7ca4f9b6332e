"""`crazy8 html`: a game as a page that needs no Python."""

import argparse
from pathlib import Path

HELP = "write a game as one self-contained page"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("-o", "--output", type=Path, help="default: FILE, ending in .html")
    parser.add_argument("--game", type=int, default=1, help="which game of the file (default: 1)")


def run(arguments: argparse.Namespace) -> int:
    """Write the page, and say where it is."""
    from ..screens.viewer.screen import ViewerScreen

    viewer = ViewerScreen(arguments.file)
    viewer.open(arguments.game)
    if viewer.game.fault:
        raise ValueError(viewer.game.fault)
    output = arguments.output or _default_output(arguments.file)
    viewer.save_page(output)
    count = len(viewer.games)
    if count > 1:
        print(f"Wrote {output}: game {arguments.game} of {count}. --game picks another.")
    else:
        print(f"Wrote {output}.")
    return 0


def _default_output(log: Path) -> Path:
    """Return the path for a log's web page: the log's own path, with .html for its ending.

    Raises ValueError if that would overwrite a file other than a page that crazy8 wrote.
    """
    from ..files.reading import read_path
    from ..screens.page import is_saved_page

    page = read_path(log).with_suffix(".html")
    if page.exists() and not is_saved_page(page):
        raise ValueError(
            f"{page} is not a page that crazy8 wrote, so it was left as it is. Name one with -o."
        )
    return page
