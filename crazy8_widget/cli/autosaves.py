"""Keeps JupyterLab from taking its own autosave for a change that someone else made.

JupyterLab saves in three requests. It asks for the file's hash, and raises its File Changed dialog
unless that is the hash it knows. Then it writes the file. Then it asks for the new hash. Its timer
does not wait for all that, so a save that takes over a second is overtaken by the next, which finds
a hash that the page has not yet been told.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

_PATIENCE_SECONDS = 5.0  # A page that was closed in the middle of a save never asks for the hash.
_DELIVERY_SECONDS = 0.2  # for an answer to reach the page before the next one does


class _SaveInProgress:
    """The state of the saves of one file."""

    def __init__(self) -> None:
        self.writing = asyncio.Lock()
        self.new_hash_told = asyncio.Event()

    async def wait_for_its_end(self) -> None:
        """Return once the file is written, and the page that wrote it knows the new hash.

        A page that never asks for the hash is waited for only a few seconds.
        """
        async with self.writing:
            pass  # Getting the lock shows that the write has ended.
        with suppress(TimeoutError):
            await asyncio.wait_for(self.new_hash_told.wait(), _PATIENCE_SECONDS)
        await asyncio.sleep(_DELIVERY_SECONDS)


class OneSaveAtATime(AsyncLargeFileManager):
    """Makes a save that starts while a file is being written wait for the earlier save to end."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._saves: defaultdict[str, _SaveInProgress] = defaultdict(_SaveInProgress)

    async def save(self, model: dict[str, Any], path: str = "") -> Any:
        """Write a file, once any earlier write of the same file has ended."""
        save = self._saves[path.strip("/")]
        async with save.writing:
            save.new_hash_told.clear()
            return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def get(
        self,
        path: str,
        content: bool = True,
        type: str | None = None,
        format: str | None = None,
        require_hash: bool = False,
    ) -> Any:
        """Return a file's model, as Jupyter's own `get` does, but keep its hash in step with saves.

        A hash is never made from a file that is half written. A request for the hash alone, during
        a write, is the start of a second save. That request waits until the first save's page has
        been told the new hash, so that JupyterLab does not think that someone else changed the
        file.
        """
        read = super().get
        if not require_hash:
            return await read(path, content, type, format)  # type: ignore[no-untyped-call]
        save = self._saves[path.strip("/")]
        starts_second_save = save.writing.locked() and not content
        if starts_second_save:
            await save.wait_for_its_end()
        async with save.writing:
            model = await read(path, content, type, format, require_hash)  # type: ignore[no-untyped-call]
            save.new_hash_told.set()  # This releases any second save that is waiting.
        return model
