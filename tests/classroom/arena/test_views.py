from itertools import islice

import crazy8_widget as c8
from crazy8_widget.classroom.arena import views

FACTS = [
    "seat",
    "turn",
    "direction",
    "hand",
    "legal_moves",
    "top",
    "suit",
    "pile",
    "owed",
    "hand_sizes",
    "stock_size",
    "unseen",
    "records",
    "levels",
    "cards_due",
]


def facts(view):
    return [getattr(view, name) for name in FACTS]


def test_a_view_that_was_sent_is_the_games_own(random_rules, random_play):
    for seed in range(20):
        rules = random_rules(seed)
        ends = [(views.ViewPacker(rules), views.ViewUnpacker(rules)) for _ in range(rules.players)]
        kept = []
        for game in (c8.Game(rules, seed=seed), c8.Game(rules, seed=seed + 1)):
            for packer, _ in ends:
                packer.start_game(seed)
            for _ in islice(random_play(game, seed), 60):
                if not game.is_over:
                    packer, unpacker = ends[game.turn]
                    packer.add(game.state)
                    unpacker.update(*unpacker.unpack(packer.pack()))
                    kept.append((unpacker.view(), facts(game.view())))
        assert all(facts(view) == expected for view, expected in kept)


def test_what_is_sent_does_not_depend_on_the_hidden_cards():
    def sent(other_hand, stock):
        game = c8.Game.from_position(["5D KH", other_hand], top="5C", stock=stock)
        packer = views.ViewPacker(game.rules)
        packer.add(game.state)
        return packer.pack()

    assert sent("2C 3C", "4S 6S") == sent("6S 3C", "2C 4S")
