"""Why one move is better than another, in a sentence that is true of the position."""

from random import Random

from ..bots.search.hard import Search
from ..engine.cards.card import Card, Suit
from ..engine.cards.sets import CardSet
from ..engine.game.inference import sample_state
from ..engine.game.view import View
from ..engine.moves import DRAW, Move
from ..engine.sentences.grammar import (
    a_rank,
    capital,
    card_name,
    counted,
    does,
    inside,
    listed,
    possessive,
    rank_name,
    suit_name,
    the_cards,
)
from ..engine.sentences.narration import advice, debt_due, move_name, what_answers

_SAMPLES = 200
_PROBABLY = 0.7
_ANY_DEFENCE = "Every card is known now that the stock is empty, and this wins against any defence."


def explain(search: Search, move: Move, rival: Move | None) -> str:
    """Say what speaks for `move` and not for `rival`, which is None if there is no other move."""
    view = search.view
    if move is search.sure_win:
        return _sure_win(view, move)
    if rival is None:
        return _no_choice(view, move)
    if search.is_fined(rival) and not search.is_fined(move):
        return f"Forgetting to say “last card” means taking {counted(_penalty(view, rival))}."
    reason = _endgame(search, move, rival) or (
        _Play(search, move, move.card, rival).reason() if move.card else _draw_or_pass(view, move)
    )
    return reason or "No one thing decides it, but no other move is rated higher."


def _the(card: Card) -> str:
    return f"the {card_name(card)}"


def _penalty(view: View, move: Move) -> int:
    return debt_due(_after(view, move))


def _endgame(search: Search, move: Move, rival: Move) -> str | None:
    """What the exact search found, in the words that fit the opponent."""
    view, shares = search.view, search.exact_shares
    if move not in shares:
        return None
    (level,), share = search.opponents.levels, shares[move]
    plays, known = does(inside(view.names[1 - view.seat]), "play"), "Every card is known now, and"
    if level == "medium":
        return f"{known} this wins if {plays} as medium does." if share == 1 else None
    if share == 1:
        return _ANY_DEFENCE
    if level == "easy" and share > shares.get(rival, 1):
        return f"{known} this does better than to {move_name(rival)}, if {plays} at random."
    if level == "hard" and share == 0.5:
        return f"{known} this ties against the best defence."
    if level == "hard" and all(shares.get(each) == 0 for each in view.legal_moves):
        return f"{known} no move wins against the best defence."
    return None


def _sure_win(view: View, move: Move) -> str:
    if len(move.cards) == view.hand_sizes[view.seat] > 1:
        return "These are the last cards, so they win the game."
    if move.card and view.hand_sizes[view.seat] == 1:
        return f"{capital(_the(move.card))} is the last card, so it wins the game."
    if move.card and view.rules.players == 1:
        return f"Starting with {_the(move.card)}, the whole hand plays out with no draw."
    return _ANY_DEFENCE


def _no_choice(view: View, move: Move) -> str:
    if move.card:
        return f"{capital(_the(move.card))} is the only card that can be played."
    if view.owed and not what_answers(view):
        return f"No card can be played now. {advice(view)}"
    if view.owed:
        owes = does(view.names[view.seat], "owe")
        return f"{owes} {counted(view.owed)}, and only {what_answers(view)} could answer."
    return f"No card in the hand can be played, so the only move is to {move}."


def _draw_or_pass(view: View, move: Move) -> str | None:
    if move is DRAW and view.rules.players == 1:
        return "No run through the whole hand shows yet, and another card only adds choices."
    if view.owed:
        return f"CardsDue {counted(debt_due(view))} now keeps {the_cards(view.playable)} for later."
    if not all(map(view.is_wild, view.playable)):
        return None
    return f"To {move} now keeps {a_rank(view.wild)} for later."


def _after(view: View, move: Move) -> View:
    """The seat's view after a move. A card that it draws is imagined; all else is certain."""
    state = sample_state(view, Random(0))
    state.apply(move)
    return View(state, view.seat, view.names)


def _in_suit(cards: CardSet, suit: Suit) -> int:
    return len(cards & CardSet.of_suit(suit))


class _Play:
    """The things that can speak for playing a card. Each gives None unless it holds."""

    def __init__(self, search: Search, move: Move, card: Card, rival: Move) -> None:
        view = self._view = search.view
        self._search, self._move, self._card, self._rival = search, move, card, rival
        self._after, self._after_rival = _after(view, move), _after(view, rival)
        self._hidden, self._wilds = view.hidden, CardSet.of_rank(view.wild)
        self._next = (view.seat + view.direction) % view.rules.players
        self._name, self._next_name = view.names[view.seat], view.names[self._next]

    def reason(self) -> str | None:
        if self._view.rules.players == 1:
            return self._keeps_wild() or self._can_follow() or self._keeps_bridge()
        return (
            self._level()
            or self._action()
            or self._sheds_more()
            or self._keeps_draw_card()
            or self._by_suit()
            or self._keeps_wild()
            or self._rarer_rank()
            or self._keeps_bridge()
        )

    def _by_suit(self) -> str | None:
        suit, other = self._after.suit, self._after_rival.suit
        if suit is None or other is None or suit is other:
            return None
        return (
            self._used_up(suit)
            or self._drew_on(suit)
            or self._keeps_wild()
            or self._longer(suit, other)
            or self._called(other)
            or self._scarcer(suit, other)
        )

    def _level(self) -> str | None:
        level = self._after.records[-1].effects.level
        if not level or self._after_rival.records[-1].effects.level:
            return None
        return f"This empties the hand, so {does(inside(self._name), 'drop')} to level {level}."

    def _action(self) -> str | None:
        effects, other = (view.records[-1].effects for view in (self._after, self._after_rival))
        cards = the_cards(self._move.cards)
        if len(effects.skipped) > len(other.skipped):
            names = [self._view.names[seat] for seat in effects.skipped]
            lose = f"{listed(names)} lose" if names[1:] else does(names[0], "lose")
            return f"{lose} a turn to {cards}."
        # A debt may yet lapse while its maker has cards to take.
        if effects.owed > other.owed and not effects.to_take:
            return f"{does(self._next_name, 'owe')} {counted(effects.owed)} after {cards}."
        return None

    def _sheds_more(self) -> str | None:
        more, fewer = len(self._move.cards), len(self._rival.cards)
        if more <= max(fewer, 1):
            return None
        other = f"to {move_name(self._rival)} sheds {fewer or 'none'}"
        return f"This sheds {more} cards in one turn; {other}."

    def _keeps_draw_card(self) -> str | None:
        kept = CardSet(self._rival.mask & ~self._move.mask) & self._view.rules.debt_cards
        return f"This keeps {the_cards(kept)}, to make a debt later." if kept else None

    def _used_up(self, suit: Suit) -> str | None:
        if _in_suit(self._hidden, suit):
            return None
        return f"All the {suit_name(suit)} are in the pile or in this hand, so nobody else has one."

    def _drew_on(self, suit: Suit) -> str | None:
        theirs = [record for record in self._view.records if record.seat == self._next]
        forced = [record.move for record in theirs if record.forced and record.suit is suit]
        if not forced:
            return None
        sampler = self._search.rollouts.sampler
        hands = (CardSet(sampler.sample().hands[self._next]) for _ in range(_SAMPLES))
        if sum(not _in_suit(hand, suit) for hand in hands) < _PROBABLY * _SAMPLES:
            return None
        did = "drew" if forced[-1] is DRAW else "passed"
        has = "have" if self._next_name.lower() == "you" else "has"
        return f"{self._next_name} {did} on {suit_name(suit)}, and probably {has} none."

    def _keeps_wild(self) -> str | None:
        view, cards = self._view, the_cards(self._move.cards)
        if view.is_wild(self._card) or not view.is_wild(self._rival.card):
            return None
        return f"Playing {cards} keeps the wild {rank_name(view.wild)} for later."

    def _longer(self, suit: Suit, other: Suit) -> str | None:
        plain = self._view.held - self._wilds
        more, fewer = _in_suit(plain, suit), _in_suit(plain, other)
        if more <= fewer:
            return None
        aside = ", wild cards aside" if self._view.held & self._wilds else ""
        holds = does(self._name, "hold")
        return f"{holds} more {suit_name(suit)} than {suit_name(other)}{aside}: {more} to {fewer}."

    def _called(self, other: Suit) -> str | None:
        plays = [r.move for r in self._view.records if r.seat == self._next and r.move.card]
        if not plays or plays[-1].suit is not other:
            return None
        whose = capital(possessive(self._next_name))
        return f"{whose} last play called {suit_name(other)}, and this avoids that suit."

    def _scarcer(self, suit: Suit, other: Suit) -> str | None:
        fewer, more = _in_suit(self._hidden, suit), _in_suit(self._hidden, other)
        if fewer >= more:
            return None
        return f"Fewer {suit_name(suit)} than {suit_name(other)} are unseen: {fewer} to {more}."

    def _rarer_rank(self) -> str | None:
        card, other = self._card, self._rival.card
        if other is None or card in self._wilds or other in self._wilds:
            return None
        fewer, more = (len(self._hidden & CardSet.of_rank(each.rank)) for each in (card, other))
        if fewer >= more:
            return None
        return (
            f"Fewer {rank_name(card.rank)}s than {rank_name(other.rank)}s are unseen, "
            f"{fewer} to {more}, so {_the(card)} is harder to match by rank."
        )

    def _keeps_bridge(self) -> str | None:
        kept = self._rival.card
        if kept is None or kept in self._wilds or kept.rank is self._card.rank:
            return None
        twins = [card for card in self._after.held if card.rank is kept.rank and card is not kept]
        if not twins:
            return None
        return f"This keeps {_the(kept)}, which leads to {_the(twins[0])} in another suit."

    def _can_follow(self) -> str | None:
        if self._rival.card is None:
            return None
        more, fewer = (len(view.held & view.fitting) for view in (self._after, self._after_rival))
        if more <= fewer:
            return None
        other = f"to {move_name(self._rival)} leaves {fewer}"
        return f"This leaves {counted(more)} that can be played next; {other}."
