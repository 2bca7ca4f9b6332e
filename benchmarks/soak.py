"""Random games over random rules, with the invariants checked.

After every move: the 52 cards are each in one place, limits hold, and there is a legal move exactly
while the game goes on. In every game: an illegal move changes nothing, a game made from a view
gives the same view, and the outcome fits the hands. One game in ten also goes through its log.
"""

import argparse
import time
from collections import Counter
from contextlib import suppress
from itertools import chain, permutations
from random import Random

from joblib import Parallel, delayed

import crazy8_widget as c8

DECK = list(c8.Deck())
PAIRS = [f"{one} {other}" for one, other in permutations(DECK, 2) if one.rank is other.rank]
MOVES = [c8.Move(move) for move in (*DECK, *PAIRS[::5], *(f"{card}!" for card in DECK[::3]))]
MOVES += [c8.Move("draw"), c8.Move("pass")] * 20
BATCH = 2000


def random_rules(source: Random) -> c8.Rules:
    """Pick every field at random, until Rules accepts them."""
    pick = source.choice
    players = source.randint(1, 8)
    several = dict.fromkeys(["draw_two", "skip", "reverse"], tuple(c8.Rank))
    several["draw_limit"] = (1, 2, 3, 5)
    optional = several if players > 1 else {"hand_limit": list(range(1, 53))}
    kind = pick(["house", "house", "family", "family", "countdown"])
    while True:
        fields = {
            "players": players,
            "hand_size": pick([None, source.randint(1, 50 // players)]),
            "wild": pick(list(c8.Rank)),
            "after_wild": pick(["call", "any", "suit"]),
            "wild_must_match": pick([False, True]),
            "starter_wild": pick(["suit", "any", "bury"]),
            "free_draw": pick([False, True]),
            "empty_stock": pick(["pass", "reshuffle", "end"]),
            **{name: pick([None, pick(values)]) for name, values in optional.items()},
        }
        if players > 1 and kind != "house":
            fields |= family_fields(source, countdown=kind == "countdown")
        with suppress(ValueError):
            return c8.Rules(**fields)


def family_fields(source: Random, countdown: bool) -> dict[str, object]:
    """Pick the fields that need two or more players, and what countdown requires of the others."""
    pick = source.choice
    named = source.sample([*list(c8.Rank) * 4, *DECK], source.randint(0, 3))
    fields = {
        "draw_cards": {each: pick([1, 2, 3, 5, 30]) for each in named},
        "last_card": pick([None, None, 1, 2, 40]),
        **{name: pick([False, True]) for name in ("stacking", "same_rank", "draw_ends_turn")},
    }
    if countdown:
        needed = {"empty_stock": "reshuffle", "hand_size": None, "after_wild": "call"}
        return fields | needed | {"countdown": True}
    return fields | {"blocked": pick(["cards", "points"]), "scoring": pick(["winner", "penalty"])}


def require(holds: object, invariant: str) -> None:
    """Like assert, but `python -O` keeps it."""
    if not holds:
        raise AssertionError(invariant)


def check_position(game: c8.Game) -> None:
    """What holds after every move. It reads the state itself, as copies would take hours."""
    state = game.state
    places = [*state.hands, *[card.bit for card in chain(state.pile, state.stock)]]
    # 52 bits in all can add up to 52 ones only if no two are the same.
    count = sum(map(int.bit_count, state.hands)) + len(state.pile) + len(state.stock)
    require(count == 52 and sum(places) == 2**52 - 1, "each card is in one place")
    require(bool(state.legal) != game.is_over, "there is a move exactly while the game goes on")
    require(state.drawn <= (state.rules.draw_limit or 52), "the draw limit holds")
    require(state.hands[0].bit_count() <= (state.rules.hand_limit or 52), "the hand limit holds")
    require(len(state.records) <= (4000 if state.levels else 1000), "the move limit holds")
    require(
        all(state.hands) or state.cards_due or game.is_over, "an empty hand wins or is refilled"
    )
    require(min(state.levels or [1]) >= 1, "no level is below 1")
    require(not state.owed or state.stock or state.can_reshuffle(), "a debt has a card to take")


def check_secrets_and_refusals(game: c8.Game, source: Random) -> None:
    """The slower checks, made at one position of a game."""
    seat = source.randrange(game.rules.players)
    other = c8.Game.from_view(game.view(seat))
    check_position(other)
    require(vars(other.view(seat)) == vars(game.view(seat)), "a view leaks nothing")
    before = vars(game.view()), game.stock
    move = source.choice(MOVES)
    if move not in game.legal_moves():
        try:
            game.apply(move)
        except c8.IllegalMove:
            require((vars(game.view()), game.stock) == before, "a refused move changes nothing")
        else:
            require(False, "an illegal move is refused")


def check_outcome(game: c8.Game) -> None:
    """The winners and the reason fit the hands."""
    sizes = game.view().hand_sizes
    winners, reason = game.outcome
    held = map(game.rules.points, game.hands) if game.rules.blocked == "points" else sizes
    places = list(zip(game.levels or [1] * len(sizes), held, strict=True))
    best = tuple(seat for seat, place in enumerate(places) if place == min(places))
    empty_hand_at_level_one = (1, 0) in places
    if empty_hand_at_level_one and not game.state.cards_due:
        ending = "out"
    else:
        ending = "blocked" if len(sizes) > 1 else "stuck"
    require(reason == ending, "the reason fits the hands")
    require(winners == (() if reason == "stuck" else best), "the best placed win")


def play(seed: int) -> tuple[str, int]:
    """Play and check one game. Returns how it ended and its number of moves."""
    source = Random(f"soak {seed}")
    rules = random_rules(source)
    game = c8.Game(rules, seed=seed, first=source.randrange(rules.players))
    moves = 0
    probe = int(source.expovariate(1 / 50))  # the move before which the slower checks are made
    check_position(game)
    while not game.is_over:
        if moves == probe:
            check_secrets_and_refusals(game, source)
        game.apply(source.choice(game.legal_moves()))
        check_position(game)
        moves += 1
    if moves <= probe:
        check_secrets_and_refusals(game, source)
    check_outcome(game)
    if seed % 10 == 0:
        require(c8.parse_log(str(game.log)) == game.log, "a log survives a round trip")
    return game.outcome.reason, moves


def play_batch(seeds: range) -> Counter[str]:
    """Totals for some games. A failure says how to meet it again."""
    totals: Counter[str] = Counter()
    for seed in seeds:
        try:
            reason, moves = play(seed)
        except Exception as error:
            error.add_note(f"To repeat it: python benchmarks/soak.py --first {seed} --games 1")
            raise
        totals.update({reason: 1, "moves": moves})
    return totals


def main() -> None:
    """Run the soak. A broken invariant ends it with a traceback."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--jobs", type=int, default=-1, help="processes; by default, one a core")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.games)
    began = time.perf_counter()
    batches = (delayed(play_batch)(seeds[at : at + BATCH]) for at in range(0, len(seeds), BATCH))
    totals = sum(Parallel(arguments.jobs)(batches), Counter())
    took = time.perf_counter() - began
    moves = totals.pop("moves", 0)
    endings = ", ".join(f"{count:,} {reason}" for reason, count in totals.most_common())
    print(f"{totals.total():,} games and {moves:,} moves in {took:.0f} s: {endings}.")
    print("Every invariant held. The target is 1,000,000 games.")


if __name__ == "__main__":
    main()
