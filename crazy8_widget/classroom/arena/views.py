"""Sends a seat's views of a game to the process that holds its bot. No hidden card is sent.

One pickler and one unpickler last for many moves. Pickle sends an object once and then refers to
it by number, so the cards and moves that every view repeats cost almost nothing.
"""

import io
import pickle
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from ...engine.game.players import usual_names
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.rules.rules import Rules

# Both ends keep all that was sent, which slows them. They start afresh after this many messages.
_MESSAGES_PER_STREAM = 500
# The attributes of a State that the seat to move may see, and that are never changed in place.
_VISIBLE = (
    "turn",
    "direction",
    "suit",
    "owed",
    "drawn",
    "passes",
    "piled",
    "fitting",
    "legal",
    "levels",
    "cards_due",
)
_get_visible = attrgetter(*_VISIBLE)

# What a seat sees at one of its moves. It is a plain tuple, because that pickles quickest.
ViewFacts = tuple[Any, ...]
# Whether it is the first message of a new stream, and the pickle of a list of ViewFacts.
PackedViews = tuple[bool, bytes]


class ViewPacker:
    """The referee's end, for one bot. Its `ViewUnpacker` must get every message, in order."""

    def __init__(self) -> None:
        self.waiting: list[ViewFacts] = []  # added, and not yet packed
        self._records_sent = 0
        self._seed = 0
        self._start_stream()

    def _start_stream(self) -> None:
        self._buffer = io.BytesIO()
        self._pickler = pickle.Pickler(self._buffer)
        self._messages_sent = 0

    def start_game(self, seed: int) -> None:
        """Make the next view the first of a new game, in which the bot's chance has this seed."""
        self._records_sent = 0
        self._seed = seed

    def add(self, state: State) -> None:
        """Add a view of `state`, as the seat to move may see it, to those waiting to be sent.

        The game's `records` are its history. The view holds only the records that no earlier view
        held. `ViewUnpacker.update` reads the tuple in this same order.
        """
        # A list that the game goes on changing is copied, or pickle would send it only once.
        facts = (
            self._seed,
            self._records_sent,
            state.records[self._records_sent :],
            state.hands[state.turn],
            len(state.stock),
            state.pile.copy(),
            state.sizes.copy(),
            _get_visible(state),
        )
        self.waiting.append(facts)
        self._records_sent = len(state.records)

    def pack(self) -> PackedViews:
        """Return a message with all the waiting views, and empty the list of them.

        The message says whether a new pickle stream starts with it, and then has the pickled views.
        One pickler lasts for many messages, so that it sends each card and move only once.
        """
        if self._messages_sent == _MESSAGES_PER_STREAM:
            self._start_stream()
        is_new_stream = self._messages_sent == 0
        self._buffer.seek(0)
        self._buffer.truncate()
        self._pickler.dump(self.waiting)
        self.waiting = []
        self._messages_sent += 1
        return is_new_stream, self._buffer.getvalue()


class ViewUnpacker:
    """The bot's end. Its `state` stands in for the game's, with only what the seat has seen."""

    def __init__(self, rules: Rules) -> None:
        self.state: Any = SimpleNamespace(rules=rules, outcome=None, records=[])
        self.seed = 0  # for the bot's chance in the current game
        self._names = usual_names(rules.players)
        self._buffer = io.BytesIO()
        self._unpickler = pickle.Unpickler(self._buffer)

    def unpack(self, packed: PackedViews) -> list[ViewFacts]:
        """Return the views in a message from `ViewPacker.pack`. Give each to `update`, in order.

        Later messages refer to objects in earlier ones, so one unpickler must last as long as the
        sender's pickler does. An unpickler reads from one buffer, so each message is written over
        the previous one there.
        """
        is_new_stream, data = packed
        if is_new_stream:
            self._unpickler = pickle.Unpickler(self._buffer)
        self._buffer.seek(0)
        self._buffer.write(data)
        self._buffer.seek(0)
        views: list[ViewFacts] = self._unpickler.load()
        return views

    def update(self, facts: ViewFacts) -> None:
        """Set `state` and `seed` from the facts of the next view, which `ViewPacker.add` made.

        The facts hold only the new records of the game's history, which are added to those known.
        """
        seed, records_known, new_records, hand, stock_size, pile, sizes, visible = facts
        self.seed = seed
        state = self.state
        vars(state).update(zip(_VISIBLE, visible, strict=True))
        state.hands = {state.turn: hand}
        state.stock = range(stock_size)  # A view reads only its length.
        state.pile = pile
        state.sizes = sizes
        if records_known == 0:  # A new game has begun.
            state.records = []  # A bot may have kept views of the last game, which share the list.
        state.records += new_records

    def view(self) -> View:
        """Return a new View of the current position."""
        return View(self.state, self.state.turn, self._names)
