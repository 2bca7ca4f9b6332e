"""Keeps a contest's bots loaded in sandboxes, and gives each block a fresh copy of them."""

from collections import OrderedDict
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
        # Hand-ins that failed when sent several moves at once. They now get one move at a time.
        self.failed_in_batch: set[str] = set()
        self._path = path
        self._in_process = in_process
        self._sandboxes: OrderedDict[_Key, AnySandbox] = OrderedDict()  # least recently used first
        self._used_in_block: list[_Key] = []
        self._forked: set[_Key] = set()  # those of the used sandboxes that could be forked

    def for_hand_in(self, name: str, copy_number: int, script: Script, terms: Terms) -> AnySandbox:
        """Return a sandbox in which a hand-in is loaded, for use until `end_block`.

        A hand-in that fills several seats has a sandbox for each seat, and `copy_number` says
        which, from 0. The hand-in is loaded on first use, within the time limit in the contest's
        `terms`. Raises LoadError, or as `Sandbox.call` does.
        """
        key = (name, copy_number)
        if key not in self._sandboxes:
            files = script.contents or script.hand_in.contents()
            start_sandbox = partial(self._start_for_hand_in, files, script.confined, terms)
            self._sandboxes[key] = script.loader.load(start_sandbox, terms.load_seconds)
        return self._take_for_block(key)

    def for_own_bots(self, pickles: list[bytes]) -> AnySandbox:
        """Return the sandbox for the user's own bots, given as `pickles`, until `end_block`."""
        if _OWN_BOTS not in self._sandboxes:
            self._sandboxes[_OWN_BOTS] = self._start_for_own_bots(pickles)
        return self._take_for_block(_OWN_BOTS)

    def _take_for_block(self, key: _Key) -> AnySandbox:
        """Return a loaded sandbox, for the current block of games to use.

        On its first use in a block the sandbox is forked, where the system allows that, so that
        `end_block` can throw away whatever the bot has remembered.
        """
        sandbox = self._sandboxes[key]
        self._sandboxes.move_to_end(key)  # The least recently used are the first to be closed.
        if key not in self._used_in_block:
            self._used_in_block.append(key)
            if sandbox.fork():
                self._forked.add(key)
        return sandbox

    def _start_for_hand_in(
        self, files: dict[str, bytes], confined: bool, terms: Terms
    ) -> AnySandbox:
        """Start and return a sandbox that has a hand-in's files, and has not yet run them.

        The sandbox's random generators are seeded from the contest's settings, `terms`. The seed is
        the same for every hand-in, so that loading gives the same bot each time.
        """
        sandbox: AnySandbox
        libraries: list[str]  # those with a random generator, which must be imported to be seeded
        if self._in_process and not confined:
            sandbox = LocalSandbox(BotWorker, files)
            libraries = []  # This is the user's own process, so nothing is imported in advance.
        else:
            sandbox = Sandbox(BotWorker, files, confined=confined)
            libraries = libraries_named_in(files[name] for name in files if is_python(name))
        # Any fixed pairing and number would do. The real ones would give each hand-in its own seed.
        seed = terms.seed_for("load", pairing=(0, 1), number=0)
        return _seed_sandbox(sandbox, seed, libraries)

    def _start_for_own_bots(self, pickles: list[bytes]) -> AnySandbox:
        """Start and return the sandbox for the user's own bots, which are given as `pickles`.

        The sandbox imports the bots' slow libraries now, so that its forks need not import them
        again.
        """
        if self._in_process:
            return LocalSandbox(BotWorker)
        sandbox = Sandbox(BotWorker, None, confined=False, path=self._path)
        # A pickle does not show what its modules import, and NumPy is quick to load.
        return _seed_sandbox(sandbox, 0, ["numpy.random", *libraries_named_in(pickles)])

    def end_block(self, reusable: bool) -> None:
        """Make the bots forget the block of games just played, by ending their sandboxes' forks.

        A sandbox is closed instead if it has no fork, or if `reusable` is false. When too many
        sandboxes are open, the least recently used are closed too.
        """
        for key in self._used_in_block:
            # With no fork, the block was played in the only copy, and its bots would remember it.
            if reusable and key in self._forked:
                self._leave_fork(key)
            else:
                self._close(key)
        self._used_in_block.clear()
        self._forked.clear()
        while len(self._sandboxes) > _SANDBOXES_KEPT:
            least_recently_used = next(iter(self._sandboxes))
            self._close(least_recently_used)

    def _leave_fork(self, key: _Key) -> None:
        """End a sandbox's fork. If the sandbox has hung or died, close it."""
        try:
            self._sandboxes[key].leave_fork()
        except (TimeoutError, EOFError):
            self._close(key)

    def unload(self, name: str) -> None:
        """Close the sandbox of a hand-in, so that any later block loads it anew."""
        first_copy = (name, 0)
        self._close(first_copy)

    def _close(self, key: _Key) -> None:
        if key in self._sandboxes:
            self._sandboxes.pop(key).close()

    def close(self) -> None:
        """Close every sandbox."""
        for key in list(self._sandboxes):
            self._close(key)


def _seed_sandbox(sandbox: AnySandbox, seed: int, libraries: list[str]) -> AnySandbox:
    """Import some libraries in a new sandbox, seed its random generators, and return it.

    If that fails, the sandbox is closed.
    """
    try:
        sandbox.call(START_SECONDS, BotWorker.seed, seed, libraries)
    except BaseException:
        sandbox.close()
        raise
    return sandbox
