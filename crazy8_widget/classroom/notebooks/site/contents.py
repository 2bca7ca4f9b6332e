"""The notebooks of a site, and the files that go with them. Nothing is published unasked."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ....files.reading import decode

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


class Contents(NamedTuple):
    """The files to publish, by their names on the site, and what the folders held besides."""

    files: dict[Path, Path]
    left: list[Path]

    @property
    def first_notebook(self) -> str:
        """The one that the site opens on."""
        return next(name for name in self.files if name.suffix == ".ipynb").as_posix()

    def copy_to(self, folder: Path) -> None:
        """Write the files into a folder."""
        for name, file in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name.suffix == ".ipynb":
                (folder / name).write_text(_for_the_browser(file), encoding="utf-8")
            else:
                shutil.copyfile(file, folder / name)


def choose_contents(sources: Sequence[Path], site: Path) -> Contents:
    """Take each file that is named, and the notebooks at the top of each folder."""
    chosen = [file for source in sources for file in _files(source, site)]
    homes = [file.absolute().parent for file in chosen if file.suffix == ".ipynb"]
    if not homes:
        raise ValueError("None of those files is a notebook. Name at least one .ipynb file.")
    files: dict[Path, Path] = {}
    for file in chosen:
        name = _name_on_site(file.absolute(), homes)
        if not files.setdefault(name, file).samefile(file):
            raise ValueError(f"{files[name]} and {file} would both be {name}. Rename one.")
    held = [path for source in sources if source.is_dir() for path in sorted(source.iterdir())]
    taken = {site, *(file.absolute() for file in chosen)}
    return Contents(files, [p for p in held if p.absolute() not in taken and p.name[0] != "."])


def _files(source: Path, site: Path) -> Iterator[Path]:
    if not source.exists():
        raise ValueError(f"There is no notebook or folder {source}. Check its name.")
    if source.resolve().is_relative_to(site):
        raise ValueError(f"{source} is inside the site, which is replaced. Move it out first.")
    if not source.is_dir():
        yield source
    for file in sorted(source.glob("[!.]*.ipynb")):
        if file.is_file() and not file.is_symlink():
            yield file


def _name_on_site(file: Path, homes: list[Path]) -> Path:
    """A file below a notebook's folder keeps its path from there, so the notebook can open it."""
    names = [file.relative_to(home) for home in homes if file.is_relative_to(home)]
    return next((name for name in names if ".." not in name.parts), Path(file.name))


def _for_the_browser(file: Path) -> str:
    """A notebook that starts the site's kernel unasked, and has no saved widgets."""
    try:
        notebook = json.loads(decode(file.read_bytes()))
        metadata = {
            name: value for name, value in notebook["metadata"].items() if name != "widgets"
        }
        return json.dumps(
            {**notebook, "cells": notebook["cells"], "metadata": metadata | {"kernelspec": _KERNEL}}
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{file} is not a notebook, or is damaged. Save it again from Jupyter."
        ) from None
