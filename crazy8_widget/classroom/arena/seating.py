"""Gets a contest's bots ready in their guests, with no memory of earlier blocks."""

from contextlib import suppress
from functools import partial

from ..handins.loading import AnySandbox, LoadError
from ..sandbox.sandboxes import START_SECONDS, LocalSandbox, Sandbox
from .bot_worker import BotWorker
from .entrants import Script
from .schedule import Block, Terms

_GUESTS_KEPT = 64
_OWN = "own"  # the key of the one guest that the user's own bots share


class Seating:
    """Keeps each hand-in loaded, and lends a fork of it to each block where it can.

    With `here`, whatever need not be confined runs in this process. `path` is for the user's bots.
    """

    def __init__(self, path: list[str], here: bool) -> None:
        self._path, self._here = path, here
        self._guests: dict[object, AnySandbox] = {}
        self._in_use: dict[object, bool] = {}  # in this block, and whether each is a fork

    def seat(self, block: Block, chair: int) -> AnySandbox | None:
        """Return the sandbox of a bot, or None for a level. Raises LoadError."""
        terms, entrant = block.terms, block.entrant(chair)
        if isinstance(source := entrant.source, str):
            return None
        if isinstance(source, Script):
            guest = self._guest((entrant.name, max(chair, 1)), source, terms)
            bot, notes = None, source.loader.notes[-1:]
        else:
            guest, bot, notes = self._guest(_OWN, None, terms), source, []
            guest.call(START_SECONDS, BotWorker.seed, terms.seed_for("load", block.pairing, chair))
        if why := guest.call(terms.load_seconds, BotWorker.seat, chair, terms.rules, bot):
            raise LoadError(" ".join([str(why), *notes]))
        return guest

    def _guest(self, key: object, script: Script | None, terms: Terms) -> AnySandbox:
        if key not in self._in_use:
            guest = self._guests.pop(key, None) or self._load(script, terms)
            self._guests[key], self._in_use[key] = guest, False
            self._in_use[key] = guest.fork()
        return self._guests[key]

    def _load(self, script: Script | None, terms: Terms) -> AnySandbox:
        if script is None:
            return self._start(None, False, terms)
        files = script.contents or script.hand_in.contents()
        start = partial(self._start, files, script.confined, terms)
        return script.loader.load(start, terms.load_seconds)

    def _start(self, files: dict[str, bytes] | None, confined: bool, terms: Terms) -> AnySandbox:
        guest: AnySandbox
        if self._here and not confined:
            guest, with_numpy = LocalSandbox(BotWorker, files), False
        else:
            path = self._path if files is None else None
            guest = Sandbox(BotWorker, files, confined=confined, path=path)
            with_numpy = files is None or any(b"numpy" in data for data in files.values())
        guest.call(START_SECONDS, BotWorker.seed, terms.seed_for("load", (0, 1), 0), with_numpy)
        return guest

    def release(self, spoiled: bool) -> None:
        """End a block. A guest that had no fork to play in remembers it, and so must go."""
        for key, is_fork in self._in_use.items():
            with suppress(TimeoutError, EOFError):
                if is_fork and not spoiled:
                    self._guests[key].leave_fork()
                    continue
            self._drop(key)
        self._in_use.clear()
        for key in list(self._guests)[:-_GUESTS_KEPT]:
            self._drop(key)

    def dismiss(self, name: str) -> None:
        """End the guest of a hand-in that has played all its games."""
        self._drop((name, 1))

    def _drop(self, key: object) -> None:
        if guest := self._guests.pop(key, None):
            guest.close()

    def close(self) -> None:
        """End every guest."""
        for key in list(self._guests):
            self._drop(key)
