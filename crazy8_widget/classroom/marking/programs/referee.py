"""What the engine says of a position, and of each call that can be made in it."""

from copy import copy
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from ....engine.cards.card import Card, Suit
from ....engine.game.game import Game
from ....engine.moves import DRAW, PASS, Move
from ....engine.rules.rules import Rules
from .calls import CardLayout, MethodCall, in_order


class CallKind(Enum):
    """What a call puts to the test. A check looks at calls of a few kinds."""

    PLAY_SUIT = auto()
    PLAY_RANK = auto()
    PLAY_WILD = auto()
    PLAY_CALLED_SUIT = auto()
    PLAY_ON_WILD = auto()  # in solitaire, a card that matches nothing
    PLAY_MISFIT = auto()
    PLAY_UNCALLED_SUIT = auto()  # the wild card's own suit, when another was called

    DRAW_ONE = auto()  # The stock's top card fits. In solitaire: nothing in the hand fits.
    DRAW_SEVERAL = auto()
    DRAW_LAST = auto()  # The stock's last card is drawn, and the player can go on.
    DRAW_ALL_AND_PASS = auto()
    DRAW_FROM_NOTHING = auto()
    DRAW_WITH_A_FIT = auto()
    DRAW_PAST_LIMIT = auto()

    COMPUTER_PLAYS = auto()  # In these three it has seat 1, as in the console game.
    COMPUTER_DRAWS = auto()
    COMPUTER_PASSES = auto()
    COMPUTER_IN_SEAT_0 = auto()

    OVER_BY_EMPTY_HAND = auto()
    OVER_BY_BLOCK = auto()
    GOES_ON = auto()
    GOES_ON_BY_DRAWING = auto()  # Nobody can play, but there is a stock.
    GOES_ON_BY_PLAYING = auto()  # Nothing can be drawn, but somebody can play.
    WINNER_BY_EMPTY_HAND = auto()
    WINNER_BY_FEWER_CARDS = auto()
    WINNER_OF_TIE = auto()

    WON = auto()
    NOT_WON = auto()
    LOST_WITH_NO_STOCK = auto()
    LOST_WITH_FULL_HAND = auto()
    NOT_LOST_BY_WINNING = auto()

    SOME_PLAYABLE = auto()
    PLAYABLE_WITH_WILD = auto()  # A wild card is in the hand, or on the pile.
    NONE_PLAYABLE = auto()


class RightResult(NamedTuple):
    """A layout in which a call may rightly leave the game, and the moves that lead there."""

    layout: CardLayout
    moves: tuple[Move, ...]
    is_over: bool


def is_possible(layout: CardLayout, rules: Rules) -> bool:
    """Return whether a layout read from a student's game is one that the engine can play from.

    Every card must be a real card, and must appear only once. There must be a pile, and the right
    number of hands. With two players, the turn must be 0 or 1. The suit to follow must then be the
    top card's, unless that card is wild. Once a hand is empty the game is over, so the turn and the
    suit are not checked. In solitaire, the hand must be within any `hand_limit`.
    """
    cards = layout.all_cards()
    if not all(isinstance(card, Card) for card in cards) or len(set(cards)) < len(cards):
        return False
    if len(layout.hands) != rules.players or not layout.pile:
        return False
    if rules.players == 1:
        return rules.hand_limit is None or len(layout.hand) <= rules.hand_limit
    if not all(layout.hands):  # The game is over, so the suit and the turn no longer matter.
        return any(layout.hands)  # Only one player can have run out of cards.
    top = cast(Card, layout.pile[-1])
    is_suit_chosen_by_wild = top.rank is rules.wild and isinstance(layout.suit, Suit)
    return layout.turn in (0, 1) and (layout.suit is top.suit or is_suit_chosen_by_wild)


class PositionReferee:
    """Answers questions about one possible layout, by asking the engine."""

    def __init__(self, layout: CardLayout, rules: Rules) -> None:
        self.layout, self.rules = layout, rules
        self._results: dict[MethodCall, list[RightResult]] = {}

    @cached_property
    def _game(self) -> Game:
        """The engine's game in this layout. Everyone must have cards."""
        hands, pile, stock, suit, _ = self.layout
        return Game.from_position(
            cast(list[list[Card]], hands),
            cast(Card, pile[-1]),
            stock=cast(list[Card], stock),
            suit=cast(Suit | None, suit),
            rules=self.rules,
            first=self.layout.seat,
            seed=0,
        )

    def new_game(self) -> Game:
        """Return a game of the engine's in this layout, which the caller may play on."""
        return copy(self._game)

    @cached_property
    def playable(self) -> tuple[Card, ...]:
        """The cards that the player to move can play."""
        cards = (move.card for move in self._game.state.legal if move.card)
        return tuple(dict.fromkeys(cards))

    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        """The seats that have won, or None if the game goes on. Lost solitaire gives no seats.

        A game in which everyone can only pass counts as over already.
        """
        seats_with_no_cards = tuple(seat for seat, hand in enumerate(self.layout.hands) if not hand)
        if seats_with_no_cards:
            return seats_with_no_cards
        game = self._game
        # `_winners_after_passes` makes any forced passes, which must not change the shared `_game`.
        if game.state.legal == (PASS,):
            game = self.new_game()
        return _winners_after_passes(game)

    def right_results(self, call: MethodCall) -> list[RightResult]:
        """Return each way in which a call of a student's method may rightly leave the game.

        A move that the rules refuse has one right result, in which nothing has changed.
        """
        if call not in self._results:
            self._results[call] = self._find_right_results(call)
        return self._results[call]

    def _find_right_results(self, call: MethodCall) -> list[RightResult]:
        """Return each way in which a call of `play`, `draw` or `take_turn` may rightly turn out.

        The engine first makes any draws that the call should make. Each move that may follow them
        then gives one result. If no move may follow, the only result is the game as it then stands.
        """
        game = self.new_game()
        if call.method != "play":
            self._draw_as_the_assignment_does(game)
        results = []
        for move in _moves_that_end(call, game):
            ended = copy(game)
            ended.apply(move)
            results.append(self._result(ended))
        return results or [self._result(game)]

    def _draw_as_the_assignment_does(self, game: Game) -> None:
        """Make the draws that one call of a student's `draw` should make.

        With two players, drawing goes on for as long as it is legal. In solitaire, at most one card
        is drawn.
        """
        while DRAW in game.state.legal:
            game.apply(DRAW)
            if self.rules.players == 1:
                return

    def _result(self, game: Game) -> RightResult:
        """Return the outcome that a student's game should match, from the engine's `game`.

        `game` started in this referee's position, and has had the right moves made in it.
        """
        moves = game.state.moves()
        played = [card for move in moves for card in move.cards]
        layout = CardLayout(
            hands=tuple(in_order(tuple(hand)) for hand in game.hands),
            pile=(*self.layout.pile, *played),
            stock=tuple(reversed(game.state.stock)),  # The engine keeps the top card last.
            suit=game.suit if self.rules.players > 1 else None,
            turn=game.turn,
        )
        return RightResult(layout, moves, _winners_after_passes(game) is not None)

    def is_refused(self, call: MethodCall) -> bool:
        """Return whether a call asks for a move that the rules do not allow."""
        return call.method in ("play", "draw") and not self.right_results(call)[0].moves

    @cached_property
    def calls(self) -> dict[MethodCall, CallKind]:
        """Each method call that is worth trying in this position, with the case that it tests.

        Once the game is over, these are only the questions about its ending, such as `is_over`.
        """
        calls = self.ending_questions()
        if self.winners is None:
            calls[MethodCall("playable")] = self._kind_of_playable()
            for card in self.layout.hand:
                assert isinstance(card, Card)
                calls[self._call_to_play(card)] = self.kind_of_play(card)
            if self.rules.players == 1:
                calls[MethodCall("draw")] = self._kind_of_solitaire_draw()
            else:
                calls[MethodCall("draw")] = self._kind_of_draw()
                calls[MethodCall("take_turn")] = self._kind_of_computer_turn()
        return calls

    def _call_to_play(self, card: Card) -> MethodCall:
        """Return the call that plays a card. With two players, a wild card also names a suit.

        The named suit is neither the card's own nor the current suit to follow. A program that
        ignores the named suit is then caught.
        """
        if card.rank is not self.rules.wild or self.rules.players == 1:
            return MethodCall("play", card)
        named_suit = _next_suit(card.suit)
        if named_suit is self.layout.suit:
            named_suit = _next_suit(named_suit)
        return MethodCall("play", card, named_suit)

    def kind_of_play(self, card: Card) -> CallKind:
        """Return the reason that a card in the hand may be played, or may not.

        A suit is "called" when the player of a wild card names it as the suit to follow.
        """
        top = cast(Card, self.layout.pile[-1])
        other_suit_was_called = self.layout.suit not in (None, top.suit)
        if card not in self.playable:
            matches_only_wilds_own_suit = other_suit_was_called and card.suit is top.suit
            return (
                CallKind.PLAY_UNCALLED_SUIT if matches_only_wilds_own_suit else CallKind.PLAY_MISFIT
            )
        if card.rank is self.rules.wild:
            return CallKind.PLAY_WILD
        if card.rank is top.rank:
            return CallKind.PLAY_RANK
        if other_suit_was_called:
            return CallKind.PLAY_CALLED_SUIT
        return CallKind.PLAY_SUIT if card.suit is top.suit else CallKind.PLAY_ON_WILD

    def _kind_of_draw(self) -> CallKind:
        """Return which case a call of `draw` would test in this position of a two-player game."""
        if self.playable:
            return CallKind.DRAW_WITH_A_FIT
        if not self.layout.stock:
            return CallKind.DRAW_FROM_NOTHING
        (result,) = self.right_results(MethodCall("draw"))
        if PASS in result.moves:
            return CallKind.DRAW_ALL_AND_PASS
        if not result.layout.stock:
            return CallKind.DRAW_LAST
        return CallKind.DRAW_ONE if len(result.moves) == 1 else CallKind.DRAW_SEVERAL

    def _kind_of_solitaire_draw(self) -> CallKind:
        """Return which case a call of `draw` would test in this position of solitaire."""
        if not self.layout.stock:
            return CallKind.DRAW_FROM_NOTHING
        if DRAW not in self._game.state.legal:
            return CallKind.DRAW_PAST_LIMIT
        if len(self.layout.stock) == 1:
            return CallKind.DRAW_LAST
        return CallKind.DRAW_WITH_A_FIT if self.playable else CallKind.DRAW_ONE

    def _kind_of_computer_turn(self) -> CallKind:
        """Return which case a call of `take_turn` would test in this position.

        The computer usually has seat 1, so every turn that it takes in seat 0 falls under one
        separate case.
        """
        if self.layout.seat == 0:
            return CallKind.COMPUTER_IN_SEAT_0
        if self.playable:
            return CallKind.COMPUTER_PLAYS
        (result,) = self.right_results(MethodCall("draw"))
        return CallKind.COMPUTER_PASSES if PASS in result.moves else CallKind.COMPUTER_DRAWS

    def _kind_of_playable(self) -> CallKind:
        """Return which case a call of `playable` would test in this position."""
        in_sight = cast(list[Card], [*self.layout.hand, self.layout.pile[-1]])
        if any(card.rank is self.rules.wild for card in in_sight):
            return CallKind.PLAYABLE_WITH_WILD
        return CallKind.SOME_PLAYABLE if self.playable else CallKind.NONE_PLAYABLE

    def ending_questions(self) -> dict[MethodCall, CallKind]:
        """Return the calls that ask whether and how the game ended, each with the case it tests.

        A game ends by a "block" when the stock is empty and nobody can play.
        """
        if self.rules.players == 1:
            won = CallKind.WON if self.winners else CallKind.NOT_WON
            return {MethodCall("is_won"): won, MethodCall("is_lost"): self._kind_of_is_lost()}
        if self.winners is None:
            return {MethodCall("is_over"): self._kind_of_going_on()}
        if not all(self.layout.hands):
            over, winner = CallKind.OVER_BY_EMPTY_HAND, CallKind.WINNER_BY_EMPTY_HAND
        elif len(self.winners) == 1:
            over, winner = CallKind.OVER_BY_BLOCK, CallKind.WINNER_BY_FEWER_CARDS
        else:
            over, winner = CallKind.OVER_BY_BLOCK, CallKind.WINNER_OF_TIE
        return {MethodCall("is_over"): over, MethodCall("winner"): winner}

    def _kind_of_is_lost(self) -> CallKind:
        """Return which case a call of `is_lost` would test in this position of solitaire."""
        if self.winners is None:
            return self._kind_of_going_on()
        if self.winners:
            return CallKind.NOT_LOST_BY_WINNING
        return CallKind.LOST_WITH_FULL_HAND if self.layout.stock else CallKind.LOST_WITH_NO_STOCK

    def _kind_of_going_on(self) -> CallKind:
        """Return what keeps a game from being over.

        The result names the case that a question such as `is_over` would test here: only a play
        keeps the game going, only a draw does, or neither is the sole reason.
        """
        is_hand_full = len(self.layout.hand) == self.rules.hand_limit
        if not self.layout.stock or is_hand_full:
            return CallKind.GOES_ON_BY_PLAYING
        if self.playable:
            return CallKind.GOES_ON
        # The player to move must draw. See whether the stock alone keeps the game from ending.
        without_stock = PositionReferee(self.layout._replace(stock=()), self.rules)
        return CallKind.GOES_ON if without_stock.winners is None else CallKind.GOES_ON_BY_DRAWING


@lru_cache(maxsize=2000)
def referee_of(layout: CardLayout, rules: Rules) -> PositionReferee:
    """Return the referee of a fixed position. Every student's checks then share its work."""
    return PositionReferee(layout, rules)


def _next_suit(suit: Suit) -> Suit:
    """Return the suit after this one. After the last comes the first."""
    return Suit((suit.value + 1) % len(Suit))


def _moves_that_end(call: MethodCall, game: Game) -> list[Move]:
    """Return the legal moves with which a student's method may finish, after any drawing.

    `play` finishes with the card that it was given, and `take_turn` with any legal move. `draw`
    makes no further move, unless the player has to pass.
    """
    legal = game.state.legal
    if call.method == "play":
        return [move for move in legal if move.card is call.card and move.suit in (None, call.suit)]
    if call.method == "take_turn" or legal == (PASS,):
        return list(legal)
    return []


def _winners_after_passes(game: Game) -> tuple[int, ...] | None:
    """Make every forced pass in a game. Then return its winners, or None if it goes on."""
    while game.state.legal == (PASS,):
        game.apply(PASS)
    return game.outcome.winners if game.outcome else None
