"""A game's starting position: dealt from a deck, or set up by hand."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from random import Random
from typing import NamedTuple

from ..cards.card import Card, CardLike, CardsLike, Rank, Suit, read_cards, read_suit, write_cards
from ..cards.piles import refuse_repeats
from ..cards.seeds import read_seed, shuffled
from ..cards.sets import ALL_CARDS, CardSet
from ..checks import quoted, whole_number
from ..rules.rules import CLASSIC, SOLITAIRE, WILD_RANK_BY_LEVEL, Levels, Rules, read_rules


class Start(NamedTuple):
    """Where every card lay before the first move. Cards named nowhere lie under the pile."""

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]  # top card last
    stock: tuple[Card, ...]  # top card first
    suit: Suit | None = None  # only where one was named for a wild top card
    first: int = 0
    seed: int | None = None  # only for a numbered deal
    levels: Levels | None = None  # only where they are not the starting ones

    def wild_ranks(self) -> list[Rank]:
        """Return the ranks that are wild for some seat.

        In Countdown, each seat's level gives its wild rank. With no `levels` set, every seat has
        the wild rank of the rules.
        """
        if self.levels:
            return sorted({WILD_RANK_BY_LEVEL[level] for level in self.levels})
        return [self.rules.wild]

    def suit_to_follow(self) -> Suit | None:
        """Return the suit that the first card must follow, or None if any card may be played."""
        if self.suit:
            return self.suit
        top = self.pile[-1]
        if self.rules.starter_wild == "any" and top.rank in self.wild_ranks():
            return None
        return top.suit

    def unplaced_cards(self) -> list[Card]:
        """Return the cards that the position does not mention. They lie under the pile's cards."""
        if sum(map(len, self.hands)) + len(self.pile) + len(self.stock) == 52:
            return []  # A dealt game places every card, so it skips the slower work below.
        return list(ALL_CARDS - CardSet.of(chain(*self.hands, self.pile, self.stock)))


def deal(rules: Rules, deck: list[Card], first: int, seed: int | None) -> Start:
    """Return the start of a game: deal a card at a time, seat 0 first, and turn up the next.

    `first` is the seat that moves first. `seed` is only recorded, as the deal's number. If the
    rules say to bury a wild card that is turned up, it goes under the stock, and the next card is
    turned. Raises ValueError unless `deck` has 52 cards.
    """
    if len(deck) != 52:
        missing = write_cards(ALL_CARDS - CardSet.of(deck))
        raise ValueError(f"deck needs all 52 cards, and has {len(deck)}. Add: {missing}.")
    seats = rules.players
    dealt_count = seats * rules.cards_dealt
    hands = tuple([tuple(deck[seat:dealt_count:seats]) for seat in range(seats)])
    undealt = deck[dealt_count:]
    while rules.starter_wild == "bury" and undealt[0].rank is rules.wild:
        undealt.append(undealt.pop(0))  # A wild card that is turned up goes under the stock.
    first = whole_number(first, "first", 0, seats - 1)
    return Start(rules, hands, pile=(undealt[0],), stock=tuple(undealt[1:]), first=first, seed=seed)


def set_up(
    hands: Iterable[CardsLike],
    top: CardLike,
    stock: CardsLike | None,
    suit: Suit | str | None,
    rules: Rules | None,
    first: int,
    seed: int | None,
    levels: Iterable[int] | None,
) -> Start:
    """Check the arguments of `Game.from_position`, and return the start that they describe.

    With no `stock`, the cards named nowhere are shuffled by `seed` to make one.
    """
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise ValueError(f"hands must be a list such as ['5D KH', '2C 3C'], not {quoted(hands)}.")
    hand_cards = tuple(tuple(read_cards(hand)) for hand in hands)
    rules = usual_rules(len(hand_cards)) if rules is None else read_rules(rules)
    first = whole_number(first, "first", 0, rules.players - 1)
    given_stock = () if stock is None else tuple(read_cards(stock))
    called_suit = None if suit is None else read_suit(suit)
    levels = read_levels(levels, rules.starting_levels)
    start = Start(rules, hand_cards, (Card(top),), given_stock, called_suit, first, levels=levels)
    check(start)
    if stock is None:
        other_cards = shuffled(start.unplaced_cards(), Random(read_seed(seed)))
        return start._replace(stock=tuple(other_cards))
    return start


def usual_rules(seats: int) -> Rules:
    """Return the rules of a position that names none: classic, or solitaire for one hand."""
    return SOLITAIRE if seats == 1 else CLASSIC.replace(players=seats)


def check(start: Start) -> None:
    """Raise ValueError for a position that cannot be played."""
    rules = start.rules
    top = start.pile[-1]
    if len(start.hands) != rules.players:
        raise ValueError(
            f"The rules have players={rules.players}, but the number of hands is "
            f"{len(start.hands)}. Give one hand for each player, or change players."
        )
    refuse_repeats(chain(*start.hands, start.pile, start.stock))
    for hand in start.hands:
        check_hand(hand, rules)
    changes_suit = start.suit not in (None, top.suit)
    if changes_suit and top.rank not in start.wild_ranks():
        ranks = " or ".join(map(str, start.wild_ranks()))
        raise ValueError(
            f"suit is {start.suit}, but the top card {top} is not wild and cannot call one. "
            f"Leave suit out, or put a card of rank {ranks} on top."
        )


def check_hand(hand: Sequence[Card], rules: Rules) -> None:
    """Raise ValueError for a hand that a game cannot start with."""
    if not hand:
        raise ValueError("A hand is empty, so the game would be over. Give each hand a card.")
    if rules.hand_limit and len(hand) > rules.hand_limit:
        raise ValueError(
            f"The hand has {len(hand)} cards, past hand_limit={rules.hand_limit}. "
            "Take some out, or raise the limit."
        )


def read_levels(levels: object, starting: Levels | None) -> Levels | None:
    """Check the Countdown `levels` that a user gave for a position, and return them as a tuple.

    `starting` has each seat's level at a fresh deal, or is None if the rules have no levels. Return
    None if no levels were given, or if they equal `starting`: a log lists only unusual levels.
    """
    if levels is None:
        return None
    if starting is None:
        raise ValueError("levels are for countdown. Leave them out, or use the countdown rules.")
    # Text, dicts and sets can be looped over too, but do not give levels in the order of the seats.
    if isinstance(levels, str | bytes | Mapping | Set) or not isinstance(levels, Iterable):
        raise ValueError(f"levels must be a list such as [3, 8], not {quoted(levels)}.")
    highest_level = starting[0]  # Every seat starts at the same level, and only goes down.
    checked_levels = tuple(
        whole_number(level, "Each of the levels", 1, highest_level) for level in levels
    )
    if len(checked_levels) != len(starting):
        raise ValueError(
            f"levels has {len(checked_levels)} for {len(starting)} players. "
            "Give one level for each player."
        )
    return None if checked_levels == starting else checked_levels
