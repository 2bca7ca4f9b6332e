"""Puzzles, checked against a minimax that knows only the rules on this page."""

from functools import cache

import pytest

import crazy8_widget as c8


def options(hand, top, suit):
    """Each move's text, the hand that it leaves, and the rank and suit that it leaves on top."""
    for card in hand:
        rank, rest = card[:-1], hand - {card}
        if rank == "8" and rest:
            yield from ((f"{card}:{call}", rest, rank, call) for call in "CDHS")
        elif rank in ("8", top) or card[-1] == suit:
            yield card, rest, rank, card[-1]


@cache
def value(mine, theirs, top, suit, passed=False):
    """1 if the player to move wins, 0 for a tie and -1 for a loss."""
    if not theirs:
        return -1
    if plays := [-value(theirs, *after) for _, *after in options(mine, top, suit)]:
        return max(plays)
    if passed:
        return (len(mine) < len(theirs)) - (len(mine) > len(theirs))
    return -value(theirs, mine, top, suit, True)


def winning_moves(game):
    mine, theirs = (frozenset(map(str, player.hand)) for player in game.players)
    moves = options(mine, str(game.top)[:-1], str(game.suit))
    return [move for move, *after in moves if value(theirs, *after) == -1]


@pytest.mark.parametrize(
    "numbers", [range(1, 13), pytest.param(range(1, 501), marks=pytest.mark.soak)]
)
def test_one_first_move_wins_and_medium_misses_it(numbers):
    for number in numbers:
        puzzle = c8.puzzle(number)
        view, solution = puzzle.game.view(), puzzle.solution
        assert winning_moves(puzzle.game) == [str(solution[0])]
        assert c8.bots.medium(view) != solution[0]
        assert len({move.card for move in view.legal_moves}) >= 3
        assert min(len(solution), 6) == 4 + (number - 1) % 3
        for move in solution:
            assert not puzzle.solved
            puzzle.apply(move)
        assert puzzle.solved


@pytest.mark.parametrize("number", range(1, 7))
def test_a_wrong_move_is_played_out_and_any_that_keeps_the_win_is_accepted(number):
    puzzle = c8.puzzle(number)
    for move in puzzle.game.legal_moves():
        if move != puzzle.solution[0]:
            puzzle.apply(move)
            assert puzzle.outcome.winners != (0,)
            assert puzzle.scene["task"]["right"] is False
            puzzle.reset()
    while not puzzle.game.is_over:
        puzzle.apply(max(winning_moves(puzzle.game), default="pass"))
    assert puzzle.solved


def test_hint_names_the_idea_and_then_the_card(browser):
    puzzle = c8.puzzle(1)
    moves = []
    for _ in range(2):
        browser(puzzle).ask("hint")
        moves.append(puzzle.scene["hint"]["move"])
    assert moves == ["", str(puzzle.solution[0])]


def test_next_puzzle_stays_in_the_grade(browser):
    puzzle = c8.puzzle(2)
    browser(puzzle).ask("next_puzzle")
    assert (repr(puzzle), puzzle.solution) == (repr(c8.puzzle(5)), c8.puzzle(5).solution)


@pytest.mark.parametrize("number", [0, -1, 1.5, "1", True])
def test_a_bad_number_is_refused(number):
    with pytest.raises(ValueError, match="number"):
        c8.puzzle(number)


def test_a_number_names_the_same_puzzle_in_every_release():
    assert [repr(c8.puzzle(number)) for number in (1, 2, 3, 365)] == [
        "<Puzzle: You to play on 7H; hand 5H 6H 10H JC; Computer holds 4; stock 0>",
        "<Puzzle: You to play on 7C; hand 2C 6C 7H 9H AH; Computer holds 5; stock 0>",
        "<Puzzle: You to play on 5H; hand 6H 8H 10D JD AC AH; Computer holds 6; stock 0>",
        "<Puzzle: You to play on 10D; hand 3S 5C 5D 10C KD; Computer holds 5; stock 0>",
    ]


def test_a_game_taken_up_from_a_puzzle_has_an_opponent_for_any_deal(browser):
    page = browser(puzzle := c8.puzzle(7))
    for move in puzzle.solution:
        puzzle.apply(move)
    page.ask("replay")
    page.ask("take", step=0, seat=0)
    page.ask("deal", number="3")
    assert puzzle.scene["seating"]["bots"] == ["", "hard"]
    assert page.ask("move", move="2H") is None
