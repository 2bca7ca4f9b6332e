"""What holds in every game, checked on seeded random games under seeded random rules."""

import pickle
from itertools import islice, permutations
from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.engine.cards.sets import to_bits
from crazy8_widget.engine.game.inference import Knowledge

DECK = list(c8.Deck())
MOVES = [
    *map(c8.Move, [*DECK, "draw", "pass"]),
    *(c8.Move(card, suit) for card in DECK for suit in c8.Suit),
    *(c8.Move(f"{card}!") for card in DECK),
]


@pytest.fixture
def positions(random_rules, random_play):
    """Every `every`th of the first 200 positions of a random game, for each of some seeds."""

    def walk(games, every=1):
        for seed in range(games):
            players = 6 + seed % 3 if seed % 4 == 3 else None
            game = c8.Game(random_rules(seed, players), seed=seed)
            yield from islice(random_play(game, seed), seed % every, 200, every)

    return walk


def all_cards(game):
    held = [card for player in game.players for card in player.hand]
    return sorted([*held, *game.stock, *game.view().pile])


def facts(view):
    public = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    values = {name: fact for name, fact in public.items() if not callable(fact)}
    return values | {"random": view.random.getstate()}


def moves_by_the_book(view):
    """The legal moves in order, worked out slowly from the written rules and public facts."""
    rules, last = view.rules, view.history[-1:]
    if view.owed and last[0].seat == view.seat:
        return ["draw"]
    moves = [text for cards in sorted(plays_by_the_book(view)) for text in forms(view, cards)]
    if moves and not rules.free_draw and not view.owed:
        return moves
    if view.owed or may_draw(view):
        return [*moves, "draw"]
    return [*moves, "pass"] if rules.players > 1 else moves


def is_wild(view, card):
    if not view.levels:
        return card.rank is view.rules.wild
    return str(card.rank) == {1: "A"}.get(view.levels[view.seat], str(view.levels[view.seat]))


def plays_by_the_book(view):
    rules = view.rules
    for card in view.hand:
        wild = is_wild(view, card)
        fits = view.suit in (None, card.suit) or card.rank is view.top.rank
        if view.owed:
            named = {str(card), str(card.rank)} & set(rules.draw_cards or ())
            fits = fits and rules.stacking and (named or card.rank is rules.draw_two)
        elif wild and not rules.wild_must_match:
            fits = True
        twins = [twin for twin in view.hand.of_rank(card.rank) if twin is not card]
        if fits:
            for count in range(4 if rules.same_rank and not wild else 1):
                yield from ((card, *rest) for rest in permutations(twins, count))


def forms(view, cards):
    rules, left = view.rules, len(view.hand) - len(cards)
    wins = not left and (not view.levels or view.levels[view.seat] == 1)
    calls = is_wild(view, cards[0]) and rules.after_wild == "call" and not wins
    for call in [f":{suit}" for suit in c8.Suit] if calls else [""]:
        for said in ["!", ""] if rules.last_card and left == 1 else [""]:
            yield " ".join(map(str, cards)) + call + said


def may_draw(view):
    rules, drawn = view.rules, 0
    for event in reversed(view.history):
        if event.move.kind != "draw" or event.seat != view.seat or event.owed:
            break
        drawn += 1
    supply = view.stock_size or (rules.empty_stock == "reshuffle" and len(view.pile) > 1)
    return supply and drawn != rules.draw_limit and len(view.hand) != rules.hand_limit


def test_all_52_cards_are_kept(positions):
    for game in positions(150):
        assert all_cards(game) == DECK


def test_the_legal_moves_are_those_of_the_written_rules(positions):
    for game in positions(200, every=2):
        if not game.is_over:
            moves = game.legal_moves()
            assert list(map(str, moves)) == moves_by_the_book(game.view())
            assert moves == sorted(moves)


def test_every_game_ends_and_the_best_placed_win(random_rules, random_play):
    reasons = set()
    for seed in range(400):
        *_, game = islice(random_play(c8.Game(random_rules(seed), seed=seed), seed), 4001)
        sizes, (winners, reason) = game.view().hand_sizes, game.outcome
        held = map(game.rules.points, game.hands) if game.rules.blocked == "points" else sizes
        places = list(zip(game.levels or [1] * len(sizes), held, strict=True))
        best = tuple(seat for seat, place in enumerate(places) if place == min(places))
        assert winners == (() if reason == "stuck" else best)
        assert (reason == "out") == ((1, 0) in places and not game.view().cards_due)
        assert game.legal_moves() == []
        reasons.add(reason)
    assert reasons == {"out", "blocked", "stuck"}


def test_a_refused_move_changes_nothing(positions):
    source = Random(0)
    for game in positions(100, every=5):
        before, legal = pickle.dumps(game), game.legal_moves()
        for move in [*source.sample(MOVES, 3), *game.view().hand[:3], "draw", "pass"]:
            if move not in legal:
                with pytest.raises(c8.IllegalMove):
                    game.apply(move)
        assert pickle.dumps(game) == before


def test_a_view_leaks_nothing_when_the_hidden_cards_change(positions):
    for game in positions(100, every=7):
        seat = len(game.view().history) % game.rules.players
        other = c8.Game.from_view(game.view(seat))
        # Every attribute, private ones too, so that a reference to the state would show.
        assert vars(other.view(seat)) == vars(game.view(seat))


def test_a_game_from_a_view_fits_all_that_was_seen_and_can_be_played_on(positions, random_play):
    for game in positions(100, every=11):
        other = c8.Game.from_view(game.view())
        assert facts(other.view()) == facts(game.view())
        assert other.outcome == game.outcome
        *_, other = islice(random_play(other), 200)
        assert all_cards(other) == DECK


def can_seat(cards, slots):
    """Whether each card can have a slot of its own that allows it."""
    holder = {}

    def seat(card, tried):
        for index, slot in enumerate(slots):
            if slot & to_bits([card]) and index not in tried:
                tried.add(index)
                if index not in holder or seat(holder[index], tried):
                    holder[index] = card
                    return True
        return False

    return len(cards) == len(slots) and all(seat(card, set()) for card in cards)


def test_the_true_cards_and_sampled_ones_fit_what_a_seat_has_deduced(positions):
    for game in positions(200, every=7):
        view = game.view(0)
        known = Knowledge.of(view)
        for world in (game, c8.Game.from_view(view)):
            for player, slots in zip(world.players[1:], known.hand_slots[1:], strict=True):
                assert can_seat(player.hand, slots)
            pairs = zip(world.stock, known.stock_slots, strict=True)
            assert all(to_bits([card]) & slot for card, slot in pairs)
