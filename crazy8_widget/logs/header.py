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
from .lines import LogLine, SeatsByName, unquote

HEADER_KINDS = frozenset({"rules", "hand", "pile", "stock", "suit", "first", "seed", "levels"})
# The rules of a game that has no `rules:` line, by its number of hands.
DefaultRules = Callable[[int], Rules]
_CONSTANTS = {"true": True, "false": False, "none": None}
_SPACED_PUNCTUATION = re.compile(" ?([=:,]) ?")
_COMMA_BEFORE_SETTING = re.compile(r",++(?=\w++=)")


class Header:
    """Collects header lines in any order, and then makes the starting position."""

    def __init__(self, first_line: int, default_rules: DefaultRules) -> None:
        self.names: list[str] = []
        self._first_line = first_line
        self._default_rules = default_rules
        self._hands: list[tuple[int, tuple[Card, ...]]] = []  # each with its line number
        self._line_by_keyword: dict[str, tuple[int, str]] = {}  # a line's number and its value
        self._cards_by_keyword: dict[str, tuple[Card, ...]] = {}  # for "pile" and "stock"
        self._cards_so_far: list[Card] = []  # from every line, to catch a card named twice

    @property
    def is_complete(self) -> bool:
        """Whether the header has what every game needs: a hand, the pile and the stock."""
        return (
            bool(self._hands)
            and "pile" in self._cards_by_keyword
            and "stock" in self._cards_by_keyword
        )

    def add(self, number: int, line: LogLine) -> None:
        """Take the header line that has this line number, or raise ValueError.

        `line.kind` is the line's keyword, such as "pile", and `line.rest` is the text after its
        colon. The line is stored, for `finish` to build the starting position from.
        """
        if line.kind == "hand":
            self._add_hand(number, line)
            return
        if line.kind in self._line_by_keyword:
            earlier_number, _ = self._line_by_keyword[line.kind]
            raise ValueError(
                f"Line {earlier_number} is a '{line.kind}:' line too. Keep one of them."
            )
        self._line_by_keyword[line.kind] = number, line.rest
        if line.kind in ("pile", "stock"):
            self._cards_by_keyword[line.kind] = self._read_and_remember_cards(line.rest)
        if line.kind == "pile" and not self._cards_by_keyword["pile"]:
            raise ValueError("The pile needs a top card. Name one, as in 'pile: 5C'.")

    def _add_hand(self, number: int, line: LogLine) -> None:
        """Add the name and the cards of the `hand` line at line `number`, or raise ValueError."""
        if len(self.names) == MAX_PLAYERS:
            raise ValueError(
                f"This is hand number {MAX_PLAYERS + 1}, and one deck deals {MAX_PLAYERS} hands at "
                "most. Remove one, or start another game with the line 'crazy8 log 1'."
            )
        self.names.append(unquote(line.name))
        refuse_shared_names(self.names)
        self._hands.append((number, self._read_and_remember_cards(line.rest)))

    def _read_and_remember_cards(self, text: str) -> tuple[Card, ...]:
        """Return the cards in a text, and remember them. A card named twice raises ValueError."""
        cards = tuple(read_cards(text))
        self._cards_so_far += cards
        refuse_repeats(self._cards_so_far)
        return cards

    def finish(self) -> Start:
        """Return the starting position. Raises LogError, with the line at fault."""
        self._require_hands_and_piles()
        rules = self._rules()
        for number, hand in self._hands:
            with _at_line(number):
                check_hand(hand, rules)
        start = Start(
            rules=rules,
            hands=tuple(hand for _, hand in self._hands),
            pile=self._cards_by_keyword["pile"],
            stock=self._cards_by_keyword["stock"],
            suit=None,
            first=self._first_seat(),
            seed=self._seed(),
            levels=self._levels(rules),
        )
        return self._with_suit(start)

    def _require_hands_and_piles(self) -> None:
        """Raise LogError if the header has no hand, no pile or no stock."""
        if not self._hands:
            missing = "'hand' line above its moves. Add one like 'hand Ann: 5D KH 8S'"
        elif "pile" not in self._cards_by_keyword:
            missing = "'pile:' line above its moves. Add one like 'pile: 5C'"
        elif "stock" not in self._cards_by_keyword:
            missing = "'stock:' line above its moves. Add one, even with no cards"
        else:
            return
        raise LogError(f"This game has no {missing}.", self._first_line)

    def _rules(self) -> Rules:
        """Return the rules of the `rules:` line, or else the usual ones for this many hands."""
        with self._reading_line("rules") as text:
            if text is None:
                return self._default_rules(len(self._hands))
            return parse_rules(text, len(self._hands))

    def _first_seat(self) -> int:
        """Return the seat that the `first:` line names, or else 0."""
        with self._reading_line("first") as text:
            return 0 if text is None else SeatsByName(self.names).seat_of(text)

    def _seed(self) -> int | None:
        """Return the deal's number, if there is a `seed:` line."""
        with self._reading_line("seed") as text:
            return None if text is None else read_seed(_number(text))

    def _levels(self, rules: Rules) -> tuple[int, ...] | None:
        """Return each seat's level in Countdown, if a `levels:` line changes them."""
        with self._reading_line("levels") as text:
            if text is None:
                return None
            given = [_number(word) for word in text.replace(",", " ").split()]
            return read_levels(given, rules.starting_levels)

    def _with_suit(self, start: Start) -> Start:
        """Return a starting position with the suit that any `suit:` line names, checked."""
        with self._reading_line("suit") as text:
            if text is not None:
                start = start._replace(suit=read_suit(text))
                check(start)
        return start

    @contextmanager
    def _reading_line(self, keyword: str) -> Iterator[str | None]:
        """Hand a `with` block the text after `keyword:`, or None if the header has no such line.

        A ValueError in the block becomes a LogError at that line, or else at the game's first line.
        """
        number, text = self._line_by_keyword.get(keyword, (self._first_line, None))
        with _at_line(number):
            yield text


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    """Turn a ValueError in the `with` block into a LogError at this line number."""
    try:
        yield
    except ValueError as error:
        raise LogError(str(error), number) from None


def _number(text: str) -> int | str:
    """Return digits as a number. Any other text is returned as it is, for a check to refuse."""
    return int(text) if re.fullmatch("[0-9]{1,30}", text) else text


def parse_rules(text: str, hand_count: int | None = None) -> Rules:
    """Return the Rules that a text such as `classic skip=Q` describes, or raise ValueError.

    `hand_count` is how many hands the log deals, if that is known. It sets the number of players.
    """
    preset, settings = _split_rules(text)
    changes = _read_settings(settings)
    if hand_count is None:
        return PRESETS[preset].replace(**changes)
    players = changes.setdefault("players", hand_count)
    if players != hand_count:
        raise ValueError(
            f"The number of hands is {hand_count}, not {quoted(players)}. Leave players out."
        )
    is_plain_preset = not settings and PRESETS[preset].players == hand_count
    if is_plain_preset:
        return PRESETS[preset]  # This saves making and checking new rules.
    # A hand limit is for one player only. `replace` would refuse solitaire's limit too, but its
    # error would name `hand_limit`, which the log never wrote.
    inherits_hand_limit = preset == "solitaire" and "hand_limit" not in changes
    if inherits_hand_limit and hand_count > 1:
        raise ValueError(f"Solitaire has one hand, not {hand_count}. Write 'rules: classic'.")
    return PRESETS[preset].replace(**changes)


def _split_rules(text: str) -> tuple[str, list[str]]:
    """Return the preset that a `rules:` line names, and each `name=value` that follows it."""
    text = " ".join(text.lower().split())
    text = _SPACED_PUNCTUATION.sub(r"\1", text)  # "skip = q" becomes "skip=q", one word.
    text = text.removeprefix("rules:").strip(",")
    words = _COMMA_BEFORE_SETTING.sub(" ", text).split()
    preset = words[0] if words else ""
    if preset not in PRESETS:
        raise ValueError(
            f"The rules start with {listed(list(PRESETS), 'or')}, not {quoted(preset)}. "
            "Write them like 'rules: classic skip=Q'."
        )
    return preset, words[1:]


def _read_settings(settings: list[str]) -> dict[str, object]:
    """Return the value of each rule that a list of `name=value` texts sets."""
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
    """Return the value that a text gives the rule called `name`. `Rules` checks it later."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if name == "draw_cards":
        return _read_draw_cards(text)
    is_rank = name in FIELDS and FIELDS[name].read is rank_field
    return text if is_rank else _number(text)  # A rank such as "2" must stay text.


def _read_draw_cards(text: str) -> dict[str, int | str]:
    """Turn a text such as `2:2,QS:5` into the number of cards owed for each rank or card."""
    amounts: dict[str, int | str] = {}
    for entry in text.split(","):
        key, _, amount = entry.partition(":")
        if not amount:
            raise ValueError(f"{quoted(entry)} has no amount. Write like draw_cards=2:2,QS:5.")
        if key in amounts:
            raise ValueError(f"draw_cards names {quoted(key)} twice. Keep one of them.")
        amounts[key] = _number(amount)
    return amounts
