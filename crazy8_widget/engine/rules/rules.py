"""The rules as one immutable value, what follows from them, and the presets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from ...language import gettext, gettext_noop
from ..cards.card import CARDS, Card, CardLike, Rank, Suit
from ..cards.sets import ALL_CARDS, NO_CARDS, RANK_BITS, SUIT_BITS, CardSet, from_bits
from ..checks import quoted
from ..events import NO_EFFECTS, Effects, Outcome
from ..sentences import rulebook
from .move_cache import AfterPlay, MoveCache, after_plays, move_cache
from .validation import (
    MOVE_LIMIT,
    check_rules,
    debt_amounts,
    number_field,
    one_of,
    players_field,
    rank_field,
)

Kept = TypeVar("Kept")  # a field's value
Given = TypeVar("Given")  # what else may be given for it
Levels = tuple[int, ...]
# In Countdown a player's level is also their wild rank, and level 1 is the ace.
WILD_AT = {1: Rank.ACE} | {rank.value: rank for rank in Rank if rank < Rank.JACK}
FIELDS: dict[str, Field[Any, Any]] = {}


class Field(Generic[Kept, Given]):
    """One rule: its default, the function that checks a value for it, and its label in Settings."""

    def __init__(self, default: Kept, read: Callable[[Any, str], Any], label: str) -> None:
        self.default = default
        self.read = read
        self._label = label

    @property
    def label(self) -> str:
        """The rule's label in Settings, in the current language."""
        return gettext(self._label)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, FIELDS[name] = name, self

    def __set__(self, rules: Rules, value: Kept | Given) -> None:
        unset = value is self or value is self.default
        vars(rules)[self._name] = self.default if unset else self.read(value, self._name)

    if TYPE_CHECKING:  # Without it, Python reads the value straight from the instance.

        def __get__(self, rules: object, owner: object) -> Kept: ...

    def __repr__(self) -> str:
        return repr(self.default)


class _KnownFields:
    """Refuses an unknown field with a list of the known ones, where a dataclass would not."""

    def __new__(cls, /, **given: object) -> Self:
        for name in given.keys() - FIELDS:
            raise ValueError(f"{quoted(name)} is not a rule. Choose from: {', '.join(FIELDS)}.")
        return super().__new__(cls)


AfterWild = Literal["call", "any", "suit"]
Starter = Literal["suit", "any", "bury"]
EmptyStock = Literal["pass", "reshuffle", "end"]
Blocked = Literal["cards", "points"]
Scoring = Literal["winner", "penalty"]
_YES_OR_NO = one_of(Literal[False, True])
Switch = Field[bool, bool]
Count = Field[int | None, int]
Job = Field[Rank | None, str]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rules(_KnownFields):
    """The rules of a game. `Rules()` is classic; name any field to change it.

    A rank may be given as text. Rules that cannot be played raise ValueError.

    >>> Rules(skip="queen").replace(players=4)
    Rules(players=4, skip='Q')
    """

    players: Field[int, int] = Field(2, players_field, gettext_noop("Players"))
    hand_size: Count = Field(None, number_field, gettext_noop("Cards dealt"))
    wild: Field[Rank, str] = Field(Rank.EIGHT, rank_field, gettext_noop("Wild cards"))
    after_wild: Field[AfterWild, AfterWild] = Field(
        "call", one_of(AfterWild), gettext_noop("After a wild card")
    )
    wild_must_match: Switch = Field(False, _YES_OR_NO, gettext_noop("Wild cards must match"))
    starter_wild: Field[Starter, Starter] = Field(
        "suit", one_of(Starter), gettext_noop("A wild card turned up")
    )
    draw_limit: Count = Field(None, number_field, gettext_noop("Draws in a turn"))
    free_draw: Switch = Field(False, _YES_OR_NO, gettext_noop("Drawing"))
    hand_limit: Count = Field(None, number_field, gettext_noop("Hand limit"))
    empty_stock: Field[EmptyStock, EmptyStock] = Field(
        "pass", one_of(EmptyStock), gettext_noop("Empty stock")
    )
    draw_two: Job = Field(None, rank_field, gettext_noop("Draw two"))
    skip: Job = Field(None, rank_field, gettext_noop("Skip"))
    reverse: Job = Field(None, rank_field, gettext_noop("Reverse"))
    draw_cards: Field[Mapping[str, int] | None, Mapping[Rank | Card | str, int]] = Field(
        None, debt_amounts, gettext_noop("Draw cards")
    )
    stacking: Switch = Field(True, _YES_OR_NO, gettext_noop("Cards owed"))
    same_rank: Switch = Field(False, _YES_OR_NO, gettext_noop("Same rank"))
    draw_ends_turn: Switch = Field(False, _YES_OR_NO, gettext_noop("A draw ends the turn"))
    last_card: Count = Field(None, number_field, gettext_noop("Say last card"))
    countdown: Switch = Field(False, _YES_OR_NO, gettext_noop("Countdown"))
    blocked: Field[Blocked, Blocked] = Field("cards", one_of(Blocked), gettext_noop("Blocked game"))
    scoring: Field[Scoring, Scoring] = Field("winner", one_of(Scoring), gettext_noop("Scoring"))

    def __post_init__(self) -> None:
        check_rules(self)

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return Rules(**{name: getattr(self, name) for name in FIELDS} | changes)

    def describe(self) -> str:
        """The rules in plain words, one to a line."""
        return rulebook.describe(self)

    def is_changed(self, name: str) -> bool:
        """Whether a field is away from its default."""
        return bool(getattr(self, name) != FIELDS[name].default)

    def is_wild(self, card: CardLike | None) -> bool:
        """Whether a card is wild. None, the card of a draw, is not. Countdown has no one answer."""
        if self.countdown:
            raise ValueError(
                "In Countdown each player has a wild rank of their own. Use view.is_wild(card)."
            )
        return card is not None and Card(card).rank is self.wild

    @property
    def cards_dealt(self) -> int:
        """How many cards each player starts with."""
        if self.countdown:
            return self.wild.value
        return self.hand_size or (7 if self.players == 2 else 5)

    @property
    def starting_levels(self) -> Levels | None:
        """Each seat's level at the deal, under countdown."""
        return (self.cards_dealt,) * self.players if self.countdown else None

    @property
    def move_limit(self) -> int:
        """The number of moves at which a game ends as blocked."""
        return 4 * MOVE_LIMIT if self.countdown else MOVE_LIMIT

    def wild_rank(self, levels: Levels | None, seat: int) -> Rank:
        """The rank that is wild for a seat."""
        return WILD_AT[levels[seat]] if levels else self.wild

    def points(self, cards: Iterable[Card]) -> int:
        """What cards left in a hand are worth."""
        return sum(
            50 if rank is self.wild else 1 if rank is Rank.ACE else min(rank.value, 10)
            for rank in (card.rank for card in cards)
        )

    @cached_property
    def wild_cards(self) -> CardSet:
        """The cards of the wild rank."""
        return CardSet.of_rank(self.wild)

    @cached_property
    def calling_cards(self) -> CardSet:
        """The cards whose player calls a suit."""
        return self.wild_cards if self.after_wild == "call" else NO_CARDS

    @cached_property
    def draw_amounts(self) -> Mapping[str, int]:
        """`draw_cards`, with the entry that `draw_two` stands for."""
        return ({str(self.draw_two): 2} if self.draw_two else {}) | dict(self.draw_cards or {})

    @cached_property
    def debts(self) -> tuple[int, ...]:
        """What each card makes the next player owe, by its `index`."""
        owed = {card: n for key, n in self.draw_amounts.items() for card in CardSet.named(key)}
        return tuple(owed.get(card, 0) for card in CARDS)

    @cached_property
    def debt_cards(self) -> CardSet:
        """The cards that make a debt."""
        return CardSet.of(card for card in CARDS if self.debts[card.index])

    @cached_property
    def action_cards(self) -> CardSet:
        """The cards that make a debt, skip or reverse."""
        return self.debt_cards | CardSet.of_rank(self.skip) | CardSet.of_rank(self.reverse)

    def fitting(
        self, top: Card, suit: Suit | None, owed: int = 0, wild: Rank | None = None
    ) -> CardSet:
        """The cards that go on `top` when `suit` is in force and `owed` cards are owed.

        `wild` is the player's wild rank, if it is not the starting one.
        """
        if suit is None:
            return ALL_CARDS
        matching = RANK_BITS[top.rank.index] | SUIT_BITS[suit.value]
        if owed:
            return CardSet(matching & self.debt_cards.mask if self.stacking else 0)
        always = 0 if self.wild_must_match else RANK_BITS[(wild or self.wild).index]
        return CardSet(matching | always)

    def suit_after(self, card: Card, called: Suit | None) -> Suit | None:
        """The suit in force once a card is played, or None if any card may follow."""
        return None if card.rank is self.wild and self.after_wild == "any" else called or card.suit

    @cached_property
    def lookups(self) -> tuple[MoveCache, dict[int, AfterPlay]]:
        """The tables in which `State` finds the legal moves, and what follows each play."""
        return move_cache(self.calling_cards), after_plays(self)

    @cached_property
    def _meaning(self) -> tuple[object, ...]:
        """What is compared. `draw_two` and `draw_cards` are two spellings of one rule, `debts`."""
        others = (name for name in FIELDS if name not in ("draw_two", "draw_cards"))
        return self.debts, *(getattr(self, name) for name in others)

    def __eq__(self, other: object) -> bool:
        return self._meaning == other._meaning if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._meaning)

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        return partial(Rules, **changes_from(CLASSIC, self)), ()

    def __repr__(self) -> str:
        preset, changes = nearest_preset(self)
        arguments = ", ".join(f"{name}={value!r}" for name, value in changes.items())
        if preset == "classic":
            return f"Rules({arguments})"
        return preset.upper() + f".replace({arguments})" * bool(changes)


CLASSIC = Rules()
SOLITAIRE = Rules(
    players=1, hand_size=6, after_wild="any", starter_wild="any", free_draw=True, hand_limit=12
)
FAMILY = Rules(
    draw_two="2",
    skip="Q",
    reverse="A",
    same_rank=True,
    last_card=2,
    draw_limit=3,
    empty_stock="reshuffle",
)
COUNTDOWN = Rules(
    countdown=True,
    draw_cards={"2": 2, "QS": 5},
    skip="J",
    same_rank=True,
    draw_limit=1,
    empty_stock="reshuffle",
)
PRESETS = {"classic": CLASSIC, "solitaire": SOLITAIRE, "family": FAMILY, "countdown": COUNTDOWN}


def read_rules(rules: object) -> Rules:
    """Check that an argument is a Rules value."""
    if not isinstance(rules, Rules):
        raise ValueError(
            f"rules must be CLASSIC, FAMILY, COUNTDOWN, SOLITAIRE or a value such as "
            f"Rules(skip='Q'), not {quoted(rules)}."
        )
    return rules


def changes_from(preset: Rules, rules: Rules) -> dict[str, Any]:
    """The fields in which rules differ from a preset, as values that JSON and `Rules` take."""
    values = {name: getattr(rules, name) for name in FIELDS}
    return {name: _plain(value) for name, value in values.items() if value != getattr(preset, name)}


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return str(value) if isinstance(value, Rank) else value


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """The name of the preset that tells these rules most simply, and the changes that it needs."""

    def length(preset: str) -> float:
        # To take one of a preset's rules away is harder to follow than to add one.
        changed = changes_from(PRESETS[preset], rules)
        return sum(1 if rules.is_changed(name) else 1.5 for name in changed)

    preset = min(
        (name for name in PRESETS if name != "solitaire" or rules.players == 1), key=length
    )
    return preset, changes_from(PRESETS[preset], rules)


def actions(
    rules: Rules, cards: Sequence[Card], seat: int, direction: int, owed: int, can_draw: bool
) -> Effects:
    """What cards of one rank do, played by a seat that owed `owed`. A rank has only one job."""
    if cards[0].rank is rules.reverse:
        return Effects(reversed=len(cards) % 2 == 1)
    if cards[0].rank is rules.skip:
        steps = range(1, min(len(cards) + 1, rules.players))
        return Effects(skipped=tuple((seat + direction * step) % rules.players for step in steps))
    if debt := sum([rules.debts[card.index] for card in cards]):
        return Effects(owed=owed + debt) if can_draw else Effects(nothing_to_take=True)
    return NO_EFFECTS


def blocked_outcome(rules: Rules, hands: Sequence[int], levels: Levels | None) -> Outcome:
    """Who wins a game that cannot go on, given each hand's mask."""
    if rules.players == 1:
        return Outcome((), "stuck")
    by_points = rules.blocked == "points"
    held = [rules.points(from_bits(hand)) if by_points else hand.bit_count() for hand in hands]
    places = list(zip(levels or [0] * len(held), held, strict=True))
    best = min(places)
    return Outcome(tuple([seat for seat, place in enumerate(places) if place == best]), "blocked")
