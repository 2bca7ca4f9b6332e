"""A student's own game on the table."""

from unittest.mock import patch

import pytest
from models import ALONE, CARDS, GAME, written

import crazy8_widget as c8


def own(code, changes=()):
    exec(written(code, changes), names := {"__name__": "own"})
    return names["Game"]


def click_on(page):
    while "move" in page.widget.scene["actions"] and not page.widget.game.is_over:
        assert page.ask("move", move=str(page.widget.game.legal_moves()[0])) is None


@pytest.mark.parametrize("game", [GAME, ALONE], ids=["classic", "solitaire"])
def test_a_right_program_is_played_to_the_end_again_and_again(browser, game):
    page = browser(c8.play_program(own(CARDS + game)))
    for _ in range(10):
        click_on(page)
        assert (page.widget.game.is_over, page.widget.scene["task"]["right"]) == (True, None)
        page.ask("reset")


def test_the_table_stops_where_the_game_leaves_the_rules_and_a_mended_file_goes_on(
    browser, tmp_path
):
    file = tmp_path / "crazy_eights.py"
    file.write_text(written(CARDS + GAME, {"        self.pile.append(card)\n": ""}))
    page = browser(c8.play_program(file))
    click_on(page)
    assert "It should hold" in page.widget.scene["task"]["why"]
    assert not any(move.card for move in page.widget.game.log.moves)
    assert page.widget.scene["frames"][-1]["step"] == len(page.widget.game.log.moves)
    file.write_text(written(CARDS + GAME))
    page.ask("reset")
    click_on(page)
    assert page.widget.game.is_over


@pytest.mark.parametrize(("check", "stops"), [("if not self.fits(card):", False), ("if 0:", True)])
def test_a_card_that_does_not_fit_is_the_programs_to_refuse(browser, check, stops):
    changes = {"if not self.fits(card):": check, "random.shuffle": "random.Random(1).shuffle"}
    table = c8.play_program(own(CARDS + GAME, changes))
    view = table.game.view()
    refusal = browser(table).ask("move", move=str(next(filter(view.why_not, view.hand))))
    assert (table.scene["task"]["right"] is False, refusal is None) == (stops, stops)


def test_a_program_that_cannot_deal_says_why():
    with pytest.raises(ValueError, match="dealt 6 cards and 6 cards"):
        c8.play_program(own(CARDS + GAME, {"* SIZE": "* 6"}))


def test_try_again_runs_the_class_as_it_has_been_mended(browser):
    exec(written(CARDS + GAME, {"        self.pile.append(card)\n": ""}), names := {})
    page = browser(c8.play_program(names["Game"]))
    click_on(page)
    assert page.widget.scene["task"]["right"] is False
    exec(written(GAME).partition("if __name__")[0], names)
    page.ask("reset")
    click_on(page)
    assert page.widget.game.is_over


def test_a_person_who_can_neither_play_nor_draw_passes(browser):
    # Hands of 25 leave a stock of one. The computer holds every card that fits the ace of spades.
    by_fit = "self.cards.sort(key=lambda c: (c.suit == 3 or c.rank in (6, 12), c.rank, c.suit))"
    deal = "self.deck.cards.insert(-50, self.deck.deal())\n        self.players = ["
    changes = {
        "random.shuffle(self.cards)": by_fit,
        "6, 7": "6, 25",
        "self.players = [": deal,
        "self.players * SIZE": "self.players[1:] * SIZE + self.players[:1] * SIZE",
    }
    page = browser(c8.play_program(own(CARDS + GAME, changes), rules=c8.Rules(hand_size=25)))
    click_on(page)
    assert "pass" in map(str, page.widget.game.log.moves[:2])
    assert page.widget.game.is_over


def test_the_table_follows_the_suit_that_was_called_although_another_would_block(browser):
    # The computer's only card that fits is the 8 of clubs. It calls hearts, and nobody has a club.
    rigged = """self.pile[0].suit, 0
        self.pile, self.suit, self.deck.cards = [Card(3, 1)], 1, []
        self.players[0].hand.cards = [Card(0, 1), Card(1, 2)]
        self.players[1].hand.cards = [Card(6, 0), Card(4, 3)]"""
    with patch("crazy8_widget.classroom.marking.programs.session.first_problem", return_value=None):
        table = c8.play_program(own(CARDS + GAME, {"self.pile[0].suit, 0": rigged}))
    browser(table).ask("move", move="2D")
    assert [str(move) for move in table.game.log.moves] == ["2D", "8C:H"]
    assert table.scene["task"]["right"] is None
