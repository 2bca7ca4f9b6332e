from random import Random

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search.beliefs import Beliefs
from crazy8_widget.engine.cards.sets import SUIT_BITS, from_bits
from crazy8_widget.engine.game.inference import Knowledge, Sampler, _reassign

CLUBS, DIAMONDS, HEARTS, SPADES = SUIT_BITS


def after(moves, theirs, rules=c8.CLASSIC, first_drawn="JH"):
    named = c8.Hand(f"2D 3D 4D 5H {theirs} {first_drawn}")
    stock = [first_drawn, *(card for card in c8.Deck() if card not in named)]
    game = c8.Game.from_position(["2D 3D 4D", theirs], "5H", stock=stock, rules=rules, first=1)
    for move in moves.split():
        game.apply(move)
    return game.view(0)


def expected(view, cards):
    return sum(chance for bit, chance in Beliefs.of(view, 1).held.items() if bit & cards)


def test_a_forced_draw_rules_out_the_suit():
    assert expected(after("draw JH", "2C 3C 4S"), HEARTS) == 0


def test_a_free_draw_rules_out_nothing():
    assert expected(after("draw JH", "2C 3C 4S", c8.Rules(free_draw=True)), HEARTS) > 0.3


def test_a_card_just_drawn_may_fit():
    assert expected(after("draw", "2C 3C 4S"), HEARTS) == pytest.approx(12 / 48, abs=0.03)


def test_a_call_makes_its_suit_likelier_and_the_old_suit_unlikely_but_possible():
    view = after("8C:S", "8C 2C 3C 4S")
    assert expected(view, SPADES) > expected(view, CLUBS) > expected(view, HEARTS) > 0.1


def test_samples_lean_as_the_beliefs_do():
    view = after("8C:S", "8C 2C 3C 4S")
    sampler = Sampler(view, Random(0), {1: Beliefs.of(view, 1).held})
    hands = [sampler.sample().hands[1] for _ in range(2000)]
    for suit in SUIT_BITS:
        dealt = sum((hand & suit).bit_count() for hand in hands) / len(hands)
        assert dealt == pytest.approx(expected(view, suit), abs=0.08)


def views(seed, random_rules, random_play):
    seats = 2 + seed % 4
    for step, game in enumerate(random_play(c8.Game(random_rules(seed, seats), seed=seed), seed)):
        if step % 7 == seed % 7 and step < 200:
            yield game, game.view(0)


@pytest.mark.parametrize("seed", range(40))
def test_beliefs_never_rule_out_the_true_hand(seed, random_rules, random_play):
    for game, view in views(seed, random_rules, random_play):
        beliefs = Beliefs.of(view, 1)
        assert (beliefs.size, sum(beliefs.held)) == (view.hand_sizes[1], view.hidden.mask)
        assert all(0 <= chance <= 1 for chance in beliefs.held.values())
        assert all(beliefs.held[card.bit] > 0 for card in game.players[1].hand)


@pytest.mark.parametrize("seed", range(40))
def test_every_sample_fits_what_the_engine_deduces(seed, random_rules, random_play):
    for _, view in views(seed, random_rules, random_play):
        knowledge, sampler = (
            Knowledge.of(view),
            Sampler(view, Random(0), {1: Beliefs.of(view, 1).held}),
        )
        for hands, stock in (sampler.sample() for _ in range(3)):
            assert tuple(map(int.bit_count, hands)) == view.hand_sizes
            assert (hands[0], sum(hands[1:]) + sum(stock)) == (view.held.mask, view.hidden.mask)
            assert all(
                bit & slot for bit, slot in zip(stock[::-1], knowledge.stock_slots, strict=True)
            )
            for hand, slots in zip(hands[1:], knowledge.hand_slots[1:], strict=True):
                slots, owner = [slot & hand for slot in slots], {}
                assert all(_reassign(i, slots, owner, set()) for i in range(len(from_bits(hand))))
