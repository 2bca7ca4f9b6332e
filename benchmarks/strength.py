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
# Larger tables are held to an even share of the wins, and to the time that a choice takes at five.
LARGE_TABLES = {"large": (2400, c8.CLASSIC), "large-family": (3200, c8.FAMILY)}


def play(rules: c8.Rules, seed: int, seat: int, opponent: str, times: list[float]) -> c8.Game:
    """A game with hard in one seat. The CPU time of each real choice is added to `times`."""
    game = c8.Game(rules, seed=seed)
    while not game.is_over:
        view = game.view()
        start = time.process_time()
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


def win_rate(deals: list[float]) -> tuple[float, float]:
    """Return the mean of each deal's share of the wins, and half of its 95% interval."""
    return statistics.fmean(deals), 1.96 * statistics.stdev(deals) / len(deals) ** 0.5


def percentile_99(times: list[float]) -> float:
    """Return the time that 99 choices in 100 stay within."""
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def measure(rules: c8.Rules, opponent: str, target: float, seeds: range, keep: Path | None) -> None:
    """Play each deal once from every seat, and print the figures."""
    times, deals, logs = [], [], []
    for seed in seeds:
        games = [play(rules, seed, seat, opponent, times) for seat in range(rules.players)]
        deals.append(statistics.fmean(share(game, seat) for seat, game in enumerate(games)))
        if keep:
            logs += [game.log for game in games]
    if keep:
        kept_games(keep, rules, opponent).write_bytes(pickle.dumps(logs))
    rate, margin = win_rate(deals)
    median, p99 = statistics.median(times), percentile_99(times)
    quick = median <= MEDIAN_MS and p99 <= P99_MS
    against = f" against {opponent}" if opponent else ""
    print(
        f"{rules!r}{against}, {len(deals) * rules.players} games\n"
        f"  wins {rate:.1%} ±{100 * margin:.1f}; target {target:.1%}: {verdict(rate >= target)}\n"
        f"  a choice: median {median:.1f} ms, p99 {p99:.0f} ms, most {max(times):.0f} ms; "
        f"target {MEDIAN_MS} and {P99_MS} ms: {verdict(quick)}",
        flush=True,
    )


def measure_large(rules: c8.Rules, seeds: range) -> None:
    """Play each deal from every seat of a table of six or more, and print the figures.

    Each deal is also played once at five seats, so that both tables are timed under the same load.
    """
    times, times_at_five, deals = [], [], []
    for seed in seeds:
        games = [play(rules, seed, seat, "medium", times) for seat in range(rules.players)]
        deals.append(statistics.fmean(share(game, seat) for seat, game in enumerate(games)))
        play(rules.replace(players=5), seed, seed % 5, "medium", times_at_five)
    rate, margin = win_rate(deals)
    even = 1 / rules.players
    no_slower = statistics.fmean(times) <= statistics.fmean(times_at_five)
    print(
        f"{rules!r} against medium, {len(deals) * rules.players} games\n"
        f"  wins {rate:.1%} ±{100 * margin:.1f}; "
        f"target, all of that above {even:.1%}: {verdict(rate - margin > even)}\n"
        f"  a choice: {timing(times)}\n"
        f"  at five:  {timing(times_at_five)}; target, no higher a mean: {verdict(no_slower)}",
        flush=True,
    )


def timing(times: list[float]) -> str:
    """Return the mean, the median and the 99th percentile of some times, in words."""
    mean, median = statistics.fmean(times), statistics.median(times)
    return f"mean {mean:.2f} ms, median {median:.1f} ms, p99 {percentile_99(times):.0f} ms"


def verdict(met: bool) -> str:
    """The word for a target."""
    return "met" if met else "MISSED"


def deals_for(games: int, players: int, first_seed: int) -> range:
    """Return the seeds that make about this many games, when each is played from every seat."""
    return range(first_seed, first_seed + max(2, games // players))


def main() -> None:
    """Measure the groups that the command line names."""
    names = [*GROUPS, *LARGE_TABLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--games", type=int, help="for each line; by default 400 to 4,000")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the games, which coach.py can use")
    options = parser.parse_args()
    for group in options.only:
        if group in LARGE_TABLES:
            games, rules = LARGE_TABLES[group]
            for players in (6, 7, 8):
                seeds = deals_for(options.games or games, players, options.first_seed)
                measure_large(rules.replace(players=players), seeds)
        else:
            games, lines = GROUPS[group]
            for rules, opponent, target in lines:
                seeds = deals_for(options.games or games, rules.players, options.first_seed)
                measure(rules, opponent, target, seeds, options.keep)


if __name__ == "__main__":
    main()
