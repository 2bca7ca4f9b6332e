"""What the quiz can ask of a position. The engine gives every answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...engine.cards.card import Card
from ...engine.game.view import View
from ...engine.moves import DRAW, PASS
from ...engine.sentences import narration
from ...engine.sentences.grammar import card_count, the_card, the_cards
from ...language import gettext, gettext_noop, ngettext, pgettext
from .. import commentary

# Why a card can be played: when nothing is owed, and when the card answers a debt.
_WHY_IT_FITS = {
    "any": (
        gettext_noop("You can play {card}: any card goes on this one."),
        gettext_noop("You can play {card}: it is a draw card, and any card goes on this one."),
    ),
    "rank": (
        gettext_noop("You can play {card}: its rank matches."),
        gettext_noop("You can play {card}: it is a draw card, and its rank matches."),
    ),
    "suit": (
        gettext_noop("You can play {card}: its suit is the one to follow."),
        gettext_noop("You can play {card}: it is a draw card, and its suit is the one to follow."),
    ),
    "wild": (
        gettext_noop("You can play {card}: it is wild."),
        gettext_noop("You can play {card}: it is a draw card, and it is wild."),
    ),
    "level": (
        gettext_noop("You can play {card}: it is wild at level {level}."),
        gettext_noop("You can play {card}: it is a draw card, and it is wild at level {level}."),
    ),
}


class Problem(NamedTuple):
    """A question in the current language, and the `rule` that is told once it is marked.

    `options` has why each answer is wrong, and "" for the right one. With no options, the answer
    is the playable cards or, if the question `is_by_teacher`, the teacher's `answer_cards`.
    """

    view: View
    asked: str
    rule: str
    options: Mapping[str, str] | None = None
    is_by_teacher: bool = False
    answer_cards: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that answer the question: a teacher's choice, or else the playable cards."""
        return self.answer_cards if self.is_by_teacher else tuple(self.view.playable)

    @property
    def right_option(self) -> int | None:
        """The index of the right answer among the options, or None if the answer is some cards.

        Each option maps to why that option is wrong, so the right option maps to "".
        """
        return list(self.options.values()).index("") if self.options else None

    @property
    def text(self) -> str:
        """The question to show. A built-in question starts with facts that no card shows."""
        if self.is_by_teacher:
            return self.asked
        return " ".join([*_background(self.view), self.asked])

    def why_cards_are_wrong(self, picked: Sequence[Card]) -> str:
        """Return why the `picked` cards are not the answer, or "" if they are.

        `self.cards` is the right answer. A teacher's own question just names those cards. A
        built-in question explains each card that was wrongly picked or missed.
        """
        if set(picked) == set(self.cards):
            return ""
        if self.is_by_teacher and not self.cards:
            return gettext("The answer is no card.")
        if self.is_by_teacher:
            return gettext("The answer is {cards}.").format(cards=the_cards(self.cards))
        why_extra = [why_refused(self.view, str(card)) for card in picked if card not in self.cards]
        why_missed = [why_it_fits(self.view, card) for card in self.cards if card not in picked]
        return " ".join(why_extra + why_missed)


# It makes one question anew at each call, so that a quiz follows a change of language.
MakeProblem = Callable[[], Problem]


def _background(view: View) -> list[str]:
    """Return a sentence for each thing that a student must know, and the cards do not show."""
    rules = view.rules
    sentences = []
    if view.drawn > 0:
        sentences.append(_tell_draws(view))
    elif view.step > 0:
        sentences.append(commentary.tell_move(view))
    if view.hand_sizes[view.seat] == rules.hand_limit:
        cards = card_count(rules.hand_limit)
        sentences.append(gettext("A hand may hold {cards}.").format(cards=cards))
    if view.levels:
        sentences.append(gettext("You are at level {level}.").format(level=view.levels[view.seat]))
    if view.stock_size == 0 and rules.empty_stock == "reshuffle":
        sentences.append(gettext("The stock is empty, and these rules reshuffle the pile."))
    elif view.stock_size == 0:
        sentences.append(gettext("The stock is empty."))
    return sentences


def _tell_draws(view: View) -> str:
    """Return how many cards the student has drawn in this turn, with any limit on that."""
    if view.rules.draw_limit:
        sentence = ngettext(
            "You have drawn {count} this turn, and a turn allows {limit}.",
            "You have drawn {count} this turn, and a turn allows {limit}.",
            view.drawn,
        )
    else:
        sentence = ngettext(
            "You have drawn {count} this turn.", "You have drawn {count} this turn.", view.drawn
        )
    return sentence.format(count=view.drawn, limit=view.rules.draw_limit)


def which_cards(view: View) -> Problem:
    """Return the question of which cards can be played."""
    if view.rules.same_rank:
        asked = gettext("Which of these can you play, alone or as the first of several?")
    else:
        asked = gettext("Which of these can you play?")
    return Problem(view, asked, _rule(view))


def what_now(view: View) -> Problem:
    """Return the multiple-choice question of whether to play, draw or pass in this position."""
    is_solitaire = view.rules.players == 1
    # `claims` maps each option's text to the kinds of move that the option says are legal.
    claims = {gettext("Play a card"): {"play"}, pgettext("quiz answer", "Draw"): {"draw"}}
    if is_solitaire:
        claims[gettext("Nothing: I have lost")] = set()
    else:
        claims[pgettext("quiz answer", "Pass")] = {"pass"}
    # An option with two kinds is offered only where a player who can play may choose not to.
    if view.rules.free_draw or view.owed > 0:
        claims[gettext("Play or draw")] = {"play", "draw"}
    if view.rules.free_draw and not is_solitaire:
        claims[gettext("Play or pass")] = {"play", "pass"}
    options = {option: _why_claim_is_wrong(view, kinds) for option, kinds in claims.items()}
    return Problem(view, gettext("What must you do now?"), _rule(view), options)


def _why_claim_is_wrong(view: View, claimed: set[str]) -> str:
    """Return why an answer to "What must you do now?" is wrong, or "" if the answer is right.

    `claimed` has the kinds of move that the answer says are legal, among "play", "draw" and "pass".
    An empty set claims that the game is lost.
    """
    legal = {move.kind for move in view.legal_moves}
    if claimed == legal:
        return ""
    if not legal:
        return gettext("You have no move left.")
    if not claimed:
        return gettext("You have not lost: you still have a move.")
    refused = sorted(claimed - legal)
    if refused:
        return " ".join(_why_kind_is_refused(view, kind) for kind in refused)
    # All that was claimed is legal, so the answer has left out a legal kind of move.
    if "play" not in claimed:
        return why_it_fits(view, view.playable[0])
    if PASS in view.legal_moves:
        return gettext("You need not play: you may pass instead.")
    return gettext("You need not play: you may draw instead.")


def _why_kind_is_refused(view: View, kind: str) -> str:
    """Return why the student may not make a `kind` of move: "play", "draw" or "pass"."""
    if kind == "play":
        return _why_no_card_can_be_played(view)
    return why_refused(view, kind)  # "draw" and "pass" are also the names of those moves.


def _why_no_card_can_be_played(view: View) -> str:
    """Return why the student may not play any card.

    A player may owe cards, as after a draw-two. Only rules with `stacking` then allow a play, which
    passes that debt on.
    """
    owes_for_own_play = bool(view.cards_due)  # as after forgetting to say "last card"
    cannot_pass_debt_on = view.owed > 0 and not view.rules.stacking
    must_take_cards = owes_for_own_play or cannot_pass_debt_on
    if must_take_cards and view.hand:
        # Every card would be refused for the same reason, so the first card stands for them all.
        return why_refused(view, str(view.hand[0]))
    if must_take_cards:
        return gettext("You have no card to play.")
    if view.owed > 0:
        sentence = gettext("None of your cards answers the debt of {cards}.")
        return sentence.format(cards=card_count(view.owed))
    # Translators: {cards} is a list such as "a club, a 5 or an 8".
    return gettext("You would need {cards}.").format(cards=narration.what_fits(view))


def why_refused(view: View, move: str) -> str:
    """Return why the table refuses a move, without the closing advice on what to do instead."""
    refusal = view.why_not(move) or ""
    return refusal.removesuffix(f" {narration.advice(view)}")


def why_it_fits(view: View, card: Card) -> str:
    """Return a sentence that says why a card can be played."""
    if view.suit is None:  # There is no suit to follow, so any card may be played.
        cause = "any"
    elif card.rank is view.top.rank:
        cause = "rank"
    elif card.suit is view.suit:
        cause = "suit"
    elif view.levels:  # In Countdown, the rank of the player's own level is wild.
        cause = "level"
    else:
        cause = "wild"
    usual_message, message_when_cards_are_owed = _WHY_IT_FITS[cause]
    sentence = gettext(message_when_cards_are_owed if view.owed > 0 else usual_message)
    level = view.levels[view.seat] if view.levels else None
    return sentence.format(card=the_card(card), level=level)


def _rule(view: View) -> str:
    """Return what the rules let the student do now or, in a lost solitaire, why it is lost."""
    if not view.legal_moves:
        return narration.cause(view)
    sentences = [narration.advice(view)]
    if view.stock_size == 0 and DRAW in view.legal_moves:
        sentences.append(gettext("The pile is reshuffled."))
    return " ".join(sentences)
