"""Sentences that tell a beginner what a call of theirs did, and what it should have done."""

from collections.abc import Sequence

from ....engine.cards.card import Card
from ....engine.sentences.grammar import or_list
from ....language import gettext, gettext_noop
from .calls import QUESTIONS, CallError, Cards, ErrorCause, MethodCall
from .card_names import CardNames
from .program import CALL_SECONDS
from .referee import CallKind
from .trials import Effect, Trial

# Translators: {call} is Python code, such as draw(). {error} is Python's own message.
_ERRORS = {
    ErrorCause.SLIP: gettext_noop("{call} raised {error}."),
    ErrorCause.EXCEPTION: gettext_noop("{call} raised {error}."),
    ErrorCause.ENDLESS: gettext_noop("{call} never ended {error}."),
    ErrorCause.TIMEOUT: gettext_noop("{call} never ended, or took over {seconds} seconds."),
    ErrorCause.EXITED: gettext_noop("{call} crashed Python itself."),
    ErrorCause.BLOCKED: gettext_noop(
        "{call} needs something that the marker does not give it: {error}."
    ),
    ErrorCause.GIVEN_UP: gettext_noop(
        "The marker stopped waiting for {call}. Look for an endless loop, or take out any sleep()."
    ),
    ErrorCause.NOT_SET: gettext_noop(
        "The marker could neither put cards into your Game nor play it this far. Make the checks "
        "of setup, deal and classes pass first."
    ),
    ErrorCause.NO_TOP_CARD: gettext_noop(
        "Your deck deals from the middle, so the marker cannot tell which card comes next. Deal "
        "from one end."
    ),
}
_REASONS = {
    CallKind.PLAY_SUIT: gettext_noop("It fits, because it has the suit to follow."),
    CallKind.PLAY_RANK: gettext_noop("It fits, because it has the top card's rank."),
    CallKind.PLAY_WILD: gettext_noop("It fits, because it is wild."),
    CallKind.PLAY_CALLED_SUIT: gettext_noop("It fits, because it has the suit that was called."),
    CallKind.PLAY_ON_WILD: gettext_noop("It fits, because any card goes on a wild card."),
    CallKind.PLAY_MISFIT: gettext_noop(
        "It does not fit: it has neither the suit to follow nor the top card's rank, and it is "
        "not wild."
    ),
    CallKind.PLAY_UNCALLED_SUIT: gettext_noop("It does not fit, because another suit was called."),
    CallKind.DRAW_WITH_A_FIT: gettext_noop("A card in the hand fits already."),
    CallKind.DRAW_PAST_LIMIT: gettext_noop("The hand is full."),
    CallKind.OVER_BY_EMPTY_HAND: gettext_noop("A hand is empty."),
    CallKind.OVER_BY_BLOCK: gettext_noop("The stock is empty, and neither player can play."),
    CallKind.GOES_ON: gettext_noop("The game can go on."),
    CallKind.GOES_ON_BY_DRAWING: gettext_noop("No card fits, but there are cards to draw."),
    CallKind.GOES_ON_BY_PLAYING: gettext_noop("Nothing can be drawn, but a card still fits."),
    CallKind.WINNER_BY_EMPTY_HAND: gettext_noop("That is the seat with no cards."),
    CallKind.WINNER_BY_FEWER_CARDS: gettext_noop("That is the seat with fewer cards."),
    CallKind.WINNER_OF_TIE: gettext_noop("The hands are the same size, so it is a tie."),
    CallKind.WON: gettext_noop("The hand is empty."),
    CallKind.NOT_WON: gettext_noop("There are still cards in the hand."),
    CallKind.LOST_WITH_NO_STOCK: gettext_noop("No card fits, and the stock is empty."),
    CallKind.LOST_WITH_FULL_HAND: gettext_noop("No card fits, and the hand is full."),
    CallKind.NOT_LOST_BY_WINNING: gettext_noop("The hand is empty, so the game is won."),
}


def not_written(name: str) -> str:
    """Return the sentence for a method that is missing or empty."""
    return gettext("`{method}` is not written yet.").format(method=name)


def explain_no_class(name: str) -> str:
    """Return the sentence for a class that is missing."""
    return gettext("There is no class `{name}` yet.").format(name=name)


def explain_missing(name: str, members: Sequence[str]) -> str:
    """Return the sentence for a class whose objects lack some members."""
    # Translators: {name} is a class, and {members} are names in the code, joined by "or".
    sentence = gettext("`{name}` has no {members}. Use the names that the starter gives.")
    return sentence.format(name=name, members=or_list([f"`{member}`" for member in members]))


def explain_sharing(name: str, member: str) -> str:
    """Return the sentence for a class whose objects all have one list, or one deck, in common."""
    sentence = gettext(
        "Every {name}() shares the very same `{member}`. Make a new one in `__init__`, and not "
        "outside it or as a default argument."
    )
    return sentence.format(name=name, member=member)


def explain_error(call: str, error: CallError) -> str:
    """Return the sentence for a call that did not return. `call` is its code, such as `draw()`."""
    if error.cause is ErrorCause.UNWRITTEN and error.text:
        return gettext("{call} needs code that is not written yet: {error}.").format(
            call=call, error=error.text
        )
    if error.cause is ErrorCause.UNWRITTEN:
        method_name = call.partition("(")[0]
        return not_written(method_name)
    sentence = gettext(_ERRORS[error.cause])
    return sentence.format(call=call, error=error.text.rstrip("."), seconds=f"{CALL_SECONDS:g}")


def call_text(call: MethodCall, names: CardNames) -> str:
    """Return a call as feedback shows it, such as `play(8 of Clubs, hearts)`."""
    arguments = []
    if call.card is not None:
        arguments.append(names.text(call.card))
    if call.suit is not None:
        arguments.append(names.suit_text(call.suit))
    return f"{call.method}({', '.join(arguments)})"


def explain_trial(trial: Trial, effects: Effect, names: CardNames) -> str:
    """Return the sentence that tells a student what one call of their game did wrong.

    `trial` holds the call, and what it should have done. `effects` are flags for the parts of the
    outcome that the failed check looks at, such as the pile or the turn. Only the most basic
    mistake is told. `names` gives cards the student's own names.
    """
    call = call_text(trial.call, names)
    if trial.error:
        return explain_error(call, trial.error)
    wrong_effects = trial.wrong_effects & effects
    if Effect.ANSWER in wrong_effects:
        return _with_reason(_wrong_answer(trial, call, names), trial)
    if trial.call.method in QUESTIONS:
        return gettext("{call} changed the game. It should only answer.").format(call=call)
    # Playing a card that should be refused, or the reverse, is the cause of any other mistake. So
    # that is told even if it is not among the `effects` that the check looks at.
    if Effect.ACCEPTANCE in trial.wrong_effects:
        return _with_reason(_wrong_acceptance(trial, call), trial)
    has_misplaced_cards = bool(wrong_effects & Effect.CARDS)
    if has_misplaced_cards:
        return _wrong_cards(trial, wrong_effects, call, names)
    if Effect.SUIT in wrong_effects:
        return _wrong_suit(trial, call, names)
    return _wrong_turn(trial, call)


def _with_reason(sentence: str, trial: Trial) -> str:
    """Return `sentence`, followed by why the rules give the outcome that they do in `trial`.

    Such a reason is "A hand is empty." Some kinds of call have none, and then nothing is added.
    """
    reason = _REASONS.get(trial.kind)
    return f"{sentence} {gettext(reason)}" if reason else sentence


def _wrong_answer(trial: Trial, call_code: str, names: CardNames) -> str:
    """Return the sentence for a method, such as `is_over`, that returned the wrong value."""
    returned = trial.report.returned
    given = returned.text if returned.cards is None else names.list_text(returned.cards)
    if trial.call.method == "playable":
        right = names.list_text(trial.referee.playable)
    else:
        right = str(trial.right_answer)
    # Translators: {given} and {right} are Python values, such as True, None or a list of cards.
    sentence = gettext("{call} returned {given}. It should return {right}.")
    return sentence.format(call=call_code, given=given, right=right)


def _wrong_acceptance(trial: Trial, call_code: str) -> str:
    """Return the sentence for a `play` that took an illegal card, or refused a legal one."""
    if trial.was_played_in(trial.report.after):
        return gettext("{call} played the card, and should have refused it.").format(call=call_code)
    return gettext("{call} did not play the card.").format(call=call_code)


def _wrong_cards(trial: Trial, wrong_effects: Effect, call_code: str, names: CardNames) -> str:
    """Return the sentence for a move that left a card in the wrong place.

    `trial` holds the student's call, and what it should have done. `wrong_effects` has a flag for
    each of the stock, the pile and the hands that is wrong. `call_code` is the call as text.
    """
    after, right = trial.report.after, trial.nearest_right_result.layout
    if Effect.STOCK in wrong_effects:
        return _wrong_draw(trial, call_code, names)
    if trial.call.method == "take_turn":
        wrong_choice = _wrong_choice(trial, call_code, names)
        if wrong_choice:
            return wrong_choice
    if Effect.PILE in wrong_effects:
        # The pile is shown from the two cards that were on top before. Lower ones would distract.
        start = max(len(trial.before.pile) - 2, 0)
        return _wrong_list(call_code, "pile", after.pile[start:], right.pile[start:], names)
    for seat, (held, right_hand) in enumerate(zip(after.hands, right.hands, strict=False)):
        if sorted(map(str, held)) != sorted(map(str, right_hand)):
            member = f"players[{seat}].hand" if len(right.hands) > 1 else "hand"
            return _wrong_list(call_code, member, held, right_hand, names)
    # The hands that were compared are all right, so a whole hand must be missing or extra.
    return gettext("{call} changed the number of players.").format(call=call_code)


def _wrong_choice(trial: Trial, call_code: str, names: CardNames) -> str | None:
    """Return the sentence for a `take_turn` that played no card, or one that does not fit.

    Return None if its mistake was of another kind.
    """
    after = trial.report.after
    if len(after.all_cards()) != len(trial.before.all_cards()):  # A card was lost or copied.
        return None
    played = [card for card in after.pile if card not in trial.before.pile]
    right_top_cards = [result.layout.pile[-1] for result in trial.referee.right_results(trial.call)]
    old_top_card = trial.before.pile[-1]
    should_play = right_top_cards != [old_top_card]  # Only a pass leaves the old card on top.
    if should_play and not played:
        return gettext("{call} played no card, although one fits.").format(call=call_code)
    if len(played) == 1 and played[0] not in right_top_cards:
        sentence = gettext("{call} played a card that does not fit: {card}.")
        return sentence.format(call=call_code, card=names.text(played[0]))
    return None


def _wrong_list(call_code: str, member: str, held: Cards, right: Cards, names: CardNames) -> str:
    """Return the sentence for a list in a student's game that holds the wrong cards.

    `member` is the list's name. After the call it `held` some cards, and should have held `right`.
    """
    # Translators: {member} is a name in the code, such as pile. {held} and {right} are lists.
    sentence = gettext("After {call}, `{member}` held {held}. It should hold {right}.")
    return sentence.format(
        call=call_code, member=member, held=names.list_text(held), right=names.list_text(right)
    )


def _wrong_draw(trial: Trial, call_code: str, names: CardNames) -> str:
    """Return the sentence for a move that took the wrong cards from the stock."""
    after, right = trial.report.after, trial.nearest_right_result.layout
    drawn = tuple(card for card in trial.before.stock if card not in after.stock)
    should_draw = tuple(card for card in trial.before.stock if card not in right.stock)
    format_values = {
        "call": call_code,
        "drawn": names.list_text(drawn),
        "due": names.list_text(should_draw),
    }
    if drawn == should_draw:  # The right cards left the stock, so the fault is in what remains.
        return _wrong_list(call_code, "deck.cards", after.stock, right.stock, names)
    if not should_draw:
        sentence = gettext("{call} drew {drawn}. It should draw nothing.").format(**format_values)
        # A `play` gets no reason. Its reason would say whether the card fits, not why not to draw.
        is_play = trial.call.card is not None
        return sentence if is_play else _with_reason(sentence, trial)
    if not drawn:
        sentence = gettext("{call} took nothing from the stock. It should draw {due}.")
        return sentence.format(**format_values)
    return gettext("{call} drew {drawn}. It should draw {due}.").format(**format_values)


def _wrong_suit(trial: Trial, call_code: str, names: CardNames) -> str:
    """Return the sentence for a move that left the wrong suit to follow.

    After a `take_turn` that played a wild card, any suit may be called, so the sentence names no
    right one.
    """
    given = names.suit_text(trial.report.after.suit)
    right = trial.nearest_right_result.layout
    top = right.pile[-1]
    is_wild = isinstance(top, Card) and top.rank is trial.referee.rules.wild
    if trial.call.method == "take_turn" and is_wild:
        sentence = gettext("{call} played a wild card, but left `suit` as {given}. Call a suit.")
    else:
        sentence = gettext("After {call}, the suit to follow was {given}. It should be {right}.")
    return sentence.format(call=call_code, given=given, right=names.suit_text(right.suit))


def _wrong_turn(trial: Trial, call_code: str) -> str:
    """Return the sentence for a move that left the turn with the wrong player, or with none."""
    turn = trial.report.after.turn
    if turn not in (0, 1):
        sentence = gettext("After {call}, `turn` was {turn}. It should be 0 or 1.")
    elif turn == trial.before.turn:
        sentence = gettext("After {call}, it was still the same player's turn.")
    else:
        sentence = gettext("{call} passed the turn, but the same player should go on.")
    return sentence.format(call=call_code, turn=turn)


def explain_unreached() -> str:
    """Return the sentence for a check that could be tried neither in a position nor in a game."""
    return gettext(
        "The marker cannot be sure that it sets up a position rightly in your Game, and no whole "
        "game got this far. Mend the checks that failed, and try again."
    )
