"""Keeps a contest's bots loaded in sandboxes, and gives each block a fresh copy of them."""

from contextlib import suppress
from functools import partial

from ..handins.hand_in import is_python
from ..sandbox.sandboxes import START_SECONDS, AnySandbox, LocalSandbox, Sandbox
from .bot_worker import BotWorker
from .chance import libraries_named_in
from .entrants import Script
from .terms import Terms

_SANDBOXES_KEPT = 64

# A hand-in's name, and which copy of it this is when it fills several seats.
_Key = tuple[str, int]
_OWN_BOTS: _Key = ("", 0)  # The user's own bots share one sandbox. No entrant has an empty name.


class BotSandboxes:
    """One referee's sandboxes. Where the system can fork, a hand-in is loaded only once.

    The user's own bots import from `path`. With `in_process`, whatever need not be confined runs
    in this very process.
    """

    def __init__(self, path: list[str], in_process: bool) -> None:
        # The hand-ins that once had a block played again, and so are asked one move at a time.
        self.unreliable: set[str] = set()
        self._path = path
        self._in_process = in_process
        self._sandboxes: dict[_Key, AnySandbox] = {}  # The one that was used last comes last.
        self._is_fork: dict[_Key, bool] = {}  # for each sandbox that the current block uses

    def for_hand_in(self, name: str, copy: int, script: Script, terms: Terms) -> AnySandbox:
        """Return a sandbox in which a hand-in is loaded, for use until `end_block`.

        Raises LoadError, or as `Sandbox.call` does.
        """
        key = (name, copy)
        if key not in self._sandboxes:
            files = script.contents or script.hand_in.contents()
            start = partial(self._start_for_hand_in, files, script.confined, terms)
            self._sandboxes[key] = script.loader.load(start, terms.load_seconds)
        return self._use(key)

    def for_own_bots(self, pickles: list[bytes]) -> AnySandbox:
        """Return the sandbox for the user's own bots, given as `pickles`, until `end_block`."""
        if _OWN_BOTS not in self._sandboxes:
            self._sandboxes[_OWN_BOTS] = self._start_for_own_bots(pickles)
        return self._use(_OWN_BOTS)

    def _use(self, key: _Key) -> AnySandbox:
        """Return a loaded sandbox, after forking it if the current block has not yet used it."""
        sandbox = self._sandboxes.pop(key)
        self._sandboxes[key] = sandbox
        if key not in self._is_fork:
            self._is_fork[key] = False  # If forking fails, `end_block` must still close it.
            self._is_fork[key] = sandbox.fork()
        return sandbox

    def _start_for_hand_in(
        self, files: dict[str, bytes], confined: bool, terms: Terms
    ) -> AnySandbox:
        """Start a sandbox with a hand-in's files, seeded so that loading them repeats."""
        sandbox: AnySandbox
        libraries = []
        if self._in_process and not confined:
            sandbox = LocalSandbox(BotWorker, files)
        else:
            sandbox = Sandbox(BotWorker, files, confined=confined)
            libraries = libraries_named_in(files[name] for name in files if is_python(name))
        seed = terms.seed_for("load", (0, 1), 0)
        return _seeded(sandbox, seed, libraries)

    def _start_for_own_bots(self, pickles: list[bytes]) -> AnySandbox:
        """Start a sandbox for the user's bots, with the libraries that each fork would import."""
        if self._in_process:
            return LocalSandbox(BotWorker)
        sandbox = Sandbox(BotWorker, None, confined=False, path=self._path)
        # A pickle does not show what its modules import, and NumPy is quick to load.
        return _seeded(sandbox, 0, ["numpy.random", *libraries_named_in(pickles)])

    def end_block(self, reusable: bool) -> None:
        """Throw away all that the bots did in a block. Unless `reusable`, close their sandboxes."""
        for key, is_fork in self._is_fork.items():
            # With no fork, the block was played in the only copy, and its bots would remember it.
            if not (reusable and is_fork and self._leave_fork(key)):
                self._close(key)
        self._is_fork.clear()
        for key in list(self._sandboxes)[:-_SANDBOXES_KEPT]:
            self._close(key)

    def _leave_fork(self, key: _Key) -> bool:
        """End a sandbox's fork, and return whether the sandbox can be used again."""
        with suppress(TimeoutError, EOFError):
            self._sandboxes[key].leave_fork()
            return True
        return False

    def unload(self, name: str) -> None:
        """Close the sandbox of a hand-in, so that any later block loads it anew."""
        self._close((name, 0))

    def _close(self, key: _Key) -> None:
        if key in self._sandboxes:
            self._sandboxes.pop(key).close()

    def close(self) -> None:
        """Close every sandbox."""
        for key in list(self._sandboxes):
            self._close(key)


def _seeded(sandbox: AnySandbox, seed: int, libraries: list[str]) -> AnySandbox:
    """Import some libraries in a new sandbox, seed its generators, and return it."""
    try:
        sandbox.call(START_SECONDS, BotWorker.seed, seed, libraries)
    except BaseException:
        sandbox.close()
        raise
    return sandbox
