import pytest

import crazy8_widget as c8


def test_cards_are_dealt_one_at_a_time_from_seat_0_whoever_starts():
    game = c8.Game(deck=c8.Deck(), first=1)
    assert [str(player.hand) for player in game.players] == [
        "2C 2H 3C 3H 4C 4H 5C",
        "2D 2S 3D 3S 4D 4S 5D",
    ]
    assert (str(game.top), str(game.stock[0]), len(game.stock), game.turn) == ("5H", "5S", 37, 1)


@pytest.mark.parametrize(("players", "dealt"), [(1, 5), (2, 7), (3, 5), (4, 5), (5, 5)])
def test_two_players_get_seven_cards_and_others_five(players, dealt):
    assert c8.Game(c8.Rules(players=players)).view().hand_sizes == (dealt,) * players


def test_a_card_matches_by_suit_or_rank_and_an_eight_always_goes(position, legal):
    game = position(["5D KC 8S 2H", "3C"], "5C", "9H")
    assert legal(game) == "5D 8S:C 8S:D 8S:H 8S:S KC"


def test_a_play_moves_the_card_to_the_pile_and_ends_the_turn(position):
    game = position(["5D KC", "3C"], "5C", "9H", "5D")
    assert (str(game.top), game.suit, game.turn) == ("5D", c8.Suit.DIAMONDS, 1)
    assert game.players[0].hand == c8.Hand("KC")


def test_a_call_ends_with_the_next_card(position, legal):
    assert legal(position(["8C 3S 4C", "3H 9D"], "5S", "9H", "8C:H 3H")) == "3S"


def test_a_called_suit_outlasts_draws_and_a_pass(position, legal):
    assert legal(position(["8C 2H 4C", "3C 9D"], "5S", "KC KD", "8C:H draw draw pass")) == "2H"


def test_an_eight_drawn_to_a_hand_of_one_calls_a_suit(position, legal):
    assert legal(position(["KD", "3C"], "5C", "8S", "draw")) == "8S:C 8S:D 8S:H 8S:S"


def test_a_stuck_player_draws_a_card_a_move_until_one_fits(position, legal):
    game = position(["KD", "3C"], "5C", "9H 2S JC 4D", "draw draw")
    assert (legal(game), game.turn, str(game.players[0].hand)) == ("draw", 0, "2S 9H KD")
    game.apply("draw")
    assert legal(game) == "JC"


def test_the_first_empty_hand_wins(position):
    game = position(["5D KH", "3D"], "5C", "9H", "5D 3D")
    assert (game.is_over, game.outcome, game.legal_moves()) == (True, ((1,), "out"), [])


def test_a_play_between_passes_starts_the_count_again(position):
    game = position(["KD 2S", "3C 9H"], "5C", "", "pass 3C pass")
    assert not game.is_over
    game.apply("pass")
    assert game.outcome == ((1,), "blocked")


def test_a_block_needs_a_pass_from_every_player(position):
    game = position(["KD", "3H 4H", "9S"], "5C", "", "pass pass")
    assert not game.is_over
    game.apply("pass")
    assert game.outcome == ((0, 2), "blocked")


def test_a_pass_after_the_last_draw_counts_toward_a_block(position):
    assert position(["KD", "3H"], "5C", "9H", "draw pass pass").outcome == ((1,), "blocked")


def test_a_computer_takes_its_draws_and_its_card_as_one_turn():
    players = [c8.Player("Ann", lambda view: str(view.legal_moves[0])), "Bob"]
    game = c8.Game.from_position(["KD", "3H"], "5C", stock="9H 2S JC 4D", players=players)
    game.take_turn()
    assert [str(move) for move in game.log.moves] == ["draw", "draw", "draw", "JC"]
    with pytest.raises(ValueError, match="'Bob', who has no bot"):
        game.take_turn()


def test_there_is_no_turn_to_take_after_the_end(position):
    with pytest.raises(c8.IllegalMove, match="The game is over"):
        position(["5D", "3H"], "5C", "", "5D").take_turn()
