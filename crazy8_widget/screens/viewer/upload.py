"""A log file that the browser sends in pieces."""

from base64 import b64decode

from ...engine.checks import whole_number
from ...engine.notation import FILE_LIMIT
from ...logs.errors import LogError
from ...logs.files import TOO_BIG, GameText, split_games, text_of
from ..protocol import UploadRequest


class Upload:
    """Puts the pieces of a file together."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, piece: UploadRequest) -> list[GameText] | None:
        """Take a piece of a file. Return the file's games once it is whole, and until then None.

        The same piece may come twice. Raises LogError for a file that is too big or holds no game.
        """
        name = str(piece["name"])
        size = whole_number(piece["size"], "size", 0)
        if size > FILE_LIMIT:
            raise LogError(TOO_BIG, file=name)
        offset = whole_number(piece["at"], "at", 0, size)
        # Replace everything from the offset on. Appending would double a piece that comes twice,
        # and would keep the remains of an upload that was given up.
        self._data[offset:] = b64decode(piece["data"])
        if len(self._data) < size:
            return None
        data = bytes(self._data)
        self._data.clear()
        return split_games(text_of(data, name), name)
