"""The checks of a game that has just been made: its players, its hands and its pile."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import sleep

from .....engine.cards.card import CARDS, Card
from .....engine.rules.rules import Rules
from .....engine.sentences.grammar import and_list, card_count
from .....language import gettext, gettext_noop
from ..calls import CardLayout, Cards, OtherValue
from ..explanations import (
    explain_error,
    explain_missing,
    explain_no_class,
    explain_sharing,
    not_written,
)
from ..harness import experiments
from ..interface import members_of
from ..program import NewGame, StudentProgram
from .findings import Check, CheckResult, Finding
from .objects import finding_for_error, missing_code

_DEALS = 500  # A crash on one deal in 52 is missed once in 16,000 markings.
_ENOUGH_ERRORS = 20
_MOST_SECONDS_PAUSED = 3.0
_FEWEST_DEALS = 4
_MEMBER_NAMES = {"stock": "deck.cards", "hands": "hand.cards"}
_SAME_GAMES = gettext_noop("Every Game() dealt the same cards. Shuffle the deck before you deal.")
_SAME_LAUNCHES = gettext_noop(
    "The first game was the same each time that the program ran. Take out any random.seed()."
)


@dataclass(frozen=True)
class DealCheck(Check):
    """A check of each new game. It looks at the `parts` of the layout that it names.

    `problem` is given the layout, the program and a new deck's cards. It returns what is wrong.
    """

    parts: tuple[str, ...]
    problem: Callable[[CardLayout, StudentProgram, Cards], str | None]


def _problem_with_players(layout: CardLayout, program: StudentProgram, deck: Cards) -> str | None:
    """Return a sentence if a new game has the wrong number of players, or else None."""
    if len(layout.hands) == program.rules.players:
        return None
    return gettext("The length of `players` is {count}.").format(count=len(layout.hands))


def _problem_with_hands(layout: CardLayout, program: StudentProgram, deck: Cards) -> str | None:
    """Return a sentence on what is wrong with a new game's hands, or None if nothing is.

    Each hand must have the right size, and hold only cards.
    """
    sizes = [len(hand) for hand in layout.hands] or [0]  # With no hands, say "0 cards".
    if set(sizes) == {program.rules.cards_dealt}:
        return _problem_with_non_cards([card for hand in layout.hands for card in hand])
    # Translators: {sizes} is such as "6 cards and 7 cards".
    return gettext("Game() dealt {sizes}.").format(sizes=and_list([*map(card_count, sizes)]))


def _problem_with_pile(layout: CardLayout, program: StudentProgram, deck: Cards) -> str | None:
    """Return a sentence unless a new game's pile holds just one item, and that item is a Card."""
    if len(layout.pile) == 1:
        return _problem_with_non_cards(list(layout.pile))
    sentence = gettext("Game() started the pile with {cards}.")
    return sentence.format(cards=card_count(len(layout.pile)))


def _problem_with_non_cards(values: list[object]) -> str | None:
    """Return a sentence on the first dealt value that is not a card, or None if all are cards."""
    for value in values:
        if not isinstance(value, Card):
            return gettext("Game() dealt {value}, which is not a card.").format(value=value)
    return None


def _problem_with_card_places(
    layout: CardLayout, program: StudentProgram, deck: Cards
) -> str | None:
    """Return a sentence on how a deal mishandled the cards of a new `deck`, or else None.

    Each card must be in exactly one place, and some cards must have left the stock.
    """
    in_game = Counter(layout.all_cards())
    if in_game == Counter(deck) and len(layout.stock) < len(deck):
        return None
    extra_cards = list(in_game - Counter(deck))
    if extra_cards:
        sentence = gettext("After Game(), {card} is there once too often. Deal it from the deck.")
        return sentence.format(card=program.names.text(extra_cards[0]))
    lost_cards = list(Counter(deck) - in_game)
    if lost_cards:
        sentence = gettext("After Game(), {card} is in no hand, and not in the pile or the deck.")
        return sentence.format(card=program.names.text(lost_cards[0]))
    return gettext("Game() dealt no cards.")


def _problem_with_start(layout: CardLayout, program: StudentProgram, deck: Cards) -> str | None:
    """Return a sentence if a new game's `turn` or `suit` is wrong, or else None.

    The right suit is that of the top card, so a pile with no top card is reported too.
    """
    if layout.turn not in (0, 1):
        sentence = gettext("After {call}, `turn` was {turn}. It should be 0 or 1.")
        return sentence.format(call="Game()", turn=layout.turn)
    if not layout.pile or not isinstance(layout.pile[-1], Card):
        # There is no top card to take the suit from, so that is the problem to tell.
        with_only_top_of_pile = layout._replace(pile=layout.pile[-1:])
        return _problem_with_pile(with_only_top_of_pile, program, deck)
    if layout.suit is layout.pile[-1].suit:
        return None
    if isinstance(layout.suit, OtherValue):
        sentence = gettext("After Game(), `suit` was {value}. Set it to the top card's own `suit`.")
        return sentence.format(value=layout.suit)
    sentence = gettext("Game() turned up {card}, but the suit to follow was {suit}.")
    names = program.names
    return sentence.format(card=names.text(layout.pile[-1]), suit=names.suit_text(layout.suit))


_TWO_PLAYERS = DealCheck(
    "setup.two_players",
    "setup",
    "Game",
    gettext_noop("A game has two players."),
    ("hands",),
    _problem_with_players,
)
_HAND_SIZE = DealCheck(
    "deal.hand_size",
    "deal",
    "Game",
    # Translators: {hand_size} is a phrase such as "7 cards".
    gettext_noop("Each hand gets {hand_size}."),
    ("hands",),
    _problem_with_hands,
)
_PILE = DealCheck(
    "deal.pile",
    "deal",
    "Game",
    gettext_noop("One card is turned up to start the pile."),
    ("pile",),
    _problem_with_pile,
)
_EACH_CARD_ONCE = DealCheck(
    "deal.each_card_once",
    "deal",
    "Game",
    gettext_noop("After the deal, each card is in just one place."),
    ("stock", "hands", "pile"),
    _problem_with_card_places,
)
_START = DealCheck(
    "deal.start",
    "deal",
    "Game",
    gettext_noop("A game starts with the top card's suit to follow, and with turn 0 or 1."),
    ("pile", "suit", "turn"),
    _problem_with_start,
)
_CAN_BE_MADE = Check("deal.made", "deal", "Game", gettext_noop("Game() works on every deal."))
_OWN_CARDS = Check(
    "deal.own_cards", "deal", "Game", gettext_noop("Each game has its own deck and hands.")
)
_GAMES_DIFFER = Check("deal.games", "deal", "Game", gettext_noop("Each game deals other cards."))
_LAUNCHES_DIFFER = Check(
    "deal.launches", "deal", "Game", gettext_noop("Each launch of the program deals other cards.")
)


def _layout_checks(rules: Rules) -> list[DealCheck]:
    """Return the checks of where a new game's cards lie. Solitaire has no players or turn."""
    if rules.players == 1:
        return [_HAND_SIZE, _PILE, _EACH_CARD_ONCE]
    return [_TWO_PLAYERS, _HAND_SIZE, _PILE, _EACH_CARD_ONCE, _START]


def deal_checks(rules: Rules) -> list[Check]:
    """Return the checks of a new game."""
    return [_CAN_BE_MADE, *_layout_checks(rules), _OWN_CARDS, _GAMES_DIFFER, _LAUNCHES_DIFFER]


def make_games(program: StudentProgram) -> list[NewGame]:
    """Return some hundreds of new games, or fewer if `Game()` keeps failing or pausing."""
    deals: list[NewGame] = []
    error_count = 0
    paused_before = program.seconds_paused
    while len(deals) < _DEALS and error_count < _ENOUGH_ERRORS:
        deals.append(program.deal())
        if deals[-1].error:
            error_count += 1
        has_paused_too_long = program.seconds_paused - paused_before > _MOST_SECONDS_PAUSED
        if has_paused_too_long and len(deals) >= _FEWEST_DEALS:
            break
    return deals


def judge_deals(program: StudentProgram, deals: list[NewGame]) -> list[Finding]:
    """Return the finding of each check of a new game, given the games that `Game()` made.

    The check that launches the program again is left to `judge_launches`. If `Game()` is not
    written or never worked, each finding says that instead.
    """
    checks = [check for check in deal_checks(program.rules) if check is not _LAUNCHES_DIFFER]
    made = [deal for deal in deals if not deal.error]
    if not made or "__init__" in program.unwritten.get("Game", []):
        return [_finding_without_a_game(check, program, deals) for check in checks]
    deck = program.names.cards(program.observe(experiments.new_deck).value or [])
    return [
        _judge_making(deals),
        *(_judge_layouts(check, made, program, deck) for check in _layout_checks(program.rules)),
        _judge_sharing(program),
        _judge_variety(made),
    ]


def _finding_without_a_game(check: Check, program: StudentProgram, deals: list[NewGame]) -> Finding:
    """Return a check's finding for a program whose `Game()` is not written, or always fails."""
    unwritten_finding = missing_code(check, "__init__", program)
    if unwritten_finding:
        return unwritten_finding
    assert deals[0].error
    return finding_for_error(check, "Game()", deals[0].error)


def _judge_making(deals: list[NewGame]) -> Finding:
    """Return the finding for whether `Game()` returned without an error on every deal."""
    for deal in deals:
        if deal.error:
            return finding_for_error(_CAN_BE_MADE, "Game()", deal.error)
    return Finding(_CAN_BE_MADE, CheckResult.PASSED)


def _judge_layouts(
    check: DealCheck, deals: list[NewGame], program: StudentProgram, deck: Cards
) -> Finding:
    """Run one check on each of some new games, and return the first failure or else a pass.

    A game also fails if a part that the check needs, such as its pile, could not be read. `deck` is
    the cards of the program's new deck.
    """
    for deal in deals:
        unread = [part for part in check.parts if part in deal.unread]
        if unread:
            return Finding(check, CheckResult.FAILED, partial(_explain_unread, unread[0], program))
        if check.problem(deal.layout, program, deck) is not None:
            explain = partial(check.problem, deal.layout, program, deck)
            return Finding(check, CheckResult.FAILED, explain)
    return Finding(check, CheckResult.PASSED)


def _explain_unread(part: str, program: StudentProgram) -> str:
    """Return the sentence for a part of a new game's layout that could not be read.

    `part` is "stock", "pile", "hands", "suit" or "turn". The sentence names the attribute of the
    student's game that should hold that part.
    """
    if part == "hands" and program.rules.players > 1:
        return gettext("The marker cannot read `players[0].hand.cards`. Make a list of Players.")
    if part == "pile":
        return gettext("The marker cannot read `pile`. Make it a list of cards.")
    return explain_missing("Game", [_MEMBER_NAMES.get(part, part)])


def _judge_sharing(program: StudentProgram) -> Finding:
    """Return the outcome of the check that each game has its own lists of cards.

    A failure names the first list that all objects of a class share.
    """
    if not program.shared:
        return Finding(_OWN_CARDS, CheckResult.PASSED)
    name, member = next(iter(program.shared.items()))
    return Finding(_OWN_CARDS, CheckResult.FAILED, partial(explain_sharing, name, member))


def _judge_variety(deals: list[NewGame]) -> Finding:
    """Return the finding for whether the games of one run were dealt different cards."""
    if _deals_differ(deals):
        return Finding(_GAMES_DIFFER, CheckResult.PASSED)
    explain = partial(gettext, _SAME_GAMES)
    return Finding(_GAMES_DIFFER, CheckResult.FAILED, explain)


def _deals_differ(deals: list[NewGame]) -> bool:
    """Return whether some new games do not all have the same cards in the same places."""
    return len({tuple(deal.layout.all_cards()) for deal in deals}) > 1


def judge_launches(program: StudentProgram, deals: list[NewGame], seed: int) -> Finding:
    """Run the program afresh a few times, and return the finding for whether its deals differ.

    This catches a fixed `random.seed()`. `deals` are the games from the first run, which show
    whether the program shuffles at all. The new runs get seeds that follow on from `seed`.
    """
    made = [deal for deal in deals if not deal.error]
    if not made or "__init__" in program.unwritten.get("Game", []):
        return _finding_without_a_game(_LAUNCHES_DIFFER, program, deals)
    games_differ = _deals_differ(made)
    if _launches_differ(program, seed, games_differ):
        return Finding(_LAUNCHES_DIFFER, CheckResult.PASSED)
    # A program whose objects share a list is loaded anew for each game. With a fixed seed, all its
    # games are then alike even if it shuffles.
    may_shuffle = games_differ or bool(program.shared)
    advice = _SAME_LAUNCHES if may_shuffle else _SAME_GAMES
    return Finding(_LAUNCHES_DIFFER, CheckResult.FAILED, partial(gettext, advice))


def _launches_differ(program: StudentProgram, seed: int, games_differ: bool) -> bool:
    """Launch the program two or three times, and return whether its first deals differ.

    Each launch gets another seed, so equal deals mean that the program sets a seed of its own.
    `games_differ` says whether the games within one launch differ.
    """
    first_games = [_first_game(program, seed + 1), _first_game(program, seed + 2)]
    if games_differ and not _deals_differ(first_games):
        # A program that takes its seed from the clock is right, but deals the same cards twice
        # within one second. So wait, and launch it once more.
        sleep(1)
        first_games.append(_first_game(program, seed + 3))
    return _deals_differ(first_games)


def _first_game(program: StudentProgram, seed: int) -> NewGame:
    """Launch the program with a seed, and return the first game that it manages to make.

    If several tries all fail, the last try is returned, with its `error` set.
    """
    program.launch(seed)
    for _ in range(_ENOUGH_ERRORS):
        deal = program.deal()
        if not deal.error:
            break
    return deal


def first_problem(program: StudentProgram, new_game: NewGame) -> str | None:
    """Return why a game that the program has just dealt cannot be played, or None if it can."""
    for name in members_of(program.rules):
        if not program.has_class(name):
            return explain_no_class(name)
        if "__init__" in program.unwritten[name]:
            return not_written(f"{name}.__init__")
    if new_game.error:
        return explain_error("Game()", new_game.error)
    for check in _layout_checks(program.rules):
        finding = _judge_layouts(check, [new_game], program, CARDS)
        if finding.result is not CheckResult.PASSED:
            return finding.explain()
    return None
