"""Keeping one session in its file."""

from time import sleep

from ..files.writing import replace_file
from .save_folder import Save, new_path, prune, saving_is_on
from .save_format import checksum, encode
from .session import Session

# Seconds for a scene to reach the page first. On two cores, writing at once slows it by a tenth.
_HEAD_START = 0.004


class Autosave:
    """Writes a session once a person has `clicked` on it and it holds something to lose.

    `error` is why the latest write failed, if it did.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._path = session, new_path()
        self._resumes: int | None = None
        self.enabled = saving_is_on() and not session.lesson
        self.clicked = self.begun = False
        self.error: OSError | None = None

    def go_on_from(self, save: Save) -> None:
        """Note that the session now holds this save, which need then not be offered again."""
        self._resumes, self.begun = checksum(save.table), True

    def is_due(self) -> bool:
        """Whether the session is one to save."""
        session = self._session
        self.begun = self.begun or bool(session.logs) or session.undo_step() is not None
        return self.enabled and self.clicked and self.begun

    def write(self) -> None:
        """Save the session as it stands, if it is due."""
        if not self.is_due():
            return
        sleep(_HEAD_START)
        try:
            is_new = not self._path.exists()
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, encode(self._session.snapshot(), self._resumes))
            if is_new:
                prune()
            self.error = None
        except OSError as error:
            self.error = error
