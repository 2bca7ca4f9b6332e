"""The lines above a game's moves: its rules, its players and where the cards lie."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine.cards.card import Card, read_cards, read_suit
from ..engine.cards.piles import refuse_repeats
from ..engine.cards.seeds import read_seed
from ..engine.checks import quoted
from ..engine.game.players import refuse_shared_names
from ..engine.game.start import Start, check, check_hand, read_levels
from ..engine.rules.rules import FIELDS, PRESETS, Rules
from ..engine.rules.validation import MAX_PLAYERS, rank_field
from ..engine.sentences.grammar import listed
from .errors import LogError
from .lines import LogLine, Seats, unquote

HEADER_KINDS = frozenset({"rules", "hand", "pile", "stock", "suit", "first", "seed", "levels"})
# The rules of a game that has no `rules:` line, by its number of hands.
DefaultRules = Callable[[int], Rules]
_CONSTANTS = {"true": True, "false": False, "none": None}


class Header:
    """Collects header lines in any order, and then makes the starting position."""

    def __init__(self, first_line: int, default_rules: DefaultRules) -> None:
        self.names: list[str] = []
        self._first_line, self._default_rules = first_line, default_rules
        self._hands: list[tuple[int, tuple[Card, ...]]] = []
        self._lines: dict[str, tuple[int, str]] = {}
        self._cards: dict[str, tuple[Card, ...]] = {}
        self._named: list[Card] = []

    @property
    def is_complete(self) -> bool:
        """Whether the lines that every game needs have come."""
        return bool(self._hands) and self._cards.keys() >= {"pile", "stock"}

    def add(self, number: int, line: LogLine) -> None:
        """Take one line, or raise ValueError."""
        if line.kind == "hand":
            self._add_hand(number, line)
            return
        if line.kind in self._lines:
            raise ValueError(
                f"Line {self._lines[line.kind][0]} is a '{line.kind}:' line too. Keep one of them."
            )
        self._lines[line.kind] = number, line.rest
        if line.kind in ("pile", "stock"):
            self._cards[line.kind] = self._new_cards(line.rest)
        if line.kind == "pile" and not self._cards["pile"]:
            raise ValueError("The pile needs a top card. Name one, as in 'pile: 5C'.")

    def _add_hand(self, number: int, line: LogLine) -> None:
        if len(self.names) == MAX_PLAYERS:
            raise ValueError(
                f"This is hand number {MAX_PLAYERS + 1}, and one deck deals {MAX_PLAYERS} hands at "
                "most. Remove one, or start another game with the line 'crazy8 log 1'."
            )
        self.names.append(unquote(line.name))
        refuse_shared_names(self.names)
        self._hands.append((number, self._new_cards(line.rest)))

    def _new_cards(self, text: str) -> tuple[Card, ...]:
        cards = tuple(read_cards(text))
        self._named += cards
        refuse_repeats(self._named)
        return cards

    def finish(self) -> Start:
        """The starting position. Raises LogError, with the line at fault."""
        self._require_hands_and_piles()
        with self._reading("rules") as text:
            seats = len(self._hands)
            rules = self._default_rules(seats) if text is None else parse_rules(text, seats)
        for number, hand in self._hands:
            with _at_line(number):
                check_hand(hand, rules)
        with self._reading("first") as text:
            first = 0 if text is None else Seats(self.names)[text]
        with self._reading("seed") as text:
            seed = None if text is None else read_seed(_number(text))
        with self._reading("levels") as text:
            given = None if text is None else map(_number, text.replace(",", " ").split())
            levels = read_levels(given, rules.starting_levels)
        with self._reading("suit") as text:
            hands = tuple(hand for _, hand in self._hands)
            suit = None if text is None else read_suit(text)
            start = Start(
                rules, hands, self._cards["pile"], self._cards["stock"], suit, first, seed, levels
            )
            if suit:
                check(start)
        return start

    def _require_hands_and_piles(self) -> None:
        for found, example in (
            (self._hands, "'hand' line above its moves. Add one like 'hand Ann: 5D KH 8S'"),
            ("pile" in self._cards, "'pile:' line above its moves. Add one like 'pile: 5C'"),
            ("stock" in self._cards, "'stock:' line above its moves. Add one, even with no cards"),
        ):
            if not found:
                raise LogError(f"This game has no {example}.", self._first_line)

    @contextmanager
    def _reading(self, kind: str) -> Iterator[str | None]:
        number, text = self._lines.get(kind, (self._first_line, None))
        with _at_line(number):
            yield text


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise LogError(str(error), number) from None


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,30}", text) else text


def parse_rules(text: str, hands: int | None = None) -> Rules:
    """The rules of a `rules:` line, for a number of hands if that is known. Raises ValueError."""
    tight = re.sub(" ?([=:,]) ?", r"\1", " ".join(text.lower().split()))
    tight = tight.removeprefix("rules:").strip(",")
    preset, *settings = re.sub(r",++(?=\w++=)", " ", tight).split() or [""]
    if preset not in PRESETS:
        raise ValueError(
            f"The rules start with {listed([*PRESETS], 'or')}, not {quoted(preset)}. "
            "Write them like 'rules: classic skip=Q'."
        )
    changes = _read_settings(settings)
    if hands is None:
        return PRESETS[preset].replace(**changes)
    if changes.setdefault("players", hands) != hands:
        raise ValueError(
            f"The number of hands is {hands}, not {quoted(changes['players'])}. Leave players out."
        )
    if not settings and PRESETS[preset].players == hands:
        return PRESETS[preset]
    if preset == "solitaire" and hands > 1 and "hand_limit" not in changes:
        raise ValueError(f"Solitaire has one hand, not {hands}. Write 'rules: classic'.")
    return PRESETS[preset].replace(**changes)


def _read_settings(settings: list[str]) -> dict[str, object]:
    changes: dict[str, object] = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if not value:
            raise ValueError(f"{quoted(setting)} sets no rule. Write one like draw_limit=1.")
        if name in changes:
            raise ValueError(f"{quoted(name)} is set twice. Keep one of them.")
        changes[name] = _read_value(name, value)
    return changes


def _read_value(name: str, text: str) -> object:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if name == "draw_cards":
        return _read_draw_cards(text)
    return text if name in FIELDS and FIELDS[name].read is rank_field else _number(text)


def _read_draw_cards(text: str) -> dict[str, int | str]:
    amounts: dict[str, int | str] = {}
    for entry in text.split(","):
        key, _, amount = entry.partition(":")
        if not amount:
            raise ValueError(f"{quoted(entry)} has no amount. Write like draw_cards=2:2,QS:5.")
        if key in amounts:
            raise ValueError(f"draw_cards names {quoted(key)} twice. Keep one of them.")
        amounts[key] = _number(amount)
    return amounts
