"""What each of the coach's habits is worth: how much more often a simple bot wins with it.

The simple bot plays a card that fits, at random. A habit gives each play a score, and the bot keeps
only the plays that score highest. Every bot meets `medium` on the same deals, from both seats.
"""

import argparse
import statistics
from collections.abc import Callable, Sequence
from functools import cache

import strength

import crazy8_widget as c8

Habit = Callable[[c8.View, c8.Move], int]


def suit_left(move: c8.Move) -> c8.Suit:
    """Return the suit that is in force after a play."""
    return move.suit or move.card.suit


def save_an_eight(view: c8.View, move: c8.Move) -> int:
    """Score a wild card below any other."""
    return 0 if view.is_wild(move.card) else 1


def stay_in_the_longer_suit(view: c8.View, move: c8.Move) -> int:
    """Score a play by the cards that the hand keeps in the suit left, wild cards aside."""
    same_suit = view.hand.of_suit(suit_left(move))
    return len([card for card in same_suit if card not in move.cards and not view.is_wild(card)])


def pick_the_suit_they_were_stuck_on(view: c8.View, move: c8.Move) -> int:
    """Score highest a play that leaves the suit on which the opponent last drew or passed."""
    for event in reversed(view.history):
        if event.seat != view.seat and not event.move.cards and not event.owed:
            return 1 if event.suit is suit_left(move) else 0
    return 0


def leave_a_scarce_suit(view: c8.View, move: c8.Move) -> int:
    """Score a play lower for each card of its suit in the stock or the other hand."""
    return -len(view.unseen.of_suit(suit_left(move)))


def leave_a_scarce_rank(view: c8.View, move: c8.Move) -> int:
    """Score a play lower for each card of its rank in the stock or the other hand."""
    return -len(view.unseen.of_rank(move.card.rank))


def keep_a_link(view: c8.View, move: c8.Move) -> int:
    """Score lowest a play whose rank the hand also holds in another suit."""
    return 0 if len(view.hand.of_rank(move.card.rank)) > 1 else 1


def say_last_card(view: c8.View, move: c8.Move) -> int:
    """Score lowest a play that forgets to say "last card"."""
    return 0 if view.forgets(move) else 1


def play_several_cards(view: c8.View, move: c8.Move) -> int:
    """Score a play by its number of cards."""
    return len(move.cards)


def skip_the_opponent(view: c8.View, move: c8.Move) -> int:
    """Score highest a play that skips."""
    return 1 if move.card.rank is view.rules.skip else 0


def make_them_take_cards(view: c8.View, move: c8.Move) -> int:
    """Score highest a play that makes a debt."""
    return 1 if move.card.rank is view.rules.draw_two else 0


CLASSIC_HABITS = (
    pick_the_suit_they_were_stuck_on,
    leave_a_scarce_suit,
    stay_in_the_longer_suit,
    leave_a_scarce_rank,
    keep_a_link,
)
FAMILY_HABITS = (say_last_card, play_several_cards, skip_the_opponent, make_them_take_cards)
HABITS = {"classic": (c8.CLASSIC, CLASSIC_HABITS), "family": (c8.FAMILY, FAMILY_HABITS)}


def choose(view: c8.View, habits: Sequence[Habit]) -> c8.Move:
    """Return a random one of the plays that the habits like best. Earlier habits count first."""
    plays = [move for move in view.legal_moves if move.cards]
    for habit in habits:
        if len(plays) > 1:
            scores = {move: habit(view, move) for move in plays}
            plays = [move for move in plays if scores[move] == max(scores.values())]
    return view.random.choice(plays)


def play(rules: c8.Rules, habits: Sequence[Habit], seed: int, seat: int) -> float:
    """Play one game against medium, and return the share of the win of the bot with the habits."""
    game = c8.Game(rules, seed=seed)
    while not game.is_over:
        moves = game.legal_moves()
        if len(moves) == 1:
            game.apply(moves[0])
        elif game.turn == seat:
            game.apply(choose(game.view(), habits))
        else:
            game.apply(c8.bots.medium(game.view()))
    return strength.share(game, seat)


@cache
def results(rules: c8.Rules, habits: tuple[Habit, ...], deals: int) -> list[float]:
    """Return the bot's mean share of the win in each deal, over both seats."""
    return [
        (play(rules, habits, seed, 0) + play(rules, habits, seed, 1)) / 2 for seed in range(deals)
    ]


def report(rules: c8.Rules, old: tuple[Habit, ...], new: tuple[Habit, ...], deals: int) -> None:
    """Print what a bot with the `old` habits gains by the `new` ones, with a 95% interval."""
    before = results(rules, old, deals)
    after = results(rules, (*old, *new), deals)
    gains = [won - won_before for won, won_before in zip(after, before, strict=True)]
    margin = 1.96 * statistics.stdev(gains) / deals**0.5
    name = new[0].__name__.replace("_", " ") if len(new) == 1 else "all of these"
    print(
        f"  {name:34} {statistics.fmean(before):.1%} to {statistics.fmean(after):.1%}: "
        f"{100 * statistics.fmean(gains):+.1f} ±{100 * margin:.1f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=HABITS, default=list(HABITS))
    parser.add_argument("--games", type=int, default=20_000, help="for each bot")
    options = parser.parse_args()
    for name in options.rules:
        rules, habits = HABITS[name]
        print(f"{name}, {options.games} games. The later lines add to a bot that saves an eight.")
        report(rules, (), (save_an_eight,), options.games // 2)
        for habit in habits:
            report(rules, (save_an_eight,), (habit,), options.games // 2)
        report(rules, (save_an_eight,), habits, options.games // 2)
