"""A Rules value, told in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..rules.validation import cards_named
from .grammar import Paragraphs, a_rank, capital, counted, kinds, listed, rank_name

if TYPE_CHECKING:
    from ..rules.rules import Rules


def describe(rules: Rules) -> str:
    """One rule to a line, in the order that a player meets them."""
    who = (
        "You play alone and get" if rules.players == 1 else f"Each of {rules.players} players gets"
    )
    lines = [
        f"{who} {counted(rules.cards_dealt)}. "
        "One card is turned up to start the pile; the rest are the stock.",
        "Play a card that matches the top card's suit or rank.",
        *(_countdown(rules) if rules.countdown else [_wild(rules)]),
        _starter(rules),
        _drawing(rules),
        *_debts(rules),
        *_actions(rules),
        *_several(rules),
        *_last_card(rules),
        _empty_stock(rules),
        _ending(rules),
    ]
    if rules.empty_stock == "reshuffle":
        end = "lost" if rules.players == 1 else "blocked"
        lines.append(f"A game that reaches {rules.move_limit:,} moves is {end}.")
    return Paragraphs("\n".join(lines))


def describe_match(rules: Rules, target: int) -> list[str]:
    """How a match is scored, one rule to a line."""
    points = counted(target, "point")
    scoring = {
        "winner": f"The match goes to the first player with {points}. A game's winner "
        "scores the cards left in the other hands; a shared win scores nothing.",
        "penalty": "After each game, every player adds the cards left in their own hand. When "
        f"someone has {points}, the lowest total wins the match; equal totals share the win.",
    }
    return [
        scoring[rules.scoring],
        f"{_points(rules)} The first turn moves one seat on with each game.",
    ]


def _points(rules: Rules) -> str:
    return (
        f"{capital(a_rank(rules.wild))} is worth 50. Otherwise a jack, queen or king is worth 10, "
        "an ace 1, and any other card its number."
    )


def _countdown(rules: Rules) -> Iterator[str]:
    when = "must match like any other card" if rules.wild_must_match else "goes on any card"
    yield (
        f"Everyone starts at level {rules.cards_dealt}. Your level is your wild rank, for you "
        "alone; at level 1 it is the ace."
    )
    both = " A wild card that is also an action card does both." if rules.action_cards else ""
    yield (
        f"Your wild card {when}, and calls a suit: the next card must be of that suit or of the "
        f"same rank{'' if rules.wild_must_match else ', or wild for its own player'}.{both}"
    )
    yield (
        "When you empty your hand, go down a level and take as many cards as the new level. "
        "The others keep their hands."
    )


def _wild(rules: Rules) -> str:
    when = "but must match like any other card" if rules.wild_must_match else "and goes on any card"
    then = {
        "call": f"It calls a suit: the next card must be of that suit, or another "
        f"{rank_name(rules.wild)}. As a last card it calls nothing.",
        "any": "Any card goes on it.",
        "suit": "It calls no suit: the next card must match it.",
    }[rules.after_wild]
    return f"{capital(a_rank(rules.wild))} is wild {when}. {then}"


def _starter(rules: Rules) -> str:
    then = {
        "suit": "it counts as its own suit",
        "any": "any card goes on it",
        "bury": "it goes under the stock and the next card is turned",
    }[rules.starter_wild]
    return f"If {a_rank(rules.wild)} is turned up at the start, {then}."


def _drawing(rules: Rules) -> str:
    if rules.free_draw:
        text = "You may draw even when you could play."
    else:
        how_many = "one card" if rules.draw_ends_turn else "until you can"
        text = f"If you can play, you must. If you cannot, draw {how_many}."
    if rules.draw_ends_turn:
        text += " A draw ends your turn, even if the card fits."
    if rules.draw_limit:
        then = "you may pass" if rules.free_draw else "pass if you still cannot play"
        text += f" Draw at most {counted(rules.draw_limit)} in a turn; then {then}."
    if rules.hand_limit:
        text += f" You cannot draw while you hold {counted(rules.hand_limit)}."
    return text


def _debts(rules: Rules) -> Iterator[str]:
    if not rules.debt_cards:
        return
    cards = listed(kinds(rules.debt_cards), "or")
    if rules.draw_two and rules.stacking and not rules.draw_cards:
        yield (
            f"After {cards}, the next player takes two cards and loses the turn, "
            f"or plays another {rank_name(rules.draw_two)} and hands on the debt plus two. "
            "A wild card is no answer."
        )
    else:
        amounts = rules.draw_amounts.items()
        debts = [f"{counted(n)} after {kinds(cards_named(key))[0]}" for key, n in amounts]
        yield f"The next player owes {listed(debts)}. Taking a debt ends the turn."
        yield (
            "Instead, answer with a draw card that has the top card's rank or the suit in force: "
            "the amounts add up, and the next player owes them. Being wild is no answer."
            if rules.stacking
            else "A debt must be taken: it cannot be answered and handed on."
        )
    yield (
        "A player who owes more than can be drawn takes what there is. "
        f"With nothing to draw, {cards} makes no debt."
    )


def _actions(rules: Rules) -> Iterator[str]:
    if rules.skip:
        yield f"{capital(a_rank(rules.skip))} skips the next player."
    if rules.reverse:
        no_matter = ", which changes nothing for two players" if rules.players == 2 else ""
        yield f"{capital(a_rank(rules.reverse))} reverses the direction of play{no_matter}."
    if rules.action_cards:
        cards = capital(listed(kinds(rules.action_cards), "or"))
        last = "the winning card" if rules.countdown else "a player's last card"
        yield f"{cards} does nothing when it starts the pile, or as {last}."


def _several(rules: Rules) -> Iterator[str]:
    if not rules.same_rank:
        return
    yield (
        "You may play several cards of one rank together. The first must fit, and the last sets "
        "the suit. A wild card is played alone."
    )
    acts = ["debts add up"] if rules.debt_cards else []
    acts += ["each skip passes over one more of the other players"] if rules.skip else []
    acts += ["each reverse turns play once"] if rules.reverse else []
    if acts:
        yield f"Every card played acts: {listed(acts)}."


def _last_card(rules: Rules) -> Iterator[str]:
    if rules.last_card:
        yield (
            "Say “last card” with a play that leaves you one card. If you forget, take "
            f"{counted(rules.last_card)}; your play still stands."
        )


def _empty_stock(rules: Rules) -> str:
    if rules.empty_stock == "reshuffle":
        return "When the stock runs out, the pile under its top card is shuffled to make a new one."
    if rules.players == 1:
        return "When the stock runs out, there is no more drawing."
    who = "you may pass" if rules.free_draw else "a player who cannot play passes"
    ends = " The first such pass blocks the game." if rules.empty_stock == "end" else ""
    return f"When the stock is empty, {who}.{ends}"


def _ending(rules: Rules) -> str:
    if rules.players == 1:
        return "Empty your hand to win. If you can neither play nor draw, you lose."
    blocked = (
        "In a blocked game"
        if rules.empty_stock == "end"
        else "If everyone passes with nothing to draw, the game is blocked and"
    )
    if rules.countdown:
        return (
            "The first player to go out at level 1 wins, and that card calls nothing. "
            f"{blocked} the lowest level wins, and then the fewest cards."
        )
    values = f" {_points(rules)}" if rules.blocked == "points" else ""
    return f"The first player with no cards wins. {blocked} the fewest {rules.blocked} win.{values}"
