import pytest

import crazy8_widget as c8

THREE = ["2H QH AH 9H", "2S QS AS 5H", "2D QD AD 6H"]


def deck_with(starters):
    """A deck that deals two hands of seven, and then these cards."""
    rest = [card for card in c8.Deck() if card not in c8.Hand(starters)]
    return [*rest[:14], *starters.split(), *rest[14:]]


def rest_of(*named):
    return c8.Hand([card for card in c8.Deck() if card not in c8.Hand(" ".join(named))])


def test_hand_size_sets_the_deal():
    assert c8.Game(c8.Rules(players=3, hand_size=9)).view().hand_sizes == (9, 9, 9)


def test_another_wild_rank_leaves_eights_ordinary(position, legal):
    assert legal(position(["8S JD", "3C"], "5C", wild="J")) == "JD:C JD:D JD:H JD:S"


@pytest.mark.parametrize(("after", "moves"), [("any", "3H 3S 8D"), ("suit", "3S 8D")])
def test_what_follows_a_wild_card_that_calls_nothing(position, legal, after, moves):
    assert legal(position(["8S KD", "3H 3S 8D"], "5C", "", "8S", after_wild=after)) == moves


def test_a_wild_card_that_must_match_needs_the_suit_in_force_or_the_rank(position, legal):
    game = position(["8C 8S", "8D 3H"], "5C", wild_must_match=True)
    assert legal(game) == "8C:C 8C:D 8C:H 8C:S"
    game.apply("8C:H")
    assert legal(game) == "3H 8D:C 8D:D 8D:H 8D:S"


@pytest.mark.parametrize(("starter", "suit"), [("suit", c8.Suit.SPADES), ("any", None)])
def test_a_wild_starter_is_its_own_suit_or_takes_any_card(starter, suit):
    game = c8.Game(c8.Rules(starter_wild=starter), deck=deck_with("8S"))
    assert (str(game.top), game.suit) == ("8S", suit)


def test_wild_starters_are_buried_in_turn_at_the_bottom_of_the_stock():
    game = c8.Game(c8.Rules(starter_wild="bury"), deck=deck_with("8S 8D KH"))
    assert str(game.top) == "KH"
    assert str(game.stock).endswith("AS 8S 8D")


def test_a_wild_top_card_that_was_set_up_is_its_own_suit_unless_one_is_given(position, legal):
    hands = ["3C 3H", "4D"]
    assert legal(position(hands, "8C", starter_wild="bury")) == "3C"
    assert legal(position(hands, "8C", after_wild="any")) == "3C"
    assert legal(position(hands, "8C", suit="H", starter_wild="any")) == "3H"


def test_at_the_draw_limit_a_stuck_player_passes_and_the_next_may_draw(position, legal):
    game = position(["KD", "3H"], "5C", "9H 2S 4D", "draw draw", draw_limit=2)
    assert legal(game) == "pass"
    game.apply("pass")
    assert (legal(game), game.turn) == ("draw", 1)


def test_a_card_drawn_at_the_limit_must_be_played_if_it_fits(position, legal):
    assert legal(position(["KD", "3H"], "5C", "9C 2S", "draw", draw_limit=1)) == "9C"


@pytest.mark.parametrize("empty_stock", ["pass", "end"])
def test_passes_at_the_draw_limit_do_not_block(position, legal, empty_stock):
    rules = {"draw_limit": 1, "empty_stock": empty_stock}
    game = position(["KD", "3H"], "5C", "9H 2S 4D", "draw pass draw pass", **rules)
    assert legal(game) == "draw"


def test_with_free_draw_a_player_may_pass_exactly_when_unable_to_draw(position, legal):
    hands = ["5D KH", "3H"]
    assert legal(position(hands, "5C", "9H", free_draw=True)) == "5D draw"
    assert legal(position(hands, "5C", "9H", "draw", free_draw=True)) == "5D pass"
    assert legal(position(hands, "5C", "9H 2S", "draw", free_draw=True, draw_limit=1)) == "5D pass"


def test_no_card_is_drawn_at_the_hand_limit(position, legal):
    assert legal(position(["5D KH"], "5C", "9H 2S", "draw", hand_size=2, hand_limit=3)) == "5D"


def test_under_end_the_first_pass_with_nothing_to_draw_blocks(position):
    game = position(["KD", "3C 4C"], "5C", "", "pass", empty_stock="end")
    assert game.outcome == ((0,), "blocked")


def test_the_pile_is_reshuffled_only_when_a_card_is_needed(position):
    game = position(["KD", "3H"], "5C", "9H", "draw", empty_stock="reshuffle")
    assert len(game.stock) == 0
    game.apply("draw")
    assert (str(game.view().pile), len(game.stock)) == ("5C", 47)


def test_a_reshuffle_keeps_the_top_card_and_the_called_suit(position):
    game = position(["8C 2D", "3C"], "5S", "", "8C:H draw", empty_stock="reshuffle")
    assert (str(game.top), game.suit) == ("8C", c8.Suit.HEARTS)


def test_a_debt_takes_the_old_stock_first_and_the_rest_from_the_reshuffle(position):
    game = position(["2H 9H", "4S"], "7H", "JC", "2H draw", empty_stock="reshuffle", draw_two="2")
    assert (game.view().hand_sizes, game.turn) == ((1, 3), 0)
    assert "JC" in game.players[1].hand


def test_with_nothing_to_reshuffle_a_player_passes(position, legal):
    game = position(["KD", rest_of("KD 5C")], "5C", empty_stock="reshuffle")
    assert legal(game) == "pass"


def test_each_answer_adds_two_to_the_debt_and_one_draw_takes_it_all(position):
    game = position(THREE, "7H", "3C 4C 5C 6C 7C 9C 10C", "2H 2S 2D", draw_two="2", draw_limit=1)
    assert (game.view().owed, game.turn) == (6, 0)
    game.apply("draw")
    view = game.view()
    assert (view.owed, view.turn, view.hand_sizes, view.history[-1].drawn) == (0, 1, (9, 3, 3), 6)


def test_a_paid_debt_leaves_an_ordinary_card(position, legal):
    assert legal(position(THREE, "7H", "3C 4C 5C", "2H draw", draw_two="2")) == "2D 6H"


def test_with_nothing_to_draw_a_two_is_an_ordinary_card(position, legal):
    game = position(THREE, "7H", "", "2H", draw_two="2")
    assert (game.view().owed, legal(game)) == (0, "2S 5H")


def test_a_skip_passes_over_the_next_player(position):
    assert position(THREE, "7H", "", "QH", skip="Q").turn == 2


def test_a_reverse_lasts_until_the_next(position):
    assert position(THREE, "7H", "", "AH 6H", reverse="A").turn == 1
    game = position(THREE, "7H", "", "AH AD", reverse="A")
    assert (game.turn, game.view().direction) == (0, 1)


def test_skips_debts_and_passes_follow_the_direction_of_play(position):
    hands, jobs = ["AH 9H", "4S", "5S", "QH 2H"], {"skip": "Q", "reverse": "A", "draw_two": "2"}
    assert position(hands, "7H", "", "AH QH", **jobs).turn == 1
    assert position(hands, "7H", "", "AH QH pass", **jobs).turn == 0
    hands[3] += " 3D"
    assert position(hands, "7H", "3C 4C", "AH 2H draw", **jobs).turn == 1


@pytest.mark.parametrize("job", ["draw_two", "skip", "reverse"])
def test_an_action_card_does_nothing_as_the_starter(job):
    view = c8.Game(c8.Rules(**{job: "K"}), deck=deck_with("KH")).view()
    assert (str(view.top), view.turn, view.owed, view.direction) == ("KH", 0, 0, 1)


@pytest.mark.parametrize("job", ["draw_two", "skip", "reverse"])
def test_an_action_card_does_nothing_as_a_last_card(position, job):
    game = position(["KH", "4S", "5S"], "7H", "3C 4C", "KH", **{job: "K"})
    view = game.view()
    assert (game.outcome, view.owed, view.direction) == (((0,), "out"), 0, 1)


@pytest.mark.parametrize(("players", "reason"), [(1, "stuck"), (2, "blocked")])
def test_a_game_ends_at_a_thousand_moves(players, reason):
    game = c8.Game(c8.Rules(players=players, free_draw=True, empty_stock="reshuffle"), seed=1)
    while not game.is_over:
        moves = game.legal_moves()
        game.apply("draw" if "draw" in moves else moves[0])
    assert (len(game.log.moves), game.outcome.reason) == (1000, reason)
