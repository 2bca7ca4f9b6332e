"""The referee's stand-in for a bot in a sandbox, which asks that sandbox for each move.

A message costs far more than a simple bot's move, and most moves are forced. So the referee may
make a forced move at once, and send its view later, with that of the bot's next real choice. The
bot is still called for every move, in order. If it fails at any move in such a message, or does not
answer them all within the time for one, the whole block is played again one move at a time.
"""

from ...engine.game.game import Game
from ...engine.moves import Move
from ...language import gettext
from ..sandbox.sandboxes import AnySandbox
from .bot_worker import BotWorker
from .games import Foul, late_move
from .jobs import Block
from .remarks import Remarks
from .views import ViewPacker

_MOST_VIEWS_IN_MESSAGE = 50


class MustPlayAgain(Exception):
    """The entrant with this name failed at a move that the referee may have made already."""

    def __init__(self, name: str) -> None:
        self.name = name


class RemoteContestant:
    """A bot in a sandbox, which plays one block of games. None of its answers is trusted.

    The bot's random seeds are made from `seed_label`. With `uses_batches`, a move that is the only
    legal one is made without waiting for the sandbox. `finish` must then be called after the
    block's last game.
    """

    def __init__(
        self,
        block: Block,
        bot_number: int,
        sandbox: AnySandbox,
        seed_label: str,
        uses_batches: bool,
    ) -> None:
        self.remarks = Remarks()
        self._block = block
        self._bot_number = bot_number
        self._sandbox = sandbox
        self._seed_label = seed_label
        self._uses_batches = uses_batches
        self._views = ViewPacker(block.terms.rules)

    def start_game(self, number: int) -> None:
        """Work out the bot's seed for the game with this number."""
        block = self._block
        self._views.start_game(block.terms.seed_for(self._seed_label, block.pairing, number))

    def choose(self, game: Game) -> Move | str:
        """Return the bot's move, or its text. Raises Foul or MustPlayAgain.

        A move is forced if it is the only legal one. When batches are used, a forced move is
        returned at once. The bot is shown that position with a later message, which saves a round
        trip to the sandbox.
        """
        state = game.state
        self._views.add(state)
        is_forced = len(state.legal) == 1
        batch_has_room = len(self._views.waiting) < _MOST_VIEWS_IN_MESSAGE
        if is_forced and self._uses_batches and batch_has_room:
            return state.legal[0]
        # Every waiting view but the one just added is of a forced move that was returned at once.
        return self._ask(forced_count=len(self._views.waiting) - 1)

    def finish(self) -> None:
        """Have the bot answer any forced moves that it has not seen. Raises MustPlayAgain."""
        if self._views.waiting:
            self._ask(forced_count=len(self._views.waiting))

    def _ask(self, forced_count: int) -> str:
        """Send the bot the views that it has not yet seen, and return its move for the last one.

        In the first `forced_count` views only one move was legal, and it has been made already.
        Raises Foul if the bot fails. If there were such views, the failure may be at any of them.
        MustPlayAgain is then raised instead, so that the games are played one move at a time.
        """
        try:
            return self._call_sandbox(forced_count)
        except Foul:
            if forced_count > 0:
                raise MustPlayAgain(self._block.entrant(self._bot_number).name) from None
            raise

    def _call_sandbox(self, forced_count: int) -> str:
        """Send the waiting views to `BotWorker.move`, and return the text of the bot's last move.

        `forced_count` is how many of the views are of moves that were made already. Raises Foul if
        the bot fails or is late, or if its process dies.
        """
        seconds = self._block.terms.move_seconds
        message = self._views.pack()
        try:
            answer = self._sandbox.call(
                seconds, BotWorker.move, self._bot_number, message, forced_count
            )
            return answer if isinstance(answer, str) else self._read_dict_answer(answer)
        except TimeoutError:
            raise late_move(seconds) from None
        except (EOFError, TypeError, KeyError):  # It died, or wrote something else to its pipe.
            raise Foul(crash_message(), ends_block=True) from None

    def _read_dict_answer(self, answer: dict[str, object]) -> str:
        """Keep the remarks in a sandbox's answer, and return the text of its move.

        An answer with a "fault" has no move, and raises Foul.
        """
        self.remarks = self.remarks.merged(Remarks.from_answer(answer["remarks"]))
        if "fault" in answer:
            raise Foul(answer["fault"], bool(answer["ends_block"]))
        return str(answer["move"])


def crash_message() -> str:
    """Return the reason for a forfeit by a bot whose process has died."""
    return gettext("crashed Python itself, or ran out of memory.")
