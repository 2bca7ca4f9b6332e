"""How long the solitaire solver takes to find par."""

import argparse
import statistics
import time

import crazy8_widget as c8

TARGET_MS = 50


def measure(limit: int, deals: int) -> bool:
    """Print the figures for one hand limit, and return whether they meet the target."""
    times = []
    pars = []
    for seed in range(deals):
        game = c8.Game(c8.SOLITAIRE.replace(hand_limit=limit), seed=seed)
        start = time.process_time()
        pars.append(c8.par(game))
        times.append(1000 * (time.process_time() - start))
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    winnable = [par for par in pars if par is not None]
    print(
        f"hand limit {limit:2}: median {statistics.median(times):.2f} ms, p99 {p99:.1f} ms, "
        f"most {max(times):.1f} ms; {len(winnable) / deals:.1%} can be won, "
        f"median par {statistics.median(winnable):g}"
    )
    return p99 <= TARGET_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    deals = parser.parse_args().deals
    met = [measure(limit, deals) for limit in (12, 8, 7)]
    print(f"target: p99 of at most {TARGET_MS} ms of CPU time: {'met' if all(met) else 'MISSED'}")
