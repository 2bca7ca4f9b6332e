"""`crazy8 notebooks`: a copy of the notebooks, for any host."""

import argparse
import os
import shutil
from pathlib import Path

HELP = "copy the notebooks into a folder, and start nothing"
DEFAULT_FOLDER = "crazy8-notebooks"
FOLDER_HELP = "where the notebooks go (default: %(default)s)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, metavar="FOLDER", help=FOLDER_HELP
    )


def run(arguments: argparse.Namespace) -> int:
    """Copy the notebooks that the folder lacks, and say which."""
    folder = arguments.folder.expanduser()
    copied = copy_missing(folder)
    for file in originals():
        what = "Copied" if file in copied else "Kept your"
        print(f"{what} {folder / file.name}")
    return 0


def originals() -> list[Path]:
    """Return the package's own notebooks, and the sample log that they read."""
    package = Path(__file__).parents[1]
    # A wheel carries the notebooks inside the package; a checkout keeps them beside it.
    home = package if (package / "notebooks").is_dir() else package.parent
    return sorted([*home.glob("notebooks/*.ipynb"), *home.glob("notebooks/*.c8")])


def copy_missing(folder: Path) -> list[Path]:
    """Copy the package's notebooks that `folder` lacks, and return the originals of those."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    missing = [file for file in originals() if not os.path.lexists(folder / file.name)]
    for file in missing:
        shutil.copyfile(file, folder / file.name)
    return missing
