"""Hand-ins: finds the file of a student's that defines `bot`, and runs it."""

import posixpath
import re
from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from ..engine.checks import quoted
from ..engine.game.players import Bot
from ..english.grammar import listed
from ..files.reading import decode
from ..logs.submissions import Submission
from .importing import Unfit, run_files
from .notebooks import DEFINES_BOT, TAKES_VIEW, notebook_code

SIZE_LIMITS = {".py": 1_000_000, ".ipynb": 20_000_000}
_WRITE_BOT = "Write `def bot(view):`"


class HandIn(NamedTuple):
    """A student's code by file name, read once so that workers need not see the folder.

    `main` is the file with the bot. A file that cannot be read has the reason in place of code.
    """

    main: str
    files: dict[str, str | Unfit]

    def load(self, prefix: str) -> Bot:
        """Run the code as new modules, whose names start with `prefix`, and return its bot."""
        module = run_files(self.files, self.main, prefix)
        if not hasattr(module, "bot"):
            raise Unfit(_no_bot(str(self.files[self.main])))
        bot: Bot = module.bot
        if isinstance(bot, type) or not callable(bot):
            what = "a class" if isinstance(bot, type) else quoted(bot)
            raise Unfit(f"`bot` is {what}, not a function. {_WRITE_BOT}.")
        if isinstance(bot, FunctionType):
            _require_one_argument(bot)
        return bot


def _require_one_argument(bot: FunctionType) -> None:
    wanted = signature(bot, follow_wrapped=False)
    try:
        wanted.bind("view")
    except TypeError:
        raise Unfit(f"`bot{wanted}` must take one argument. {_WRITE_BOT}.") from None


def _no_bot(code: str) -> str:
    if re.search(r"^\s+def bot\b", code, re.MULTILINE):
        outside = '`if __name__ == "__main__":`' if "__main__" in code else "any class or function"
        return f"it defines no `bot`. {_WRITE_BOT}, outside {outside}."
    others = TAKES_VIEW.findall(code)
    rename = f", or add the line `bot = {others[-1]}`" if others else ""
    return f"it defines no `bot`. {_WRITE_BOT}{rename}."


def read_hand_in(submission: Submission) -> HandIn:
    """Read a student's files. With no bot among them, the hand-in says why when it is loaded."""
    files = {name: _read_code(name, path) for name, path in submission.files.items() if _kind(name)}
    try:
        return HandIn(_main_file(files, submission), files)
    except Unfit as fault:
        return HandIn("", {"": fault})


def as_one_program(hand_ins: Sequence[HandIn]) -> HandIn | None:
    """One hand-in, if what looked like a class is one bot and the files that it imports."""
    files = {name: code for hand_in in hand_ins for name, code in hand_in.files.items()}
    bots = [name for name, code in files.items() if DEFINES_BOT.search(str(code))]
    if len(bots) != 1 or not 1 < len(files) == len(hand_ins):
        return None
    imported = re.findall(r"^ *(?:import|from) (.*)", "\n".join(map(str, files.values())), re.M)
    needed = {f"{name}.py" for name in re.findall(r"\w+", " ".join(imported))}
    return HandIn(bots[0], files) if set(files) <= {*bots, *needed} else None


def _kind(name: str) -> str | None:
    return next((kind for kind in SIZE_LIMITS if name.lower().endswith(kind)), None)


def _read_code(name: str, path: Path) -> str | Unfit:
    kind = _kind(name) or ""
    try:
        if path.stat().st_size > SIZE_LIMITS[kind]:
            return Unfit(f"{name} is over {SIZE_LIMITS[kind]:,} bytes. Hand in a smaller file.")
        text = decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
        if kind == ".ipynb":
            return notebook_code(text)
    except OSError as error:
        return Unfit(f"{name} cannot be read ({error.strerror}).")
    except ValueError:
        return Unfit(f"{name} is not a notebook that can be read. Save it again from Jupyter.")
    if "\0" in text or text.startswith("{\\rtf"):
        return Unfit(f"{name} is not plain text. Save it from a code editor.")
    if text.lstrip().startswith("{") and '"nbformat"' in text:
        return Unfit(f"{name} is a notebook, renamed. Let its name end in .ipynb.")
    return text


def _main_file(files: dict[str, str | Unfit], submission: Submission) -> str:
    if not files:
        raise Unfit(submission.fault or _no_code(list(submission.files)))
    names = [name for name in files if DEFINES_BOT.search(str(files[name]))]
    names = names or [name for name in files if isinstance(files[name], Unfit)][:1]
    found = [name for name in names or files if posixpath.basename(name).lower() == "bot.py"]
    found = found or [name for name in names if _kind(name) == ".py"] or names or [*files][:1]
    if len(found) > 1:
        raise Unfit(f"{listed(found)} each define `bot`. Keep one, or name it bot.py.")
    return found[0]


def _no_code(names: Sequence[str]) -> str:
    for name in names:
        if renamed := re.fullmatch(r"(.*\.(?:py|ipynb))\.\w+", name, re.IGNORECASE):
            return f"{name} is not named as Python. Rename it {renamed[1]}."
    held = f"only {listed(names[:5])}" if names else "no file"
    return f"it holds {held}. Hand in a .py file or a notebook that defines `bot`."
