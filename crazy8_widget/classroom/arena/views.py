"""Sends a seat's views of a game to the process that holds its bot. No hidden card is sent.

One pickler and one unpickler last for a block of games. The first message holds the cards and moves
that every view repeats. Pickle then refers to those by number, so they cost almost nothing.
"""

import io
import pickle
from types import SimpleNamespace
from typing import Any

from ...engine.cards.card import CARDS, Suit
from ...engine.events import NO_EFFECTS
from ...engine.game.players import usual_names
from ...engine.game.state import State
from ...engine.game.view import View
from ...engine.moves import CALLS, DRAW, PASS, PLAYS
from ...engine.rules.rules import Rules

# What a seat sees at one of its moves. It is a plain tuple, because that pickles quickest.
ViewFacts = tuple[Any, ...]


class ViewPacker:
    """The referee's end, for one bot. Its `ViewUnpacker` must get every message, in order."""

    def __init__(self, rules: Rules) -> None:
        self.waiting: list[ViewFacts] = []  # added, and not yet packed
        self._records_sent = 0
        self._seed = 0
        self._buffer = io.BytesIO()
        self._pickler = pickle.Pickler(self._buffer)
        # The first message starts with the cards and moves that views repeat. Pickle remembers
        # these objects, so that each later view need only refer to them by number.
        self._pickler.dump(_repeated_objects(rules))
        # `fast` stops pickle from remembering more. To remember every view would double the cost.
        self._pickler.fast = True

    def start_game(self, seed: int) -> None:
        """Make the next view the first of a new game, in which the bot's chance has this seed."""
        self._records_sent = 0
        self._seed = seed

    def add(self, state: State) -> None:
        """Add a view of `state`, as the seat to move may see it, to those waiting to be sent.

        The game's `records` are its history. The view holds only the records that no earlier view
        held. `ViewUnpacker.update` reads the tuple in this same order.
        """
        # The lists are copied, because the game goes on changing them while this view waits.
        facts = (
            self._seed,
            self._records_sent,
            state.records[self._records_sent :],
            state.hands[state.turn],
            len(state.stock),
            state.pile.copy(),
            state.sizes.copy(),
            state.turn,
            state.direction,
            state.suit,
            state.owed,
            state.drawn,
            state.passes,
            state.piled,
            state.fitting,
            state.legal,
            state.levels,
            state.cards_due,
        )
        self.waiting.append(facts)
        self._records_sent = len(state.records)

    def pack(self) -> bytes:
        """Return a message with all the waiting views, and empty the list of them."""
        self._pickler.dump(self.waiting)
        self.waiting = []
        message = self._buffer.getvalue()
        self._buffer.seek(0)
        self._buffer.truncate()
        return message


def _repeated_objects(rules: Rules) -> tuple[object, ...]:
    """Return the objects that most views hold under these rules. They are the same in any game."""
    fitting_sets = [fitting for _, fitting in rules.suit_and_fitting_by_play.values()]
    return CARDS, list(Suit), PLAYS, CALLS, DRAW, PASS, NO_EFFECTS, fitting_sets


class ViewUnpacker:
    """The bot's end. Its `state` stands in for the game's, with only what the seat has seen."""

    def __init__(self, rules: Rules) -> None:
        self.state: Any = SimpleNamespace(rules=rules, outcome=None, records=[])
        self.seed = 0  # for the bot's chance in the current game
        self._names = usual_names(rules.players)
        self._buffer = io.BytesIO()
        self._unpickler = pickle.Unpickler(self._buffer)
        self._is_first_message = True

    def unpack(self, message: bytes) -> list[ViewFacts]:
        """Return the views in a message from `ViewPacker.pack`. Give each to `update`, in order.

        Later messages refer to objects in earlier ones, so one unpickler must last as long as the
        sender's pickler does. An unpickler reads from one buffer, so each message is written over
        the previous one there.
        """
        self._buffer.seek(0)
        self._buffer.write(message)
        self._buffer.seek(0)
        if self._is_first_message:
            # It starts with the cards and moves that views refer to. The unpickler remembers them.
            self._unpickler.load()
            self._is_first_message = False
        views: list[ViewFacts] = self._unpickler.load()
        return views

    def update(self, facts: ViewFacts) -> None:
        """Set `state` and `seed` from the facts of the next view, which `ViewPacker.add` made.

        The facts hold only the new records of the game's history, which are added to those known.
        """
        state = self.state
        (
            self.seed,
            records_known,
            new_records,
            hand,
            stock_size,
            state.pile,
            state.sizes,
            state.turn,
            state.direction,
            state.suit,
            state.owed,
            state.drawn,
            state.passes,
            state.piled,
            state.fitting,
            state.legal,
            state.levels,
            state.cards_due,
        ) = facts
        state.hands = {state.turn: hand}
        state.stock = range(stock_size)  # A view reads only its length.
        if records_known == 0:  # A new game has begun.
            state.records = []  # A bot may have kept views of the last game, which share the list.
        state.records += new_records

    def view(self) -> View:
        """Return a new View of the current position."""
        return View(self.state, self.state.turn, self._names)
