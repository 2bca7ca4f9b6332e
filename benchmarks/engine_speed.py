"""Random games a second through the public interface, side by side with OpenSpiel.

Both sides play two-player games in which a player may draw freely, up to five cards a turn, and a
turned-up eight is not the starter. Rounds alternate between the sides, and are timed by CPU time.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable
from random import Random

import pyspiel

import crazy8_widget as c8

RULES = c8.Rules(draw_limit=5, free_draw=True, starter_wild="bury")
# max_turns counts the cards played. With no reshuffle there are at most 51, so it ends no game.
SPIEL = pyspiel.load_game(
    "crazy_eights",
    {
        "players": 2,
        "max_draw_cards": 5,
        "max_turns": 100,
        "reshuffle": False,
        "use_special_cards": False,
    },
)
ACTIONS = [*map(str, c8.Deck()), "draw", "pass", "C", "D", "H", "S"]
KINDS = ["play"] * 52 + ["draw", "pass"] + ["call"] * 4
Driver = Callable[[int, Random], None]  # plays a number of random games


def ours(games: int, source: Random) -> None:
    """Play random games, each on a deal of its own."""
    choice = source.choice
    first = source.randrange(10**9)
    for seed in range(first, first + games):
        game = c8.Game(RULES, seed=seed)
        while not game.is_over:
            game.apply(choice(game.legal_moves()))


def ours_from_views(games: int, source: Random) -> None:
    """Choose each move from a View, as a bot does that looks at its hand and the top card."""
    choice = source.choice
    first = source.randrange(10**9)
    for seed in range(first, first + games):
        game = c8.Game(RULES, seed=seed)
        while not game.is_over:
            view = game.view()
            _seen = view.hand, view.top
            game.apply(choice(view.legal_moves))


def spiel_observed(games: int, source: Random) -> None:
    """Ask for the player's observation before each of its moves."""
    choice = source.choice
    for _ in range(games):
        state = SPIEL.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
            state.apply_action(choice(state.legal_actions()))


def spiel_leanest(games: int, source: Random) -> None:
    """Treat a chance node like any other, and never ask for odds."""
    choice = source.choice
    for _ in range(games):
        state = SPIEL.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))


def record(source: Random) -> tuple[list[c8.Card], list[tuple[set[str], str]]]:
    """One OpenSpiel game: the cards as they came, and each decision's options and choice."""
    state, cards, decisions = SPIEL.new_initial_state(), [], []
    state.apply_action(state.legal_actions()[-1])  # Seat 1 deals, so seat 0 starts.
    while not state.is_terminal():
        action = source.choice(state.legal_actions())
        if not state.is_chance_node():
            decisions.append(({ACTIONS[a] for a in state.legal_actions()}, ACTIONS[action]))
        elif len(cards) != 14 or not RULES.is_wild(ACTIONS[action]):  # It puts that eight back.
            cards.append(c8.Card(ACTIONS[action]))
        state.apply_action(action)
    return cards, decisions


def agrees(source: Random) -> bool:
    """Whether our engine, following an OpenSpiel game, offers the same moves at every turn."""
    cards, decisions = record(source)
    game = c8.Game(RULES, deck=cards + [card for card in c8.Deck() if card not in cards])
    steps = iter(decisions)
    for options, chosen in steps:
        if game.is_over:
            return game.outcome.reason == "blocked"
        moves = game.legal_moves()
        if options != {str(move.card or move) for move in moves}:
            return False
        game.apply(chosen if chosen in moves else c8.Move(chosen, next(steps)[1]))
    return game.is_over


def spiel_moves(games: int, source: Random) -> Counter[str]:
    """Count the moves of OpenSpiel's players, without its chance nodes."""
    counts: Counter[str] = Counter()
    for _ in range(games):
        state = SPIEL.new_initial_state()
        while not state.is_terminal():
            action = source.choice(state.legal_actions())
            if not state.is_chance_node():
                counts[KINDS[action]] += 1
            state.apply_action(action)
    return counts


def our_moves(games: int, source: Random) -> Counter[str]:
    """Count our moves, with an eight's call apart, as OpenSpiel has it."""
    counts: Counter[str] = Counter()
    for seed in range(games):
        game = c8.Game(RULES, seed=seed)
        while not game.is_over:
            move = source.choice(game.legal_moves())
            counts.update([move.kind, "call"] if move.suit else [move.kind])
            game.apply(move)
    return counts


def rate(driver: Driver, games: int, seed: int) -> float:
    """Games in a second of CPU time."""
    began = time.process_time()
    driver(games, Random(seed))
    return games / (time.process_time() - began)


def compare_rules(games: int) -> None:
    """Print what a game is made of on each side."""
    same = sum(agrees(Random(seed)) for seed in range(games))
    print(f"The legal moves agree at every turn in {same:,} of {games:,} OpenSpiel games.")
    print("Moves a game (OpenSpiel takes a third pass to end a blocked game):")
    for name, count in (
        ("OpenSpiel", spiel_moves),
        ("ours", our_moves),
    ):
        counts = count(games, Random(0))
        kinds = [f"{kind} {counts[kind] / games:5.2f}" for kind in ("play", "draw", "pass", "call")]
        print(f"  {name:<11}{'  '.join(kinds)}")


def compare_speed(own: Driver, other: Driver, games: int, rounds: int, target: float) -> None:
    """Time our driver and OpenSpiel's in alternate rounds, and print their speeds and ratio."""
    own_rates, other_rates, ratios = [], [], []
    for seed in range(rounds):
        own_rates.append(rate(own, games, seed))
        other_rates.append(rate(other, games, seed))
        ratios.append(own_rates[-1] / other_rates[-1])
    print(
        f"  {own.__name__}: {statistics.median(own_rates):,.0f} against "
        f"{statistics.median(other_rates):,.0f}, "
        f"{statistics.median(ratios):.2f}x (target: {target}x)"
    )


def main() -> None:
    """Run the comparison."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games in a round")
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    compare_rules(arguments.games)
    print(f"Games a second, the median of {arguments.rounds} rounds of {arguments.games:,}:")
    compare_speed(ours_from_views, spiel_observed, arguments.games, arguments.rounds, target=1.3)
    compare_speed(ours, spiel_leanest, arguments.games, arguments.rounds, target=0.75)


if __name__ == "__main__":
    main()
