"""How often hard wins, and how long it takes to choose, on deals that it was not tuned on."""

import argparse
import pickle
import statistics
import time
from pathlib import Path

import crazy8_widget as c8

MEDIAN_MS, P99_MS = 100, 300
ACTIONS = c8.Rules(draw_two="2", skip="Q", reverse="A", empty_stock="reshuffle")
# For each group: the usual number of games, and its rules, opponents and target win rates.
GROUPS = {
    "medium": (4000, [(c8.CLASSIC, "medium", 0.65)]),
    "easy": (4000, [(c8.CLASSIC, "easy", 0.74)]),
    "family": (
        2000,
        [(c8.FAMILY, "medium", 0.65), (c8.FAMILY.replace(players=4), "medium", 0.25)],
    ),
    "countdown": (
        1000,
        [(c8.COUNTDOWN, "medium", 0.65), (c8.COUNTDOWN.replace(players=4), "medium", 0.25)],
    ),
    "house": (
        400,
        [
            (ACTIONS, "medium", 0.5),
            (c8.Rules(draw_limit=5, free_draw=True, starter_wild="bury"), "medium", 0.5),
            (c8.Rules(draw_limit=1, empty_stock="end"), "medium", 0.5),
            (c8.Rules(wild_must_match=True, after_wild="suit"), "medium", 0.5),
        ],
    ),
    "players": (
        4002,
        [(c8.Rules(players=n), "medium", aim) for n, aim in ((3, 0.43), (4, 0.315), (5, 0.24))],
    ),
    "players-easy": (2000, [(c8.Rules(players=n), "easy", 1 / n) for n in (3, 4, 5)]),
    "crowded": (
        1500,
        [(ACTIONS.replace(players=5, free_draw=True), "medium", 0.2)],
    ),
    "solitaire": (
        2000,
        [(c8.SOLITAIRE, "", 0.985), (c8.SOLITAIRE.replace(hand_limit=7), "", 0.75)],
    ),
}


def play(rules: c8.Rules, seed: int, seat: int, opponent: str, times: list[float]) -> c8.Game:
    """A game with hard in one seat. The CPU time of each real choice is added to `times`."""
    game = c8.Game(rules, seed=seed)
    while not game.is_over:
        view, start = game.view(), time.process_time()
        move = getattr(c8.bots, "hard" if view.seat == seat else opponent)(view)
        if view.seat == seat and len(view.legal_moves) > 1:
            times.append(1000 * (time.process_time() - start))
        game.apply(move)
    return game


def share(game: c8.Game, seat: int) -> float:
    """A seat's share of the win."""
    winners = game.outcome.winners
    return 1 / len(winners) if seat in winners else 0


def kept_games(folder: Path, rules: c8.Rules, opponent: str) -> Path:
    """The file of hard's games under these rules. Its seat moves one on from each to the next."""
    return folder / f"{rules!r} against {opponent}.pickle"


def measure(rules: c8.Rules, opponent: str, target: float, seeds: range, keep: Path | None) -> None:
    """Play each deal once from every seat, and print the figures."""
    times, deals, logs = [], [], []
    for seed in seeds:
        games = [play(rules, seed, seat, opponent, times) for seat in range(rules.players)]
        deals.append(statistics.fmean(share(game, seat) for seat, game in enumerate(games)))
        logs += [game.log for game in games if keep]
    if keep:
        kept_games(keep, rules, opponent).write_bytes(pickle.dumps(logs))
    rate, margin = statistics.fmean(deals), 1.96 * statistics.stdev(deals) / len(deals) ** 0.5
    median, p99 = (
        statistics.median(times),
        statistics.quantiles(times, n=100, method="inclusive")[-1],
    )
    quick = median <= MEDIAN_MS and p99 <= P99_MS
    print(
        f"{rules!r}{opponent and f' against {opponent}'}, {len(deals) * rules.players} games\n"
        f"  wins {rate:.1%} ±{100 * margin:.1f}; target {target:.1%}: {verdict(rate >= target)}\n"
        f"  a choice: median {median:.1f} ms, p99 {p99:.0f} ms, most {max(times):.0f} ms; "
        f"target {MEDIAN_MS} and {P99_MS} ms: {verdict(quick)}",
        flush=True,
    )


def verdict(met: bool) -> str:
    """The word for a target."""
    return "met" if met else "MISSED"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--games", type=int, help="for each line; by default 400 to 4,000")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the games, which coach.py can use")
    options = parser.parse_args()
    for group in options.only:
        games, lines = GROUPS[group]
        for rules, opponent, target in lines:
            deals = max(2, (options.games or games) // rules.players)
            seeds = range(options.first_seed, options.first_seed + deals)
            measure(rules, opponent, target, seeds, options.keep)
