"""Puzzles: two-player endings with one way to win. A number names the same one in every release."""

from random import Random

from ..bots import medium
from ..bots.search.endgame import Endgame
from ..engine.cards.card import CARDS
from ..engine.cards.seeds import shuffled
from ..engine.game.game import Game
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.moves import PASS, Move
from ..engine.rules.rules import CLASSIC
from ..engine.sentences.grammar import suit_name, the_card, the_cards
from ..language import gettext, ngettext

GRADES = ("easy", "medium", "hard")
_SMALLEST_HAND = 4  # the cards in each hand of an easy puzzle; each grade adds one
_LARGEST_HAND = _SMALLEST_HAND + len(GRADES) - 1
_FEWEST_PLAYABLE = 3  # the cards among which the first move must choose
_WIN_VALUE = 1000  # the value of a game that seat 0 has won; more than the moves in any ending
_UNLIMITED_EFFORT = 10**9  # An ending of this size is always searched to its end.


class Solver:
    """Perfect play for two: the quickest win, or else a tie, or else the slowest loss."""

    def __init__(self) -> None:
        self._value_by_position: dict[tuple[int, ...], int] = {}

    def value(self, state: State) -> int:
        """Return a position's value with best play: above 0 if seat 0 wins, and 0 for a tie.

        A win or a loss that takes longer has a value nearer to 0.
        """
        if state.outcome:
            return _final_value(state.outcome.winners)
        held_mask = state.hands[0] | state.hands[1]
        # Hands are bit masks. The key leaves out fitting cards that nobody holds. They cannot
        # change the value, so positions that differ only in those cards are searched once.
        key = (*state.hands, state.fitting.mask & held_mask, state.turn, state.passes)
        if key not in self._value_by_position:
            values = [self.value(after(state, move)) for move in state.legal]
            best = max(values) if state.turn == 0 else min(values)
            self._value_by_position[key] = _one_nearer_to_zero(best)
        return self._value_by_position[key]

    def best(self, state: State) -> Move:
        """Return the best move of the seat to play. Among equally good moves, return the first.

        A position's value is its worth to seat 0, so seat 1 wants the lowest value.
        """
        values = {move: self.value(after(state, move)) for move in state.legal}
        choose = max if state.turn == 0 else min
        return choose(values, key=lambda move: values[move])

    def line(self, state: State) -> list[Move]:
        """Return the line of best play: both seats' best moves from here to the end."""
        if state.outcome:
            return []
        move = self.best(state)
        return [move, *self.line(after(state, move))]


def _final_value(winners: tuple[int, ...]) -> int:
    """Return a finished game's value to seat 0: positive for a win, negative for a loss, else 0."""
    if len(winners) != 1:
        return 0
    return _WIN_VALUE if winners == (0,) else -_WIN_VALUE


def _one_nearer_to_zero(value: int) -> int:
    """Move a value one step towards 0, so that a quick win and a slow loss are preferred."""
    if value > 0:
        return value - 1
    if value < 0:
        return value + 1
    return 0


def after(state: State, move: Move) -> State:
    """Return the position that a move leads to. The state given is not changed."""
    state = state.copy()
    state.apply(move)
    return state


def perfect(view: View) -> Move:
    """Make the best move of a puzzle. With no stock, the unseen cards are the other hand."""
    return Solver().best(Game.from_view(view, seed=0).state)


def grade_index(number: int) -> int:
    """Return a puzzle's difficulty, as an index into GRADES. Puzzle numbers cycle through them."""
    return (number - 1) % len(GRADES)


def puzzle_game(number: int) -> Game:
    """Return the position of the puzzle with this number, by dealing endgames until one suits.

    A puzzle has exactly one winning first move. The win takes as many moves as the hand has cards.
    With the largest hand, which is the hardest puzzle, the win may take more.
    """
    source = Random(number)
    hand_size = _SMALLEST_HAND + grade_index(number)
    while True:
        game = _deal_ending(source, hand_size)
        if game is None or not _has_one_win_that_medium_misses(game.view()):
            continue
        # `line` gives both seats' best moves in turn, so every second one is the winner's.
        moves_to_win = len(Solver().line(game.state)[::2])
        may_take_longer = hand_size == _LARGEST_HAND
        if moves_to_win == hand_size or (may_take_longer and moves_to_win > hand_size):
            return game


def _deal_ending(source: Random, hand_size: int) -> Game | None:
    """Deal two hands and no stock. Return None if a wild is on top, or too few cards fit.

    Each hand has `hand_size` cards, and `source` gives the random numbers. A puzzle needs a choice,
    so the first hand must have several cards that fit.
    """
    top, *cards = shuffled(CARDS, source)
    own_hand = cards[:hand_size]
    other_hand = cards[hand_size : 2 * hand_size]
    fitting = CLASSIC.fitting(top, top.suit)
    playable = [card for card in own_hand if card in fitting]
    if CLASSIC.is_wild(top) or len(playable) < _FEWEST_PLAYABLE:
        return None
    return Game.from_position([own_hand, other_hand], top, stock=[], seed=0)


def _has_one_win_that_medium_misses(view: View) -> bool:
    """Return whether exactly one move wins against any defence, and the medium bot misses it."""
    results = Endgame(view, _UNLIMITED_EFFORT, against="hard").moves()
    winning_moves = [move for move, result in results if result == 1]  # 1 is a win.
    return len(winning_moves) == 1 and medium(view) is not winning_moves[0]


def idea(state: State, move: Move) -> str:
    """Return a clue to a puzzle's winning move, as a sentence that names no card."""
    replies = after(state, move).legal
    is_game_over = not replies
    if move.card is None or is_game_over:  # A pass or a last card needs no clue.
        return gettext("There is nothing to weigh here.")
    calls_a_suit = move.suit is not None
    if calls_a_suit:
        return gettext("Spend an eight now, and think about which suit to call.")
    if replies == (PASS,):
        return gettext("Leave the computer nothing to play.")
    if len({reply.card for reply in replies}) == 1:
        return gettext("Leave the computer only one card to play.")
    if move.card.suit is not state.suit:
        return gettext("Change the suit.")
    text = gettext("Stay in {suit}, and mind which rank you leave on top.")
    return text.format(suit=suit_name(move.card.suit))


def why_it_works(game: Game, solver: Solver) -> str:
    """Return sentences on why a puzzle's first move wins, and the medium bot's move does not."""
    winning_move = solver.best(game.state)
    usual_move = medium(game.view())
    after_usual = after(game.state, usual_move)
    sentences = [
        _tell_winning_move(winning_move),
        _tell_answers(after(game.state, winning_move)),
        _tell_usual_move(usual_move, loses=solver.value(after_usual) < 0),
        _tell_refutation(solver.best(after_usual)),
    ]
    return " ".join(sentences)


def _tell_winning_move(move: Move) -> str:
    """Return the sentence that names the winning play."""
    calls_a_suit = move.suit is not None
    if calls_a_suit:
        return _with_move(gettext("You win by playing {card} and calling {suit}."), move)
    return _with_move(gettext("You win by playing {card}."), move)


def _tell_answers(state: State) -> str:
    """Return the sentence on what the computer can do in a position that it has lost."""
    cards = {move.card for move in state.legal if move.card}
    if not cards:
        return gettext("The computer must then pass.")
    if len(cards) == 1:
        return gettext("The computer must then play {card}.").format(card=the_card(cards.pop()))
    return ngettext(
        "The computer can then play {count} card, and it does not help.",
        "The computer can then play {count} cards, and none of them saves it.",
        len(cards),
    ).format(count=len(cards))


def _tell_usual_move(move: Move, *, loses: bool) -> str:
    """Return the sentence that names the medium bot's move, and says that you lose or tie."""
    calls_a_suit = move.suit is not None
    if calls_a_suit and loses:
        text = gettext("Play {card} and call {suit}, as medium would, and you lose.")
    elif calls_a_suit:
        text = gettext("Play {card} and call {suit}, as medium would, and you only tie.")
    elif loses:
        text = gettext("Play {card}, as medium would, and you lose.")
    else:
        text = gettext("Play {card}, as medium would, and you only tie.")
    return _with_move(text, move)


def _tell_refutation(move: Move) -> str:
    """Return the sentence that names the computer's best answer to medium's play."""
    if move is PASS:
        return gettext("The computer's answer is to pass.")
    calls_a_suit = move.suit is not None
    if calls_a_suit:
        return _with_move(gettext("The computer's answer is to play {card} and call {suit}."), move)
    return _with_move(gettext("The computer's answer is to play {card}."), move)


def _with_move(text: str, move: Move) -> str:
    """Fill in a sentence's `{card}` and `{suit}` with a play's card and any suit that it names."""
    suit = suit_name(move.suit) if move.suit else ""
    return text.format(card=the_cards(move.cards), suit=suit)
