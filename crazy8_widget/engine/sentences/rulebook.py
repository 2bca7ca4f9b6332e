"""A Rules value, told in plain words in the current language.

Each function below `describe` returns the line or lines for one subject.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...language import gettext, ngettext
from ..cards.sets import CardSet
from .grammar import a_rank, and_list, another_rank, capital, kinds, long_number, or_list

if TYPE_CHECKING:
    from ..rules.rules import Rules


class Paragraphs(str):
    """Text that a notebook shows as lines, not as one quoted string."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def describe(rules: Rules) -> str:
    """Return the rules in words, one to a line, in the order that a player meets them."""
    lines = [
        _deal_line(rules),
        gettext("Play a card that matches the top card's suit or rank."),
        *(_countdown(rules) if rules.countdown else [_wild_card_line(rules)]),
        _wild_turned_up(rules),
        _drawing(rules),
        *_debts(rules),
        *_skip_and_reverse(rules),
        _when_actions_do_nothing(rules),
        *_same_rank_plays(rules),
        _last_card(rules),
        _empty_stock(rules),
        _ending(rules),
        _move_limit(rules),
    ]
    return Paragraphs("\n".join(line for line in lines if line is not None))


def describe_match(rules: Rules, target: int) -> list[str]:
    """Return the lines that say how a match to `target` points is scored."""
    if rules.scoring == "winner":
        scoring = ngettext(
            "The match goes to the first player with {count} point. A game's winner "
            "scores the cards left in the other hands; a shared win scores nothing.",
            "The match goes to the first player with {count} points. A game's winner "
            "scores the cards left in the other hands; a shared win scores nothing.",
            target,
        )
    else:
        scoring = ngettext(
            "After each game, every player adds the cards left in their own hand. When someone "
            "has {count} point, the lowest total wins the match; equal totals share the win.",
            "After each game, every player adds the cards left in their own hand. When someone "
            "has {count} points, the lowest total wins the match; equal totals share the win.",
            target,
        )
    first_turn = gettext("The first turn moves one seat on with each game.")
    return [scoring.format(count=target), f"{_card_values_sentences(rules)} {first_turn}"]


def _deal_line(rules: Rules) -> str:
    """Return the line that says how the cards are dealt."""
    if rules.players == 1:
        hands_sentence = ngettext(
            "You play alone and get {count} card.",
            "You play alone and get {count} cards.",
            rules.cards_dealt,
        )
    else:
        # Translators: {players} is a number from 2 to 8.
        hands_sentence = ngettext(
            "Each of {players} players gets {count} card.",
            "Each of {players} players gets {count} cards.",
            rules.cards_dealt,
        )
    pile_sentence = gettext("One card is turned up to start the pile; the rest are the stock.")
    return (
        f"{hands_sentence.format(players=rules.players, count=rules.cards_dealt)} {pile_sentence}"
    )


def _card_values_sentences(rules: Rules) -> str:
    """Return the sentences that say what each card left in a hand is worth."""
    # Translators: {wild} is a phrase such as "an 8". The numbers are points.
    sentences = gettext(
        "{wild} is worth 50. Otherwise a jack, queen or king is worth 10, "
        "an ace 1, and any other card its number."
    )
    return capital(sentences.format(wild=a_rank(rules.wild)))


def _countdown(rules: Rules) -> list[str]:
    """Return the lines that explain Countdown's levels and wild cards."""
    levels = gettext(
        "Everyone starts at level {level}. Your level is your wild rank, for you "
        "alone; at level 1 it is the ace."
    )
    going_down = gettext(
        "When you empty your hand, go down a level and take as many cards as the new level. "
        "The others keep their hands."
    )
    starting_level = rules.cards_dealt  # A level starts with as many cards as its number.
    return [levels.format(level=starting_level), _countdown_wild(rules), going_down]


def _countdown_wild(rules: Rules) -> str:
    """Return the line that says what a player's own wild card does in Countdown."""
    if rules.wild_must_match:
        line = gettext(
            "Your wild card must match like any other card, and calls a suit: the next card "
            "must be of that suit or of the same rank."
        )
    else:
        line = gettext(
            "Your wild card goes on any card, and calls a suit: the next card must be of that "
            "suit or of the same rank, or wild for its own player."
        )
    if rules.action_cards:
        line += " " + gettext("A wild card that is also an action card does both.")
    return line


def _wild_card_line(rules: Rules) -> str:
    """Return the line that says when a wild card can be played, and what may follow it."""
    if rules.wild_must_match:
        # Translators: {wild} is a phrase such as "an 8" or "a queen".
        when = gettext("{wild} is wild but must match like any other card.")
    else:
        when = gettext("{wild} is wild and goes on any card.")
    if rules.after_wild == "call":
        # Translators: "it" is a wild card. {another} is a phrase such as "another 8".
        then = gettext(
            "It calls a suit: the next card must be of that suit, or {another}. "
            "As a last card it calls nothing."
        ).format(another=another_rank(rules.wild))
    elif rules.after_wild == "any":
        # Translators: "it" is a wild card of any rank, so avoid a pronoun that has a gender.
        then = gettext("Any card goes on it.")
    else:
        # Translators: "it" is a wild card of any rank, so avoid a pronoun that has a gender.
        then = gettext("It calls no suit: the next card must match it.")
    return f"{capital(when.format(wild=a_rank(rules.wild)))} {then}"


def _wild_turned_up(rules: Rules) -> str:
    """Return the line that says what happens when a wild card starts the pile."""
    if rules.starter_wild == "suit":
        # Translators: {wild} is a phrase such as "an 8" or "a queen", so its gender varies.
        line = gettext("If {wild} is turned up at the start, it counts as its own suit.")
    elif rules.starter_wild == "any":
        line = gettext("If {wild} is turned up at the start, any card goes on it.")
    else:
        line = gettext(
            "If {wild} is turned up at the start, it goes under the stock and the next card "
            "is turned."
        )
    return line.format(wild=a_rank(rules.wild))


def _drawing(rules: Rules) -> str:
    """Return the line that says when a player draws, and how many cards."""
    if rules.free_draw:
        sentences = [gettext("You may draw even when you could play.")]
    elif rules.draw_ends_turn:
        sentences = [gettext("If you can play, you must. If you cannot, draw one card.")]
    else:
        sentences = [gettext("If you can play, you must. If you cannot, draw until you can.")]
    if rules.draw_ends_turn:
        sentences.append(gettext("A draw ends your turn, even if the card fits."))
    if rules.draw_limit:
        sentences.append(_draw_limit(rules.draw_limit, free_draw=rules.free_draw))
    if rules.hand_limit:
        hand_limit = ngettext(
            "You cannot draw while you hold {count} card.",
            "You cannot draw while you hold {count} cards.",
            rules.hand_limit,
        )
        sentences.append(hand_limit.format(count=rules.hand_limit))
    return " ".join(sentences)


def _draw_limit(limit: int, *, free_draw: bool) -> str:
    """Return the sentence that limits the draws in a turn, and says what follows them."""
    if free_draw:
        sentence = ngettext(
            "Draw at most {count} card in a turn; then you may pass.",
            "Draw at most {count} cards in a turn; then you may pass.",
            limit,
        )
    else:
        sentence = ngettext(
            "Draw at most {count} card in a turn; then pass if you still cannot play.",
            "Draw at most {count} cards in a turn; then pass if you still cannot play.",
            limit,
        )
    return sentence.format(count=limit)


def _debts(rules: Rules) -> list[str]:
    """Return the rules' lines about draw cards, which make the next player take cards.

    The cards that a player must take are called a debt.
    """
    if not rules.debt_cards:
        return []
    # The usual draw-two rule, by itself, has a shorter text of its own.
    if rules.draw_two and rules.stacking and not rules.draw_cards:
        # Translators: {card} and {another} are phrases such as "a 2" and "another 2".
        draw_two = gettext(
            "After {card}, the next player takes two cards and loses the turn, "
            "or plays {another} and hands on the debt plus two. A wild card is no answer."
        )
        lines = [draw_two.format(card=a_rank(rules.draw_two), another=another_rank(rules.draw_two))]
    else:
        lines = [_debt_amounts(rules), _answering_debts(rules)]
    # Translators: {cards} is "a 2", or a list such as "a 2 or the queen of spades".
    short_stock = gettext(
        "A player who owes more than can be drawn takes what there is. "
        "With nothing to draw, {cards} makes no debt."
    )
    return [*lines, short_stock.format(cards=or_list(kinds(rules.debt_cards)))]


def _debt_amounts(rules: Rules) -> str:
    """Return the line that says how many cards each draw card makes the next player owe."""
    debts = []
    for rank_or_card, amount in rules.draw_amounts.items():
        (card,) = kinds(CardSet.named(rank_or_card))
        # Translators: an item of the list in "The next player owes {debts}."
        debt = ngettext("{count} card after {card}", "{count} cards after {card}", amount)
        debts.append(debt.format(count=amount, card=card))
    line = gettext("The next player owes {debts}. Taking a debt ends the turn.")
    return line.format(debts=and_list(debts))


def _answering_debts(rules: Rules) -> str:
    """Return the line that says whether cards owed can be passed on to the next player, and how."""
    if not rules.stacking:
        return gettext("A debt must be taken: it cannot be answered and handed on.")
    return gettext(
        "Instead, answer with a draw card that has the top card's rank or the suit in force: "
        "the amounts add up, and the next player owes them. Being wild is no answer."
    )


def _skip_and_reverse(rules: Rules) -> list[str]:
    """Return a line for the rank that skips a player, and one for the rank that reverses play.

    A line is left out if the rules have no such rank.
    """
    lines = []
    if rules.skip:
        # Translators: {card} is a phrase such as "a queen".
        skips = gettext("{card} skips the next player.")
        lines.append(capital(skips.format(card=a_rank(rules.skip))))
    if rules.reverse:
        if rules.players == 2:
            reverses = gettext(
                "{card} reverses the direction of play, which changes nothing for two players."
            )
        else:
            reverses = gettext("{card} reverses the direction of play.")
        lines.append(capital(reverses.format(card=a_rank(rules.reverse))))
    return lines


def _when_actions_do_nothing(rules: Rules) -> str | None:
    """Return the line that says when a draw card, a skip or a reverse has no effect.

    Return None if the rules have no such cards.
    """
    if not rules.action_cards:
        return None
    if rules.countdown:
        # Translators: {cards} is "a 2", or a list such as "a 2, a queen or an ace".
        line = gettext("{cards} does nothing when it starts the pile, or as the winning card.")
    else:
        line = gettext("{cards} does nothing when it starts the pile, or as a player's last card.")
    return capital(line.format(cards=or_list(kinds(rules.action_cards))))


def _same_rank_plays(rules: Rules) -> list[str]:
    """Return the lines about playing several cards of one rank together.

    The list is empty if the rules do not allow that.
    """
    if not rules.same_rank:
        return []
    together = gettext(
        "You may play several cards of one rank together. The first must fit, and the last sets "
        "the suit. A wild card is played alone."
    )
    if not rules.action_cards:
        return [together]
    effects = [gettext("Every card played acts.")]
    if rules.debt_cards:
        effects.append(gettext("Debts add up."))
    if rules.skip:
        effects.append(gettext("Each skip passes over one more of the other players."))
    if rules.reverse:
        effects.append(gettext("Each reverse turns play once."))
    return [together, " ".join(effects)]


def _last_card(rules: Rules) -> str | None:
    """Return the line about saying "last card", or None if the rules do not ask for that."""
    if not rules.last_card:
        return None
    line = ngettext(
        "Say “last card” with a play that leaves you one card. If you forget, take "
        "{count} card; your play still stands.",
        "Say “last card” with a play that leaves you one card. If you forget, take "
        "{count} cards; your play still stands.",
        rules.last_card,
    )
    return line.format(count=rules.last_card)


def _empty_stock(rules: Rules) -> str:
    """Return the line that says what happens when the stock runs out."""
    if rules.empty_stock == "reshuffle":
        return gettext(
            "When the stock runs out, the pile under its top card is shuffled to make a new one."
        )
    if rules.players == 1:
        return gettext("When the stock runs out, there is no more drawing.")
    if rules.free_draw:
        line = gettext("When the stock is empty, you may pass.")
    else:
        line = gettext("When the stock is empty, a player who cannot play passes.")
    if rules.empty_stock == "end":
        line += " " + gettext("The first such pass blocks the game.")
    return line


def _ending(rules: Rules) -> str:
    """Return the line that says who wins."""
    if rules.players == 1:
        return gettext("Empty your hand to win. If you can neither play nor draw, you lose.")
    if rules.countdown:
        return gettext(
            "The first player to go out at level 1 wins, and that card calls nothing. "
            "If everyone passes with nothing to draw, the game is blocked and the lowest level "
            "wins, and then the fewest cards."
        )
    sentences = [gettext("The first player with no cards wins."), _blocked_game(rules)]
    if rules.blocked == "points":
        sentences.append(_card_values_sentences(rules))
    return " ".join(sentences)


def _blocked_game(rules: Rules) -> str:
    """Return the sentence that says who wins a blocked game, other than a Countdown."""
    if rules.empty_stock == "end" and rules.blocked == "points":
        return gettext("In a blocked game the fewest points win.")
    if rules.empty_stock == "end":
        return gettext("In a blocked game the fewest cards win.")
    if rules.blocked == "points":
        return gettext(
            "If everyone passes with nothing to draw, the game is blocked and the fewest "
            "points win."
        )
    return gettext(
        "If everyone passes with nothing to draw, the game is blocked and the fewest cards win."
    )


def _move_limit(rules: Rules) -> str | None:
    """Return the line that limits a game's length.

    Return None unless the stock is reshuffled, since no other game can reach the limit.
    """
    if rules.empty_stock != "reshuffle":
        return None
    if rules.players == 1:
        line = gettext("A game that reaches {number} moves is lost.")
    else:
        line = gettext("A game that reaches {number} moves is blocked.")
    return line.format(number=long_number(rules.move_limit))
