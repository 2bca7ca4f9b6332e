"""Frames: where the cards lie after each move, and the words for it."""

from collections.abc import Iterator, Mapping, Sequence

from ..engine.cards.card import Card
from ..engine.cards.sets import CardSet
from ..engine.events import Record
from ..engine.game.log import Log
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.rules.rules import Rules
from ..engine.sentences import narration
from ..engine.sentences.grammar import is_you, shown_name
from ..language import gettext
from . import commentary
from .markup import to_html
from .protocol import Cards, Frame, Seating, TableFrame, ViewerFrame

_PILE_CARDS_SHOWN = 3


def frame(view: View, face_up: Mapping[int, CardSet]) -> Frame:
    """Return a frame, which is what the page draws of one position.

    The frame has what everyone can see, and the cards of the seats in `face_up`. Any other hand is
    given only as a number of cards.
    """
    hands: list[Cards] = list(view.hand_sizes)
    for seat, hand in face_up.items():
        hands[seat] = [str(card) for card in hand]
    called = view.called
    return {
        "step": view.step,
        "hands": hands,
        "pile": [str(card) for card in _top_of_pile(view)],
        "stock": view.stock_size,
        "called": str(called) if called else None,
        "turn": None if view.outcome else view.turn,
        "owed": narration.takeable_debt(view),
        "direction": view.direction,
        "levels": list(view.levels or ()),
        "wild": _own_wild_cards(view, face_up) if view.levels else [],
        "notes": commentary.seat_notes(view),
        "banner": commentary.banner(view),
    }


def _top_of_pile(view: View) -> list[Card]:
    """Return the cards to draw on the pile, top last.

    They are the top three or, after a larger play, all that play's cards and the card beneath. A
    position that was laid out by hand may have unknown cards under its first top card. Those are
    never shown.
    """
    plays = [record.move.cards for record in view.records if record.move.cards]
    last_play_size = len(plays[-1]) if plays else 0
    wanted_count = max(_PILE_CARDS_SHOWN, last_play_size + 1)
    known_count = 1 + sum(len(cards) for cards in plays)  # the first top card, and all played since
    shown_count = min(wanted_count, known_count)
    return list(view.pile[-shown_count:])


def _own_wild_cards(view: View, face_up: Mapping[int, CardSet]) -> list[str]:
    """Return the face-up cards that are wild for their holders, in Countdown."""
    wild_cards = []
    for seat, hand in face_up.items():
        wild_rank = view.rules.wild_rank(view.levels, seat)
        wild_cards += [str(card) for card in hand if card.rank is wild_rank]
    return wild_cards


def seating(names: Sequence[str], rules: Rules, seat: int = 0, bots: Sequence[str] = ()) -> Seating:
    """Return the players' names and bots for the page. `seat` is drawn at the bottom."""
    return {
        "names": [shown_name(name) for name in names],
        "you": next((each for each, name in enumerate(names) if is_you(name)), None),
        "bots": list(bots),
        "seat": seat,
        "hand_limit": rules.hand_limit,
    }


def table_frame(state: State, view: View, words: str) -> TableFrame:
    """Return a frame, which is what the page draws of one position, for the seat of `view`.

    `words` tell what has just happened. The seat's own hand is face up, unless the hands have been
    taken out of `state` to hide them. Once the game is over, every hand is face up.
    """
    # A state whose hands were taken out has no legal moves, though the game goes on.
    hands_are_hidden = not view.outcome and not state.legal
    another_is_drawing = not view.outcome and view.drawn > 0 and view.turn != view.seat
    if view.outcome:
        face_up = _all_hands(state)
    elif hands_are_hidden:
        face_up = {}
    else:
        face_up = {view.seat: view.held}
    return {
        **frame(view, face_up),
        "narration": words,
        "prompt": "" if another_is_drawing or hands_are_hidden else commentary.prompt(view),
        "pace": "now",
        "new_deal": False,
        "standing": "",
    }


def move_frame(before: State, after: State, seat: int, names: Sequence[str]) -> TableFrame:
    """Return the frame that shows `seat` the move from position `before` to position `after`.

    The seat's own move shows at once, and names any cards drawn. Another player's move shows after
    a pause, which is shorter during a run of draws.
    """
    view = View(after, seat, names)
    if before.turn == seat:
        held_before = CardSet(before.hands[seat])
        drawn = view.held - held_before
        return table_frame(after, view, commentary.tell_move(view, drawn))
    shown = table_frame(after, view, commentary.tell_turn(view))
    continues_run_of_draws = view.drawn > 1  # `drawn` counts the draws of this turn.
    shown["pace"] = "brisk" if continues_run_of_draws else "slow"
    return shown


def turn_face_up(frames: list[TableFrame], states: Sequence[State], seats: Sequence[int]) -> None:
    """Change each frame so that it shows the cards of these seats.

    `states` ends with the positions that the frames show. Before those it may have the position
    from which the first move was made, which has no frame.
    """
    first_shown_index = len(states) - len(frames)
    shown_states = states[first_shown_index:]
    for shown, state in zip(frames, shown_states, strict=True):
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
    """Yield a frame for the deal and for each move of a log, with every hand face up."""
    # The record of every move is read once, from the last position, and shared by all the views.
    *_, final_state = log.states()
    records = View(final_state, 0, log.names).records
    hands_before: dict[int, CardSet] = {}
    for step, state in enumerate(log.states()):
        view = _LoggedView(state, log.names, records)
        hands = _all_hands(state)
        yield _viewer_frame(view, hands, hands_before, log.comments.get(step, ""))
        hands_before = hands


def _viewer_frame(
    view: View, hands: Mapping[int, CardSet], hands_before: Mapping[int, CardSet], comment: str
) -> ViewerFrame:
    """Return the viewer's frame for the deal or the latest move, which led to these `hands`.

    A move is told twice: for its mover, with any drawn cards named, and for everybody else.
    """
    if view.step == 0:  # No move has been made.
        mover = None
        dealt = gettext("The cards are dealt.")
        public_words = f"{dealt} {commentary.tell_deal(view)}".strip()
        movers_words = public_words
    else:
        mover = view.records[-1].seat
        drawn_cards = hands[mover] - hands_before[mover]
        public_words = commentary.tell_move(view)
        movers_words = commentary.tell_move(view, drawn_cards)
    return {
        **frame(view, hands),
        "mover": mover,
        "narration": movers_words,
        "public_narration": public_words,
        "prompt": narration.ending(view) if view.outcome else "",
        "comment": comment,
        "comment_html": to_html(comment),
    }


def _all_hands(state: State) -> dict[int, CardSet]:
    """Return every seat's cards, by seat. A State holds each hand as a bit mask of cards."""
    return {seat: CardSet(hand_mask) for seat, hand_mask in enumerate(state.hands)}
