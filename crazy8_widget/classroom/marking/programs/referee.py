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

    It needs a pile, a hand for each player, and only real cards, none of which appears twice.
    """
    cards = layout.all_cards()
    are_real_cards = all(isinstance(card, Card) for card in cards)
    has_repeats = len(set(cards)) < len(cards)
    has_pile_and_hands = bool(layout.pile) and len(layout.hands) == rules.players
    if has_repeats or not are_real_cards or not has_pile_and_hands:
        return False
    if rules.players == 1:
        return rules.hand_limit is None or len(layout.hand) <= rules.hand_limit
    empty_hand_count = sum(1 for hand in layout.hands if not hand)
    if empty_hand_count > 0:  # The game is over, so the suit and the turn no longer matter.
        return empty_hand_count < rules.players
    return layout.turn in (0, 1) and _has_possible_suit(layout, rules)


def _has_possible_suit(layout: CardLayout, rules: Rules) -> bool:
    """Return whether the suit to follow is the top card's, or any suit if that card is wild."""
    top = cast(Card, layout.pile[-1])
    if top.rank is rules.wild:
        return isinstance(layout.suit, Suit)
    return layout.suit is top.suit


class PositionReferee:
    """Answers questions about one possible layout, by asking the engine."""

    def __init__(self, layout: CardLayout, rules: Rules) -> None:
        self.layout, self.rules = layout, rules
        self._results: dict[MethodCall, list[RightResult]] = {}

    @cached_property
    def _game(self) -> Game:
        """The engine's game in this layout. Use it only while every hand has cards."""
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
        """The seats that have won, or None if the game goes on.

        A game in which everyone can only pass counts as over already. In a lost game of solitaire,
        the tuple is empty.
        """
        seats_with_no_cards = tuple(seat for seat, hand in enumerate(self.layout.hands) if not hand)
        if seats_with_no_cards:
            return seats_with_no_cards
        game = self._game
        if game.state.legal == (PASS,):
            game = self.new_game()  # The passes are made in a copy, since `_game` is used again.
            _make_forced_passes(game)
        return game.outcome.winners if game.outcome else None

    @property
    def is_over(self) -> bool:
        """Whether a hand is empty, or nobody can do anything but pass."""
        return self.winners is not None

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
        if call.method in ("draw", "take_turn"):
            self._draw_as_the_assignment_does(game)
        results = []
        for move in _last_moves_of_call(call, game):
            after_move = copy(game)
            after_move.apply(move)
            results.append(self._result(after_move))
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

        `game` started in this referee's position, and has had the right moves made in it. Any
        forced passes are then made in it too, to see whether it is over.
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
        _make_forced_passes(game)
        return RightResult(layout, moves, game.is_over)

    def is_refused(self, call: MethodCall) -> bool:
        """Return whether a call asks for a move that the rules do not allow."""
        return call.method in ("play", "draw") and not self.right_results(call)[0].moves

    @cached_property
    def calls(self) -> dict[MethodCall, CallKind]:
        """Each method call that is worth trying in this position, with the case that it tests.

        Once the game is over, these are only the questions about its ending, such as `is_over`.
        """
        calls = self.ending_questions()
        if not self.is_over:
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
        if card.suit is top.suit:
            return CallKind.PLAY_SUIT
        return CallKind.PLAY_ON_WILD  # In solitaire, any card may go on a wild card.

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
        hand_and_top_card = cast(list[Card], [*self.layout.hand, self.layout.pile[-1]])
        if any(card.rank is self.rules.wild for card in hand_and_top_card):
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
        has_empty_hand = not all(self.layout.hands)
        if has_empty_hand:
            over, winner = CallKind.OVER_BY_EMPTY_HAND, CallKind.WINNER_BY_EMPTY_HAND
        elif len(self.winners) == 1:
            over, winner = CallKind.OVER_BY_BLOCK, CallKind.WINNER_BY_FEWER_CARDS
        else:
            over, winner = CallKind.OVER_BY_BLOCK, CallKind.WINNER_OF_TIE
        return {MethodCall("is_over"): over, MethodCall("winner"): winner}

    def _kind_of_is_lost(self) -> CallKind:
        """Return which case a call of `is_lost` would test in this position of solitaire."""
        if not self.is_over:
            return self._kind_of_going_on()
        if self.winners:
            return CallKind.NOT_LOST_BY_WINNING
        return CallKind.LOST_WITH_FULL_HAND if self.layout.stock else CallKind.LOST_WITH_NO_STOCK

    def _kind_of_going_on(self) -> CallKind:
        """Return which case a call of `is_over` or `is_lost` would test in an unfinished game.

        The case is GOES_ON_BY_PLAYING if nothing can be drawn, and GOES_ON_BY_DRAWING if nobody can
        play. Otherwise it is plain GOES_ON.
        """
        is_hand_full = len(self.layout.hand) == self.rules.hand_limit
        if not self.layout.stock or is_hand_full:
            return CallKind.GOES_ON_BY_PLAYING
        if self.playable:
            return CallKind.GOES_ON
        # The player to move cannot play. If no other can, the game would be over without its stock.
        without_stock = PositionReferee(self.layout._replace(stock=()), self.rules)
        return CallKind.GOES_ON_BY_DRAWING if without_stock.is_over else CallKind.GOES_ON


@lru_cache(maxsize=2000)
def referee_of(layout: CardLayout, rules: Rules) -> PositionReferee:
    """Return the referee of a fixed position. Every student's checks then share its work."""
    return PositionReferee(layout, rules)


def _next_suit(suit: Suit) -> Suit:
    """Return the suit after this one. After the last comes the first."""
    return Suit((suit.value + 1) % len(Suit))


def _last_moves_of_call(call: MethodCall, game: Game) -> list[Move]:
    """Return the legal moves with which a student's method may finish, after any drawing.

    `play` finishes with the card that it was given, and `take_turn` with any legal move. `draw`
    makes no further move, unless the player has to pass.
    """
    legal = game.state.legal
    if call.method == "play":
        plays_of_card = [move for move in legal if move.card is call.card]
        # A wild card has one legal move for each suit that it may name. Other plays name no suit.
        return [move for move in plays_of_card if move.suit in (None, call.suit)]
    if call.method == "take_turn" or legal == (PASS,):
        return list(legal)
    return []


def _make_forced_passes(game: Game) -> None:
    """Pass in a game for as long as passing is the only legal move."""
    while game.state.legal == (PASS,):
        game.apply(PASS)
