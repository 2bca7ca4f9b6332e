"""Whether the coach's chances come true, how many hints have a reason, and how long it takes."""

import argparse
import itertools
import pickle
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import strength

import crazy8_widget as c8
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.coach import sentences
from crazy8_widget.coach.exercises import MOST_GAMES, PastGame, find_exercises
from crazy8_widget.coach.hints import hint
from crazy8_widget.coach.reviews import POSITION_EFFORT, review

REVIEW_SECONDS = 3
MOST_ERROR = 0.05  # between the chance rated and the share won
MOST_WITHOUT_REASON = 0.05  # of the hints in which one move leads clearly
POSITIONS_A_GAME = 6
BANDS = 5
FIRST_REASON_SEED = 2000  # The habits were chosen on earlier deals.
LEVELS = ("easy", "medium", "hard")
RULES = {
    "classic": c8.CLASSIC,
    "family": c8.FAMILY,
    "countdown": c8.COUNTDOWN,
    "family4": c8.FAMILY.replace(players=4),
    "countdown4": c8.COUNTDOWN.replace(players=4),
    "three": c8.Rules(players=3),
    "actions": strength.ACTIONS,
    "solitaire": c8.SOLITAIRE.replace(hand_limit=7),
}


class Rating(NamedTuple):
    """A position's chance, the number of its deal, and the share of the win that followed."""

    deal: int
    chance: float
    result: float


def games(rules: c8.Rules, level: str, count: int, keep: Path | None) -> list[c8.Log]:
    """Return hard's games against a level, from each seat in turn. `keep` is a folder of them."""
    file = strength.kept_games(keep, rules, level) if keep else None
    logs = pickle.loads(file.read_bytes()) if file and file.exists() else []
    for number in range(len(logs), count):
        seed, seat = divmod(number, rules.players)
        if level == "hard" and seat > 0:  # One game among hards serves for every seat.
            logs.append(logs[-1])
        else:
            logs.append(strength.play(rules, seed, seat, level, []).log)
    if file:
        file.write_bytes(pickle.dumps(logs))
    return logs[:count]


def positions(logs: list[c8.Log]) -> Iterator[tuple[int, c8.View, float]]:
    """Yield evenly spaced views of hard's seat, each with its deal and its share of the win."""
    stride = max(1, round(statistics.fmean(len(log.moves) for log in logs) / POSITIONS_A_GAME))
    for number, log in enumerate(logs):
        deal, seat = divmod(number, log.rules.players)
        views = []
        for step, state in enumerate(log.states()):
            if step % stride == number % stride and not state.outcome:
                views.append(c8.View(state, seat, log.names))
        result = strength.share(c8.Game.from_log(log), seat)
        yield from ((deal, view, result) for view in views)


def calibrate(rules: c8.Rules, level: str, logs: list[c8.Log]) -> None:
    """Rate positions as a review does, and print how often each band of chances was won."""
    bands: dict[int, list[Rating]] = defaultdict(list)
    for deal, view, result in positions(logs):
        if rules == c8.CLASSIC and level != "medium" and deal % 2 == 0:
            continue  # The corrections were fitted to these.
        chance = Search(view, level).outlook(POSITION_EFFORT)
        band_number = min(int(BANDS * chance), BANDS - 1)
        bands[band_number].append(Rating(deal, chance, result))
    print(f"{rules!r}: {len(logs)} games of hard against {level}")
    worst = max([report(band) for _, band in sorted(bands.items())])
    met = strength.verdict(worst <= MOST_ERROR)
    print(f"  largest error {100 * worst:.1f}; target {100 * MOST_ERROR:.0f}: {met}", flush=True)


def report(band: list[Rating]) -> float:
    """Print a band of ratings, and return how far its mean chance is from the share won.

    The positions of one deal share their result, so the interval counts each deal once.
    """
    rated = statistics.fmean(each.chance for each in band)
    won = statistics.fmean(each.result for each in band)
    errors: dict[int, float] = defaultdict(float)
    for deal, _, result in band:
        errors[deal] += result - won
    margin = 1.96 * sum(error**2 for error in errors.values()) ** 0.5 / len(band)
    print(f"  rated {rated:6.1%}  won {won:6.1%} ±{100 * margin:4.1f}  {len(band):6} positions")
    return abs(rated - won)


def easy_game(rules: c8.Rules, seed: int) -> c8.Log:
    """Return a game of easy, in seat 0, against medium."""
    game = c8.Game(rules, seed=seed, first=seed % rules.players)
    while not game.is_over:
        bot = c8.bots.easy if game.turn == 0 else c8.bots.medium
        game.apply(bot(game.view()))
    return game.log


def time_coach(rules: c8.Rules, count: int) -> None:
    """Time reviews of easy's games, which have the most mistakes to check, and a hint in each."""
    reviews = []
    hints = []
    mistakes = 0
    for seed in range(count):
        log = easy_game(rules, seed)
        view = c8.Game.from_log(log, len(log.moves) // 2).view()
        start = time.process_time()
        hint(view)
        middle = time.process_time()
        mistakes += len(review(log).mistakes)
        hints.append(middle - start)
        reviews.append(time.process_time() - middle)
    usual = statistics.median(reviews)
    print(
        f"{rules!r}, {count} games: a hint takes at most {max(hints):.2f} s; a review takes "
        f"{usual:.2f} s at the median and {max(reviews):.2f} s at most, and finds "
        f"{mistakes / count:.1f} mistakes in easy's play\ntarget: a usual review in under "
        f"{REVIEW_SECONDS} s of CPU time: {'met' if usual < REVIEW_SECONDS else 'MISSED'}"
    )


def time_practice(rules: c8.Rules) -> None:
    """Time the search for positions to practise in as many of easy's games as it takes."""
    past_games = [PastGame(easy_game(rules, seed), 0, "medium") for seed in range(MOST_GAMES)]
    start = time.monotonic()
    findings = find_exercises(past_games, lambda done, total: None)
    print(
        f"practice finds {len(findings.exercises)} positions in {findings.games_searched} of "
        f"{MOST_GAMES} games, in {time.monotonic() - start:.1f} s"
    )


def choices(rules: c8.Rules) -> Iterator[c8.View]:
    """Yield seat 0's view at every choice that it has, in one game of easy after another."""
    for seed in itertools.count(FIRST_REASON_SEED):
        log = easy_game(rules, seed)
        for state in log.states():
            view = c8.View(state, 0, log.names)
            # Whether to say "last card" is too easy a choice to count.
            if len([move for move in view.legal_moves if not view.forgets(move)]) > 1:
                yield view


def count_reasons(rules: c8.Rules, count: int) -> None:
    """Ask for hints, and print how often each kind of reason is given, and how often none is."""
    views = itertools.islice(choices(rules), count)
    kinds = Counter(hint(view).explanation.write for view in views)
    print(f"{rules!r}, {count} hints")
    for kind, times in kinds.most_common():
        print(f"  {kind.__name__:26} {times / count:6.1%}")
    clear = count - kinds[sentences.either_is_fine]
    share = kinds[sentences.no_habit] / clear
    margin = 1.96 * (share * (1 - share) / clear) ** 0.5
    met = strength.verdict(share < MOST_WITHOUT_REASON)
    print(
        f"  of the {clear} in which one move leads clearly, {share:.1%} ±{100 * margin:.1f} "
        f"have no reason; target {MOST_WITHOUT_REASON:.0%}: {met}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=RULES, default=list(RULES)[:3])
    parser.add_argument("--against", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--games", type=int, default=1000, help="for each calibration")
    parser.add_argument("--timed", type=int, default=20, help="games whose review is timed")
    parser.add_argument("--hints", type=int, default=600, help="whose reasons are counted")
    parser.add_argument("--keep", type=Path, help="a folder of games, shared with strength.py")
    options = parser.parse_args()
    for rules in map(RULES.get, options.rules):
        if options.timed:
            time_coach(rules, options.timed)
            time_practice(rules)
        if options.hints:
            count_reasons(rules, options.hints)
        if options.games:
            for level in options.against:
                calibrate(rules, level, games(rules, level, options.games, options.keep))
