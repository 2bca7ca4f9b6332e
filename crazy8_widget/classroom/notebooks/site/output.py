"""The folder that a site goes in. Only files that an earlier build wrote are ever replaced."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ....files.writing import check_replaceable

_PREFIX = ".crazy8-site"
_MANIFEST = f"{_PREFIX}.txt"
# A file manager leaves these in any folder that it shows.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def check_output(folder: Path) -> None:
    """Refuse a folder that holds anything but a site of ours."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder first: crazy8 site FOLDER NOTEBOOK.")
    manifest = folder / _MANIFEST
    ours = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if name not in ours and path.name not in _LITTER and not name.startswith(_PREFIX):
            raise ValueError(
                f"{folder} holds {name}, which is not part of a site that crazy8 built. "
                "Name a new or empty folder, or move that out."
            )
        check_replaceable(path)


def replace_output(folder: Path, site: Path) -> None:
    """Move a finished site into the folder. If that fails, the last one is put back."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*"))
    for path in site.rglob("*"):  # A copy of a protected file would stop the next build.
        path.chmod(path.stat().st_mode | 0o200)
    (site / _MANIFEST).write_text("\n".join(names), "utf-8")
    check_output(folder)
    folder.mkdir(parents=True, exist_ok=True)
    last = list(folder.iterdir())
    # The folder itself stays, since a server or a shell may be in it.
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as old, ExitStack() as undo:
        new = Path(shutil.move(site, Path(old, f"{_PREFIX}-new")))
        moves = [(path, Path(old, path.name)) for path in last]
        moves += [(path, folder / path.name) for path in new.iterdir()]
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
