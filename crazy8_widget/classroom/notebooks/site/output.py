"""The folder that a site goes in. Only files that an earlier build wrote are ever replaced."""

import shutil
import stat
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ....files.writing import check_replaceable

_PREFIX = ".crazy8-site"
_MANIFEST = f"{_PREFIX}.txt"
# A file manager leaves these in any folder that it shows.
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}


def check_output(folder: Path) -> None:
    """Raise ValueError if a folder holds anything that an earlier build did not put there.

    Each build lists its files in a manifest in the folder. A write-protected file, which the next
    build could not replace, raises OSError.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder first: crazy8 site FOLDER NOTEBOOK.")
    manifest = folder / _MANIFEST
    built = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        # The manifest itself has the prefix, and so has a scratch folder that a build left behind.
        is_ours = name in built or name.startswith(_PREFIX)
        if not is_ours and path.name not in _SYSTEM_FILES:
            raise ValueError(
                f"{folder} holds {name}, which is not part of a site that crazy8 built. "
                "Name a new or empty folder, or move that out."
            )
        check_replaceable(path)


def replace_output(folder: Path, site: Path) -> None:
    """Move a finished site into `folder`. If that fails, the site that was there is put back."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*"))
    for path in site.rglob("*"):  # Make each writable, or the next build could not replace it.
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    (site / _MANIFEST).write_text("\n".join(names), "utf-8")
    check_output(folder)  # The user may have put something there while the site was being built.
    folder.mkdir(parents=True, exist_ok=True)
    old_entries = list(folder.iterdir())
    # The folder itself stays, since a server or a shell may be in it.
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch:
        # This brings the site on to the folder's own disk, where a rename cannot stop halfway.
        new_site = Path(shutil.move(site, Path(scratch, f"{_PREFIX}-new")))
        # The old site goes into the scratch folder, and is deleted with it.
        moves_out = [(path, Path(scratch, path.name)) for path in old_entries]
        moves_in = [(path, folder / path.name) for path in new_site.iterdir()]
        _rename_all(moves_out + moves_in)


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    """Rename each source to its target. If one rename fails, those before it are undone."""
    with ExitStack() as undo:
        for source, target in renames:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()  # All went well, so nothing is undone.
