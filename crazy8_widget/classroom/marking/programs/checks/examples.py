"""The small, fixed positions in which each kind of call is tried.

They are written for a wild 8, with clubs to follow and seat 0 to move. Each is then tried in all
four suits, and from both seats.
"""

from functools import lru_cache
from typing import NamedTuple

from .....engine.cards.card import CARDS, Card, Rank, Suit, read_cards
from .....engine.rules.rules import Rules
from ..calls import CardLayout, MethodCall
from ..referee import CallKind, PositionReferee, is_possible, referee_of

_USUAL_STOCK = "2H JC"  # top first
_UNDER_THE_TOP = "AS"  # It shows whether a program reads the pile from the wrong end.


class Example(NamedTuple):
    """A position in short card names. Solitaire ignores `opponent_hand`."""

    hand: str
    opponent_hand: str = "3S 4S"
    stock: str = _USUAL_STOCK
    top: str = "5C"
    called: Suit | None = None  # the suit to follow that a wild top card named


_SUIT_OR_NOT = Example("KD KC")
_CALLED = Example("KC QH", top="8C", called=Suit.HEARTS)
_OTHER_RANKS = [Example(f"KC {rank}H") for rank in ("2", "3", "4", "6", "7", "9", "10", "Q", "A")]
_SEVERAL_TO_DRAW = Example("KD", stock="2H QS JC 4C")
_NONE_TO_DRAW = Example("KD", opponent_hand="3C", stock="2H QS")
_NO_STOCK = Example("KD", opponent_hand="3C", stock="")
_GONE_OUT = [
    Example("", opponent_hand="3C 4S"),
    Example("KC QH", opponent_hand=""),
    Example("", stock=""),
]
_BLOCKED = [Example("KD", stock=""), Example("KD QH JH", stock="")]
_TIES = [Example("KD QH", stock=""), Example("KD", opponent_hand="3S", stock="")]

_SHARED = {
    CallKind.PLAY_SUIT: [_SUIT_OR_NOT, Example("2C QH")],
    CallKind.PLAY_RANK: [Example("KD 5H")],
    CallKind.PLAY_WILD: [Example("KD 8H"), Example("KD 8C"), Example("KD 8S", top="8C")],
    CallKind.PLAY_MISFIT: [_SUIT_OR_NOT, *_OTHER_RANKS, Example("KC JS")],
    CallKind.DRAW_LAST: [Example("KD", stock="JC")],
    CallKind.DRAW_WITH_A_FIT: [_SUIT_OR_NOT],
    CallKind.GOES_ON: [_SUIT_OR_NOT, Example("KC", opponent_hand="3C")],
    CallKind.GOES_ON_BY_DRAWING: [Example("KD"), Example("KD", stock="2H")],
    CallKind.SOME_PLAYABLE: [Example("KD KC 5H 2C", opponent_hand="3C 4S"), _SUIT_OR_NOT],
    CallKind.NONE_PLAYABLE: [Example("KD QS", opponent_hand="3C 4S")],
}
_CLASSIC = _SHARED | {
    CallKind.PLAY_CALLED_SUIT: [_CALLED],
    CallKind.PLAY_UNCALLED_SUIT: [_CALLED],
    CallKind.DRAW_ONE: [
        Example("KD", stock="JC 4C"),
        Example("KD", stock="5H 4C"),
        Example("KD", stock="8H 4C"),
        Example("KD", stock="JH 4C 2H", top="8C", called=Suit.HEARTS),
    ],
    CallKind.DRAW_SEVERAL: [_SEVERAL_TO_DRAW],
    CallKind.DRAW_ALL_AND_PASS: [_NONE_TO_DRAW],
    CallKind.DRAW_FROM_NOTHING: [_NO_STOCK],
    CallKind.COMPUTER_PLAYS: [_SUIT_OR_NOT, Example("KD 5H"), Example("KD 8H"), _CALLED],
    CallKind.COMPUTER_DRAWS: [_SEVERAL_TO_DRAW, Example("KD", stock="JC")],
    CallKind.COMPUTER_PASSES: [_NONE_TO_DRAW, _NO_STOCK],
    CallKind.COMPUTER_IN_SEAT_0: [_SUIT_OR_NOT],
    CallKind.OVER_BY_EMPTY_HAND: _GONE_OUT,
    CallKind.OVER_BY_BLOCK: [*_BLOCKED, *_TIES],
    CallKind.GOES_ON_BY_PLAYING: [
        Example("KC", stock=""),
        _NO_STOCK,
        Example("KD", opponent_hand="5H", stock=""),
        Example("KD", opponent_hand="8H", stock=""),
        Example("KD", opponent_hand="3H", stock="", top="8C", called=Suit.HEARTS),
    ],
    CallKind.WINNER_BY_EMPTY_HAND: _GONE_OUT,
    CallKind.WINNER_BY_FEWER_CARDS: _BLOCKED,
    CallKind.WINNER_OF_TIE: _TIES,
    CallKind.PLAYABLE_WITH_WILD: [Example("KD 8H"), _CALLED],
}
_SOLITAIRE = _SHARED | {
    CallKind.PLAY_ON_WILD: [Example("KD QH", top="8C")],
    CallKind.DRAW_ONE: [_SEVERAL_TO_DRAW, Example("KD", stock="JC 4C")],
    CallKind.DRAW_FROM_NOTHING: [Example("KC", stock="")],
    CallKind.GOES_ON_BY_PLAYING: [
        Example("KC", stock=""),
        Example("5H", stock=""),
        Example("8H", stock=""),
        Example("KD", stock="", top="8C"),
    ],
    CallKind.WON: _GONE_OUT,
    CallKind.NOT_WON: [Example("KC"), Example("KD", stock="")],
    CallKind.NOT_LOST_BY_WINNING: _GONE_OUT,
    CallKind.LOST_WITH_NO_STOCK: _BLOCKED,
    CallKind.PLAYABLE_WITH_WILD: [Example("KD 8H"), Example("KD QH", top="8C")],
}
# Calls of any other kind are made from each seat in turn.
_SEAT_OF_KIND = {
    CallKind.COMPUTER_PLAYS: 1,
    CallKind.COMPUTER_DRAWS: 1,
    CallKind.COMPUTER_PASSES: 1,
    CallKind.COMPUTER_IN_SEAT_0: 0,
}


@lru_cache(maxsize=256)
def example_calls(kind: CallKind, rules: Rules) -> tuple[tuple[PositionReferee, MethodCall], ...]:
    """Return the fixed method calls that test one `kind` of case, such as playing a wild card.

    Each call comes with the referee that knows its position and the right outcome. Each example
    position is tried four times, with its suits shifted. The seat to move alternates, unless the
    case needs one particular seat. A position that cannot arise under `rules` is left out.
    """
    examples = _CLASSIC.get(kind, []) if rules.players > 1 else _solitaire_examples(kind, rules)
    calls = []
    for example in examples:
        for shift in range(len(Suit)):
            alternating_seat = shift % 2
            seat = _SEAT_OF_KIND.get(kind, alternating_seat)
            layout = _layout(example, shift, seat, rules)
            if is_possible(layout, rules):  # A small hand_limit rules some out.
                referee = referee_of(layout, rules)
                of_kind = [call for call in referee.calls if referee.calls[call] is kind]
                calls += [(referee, call) for call in of_kind]
    return tuple(calls)


def _spare_misfits() -> list[str]:
    """Return the cards that do not fit on an Example's usual top card, the 5 of clubs.

    No card may appear twice, so those in the usual stock and pile are left out.
    """
    in_use = read_cards(f"{_USUAL_STOCK} {_UNDER_THE_TOP}")
    misfits = []
    for card in CARDS:
        is_wild = card.rank is Rank.EIGHT
        fits = card.suit is Suit.CLUBS or card.rank is Rank.FIVE or is_wild
        if not fits and card not in in_use:
            misfits.append(str(card))
    return misfits


def _solitaire_examples(kind: CallKind, rules: Rules) -> list[Example]:
    """Return the positions of solitaire that may test one `kind` of case.

    If the rules limit the hand, positions are added whose hands are full, or one card short.
    """
    examples = _SOLITAIRE.get(kind, [])
    if rules.hand_limit is None:
        return examples
    misfits = _spare_misfits()
    nearly_full = " ".join(misfits[: rules.hand_limit - 1])
    full = " ".join(misfits[: rules.hand_limit])
    full_with_playable_card = f"{nearly_full} KC"  # A club fits on the top card.
    return [*examples, Example(nearly_full), Example(full_with_playable_card), Example(full)]


def _layout(example: Example, shift: int, seat: int, rules: Rules) -> CardLayout:
    """Return the layout for an example position, adapted to `rules`.

    The example's eights become the rules' wild rank, and each suit is moved on by `shift`. `seat`
    has the example's `hand`, and is to move.
    """

    def cards(text: str) -> tuple[Card, ...]:
        return tuple(_adapted_card(card, shift, rules.wild) for card in read_cards(text))

    pile, stock = cards(f"{_UNDER_THE_TOP} {example.top}"), cards(example.stock)
    if rules.players == 1:
        return CardLayout((cards(example.hand),), pile, stock, suit=None)
    suit = pile[-1].suit if example.called is None else _shifted(example.called, shift)
    hand = cards(example.hand)
    opponent_hand = cards(example.opponent_hand)
    hands = (hand, opponent_hand) if seat == 0 else (opponent_hand, hand)
    return CardLayout(hands, pile, stock, suit, turn=seat)


def _adapted_card(card: Card, shift: int, wild: Rank) -> Card:
    """Return an example's card with its suit moved on by `shift`, for rules with this wild rank.

    Examples are written for wild eights, so the 8 and the wild rank change places.
    """
    swaps = {Rank.EIGHT: wild, wild: Rank.EIGHT}
    return Card(swaps.get(card.rank, card.rank), _shifted(card.suit, shift))


def _shifted(suit: Suit, shift: int) -> Suit:
    return Suit((suit.value + shift) % len(Suit))
