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
WILD_RANK_BY_LEVEL = {1: Rank.ACE} | {rank.value: rank for rank in Rank if rank < Rank.JACK}
_WILD_POINTS = 50
FIELDS: dict[str, RuleField[Any, Any]] = {}  # Each field of Rules enters itself here, by its name.


class RuleField(Generic[Kept, Given]):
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
        """Learn this field's name when `Rules` is defined, and enter the field in FIELDS."""
        self._name = name
        FIELDS[name] = self

    def __set__(self, rules: Rules, value: Kept | Given) -> None:
        """Check a value for this rule, and store it in `rules`.

        If no value was given, the dataclass passes this field itself, which stands for the default.
        `Rules` is frozen, so the value goes straight into its `vars`.
        """
        if value is self or value is self.default:
            vars(rules)[self._name] = self.default
        else:
            vars(rules)[self._name] = self.read(value, self._name)

    if TYPE_CHECKING:  # Without it, Python reads the value straight from the instance.

        def __get__(self, rules: object, owner: object) -> Kept: ...

    def __repr__(self) -> str:
        return repr(self.default)


class _KnownFields:
    """Refuses an unknown field with a list of the known ones, where a dataclass would not."""

    def __new__(cls, /, **given: object) -> Self:
        """Make the object, or raise ValueError if a keyword argument is not a rule's name."""
        for name in given:
            if name not in FIELDS:
                known = ", ".join(FIELDS)
                raise ValueError(f"{quoted(name)} is not a rule. Choose from: {known}.")
        return super().__new__(cls)


AfterWild = Literal["call", "any", "suit"]
Starter = Literal["suit", "any", "bury"]
EmptyStock = Literal["pass", "reshuffle", "end"]
Blocked = Literal["cards", "points"]
Scoring = Literal["winner", "penalty"]
_YES_OR_NO = one_of(Literal[False, True])
Switch = RuleField[bool, bool]
Count = RuleField[int | None, int]
RankOrNone = RuleField[Rank | None, str]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rules(_KnownFields):
    """The rules of a game. `Rules()` is classic; name any field to change it.

    A rank may be given as text. Rules that cannot be played raise ValueError. docs/rules.md has
    each field in full.

    players: the number of seats, from 1 to 8.
    hand_size: the cards dealt to each seat; by default 7 for two players, and otherwise 5.
    wild: the rank that is wild.
    after_wild: a wild card's player may "call" a suit, or "any" card follows, or its own "suit".
    wild_must_match: whether a wild card must match the pile like any other.
    starter_wild: for a wild card turned up first: follow its "suit", play "any", or "bury" it.
    draw_limit: the most cards that may be drawn in a turn.
    free_draw: whether a player may draw while holding a card that fits.
    hand_limit: for one player, the size of hand at which drawing stops.
    empty_stock: with no stock, players "pass", or "reshuffle" the pile, or a pass is the "end".
    draw_two, skip, reverse: the rank that has each of these effects.
    draw_cards: what other ranks or cards make the next player take, as in {"QS": 5}.
    stacking: whether a debt may be answered with a draw card, and handed on.
    same_rank: whether several cards of a rank may be played together.
    draw_ends_turn: whether a turn ends with its first draw.
    last_card: the cards taken for not saying "last card".
    countdown: whether each player goes down through levels, each with its own wild rank.
    blocked: a blocked game goes to the fewest "cards" or "points".
    scoring: in a match, the "winner" scores the cards left, or they are a "penalty".

    >>> Rules(players=4, skip="queen")
    Rules(players=4, skip='Q')
    """

    players: RuleField[int, int] = RuleField(2, players_field, gettext_noop("Players"))
    hand_size: Count = RuleField(None, number_field, gettext_noop("Cards dealt"))
    wild: RuleField[Rank, str] = RuleField(Rank.EIGHT, rank_field, gettext_noop("Wild cards"))
    after_wild: RuleField[AfterWild, AfterWild] = RuleField(
        "call", one_of(AfterWild), gettext_noop("After a wild card")
    )
    wild_must_match: Switch = RuleField(False, _YES_OR_NO, gettext_noop("Wild cards must match"))
    starter_wild: RuleField[Starter, Starter] = RuleField(
        "suit", one_of(Starter), gettext_noop("A wild card turned up")
    )
    draw_limit: Count = RuleField(None, number_field, gettext_noop("Draws in a turn"))
    free_draw: Switch = RuleField(False, _YES_OR_NO, gettext_noop("Drawing"))
    hand_limit: Count = RuleField(None, number_field, gettext_noop("Hand limit"))
    empty_stock: RuleField[EmptyStock, EmptyStock] = RuleField(
        "pass", one_of(EmptyStock), gettext_noop("Empty stock")
    )
    draw_two: RankOrNone = RuleField(None, rank_field, gettext_noop("Draw two"))
    skip: RankOrNone = RuleField(None, rank_field, gettext_noop("Skip"))
    reverse: RankOrNone = RuleField(None, rank_field, gettext_noop("Reverse"))
    draw_cards: RuleField[Mapping[str, int] | None, Mapping[Rank | Card | str, int]] = RuleField(
        None, debt_amounts, gettext_noop("Draw cards")
    )
    stacking: Switch = RuleField(True, _YES_OR_NO, gettext_noop("Cards owed"))
    same_rank: Switch = RuleField(False, _YES_OR_NO, gettext_noop("Same rank"))
    draw_ends_turn: Switch = RuleField(False, _YES_OR_NO, gettext_noop("A draw ends the turn"))
    last_card: Count = RuleField(None, number_field, gettext_noop("Say last card"))
    countdown: Switch = RuleField(False, _YES_OR_NO, gettext_noop("Countdown"))
    blocked: RuleField[Blocked, Blocked] = RuleField(
        "cards", one_of(Blocked), gettext_noop("Blocked game")
    )
    scoring: RuleField[Scoring, Scoring] = RuleField(
        "winner", one_of(Scoring), gettext_noop("Scoring")
    )

    def __post_init__(self) -> None:
        check_rules(self)

    def replace(self, /, **changes: Any) -> Rules:
        """Return these rules with the named fields changed.

        >>> c8.FAMILY.replace(players=4).players
        4
        """
        return Rules(**{name: getattr(self, name) for name in FIELDS} | changes)

    def describe(self) -> str:
        """Return the rules in plain words, one to a line, in the current language.

        >>> Rules(skip="Q").describe().splitlines()[5]
        'A queen skips the next player.'
        """
        return rulebook.describe(self)

    def is_changed(self, name: str) -> bool:
        """Return whether the field called `name` differs from its classic value."""
        return bool(getattr(self, name) != FIELDS[name].default)

    def is_wild(self, card: CardLike | None) -> bool:
        """Return whether `card` is wild. None, which is the card of a draw or a pass, is not.

        Countdown raises ValueError, because each player there has a wild rank of their own.

        >>> Rules().is_wild("8S"), Rules(wild="J").is_wild("8S")
        (True, False)
        """
        if self.countdown:
            raise ValueError(
                "In Countdown each player has a wild rank of their own. Use view.is_wild(card)."
            )
        return card is not None and Card(card).rank is self.wild

    @property
    def cards_dealt(self) -> int:
        """How many cards each player starts with."""
        if self.countdown:  # With eights wild, each player starts at level 8 with 8 cards.
            return self.wild.value
        if self.hand_size:
            return self.hand_size
        return 7 if self.players == 2 else 5

    @property
    def starting_levels(self) -> Levels | None:
        """Each seat's level at the deal in Countdown, or None under other rules."""
        return (self.cards_dealt,) * self.players if self.countdown else None

    @property
    def move_limit(self) -> int:
        """The number of moves at which a game ends as blocked."""
        return 4 * MOVE_LIMIT if self.countdown else MOVE_LIMIT

    def wild_rank(self, levels: Levels | None, seat: int) -> Rank:
        """Return the rank that is wild for a seat. `levels` is None, except under countdown."""
        return WILD_RANK_BY_LEVEL[levels[seat]] if levels else self.wild

    def points(self, cards: Iterable[Card]) -> int:
        """Return what the cards left in a hand are worth: wild cards 50, faces 10 and aces 1."""
        total = 0
        for card in cards:
            if card.rank is self.wild:
                total += _WILD_POINTS
            elif card.rank is Rank.ACE:
                total += 1
            else:
                total += min(card.rank.value, 10)  # A jack, queen or king has a value above 10.
        return total

    @cached_property
    def wild_cards(self) -> CardSet:
        """The cards of the wild rank."""
        return CardSet.of_rank(self.wild)

    @cached_property
    def calling_cards(self) -> CardSet:
        """The cards whose player names the suit to follow: the wild cards, under most rules."""
        return self.wild_cards if self.after_wild == "call" else NO_CARDS

    @cached_property
    def draw_amounts(self) -> Mapping[str, int]:
        """How many cards each rank or card makes the next player take, keyed by its text.

        This joins the two rules `draw_two` and `draw_cards`.
        """
        amounts = {}
        if self.draw_two:
            amounts[str(self.draw_two)] = 2
        if self.draw_cards:
            amounts.update(self.draw_cards)
        return amounts

    @cached_property
    def debts(self) -> tuple[int, ...]:
        """How many cards each card makes the next player take, listed by the card's `index`."""
        debts = [0] * len(CARDS)
        for rank_or_card, amount in self.draw_amounts.items():
            for card in CardSet.named(rank_or_card):
                debts[card.index] = amount
        return tuple(debts)

    @cached_property
    def debt_cards(self) -> CardSet:
        """The cards that make the next player take cards, such as a draw two."""
        return CardSet.of(card for card in CARDS if self.debts[card.index])

    @cached_property
    def action_cards(self) -> CardSet:
        """The cards that make the next player take cards, skip a player, or reverse play."""
        return self.debt_cards | CardSet.of_rank(self.skip) | CardSet.of_rank(self.reverse)

    def fitting(
        self, top: Card, suit: Suit | None, owed: int = 0, wild: Rank | None = None
    ) -> CardSet:
        """Return the cards that go on `top` when `suit` is in force and `owed` cards are owed.

        A `suit` of None allows any card. `wild` is the player's wild rank, if not the starting one.
        """
        if suit is None:
            return ALL_CARDS
        matching_mask = RANK_BITS[top.rank.index] | SUIT_BITS[suit.value]
        if owed:  # Only a matching draw card passes the cards owed on, and only with `stacking`.
            return CardSet(matching_mask & self.debt_cards.mask) if self.stacking else NO_CARDS
        if self.wild_must_match:
            return CardSet(matching_mask)
        wild_rank = wild or self.wild
        return CardSet(matching_mask | RANK_BITS[wild_rank.index])

    def suit_after(self, card: Card, called_suit: Suit | None) -> Suit | None:
        """Return the suit in force once a card is played, or None if any card may follow."""
        if card.rank is self.wild and self.after_wild == "any":
            return None
        return called_suit or card.suit

    @cached_property
    def legal_moves_by_key(self) -> MoveCache:
        """A table of legal moves. A key packs the playable cards with any draw or pass allowed."""
        return move_cache(self.calling_cards)

    @cached_property
    def suit_and_fitting_by_play(self) -> dict[int, AfterPlay]:
        """A table from a one-card play's `index` to the suit to follow and the cards that fit."""
        return after_plays(self)

    @cached_property
    def _comparison_key(self) -> tuple[object, ...]:
        """The values that `==` compares.

        `draw_two` and `draw_cards` can say the same thing in two ways. So their joint effect,
        `debts`, is compared in their place.
        """
        others = (name for name in FIELDS if name not in ("draw_two", "draw_cards"))
        return self.debts, *(getattr(self, name) for name in others)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self._comparison_key == other._comparison_key

    def __hash__(self) -> int:
        return hash(self._comparison_key)

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        # Pickle only the fields that differ from classic, and none of the cached tables.
        return partial(Rules, **changes_from(CLASSIC, self)), ()

    def __repr__(self) -> str:
        """Return code that makes these rules, as changes to the nearest preset."""
        preset, changes = nearest_preset(self)
        arguments = ", ".join(f"{name}={value!r}" for name, value in changes.items())
        if preset == "classic":
            return f"Rules({arguments})"
        return f"{preset.upper()}.replace({arguments})" if changes else preset.upper()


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
    """Return an argument that should be a Rules value, or raise ValueError."""
    if not isinstance(rules, Rules):
        raise ValueError(
            f"rules must be CLASSIC, FAMILY, COUNTDOWN, SOLITAIRE or a value such as "
            f"Rules(skip='Q'), not {quoted(rules)}."
        )
    return rules


def changes_from(preset: Rules, rules: Rules) -> dict[str, Any]:
    """Return the fields in which `rules` differ from `preset`, as values that JSON can hold."""
    changes = {}
    for name in FIELDS:
        value = getattr(rules, name)
        if value != getattr(preset, name):
            changes[name] = _for_json(value)
    return changes


def _for_json(value: object) -> object:
    """Return a field's value as JSON can hold it: a rank as text, and a mapping as a dict."""
    if isinstance(value, Mapping):
        return dict(value)
    return str(value) if isinstance(value, Rank) else value


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """Return the name of the preset that is closest to these rules, and the changes it needs.

    Solitaire is considered only if the rules are for one player.
    """

    def distance(preset: str) -> float:
        """Count the fields that differ from a preset.

        A field that goes back to its classic value counts for more, because taking a rule away from
        a preset is harder to follow than adding a rule.
        """
        differing = changes_from(PRESETS[preset], rules)
        added_count = sum(rules.is_changed(name) for name in differing)  # not classic in `rules`
        taken_away_count = len(differing) - added_count
        return added_count + 1.5 * taken_away_count

    candidates = [name for name in PRESETS if name != "solitaire" or rules.players == 1]
    nearest = min(candidates, key=distance)
    return nearest, changes_from(PRESETS[nearest], rules)


def actions(
    rules: Rules, cards: Sequence[Card], seat: int, direction: int, owed: int, can_draw: bool
) -> Effects:
    """Return the effects of playing some cards of one rank: a reverse, skips, or cards owed.

    `seat` plays the cards. `owed` is how many cards that seat had to take, and a draw card passes
    those on with its own added. `can_draw` says whether any card is left to draw.
    """
    rank = cards[0].rank
    if rank is rules.reverse:
        return Effects(reversed=len(cards) % 2 == 1)  # Two reverses cancel.
    if rank is rules.skip:
        skip_count = min(len(cards), rules.players - 1)  # A player never skips their own turn.
        skipped = [(seat + direction * step) % rules.players for step in range(1, skip_count + 1)]
        return Effects(skipped=tuple(skipped))
    added_draws = sum([rules.debts[card.index] for card in cards])
    if added_draws == 0:
        return NO_EFFECTS
    return Effects(owed=owed + added_draws) if can_draw else Effects(nothing_to_take=True)


def blocked_outcome(rules: Rules, hand_masks: Sequence[int], levels: Levels | None) -> Outcome:
    """Return who wins a game that cannot go on.

    The lowest Countdown level wins, if there are `levels`. After that the fewest cards or points
    win. A solitaire is simply lost.
    """
    if rules.players == 1:
        return Outcome((), "stuck")
    if rules.blocked == "points":
        hand_scores = [rules.points(from_bits(mask)) for mask in hand_masks]
    else:
        hand_scores = [mask.bit_count() for mask in hand_masks]
    # Pairs compare by level first. With no levels every seat gets 0, so the hands alone decide.
    standings = list(zip(levels or [0] * len(hand_masks), hand_scores, strict=True))
    best = min(standings)
    winners = [seat for seat, standing in enumerate(standings) if standing == best]
    return Outcome(tuple(winners), "blocked")
