"""The `crazy8` command."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .logs.checking import check

_FIRST_NOTEBOOK = "1-play.ipynb"
_USAGE = """crazy8 [--dir FOLDER] [JUPYTERLAB OPTIONS]
       crazy8 {check,html,tournament} ..."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words and (not words[0].startswith("-") or words[0] in ("-h", "--help")):
            arguments = _parser().parse_args(words)
            return int(arguments.run(arguments))
        arguments, rest = _lab_parser().parse_known_args(words)
        return _lab(arguments.dir.expanduser(), rest)
    except (OSError, ValueError) as error:
        print(f"crazy8: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _lab_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("crazy8", add_help=False, allow_abbrev=False)
    where = "where the notebooks go (default: %(default)s)"
    parser.add_argument(
        "--dir",
        "--notebook-dir",
        type=Path,
        default="crazy8-notebooks",
        metavar="FOLDER",
        help=where,
    )
    return parser


def _parser() -> argparse.ArgumentParser:
    about = "With no command: copy the notebooks into a folder, and open JupyterLab there."
    parser = argparse.ArgumentParser("crazy8", _USAGE, about, parents=[_lab_parser()])
    commands = parser.add_subparsers(title="commands", prog="crazy8", required=True)

    checker = commands.add_parser("check", help="print each fault in log files or folders")
    checker.add_argument("paths", nargs="+", metavar="FILE_OR_FOLDER")
    checker.set_defaults(run=lambda arguments: check(arguments.paths))

    html = commands.add_parser("html", help="write a game as one self-contained page")
    html.add_argument("file", type=Path, metavar="FILE")
    html.add_argument("-o", "--output", type=Path, help="default: FILE, ending in .html")
    html.add_argument("--game", type=int, default=1, help="which game of the file (default: 1)")
    html.set_defaults(run=_html)

    _add_tournament(commands.add_parser("tournament", help="play a folder of bots"))
    return parser


def _add_tournament(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help=".py files that each define bot")
    parser.add_argument("--games", type=int, help="games for each pair of bots")
    parser.add_argument("--seed", type=int, help="makes the standings repeatable")
    parser.add_argument("--jobs", type=int, help="processes to use")
    parser.add_argument("--move-seconds", type=float, help="time limit for one move")
    parser.add_argument("--csv", metavar="FILE", help="also write the standings here")
    parser.set_defaults(run=_tournament)


def _tournament(given: argparse.Namespace) -> int:
    from .arena.command import run

    return run(given.folder, given.games, given.seed, given.jobs, given.move_seconds, given.csv)


def _html(given: argparse.Namespace) -> int:
    from .screens.bundle import save_page
    from .screens.viewer import ViewerScreen

    viewer = ViewerScreen(given.file)
    viewer.open(given.game)
    scene, output = viewer.scene(), given.output or given.file.with_suffix(".html")
    save_page(scene, output)
    count = scene["games"]["count"]
    more = f": game {given.game} of {count}. --game picks another" if count > 1 else ""
    print(f"Wrote {output}{more}.")
    return 0


def _copy_notebooks(folder: Path) -> None:
    package = Path(__file__).parent
    # A wheel carries the notebooks inside the package; a checkout keeps them beside it.
    source = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    folder.mkdir(parents=True, exist_ok=True)
    for file in source.iterdir():
        if file.suffix in (".ipynb", ".c8") and not os.path.lexists(folder / file.name):
            shutil.copyfile(file, folder / file.name)


def _lab(folder: Path, options: list[str]) -> int:
    if importlib.util.find_spec("jupyterlab") is None:
        raise ValueError(
            "JupyterLab is not installed. Get it with `pip install jupyterlab`, "
            'or in the checkout with `pip install ".[lab]"`.'
        )
    _copy_notebooks(folder)
    # Set as a default URL, the notebook opens from the printed link too, as in a container.
    settings = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{_FIRST_NOTEBOOK}",
    }
    command = [sys.executable, "-m", "jupyterlab", *options]
    command += [f"--{key}={value}" for key, value in settings.items() if key not in str(options)]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        command.append("--allow-root")
    if os.name == "nt":
        return subprocess.call(command)
    # Becoming JupyterLab, not its parent, lets Ctrl+C and a container's stop signal reach it.
    os.execv(sys.executable, command)
