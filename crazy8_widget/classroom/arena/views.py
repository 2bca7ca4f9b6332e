"""Sends a seat's view of a game to the process that holds its bot. No hidden card is sent.

One pickler and one unpickler last for many moves. Pickle sends an object once and then refers to
it by number, so the cards and moves that every view repeats cost almost nothing.
"""

import io
import pickle
from types import SimpleNamespace
from typing import Any

from ...engine.game.players import usual_names
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.rules.rules import Rules

# Both ends keep all that was sent, so they start afresh after this many views.
_VIEWS_PER_STREAM = 2000

# Whether it is the first view of a new stream, and its pickle.
PackedView = tuple[bool, bytes]


class ViewPacker:
    """The referee's end, for one bot. Its `ViewUnpacker` must get every view, in order."""

    def __init__(self) -> None:
        self._records_sent = 0
        self._start_stream()

    def _start_stream(self) -> None:
        self._buffer = io.BytesIO()
        self._pickler = pickle.Pickler(self._buffer)
        self._views_sent = 0

    def start_game(self) -> None:
        """Make the next view the first of a new game."""
        self._records_sent = 0

    def pack(self, state: State) -> PackedView:
        """Return what the seat to move may see, without the moves that it has been sent before."""
        if self._views_sent == _VIEWS_PER_STREAM:
            self._start_stream()
        is_new_stream = self._views_sent == 0
        self._buffer.seek(0)
        self._buffer.truncate()
        self._pickler.dump(_visible_facts(state, self._records_sent))
        self._records_sent = len(state.records)
        self._views_sent += 1
        return is_new_stream, self._buffer.getvalue()


def _visible_facts(state: State, records_sent: int) -> dict[str, object]:
    """Return the attributes of a state that the seat to move may see, and the latest records."""
    # A list that the game goes on changing is copied. Otherwise pickle would send it only once.
    return {
        "records_sent": records_sent,
        "new_records": state.records[records_sent:],
        "hands": {state.turn: state.hands[state.turn]},
        "stock_size": len(state.stock),
        "pile": state.pile.copy(),
        "sizes": state.sizes.copy(),
        "piled": state.piled,
        "turn": state.turn,
        "direction": state.direction,
        "suit": state.suit,
        "owed": state.owed,
        "drawn": state.drawn,
        "passes": state.passes,
        "fitting": state.fitting,
        "legal": state.legal,
        "levels": state.levels,
        "cards_due": state.cards_due,
    }


class ViewUnpacker:
    """The bot's end. It keeps a stand-in for the game's `State`, with only what the seat saw."""

    def __init__(self, rules: Rules) -> None:
        self._names = usual_names(rules.players)
        self._state: Any = SimpleNamespace(rules=rules, outcome=None, records=[])
        self._buffer = io.BytesIO()
        self._unpickler = pickle.Unpickler(self._buffer)

    def update(self, packed: PackedView) -> None:
        """Take in the next view that the referee packed."""
        is_new_stream, data = packed
        if is_new_stream:
            self._unpickler = pickle.Unpickler(self._buffer)
        self._buffer.seek(0)
        self._buffer.write(data)
        self._buffer.seek(0)
        state = self._state
        vars(state).update(self._unpickler.load())
        state.stock = range(state.stock_size)  # A view reads only its length.
        if state.records_sent == 0:
            state.records = []  # A bot may have kept views of the last game, which share the list.
        state.records += state.new_records

    def view(self) -> View:
        """Return a new View of the position that was taken in last."""
        return View(self._state, self._state.turn, self._names)
