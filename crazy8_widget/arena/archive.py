"""Every game's moves, kept in a temporary file so that memory does not grow with the games."""

from __future__ import annotations

import io
import json
import tempfile
import threading
import weakref
import zlib
from collections.abc import Sequence

from .schedule import Pair

# A game's moves as text, and each side's reason to forfeit it.
Record = tuple[str, Sequence[str | None]]
# For each pair, its blocks: their games, and the start and length of their bytes.
_Index = dict[Pair, list[tuple[range, int, int]]]


def pack_games(games: Sequence[Record]) -> bytes:
    """A block's games, as `Archive.add` takes them."""
    return zlib.compress(json.dumps(games).encode(), level=1)


class Archive:
    """Games are recorded, not played again on demand: a bot may be slow, or late only once."""

    def __init__(self, index: _Index | None = None, data: bytes = b"") -> None:
        self._index = index or {}
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the archive)
        weakref.finalize(self, self._file.close)
        self._file.write(data)
        self._reading = threading.Lock()

    def add(self, pair: Pair, numbers: range, games: bytes) -> None:
        """Keep a block."""
        start = self._file.seek(0, io.SEEK_END)
        self._index.setdefault(pair, []).append((numbers, start, self._file.write(games)))

    def game(self, pair: Pair, number: int) -> Record:
        """One game, counted from 0."""
        numbers, start, length = next(block for block in self._index[pair] if number in block[0])
        moves, faults = json.loads(zlib.decompress(self._read(start, length)))[number - numbers[0]]
        return moves, faults

    def _read(self, start: int, length: int) -> bytes:
        with self._reading:
            self._file.seek(start)
            return self._file.read(length)

    def __reduce__(self) -> tuple[type[Archive], tuple[_Index, bytes]]:
        return Archive, (self._index, self._read(0, -1))
