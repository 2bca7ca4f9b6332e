"""The notebooks of a site, and the files that go with them. Nothing is published unasked."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ....files.reading import decode

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


class SiteContents(NamedTuple):
    """The files to publish, by their names on the site, and what the folders held besides."""

    files: dict[Path, Path]
    left_out: list[Path]

    @property
    def first_notebook(self) -> str:
        """The name of the notebook that the site opens on."""
        return next(name for name in self.files if name.suffix == ".ipynb").as_posix()

    def copy_to(self, folder: Path) -> None:
        """Write the files into a folder, with each notebook made ready for the browser."""
        for name, file in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name.suffix == ".ipynb":
                (folder / name).write_text(_for_the_browser(file), encoding="utf-8")
            else:
                shutil.copyfile(file, folder / name)


def choose_contents(sources: Sequence[Path], site: Path) -> SiteContents:
    """Return what to publish: each file in `sources`, and the notebooks at each folder's top.

    `site` is the folder that the site will be built in. Raises ValueError if there is no notebook,
    or if two different files would have the same name on the site.
    """
    chosen = [file for source in sources for file in _files_to_publish(source, site)]
    notebook_folders = [file.absolute().parent for file in chosen if file.suffix == ".ipynb"]
    if not notebook_folders:
        raise ValueError("None of those files is a notebook. Name at least one .ipynb file.")
    files: dict[Path, Path] = {}
    for file in chosen:
        name = _name_on_site(file.absolute(), notebook_folders)
        if name not in files:
            files[name] = file
        elif not files[name].samefile(file):
            raise ValueError(f"{files[name]} and {file} would both be {name}. Rename one.")
    return SiteContents(files, _unpublished_paths(sources, chosen, site))


def _files_to_publish(source: Path, site: Path) -> list[Path]:
    """Return `source` itself if it is a file, or else the notebooks at the top of that folder.

    Raises ValueError if `source` is missing, or lies in `site`, the folder that the build replaces.
    """
    if not source.exists():
        raise ValueError(f"There is no notebook or folder {source}. Check its name.")
    if source.resolve().is_relative_to(site):
        raise ValueError(f"{source} is inside the site, which is replaced. Move it out first.")
    if not source.is_dir():
        return [source]
    notebooks = sorted(source.glob("[!.]*.ipynb"))  # The pattern leaves out hidden files.
    return [file for file in notebooks if file.is_file() and not file.is_symlink()]


def _unpublished_paths(sources: Sequence[Path], chosen: list[Path], site: Path) -> list[Path]:
    """Return what the folders among `sources` hold besides the `chosen` files and hidden ones.

    The folder `site`, in which the site is built, is not listed either.
    """
    accounted_for = {site, *(file.absolute() for file in chosen)}
    left_out = []
    for source in sources:
        if not source.is_dir():
            continue
        for path in sorted(source.iterdir()):
            if path.absolute() not in accounted_for and not path.name.startswith("."):
                left_out.append(path)
    return left_out


def _name_on_site(file: Path, notebook_folders: list[Path]) -> Path:
    """Return a file's path on the site.

    A file below a notebook's folder keeps its path from there, so that the notebook can open it.
    Any other file goes at the top.
    """
    for folder in notebook_folders:
        # `is_relative_to` goes by spelling alone, so it also accepts folder/../elsewhere.
        if file.is_relative_to(folder) and ".." not in file.relative_to(folder).parts:
            return file.relative_to(folder)
    return Path(file.name)


def _for_the_browser(file: Path) -> str:
    """Return a notebook's JSON, changed to name the site's kernel and to hold no saved widgets."""
    message = f"{file} is not a notebook, or is damaged. Save it again from Jupyter."
    try:
        notebook = json.loads(decode(file.read_bytes()))
        notebook["metadata"].pop("widgets", None)
        notebook["metadata"]["kernelspec"] = _KERNEL
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(message) from None
    if "cells" not in notebook:
        raise ValueError(message)
    return json.dumps(notebook)
