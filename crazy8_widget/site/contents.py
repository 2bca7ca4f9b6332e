"""The notebooks of a site, and the files that go with them."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..files.encoding import decode


def copy_contents(sources: Sequence[Path], folder: Path, site: Path) -> str:
    """Copy files, and what folders hold, into `folder`. Returns the first notebook's name there."""
    found: dict[Path, Path] = {}
    for source in sources:
        for name, file in _files(source, site):
            if not found.setdefault(name, file).samefile(file):
                raise ValueError(f"{found[name]} and {file} would both be {name}. Rename one.")
    notebooks = [name for name in found if name.suffix == ".ipynb"]
    if not notebooks:
        raise ValueError("None of those files is a notebook. Name at least one .ipynb file.")
    for name, file in found.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in notebooks:
            (folder / name).write_bytes(_notebook_text(file).encode())
        else:
            shutil.copyfile(file, folder / name)
    return notebooks[0].as_posix()


def _files(source: Path, site: Path) -> Iterator[tuple[Path, Path]]:
    """Each file's name on the site, and where it is now."""
    if not source.exists():
        raise ValueError(f"There is no notebook or folder {source}. Check its name.")
    if source.resolve().is_relative_to(site):
        raise ValueError(f"{source} is inside the site, which is replaced. Move it out first.")
    if not source.is_dir():
        yield Path(source.name), source
        return
    for file in sorted(source.rglob("*"), key=lambda path: (len(path.parts), path)):
        name = file.relative_to(source)
        hidden = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        if file.is_file() and not hidden and not file.resolve().is_relative_to(site):
            yield name, file


def _notebook_text(file: Path) -> str:
    text = decode(file.read_bytes())
    try:
        notebook = json.loads(text)
    except ValueError:
        notebook = None
    if not isinstance(notebook, dict) or "cells" not in notebook:
        raise ValueError(f"{file} is not a notebook, or is damaged. Save it again from Jupyter.")
    return text
