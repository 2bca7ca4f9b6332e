"""The checks of the lines `playing`, `drawing`, `turns`, `winning` and `playable`."""

from dataclasses import dataclass
from typing import NamedTuple

from .....engine.rules.rules import Rules
from .....language import gettext_noop
from ..referee import CallKind
from ..trials import Effect
from .examples import example_calls
from .findings import Check


class CheckStep(NamedTuple):
    """Calls of one kind must get these effects right."""

    kind: CallKind
    effects: Effect = Effect.ALL


@dataclass(frozen=True)
class PlayCheck(Check):
    """A check that passes if all its steps do. It stops at the first that fails."""

    steps: tuple[CheckStep, ...]


def _check(line: str, key: str, message: str, *steps: CheckStep) -> PlayCheck:
    """Return a check on `Game` that counts towards one `line` of the rubric.

    `key` names the check within that line, and `message` is what the student reads.
    """
    return PlayCheck(f"{line}.{key}", line, "Game", message, steps)


# Doing nothing never passes. So a check of something that must not happen ends with one of these.
_A_CARD_IS_PLAYED = CheckStep(CallKind.PLAY_SUIT, Effect.ACCEPTANCE)
_A_CARD_IS_DRAWN = CheckStep(CallKind.DRAW_LAST, Effect.CARDS)
_A_GAME_IS_OVER = CheckStep(CallKind.OVER_BY_EMPTY_HAND)
_A_GAME_IS_LOST = CheckStep(CallKind.LOST_WITH_NO_STOCK)
_ALL_BUT_THE_TURN = Effect.CARDS | Effect.SUIT

_PLAYING = [
    _check(
        "playing",
        "same_suit",
        gettext_noop("A card of the same suit can be played."),
        _A_CARD_IS_PLAYED,
    ),
    _check(
        "playing",
        "same_rank",
        gettext_noop("A card of the same rank can be played."),
        CheckStep(CallKind.PLAY_RANK, Effect.ACCEPTANCE),
    ),
    _check(
        "playing",
        "wild",
        # Translators: {wild} is a phrase such as "an eight" or "a queen".
        gettext_noop("{wild} can be played on any card."),
        CheckStep(CallKind.PLAY_WILD, Effect.ACCEPTANCE),
    ),
    _check(
        "playing",
        "misfit",
        gettext_noop("A card that does not fit is refused."),
        CheckStep(CallKind.PLAY_MISFIT, _ALL_BUT_THE_TURN),
        _A_CARD_IS_PLAYED,
    ),
    _check(
        "playing",
        "leaves_hand",
        gettext_noop("A played card leaves the hand."),
        CheckStep(CallKind.PLAY_SUIT, Effect.HANDS),
    ),
    _check(
        "playing",
        "tops_pile",
        gettext_noop("A played card goes on top of the pile."),
        CheckStep(CallKind.PLAY_SUIT, Effect.PILE),
    ),
]
_CLASSIC = [
    _check(
        "playing",
        "new_suit",
        gettext_noop("A played card's suit becomes the suit to follow."),
        CheckStep(CallKind.PLAY_RANK, _ALL_BUT_THE_TURN),
        CheckStep(CallKind.PLAY_SUIT, Effect.SUIT),
    ),
    _check(
        "playing",
        "call",
        # Translators: {wild} is a phrase such as "an eight" or "a queen".
        gettext_noop("{wild} calls the suit to follow."),
        CheckStep(CallKind.PLAY_WILD, _ALL_BUT_THE_TURN),
    ),
    _check(
        "playing",
        "called_suit",
        gettext_noop("The called suit must be followed."),
        CheckStep(CallKind.PLAY_UNCALLED_SUIT, _ALL_BUT_THE_TURN),
        CheckStep(CallKind.PLAY_CALLED_SUIT, Effect.ACCEPTANCE),
    ),
    _check(
        "playing",
        "computer",
        gettext_noop("The computer plays a card that fits."),
        CheckStep(CallKind.COMPUTER_PLAYS, _ALL_BUT_THE_TURN),
    ),
    _check(
        "drawing",
        "until_fit",
        gettext_noop("Drawing goes on until a card fits."),
        CheckStep(CallKind.DRAW_SEVERAL, _ALL_BUT_THE_TURN),
    ),
    _check(
        "drawing",
        "first_fit",
        gettext_noop("Drawing stops at the first card that fits."),
        CheckStep(CallKind.DRAW_ONE, _ALL_BUT_THE_TURN),
    ),
    _check(
        "drawing",
        "last_card",
        gettext_noop("The last card of the stock can be drawn."),
        _A_CARD_IS_DRAWN,
    ),
    _check(
        "drawing",
        "runs_out",
        gettext_noop("Drawing stops when the stock runs out."),
        CheckStep(CallKind.DRAW_ALL_AND_PASS, _ALL_BUT_THE_TURN),
        CheckStep(CallKind.DRAW_FROM_NOTHING, _ALL_BUT_THE_TURN),
    ),
    _check(
        "drawing",
        "needless",
        gettext_noop("A player who can play draws nothing."),
        CheckStep(CallKind.DRAW_WITH_A_FIT, _ALL_BUT_THE_TURN),
        _A_CARD_IS_DRAWN,
    ),
    _check(
        "drawing",
        "computer",
        gettext_noop("The computer draws until a card fits, and plays it."),
        # `take_turn` is built on `draw`, so that is tried first.
        CheckStep(CallKind.DRAW_SEVERAL, Effect.CARDS),
        _A_CARD_IS_DRAWN,
        CheckStep(CallKind.COMPUTER_DRAWS, _ALL_BUT_THE_TURN),
    ),
    _check(
        "turns",
        "play",
        gettext_noop("A play passes the turn."),
        CheckStep(CallKind.PLAY_SUIT, Effect.TURN),
    ),
    _check(
        "turns",
        "wild",
        # Translators: {wild} is a phrase such as "an eight" or "a queen".
        gettext_noop("Playing {wild} passes the turn too."),
        CheckStep(CallKind.PLAY_WILD, Effect.TURN),
    ),
    _check(
        "turns",
        "refusal",
        gettext_noop("A refused card does not pass the turn."),
        CheckStep(CallKind.PLAY_MISFIT, Effect.TURN),
        CheckStep(CallKind.PLAY_SUIT, Effect.TURN),
    ),
    _check(
        "turns",
        "draw",
        gettext_noop("Drawing a card that fits does not pass the turn."),
        CheckStep(CallKind.DRAW_ONE, Effect.TURN),
        CheckStep(CallKind.DRAW_WITH_A_FIT, Effect.TURN),
        CheckStep(CallKind.DRAW_LAST, Effect.CARDS | Effect.TURN),
    ),
    _check(
        "turns",
        "no_stock",
        gettext_noop("The turn passes when the stock runs out."),
        CheckStep(CallKind.DRAW_ALL_AND_PASS, Effect.TURN),
        CheckStep(CallKind.DRAW_FROM_NOTHING, Effect.TURN),
    ),
    _check(
        "turns",
        "computer_plays",
        gettext_noop("The computer's play passes the turn."),
        CheckStep(CallKind.COMPUTER_PLAYS, Effect.TURN),
    ),
    _check(
        "turns",
        "computer_passes",
        gettext_noop("The computer passes when it can neither play nor draw."),
        CheckStep(CallKind.DRAW_ALL_AND_PASS),
        CheckStep(CallKind.DRAW_FROM_NOTHING),
        CheckStep(CallKind.COMPUTER_PASSES),
    ),
    _check(
        "turns",
        "computer_seat",
        gettext_noop("`take_turn` plays for seat 0 too, when it has the turn."),
        CheckStep(CallKind.COMPUTER_IN_SEAT_0, Effect.HANDS | Effect.TURN),
    ),
    _check(
        "winning",
        "empty_hand",
        gettext_noop("An empty hand ends the game."),
        _A_GAME_IS_OVER,
        CheckStep(CallKind.GOES_ON),
    ),
    _check(
        "winning",
        "block",
        gettext_noop("The game ends when the stock is empty and nobody can play."),
        CheckStep(CallKind.OVER_BY_BLOCK),
        CheckStep(CallKind.GOES_ON),
    ),
    _check(
        "winning",
        "empty_stock",
        gettext_noop("An empty stock alone does not end the game."),
        CheckStep(CallKind.GOES_ON_BY_PLAYING),
        _A_GAME_IS_OVER,
    ),
    _check(
        "winning",
        "can_draw",
        gettext_noop("The game goes on while there are cards to draw."),
        CheckStep(CallKind.GOES_ON_BY_DRAWING),
        _A_GAME_IS_OVER,
    ),
    _check(
        "winning",
        "winner",
        gettext_noop("The player with no cards wins."),
        CheckStep(CallKind.WINNER_BY_EMPTY_HAND),
    ),
    _check(
        "winning",
        "fewer_cards",
        gettext_noop("In a blocked game, the smaller hand wins."),
        CheckStep(CallKind.WINNER_BY_FEWER_CARDS),
    ),
    _check(
        "winning",
        "tie",
        gettext_noop("Equal hands tie."),
        CheckStep(CallKind.WINNER_OF_TIE),
        CheckStep(CallKind.WINNER_BY_EMPTY_HAND),
    ),
]
_SOLITAIRE = [
    _check(
        "playing",
        "on_wild",
        # Translators: {wild} is a phrase such as "an eight" or "a queen".
        gettext_noop("Any card can be played on {wild}."),
        CheckStep(CallKind.PLAY_ON_WILD, Effect.CARDS),
        CheckStep(CallKind.PLAY_WILD, Effect.CARDS),
        CheckStep(CallKind.PLAY_RANK, Effect.CARDS),
    ),
    _check(
        "drawing",
        "one_card",
        gettext_noop("Drawing moves one card from the stock to the hand."),
        CheckStep(CallKind.DRAW_ONE),
    ),
    _check(
        "drawing",
        "free",
        gettext_noop("A player may draw even when a card fits."),
        CheckStep(CallKind.DRAW_WITH_A_FIT),
    ),
    _check(
        "drawing",
        "last_card",
        gettext_noop("The last card of the stock can be drawn."),
        _A_CARD_IS_DRAWN,
    ),
    _check(
        "drawing",
        "empty_stock",
        gettext_noop("Nothing is drawn from an empty stock."),
        CheckStep(CallKind.DRAW_FROM_NOTHING),
        _A_CARD_IS_DRAWN,
    ),
    _check(
        "drawing",
        "full_hand",
        # Translators: {hand_limit} is a phrase such as "12 cards".
        gettext_noop("Nothing is drawn into a hand of {hand_limit}."),
        CheckStep(CallKind.DRAW_PAST_LIMIT),
        _A_CARD_IS_DRAWN,
    ),
    _check(
        "winning",
        "won",
        gettext_noop("An empty hand wins, and no other."),
        CheckStep(CallKind.WON),
        CheckStep(CallKind.NOT_WON),
    ),
    _check(
        "winning",
        "no_stock",
        gettext_noop("The game is lost when no card fits and the stock is empty."),
        _A_GAME_IS_LOST,
        CheckStep(CallKind.GOES_ON),
    ),
    _check(
        "winning",
        "full_hand",
        # Translators: {hand_limit} is a phrase such as "12 cards".
        gettext_noop("The game is lost when no card fits in a hand of {hand_limit}."),
        CheckStep(CallKind.LOST_WITH_FULL_HAND),
        CheckStep(CallKind.GOES_ON),
    ),
    _check(
        "winning",
        "can_play",
        gettext_noop("The game is not lost while a card fits."),
        CheckStep(CallKind.GOES_ON_BY_PLAYING),
        _A_GAME_IS_LOST,
    ),
    _check(
        "winning",
        "can_draw",
        gettext_noop("The game is not lost while a card can be drawn."),
        CheckStep(CallKind.GOES_ON_BY_DRAWING),
        _A_GAME_IS_LOST,
    ),
    _check(
        "winning",
        "won_not_lost",
        gettext_noop("A game that is won is not lost."),
        CheckStep(CallKind.NOT_LOST_BY_WINNING),
        _A_GAME_IS_LOST,
    ),
]
_PLAYABLE = [
    _check(
        "playable",
        "fits",
        gettext_noop("`playable` lists the cards that match the suit or the rank."),
        CheckStep(CallKind.SOME_PLAYABLE),
    ),
    _check(
        "playable",
        "wild",
        # Translators: {wild} is a phrase such as "an eight" or "a queen".
        gettext_noop("`playable` follows the rules for {wild}."),
        CheckStep(CallKind.PLAYABLE_WITH_WILD),
    ),
    _check(
        "playable",
        "none",
        gettext_noop("`playable` returns an empty list when no card fits."),
        CheckStep(CallKind.NONE_PLAYABLE),
        CheckStep(CallKind.SOME_PLAYABLE),
    ),
]


def play_checks(rules: Rules) -> list[PlayCheck]:
    """Return the checks on how a student's game plays, draws and ends under some rules.

    A check is left out if it tests a case that cannot arise under those rules.
    """
    game_checks = _SOLITAIRE if rules.players == 1 else _CLASSIC
    return [
        check
        for check in (*_PLAYING, *game_checks, *_PLAYABLE)
        if all(example_calls(step.kind, rules) for step in check.steps)
    ]
