"""Frames: where the cards lie after each move, and the words for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from ..engine.cards.sets import CardSet
from ..engine.events import Record
from ..engine.game.log import Log
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.rules.rules import Rules
from ..engine.sentences import narration
from . import commentary
from .markup import to_html
from .protocol import Frame, Seating, TableFrame, ViewerFrame


def frame(view: View, face_up: Mapping[int, CardSet]) -> Frame:
    """What everyone can see of a position, and the hands of the seats in `face_up`."""
    return {
        "step": view.step,
        "hands": [
            [str(card) for card in face_up[seat]] if seat in face_up else size
            for seat, size in enumerate(view.hand_sizes)
        ],
        "pile": [str(card) for card in view.pile[-_pile_shown(view) :]],
        "stock": view.stock_size,
        "called": str(view.called) if view.called else None,
        "turn": None if view.outcome else view.turn,
        "owed": narration.debt_due(view),
        "direction": view.direction,
        "levels": list(view.levels or ()),
        "wild": _own_wild_cards(view, face_up) if view.levels else [],
        "notes": commentary.seat_notes(view),
        "banner": commentary.banner(view),
    }


def _pile_shown(view: View) -> int:
    """Three cards, or all of the last move's. Cards that a position left unnamed never show."""
    records = view.records
    played = (card for record in reversed(records) for card in record.move.cards)
    last = next((record.move.cards for record in reversed(records) if record.move.cards), ())
    return 1 + len(list(islice(played, max(2, len(last)))))


def _own_wild_cards(view: View, face_up: Mapping[int, CardSet]) -> list[str]:
    ranks = {seat: view.rules.wild_rank(view.levels, seat) for seat in face_up}
    return [
        str(card) for seat, hand in face_up.items() for card in hand if card.rank is ranks[seat]
    ]


def seating(names: Sequence[str], rules: Rules, seat: int = 0, bots: Sequence[str] = ()) -> Seating:
    """Who sits where. `seat` is at the bottom."""
    limit = rules.hand_limit
    return {"names": list(names), "bots": list(bots), "seat": seat, "hand_limit": limit}


def table_frame(state: State, seat: int, names: Sequence[str], words: str) -> TableFrame:
    """A position as one seat sees it. Every hand is face up once the game is over."""
    view = View(state, seat, names)
    drawing = view.drawn and view.turn != seat and not view.outcome
    covered = not (view.outcome or state.legal)  # A state without its hands has no moves.
    return {
        **frame(view, _all_hands(state) if view.outcome else {} if covered else {seat: view.held}),
        "narration": words,
        "prompt": "" if drawing or covered else commentary.prompt(view),
        "pace": "now",
        "new_deal": False,
        "standing": "",
    }


def move_frame(before: State, after: State, seat: int, names: Sequence[str]) -> TableFrame:
    """One move as a seat sees it. Its own shows at once, and another's slowly enough to follow."""
    view = View(after, seat, names)
    if before.turn == seat:
        drawn = view.held - CardSet(before.hands[seat])
        return table_frame(after, seat, names, commentary.tell_move(view, drawn))
    shown = table_frame(after, seat, names, commentary.tell_turn(view))
    shown["pace"] = "brisk" if view.drawn > 1 else "slow"
    return shown


def turned_up(frames: list[TableFrame], trail: Sequence[State], seats: Iterable[int]) -> None:
    """Turn these seats' hands face up in the frames that end a trail of positions."""
    for shown, state in zip(frames, trail[len(trail) - len(frames) :], strict=True):
        for seat in seats:
            shown["hands"][seat] = [str(card) for card in CardSet(state.hands[seat])]


class _LoggedView(View):
    """A view that shares a whole game's records. Making them anew for each frame is quadratic."""

    def __init__(self, state: State, names: Sequence[str], records: tuple[Record, ...]) -> None:
        super().__init__(state, state.turn, names)
        self._so_far = records[: self.step]

    @property
    def records(self) -> tuple[Record, ...]:
        """Every move so far, with what it did."""
        return self._so_far


def viewer_frames(log: Log) -> Iterator[ViewerFrame]:
    """The deal and each move of a log, with every hand face up."""
    before: dict[int, CardSet] = {}
    mover = None
    *_, end = log.states()
    records = View(end, 0, log.names).records
    for step, state in enumerate(log.states()):
        view, hands = _LoggedView(state, log.names, records), _all_hands(state)
        words = public = f"The cards are dealt. {commentary.tell_deal(view)}".strip()
        if mover is not None:
            words = commentary.tell_move(view, hands[mover] - before[mover])
            public = commentary.tell_move(view)
        yield {
            **frame(view, hands),
            "mover": mover,
            "narration": words,
            "public_narration": public,
            "prompt": narration.ending(view) if state.outcome else "",
            "comment": log.comments.get(step, ""),
            "comment_html": to_html(log.comments.get(step, "")),
        }
        before, mover = hands, state.turn


def _all_hands(state: State) -> dict[int, CardSet]:
    return dict(enumerate(map(CardSet, state.hands)))
