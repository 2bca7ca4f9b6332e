import pytest

import crazy8_widget as c8


def samples(view, count=200):
    return [c8.Game.from_view(view) for _ in range(count)]


def cards_seen_in(games, seat):
    return str(c8.Hand({card for game in games for card in game.players[seat].hand}))


def test_a_view_holds_what_its_seat_can_see(position):
    view = position(["8S KH", "2C 3C"], "5C", "9D 4H JS", "8S:H draw").view(0)
    assert (view.seat, view.turn, view.legal_moves, view.suit) == (0, 1, [], c8.Suit.HEARTS)
    assert (str(view.hand), view.hand_sizes, view.stock_size) == ("KH", (1, 3), 2)
    assert (str(view.unseen), str(view.pile[-1])) == ("2C 3C 4H 9D JS", "8S")
    assert [(e.seat, str(e.move), e.drawn) for e in view.history] == [
        (0, "8S:H", 0),
        (1, "draw", 1),
    ]


def test_a_view_stays_as_it_was_when_the_game_goes_on(position):
    game = position(["5D KH", "2C"], "5C")
    view = game.view()
    game.apply("5D")
    assert (str(view.hand), str(view.pile[-1]), view.history) == ("5D KH", "5C", ())


def test_a_bad_seat_is_refused():
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1, not -1"):
        c8.Game().view(-1)


def test_a_views_chance_repeats_and_depends_on_what_the_seat_sees(position):
    def draw(hand, other, stock):
        return position([hand, other], "5C", stock).view().random.random()

    assert draw("5D", "2C", "9H") == draw("5D", "9H", "2C") != draw("6D", "2C", "9H")


def test_a_forced_draw_shows_that_no_card_held_would_fit(position):
    view = position(["5H KD", "2C"], "5C", "3S 9H 4H 8D 5S 7D", "5H draw draw 9H").view()
    assert cards_seen_in(samples(view), 1) == "2C 3S 7D"


def test_a_free_draw_shows_nothing(position):
    game = position(["5H KD", "2C"], "5C", "3S 9H 4H 8D", "5H draw draw 9H", free_draw=True)
    assert cards_seen_in(samples(game.view()), 1) == "2C 3S 4H 8D"


def test_cards_held_since_before_a_reshuffle_are_not_from_the_pile(position):
    game = position(["KD", "2C 3S"], "5C", "", "draw", empty_stock="reshuffle")
    assert cards_seen_in(samples(game.view(0), 20), 1) == "2C 3S"


def test_a_game_made_from_a_view_has_no_log_and_no_seed():
    game = c8.Game.from_view(c8.Game(seed=1).view())
    assert game.seed is None
    with pytest.raises(ValueError, match="has no log"):
        _ = game.log
    with pytest.raises(ValueError, match="is not a View"):
        c8.Game.from_view(game)


def test_each_game_from_a_view_is_a_fresh_one_unless_it_is_seeded(monkeypatch):
    monkeypatch.delenv("CRAZY8_SEED", raising=False)
    game = c8.Game(seed=1)
    assert len({str(c8.Game.from_view(game.view()).stock) for _ in range(5)}) == 5
    assert len({str(c8.Game.from_view(game.view(), seed=4).stock) for _ in range(5)}) == 1


def test_a_seeded_contest_repeats_the_games_that_a_bot_imagines():
    def dreamer(view):
        return view.legal_moves[
            c8.Game.from_view(view).players[1 - view.seat].hand[0].index % len(view.legal_moves)
        ]

    first, second = (c8.compare(dreamer, games=4, seed=1, jobs=1) for _ in range(2))
    assert [first.log(n) for n in range(1, 5)] == [second.log(n) for n in range(1, 5)]
    assert "forfeit" not in str(first)
