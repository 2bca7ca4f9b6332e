"""Each kind of reason, checked against the whole game, hidden cards included."""

import re
from collections import Counter
from copy import copy
from random import Random
from statistics import fmean

import pytest

import crazy8_widget as c8
from crazy8_widget.bots.search import hard
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.coach.reasons import explain
from crazy8_widget.engine.sentences.narration import move_name

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
CARD = r"the (\w+ of \w+)"
CARDS = r"(the \w+ of \w+(?:(?:,| and) the \w+ of \w+)*)"
BUILT_IN_BOTS = ["easy", "medium", "hard"]
PRESETS = [c8.CLASSIC, c8.FAMILY, c8.CLASSIC, c8.COUNTDOWN.replace(wild="3", last_card=1)]


def named(cards):
    return tuple(c8.Card(name) for name in re.findall(CARD, cards))


def value(game, seat, defence):
    """A seat's share of an open endgame by trying everything. `defence` picks the replies."""
    if game.is_over:
        return (seat in game.outcome.winners) / len(game.outcome.winners)
    shares = [value(played(game, move), seat, defence) for move in game.legal_moves()]
    return max(shares) if game.turn == seat else defence(shares)


def played(game, move):
    game = copy(game)
    game.apply(move)
    return game


class Claims:
    """One check for each kind of sentence. Its docstring is the pattern of the sentence."""

    def __init__(self, game, move, rival, level):
        self.level, self.seat = level, game.turn
        self.game, self.move, self.rival, self.view = game, move, rival, game.view()
        self.hand, self.rules, self.after = self.view.hand, game.rules, self.played(move)
        self.next = game.players[(game.turn + self.view.direction) % game.rules.players]

    def played(self, move):
        return played(self.game, move)

    def follow(self, bot):
        """The winners if the advised seat plays as hard, and the other as `bot`."""
        while not self.after.is_over:
            mine = self.after.turn == self.game.turn
            self.after.apply((c8.bots.hard if mine else bot)(self.after.view()))
        return self.after.outcome.winners

    def last_card(self, card):
        """CARD is the last card, so it wins the game"""
        return list(self.hand) == [c8.Card(card)] and self.after.outcome.reason == "out"

    def last_cards(self):
        """These are the last cards, so they win the game"""
        return len(self.move.cards) > 1 and self.after.outcome == ((self.seat,), "out")

    def run(self, card):
        """Starting with CARD, the whole hand plays out with no draw"""
        made = len(self.game.log.moves)
        won = self.follow(None) and all(move.card for move in self.after.log.moves[made:])
        return won and self.move.card is c8.Card(card)

    def forced_win(self):
        """Every card is known now that the stock is empty, and this wins against any defence"""
        return not self.game.stock and self.follow(c8.bots.hard) == (self.game.turn,)

    def win_against_medium(self, name):
        """Every card is known now, and this wins if (.+) plays as medium does"""
        assert self.level == "medium"
        return name == self.next.name and self.follow(c8.bots.medium) == (self.game.turn,)

    def better_against_easy(self, rival, name):
        """Every card is known now, and this does better than to (.+), if (.+) plays at random"""
        rival = self.move_named(rival)
        assert (self.level, name) == ("easy", self.next.name)
        return value(self.after, self.seat, fmean) > value(self.played(rival), self.seat, fmean)

    def tie(self):
        """Every card is known now, and this ties against the best defence"""
        return self.level == "hard" and value(self.after, self.seat, min) == 0.5

    def lost(self):
        """Every card is known now, and no move wins against the best defence"""
        return self.level == "hard" and value(self.game, self.seat, min) == 0

    def forgetting(self, count):
        """Forgetting to say “last card” means taking (.+) cards?"""
        forgot = self.played(self.rival)
        forgot.apply("draw")
        taken = forgot.view().records[-1]
        assert not self.after.view().records[-1].effects.forgot
        return (taken.effects.took, taken.drawn) == ("penalty", int(count))

    def new_level(self, name, level):
        """This empties the hand, so (.+) drops to level (.+)"""
        levels = [game.levels[self.seat] for game in (self.after, self.played(self.rival))]
        return name == NAMES[self.seat] and levels == [int(level), int(level) + 1]

    def sheds(self, more, rival, fewer):
        """This sheds (.+) cards in one turn; to (.+) sheds (.+)"""
        counts = len(self.move.cards), len(self.move_named(rival).cards)
        return counts == (int(more), int(fewer.replace("none", "0"))) and counts[0] > counts[1]

    def keeps_draw_card(self, cards):
        """This keeps CARDS, to make a debt later"""
        hand = self.after.players[self.seat].hand
        return all(card in hand and self.rules.debts[card.index] for card in named(cards))

    def takes_debt(self, count, cards):
        """CardsDue (.+) cards? now keeps CARDS for later"""
        hand = self.after.players[self.seat].hand
        return len(hand) - len(self.hand) == int(count) and all(c in hand for c in named(cards))

    def must_take(self, count):
        r"""No card can be played now. Take (\d+) cards?.*"""
        taken = self.after.view().history[-1].drawn
        return self.game.legal_moves() == [c8.Move("draw")] and taken == int(count)

    def only_card(self, card):
        """CARD is the only card that can be played"""
        return {move.card for move in self.game.legal_moves()} == {c8.Card(card)}

    def debt(self, name, count, answers):
        """(.+) owes (.+) cards?, and only (.+) could answer"""
        ranks = [c8.Rank(rank) for rank in re.findall(r"\ban? (\w+)", answers)]
        meant = {card for card in c8.Deck() if card.rank in ranks or card in named(answers)}
        assert meant | {self.view.top} == {*self.view.fitting, self.view.top}
        return (name, int(count)) == (NAMES[self.seat], self.view.owed) and not meant & {*self.hand}

    def stuck(self, move):
        """No card in the hand can be played, so the only move is to (draw|pass)"""
        return self.game.legal_moves() == [c8.Move(move)]

    def no_run(self):
        """No run through the whole hand shows yet, and another card only adds choices"""
        return self.move.kind == "draw" and self.rules.players == 1

    def idle(self, kind, rank):
        """To (draw|pass) now keeps an? (.+) for later"""
        return (
            self.move.kind == kind and c8.Rank(rank) is self.view.wild and self.hand.of_rank(rank)
        )

    def skip(self, names, cards):
        """(.+) loses? a turn to CARDS"""
        names, step, seats = re.split(", | and ", names), self.view.direction, self.rules.players
        order = [NAMES[(self.seat + step * (1 + n)) % seats] for n in range(len(names) + 1)]
        if self.after.view().cards_due:
            self.after.apply("draw")
        return [*names, NAMES[self.after.turn]] == order and self.move.cards == named(cards)

    def draw_cards(self, name, count, cards):
        """(.+) owes (.+) cards? after CARDS"""
        facts = NAMES[self.after.turn], self.after.view().owed, self.move.cards
        return (name, int(count), named(cards)) == facts

    def used_up(self, suit):
        """All the (.+) are in the pile or in this hand, so nobody else has one"""
        return self.after.suit is c8.Suit(suit) and not self.view.unseen.of_suit(suit)

    def drew_on(self, name, verb, suit):
        """(.+) (drew|passed) on (.+), and probably has none"""
        event = NAMES.index(name), {"drew": "draw", "passed": "pass"}[verb], c8.Suit(suit)
        happened = event in [(e.seat, e.move.kind, e.suit) for e in self.view.history]
        self.guess = not self.next.hand.of_suit(suit)
        return happened and name == self.next.name and self.after.suit is c8.Suit(suit)

    def keeps_wild(self, cards, rank):
        """Playing CARDS keeps the wild (.+) for later"""
        kept = self.after.players[self.game.turn].hand.of_rank(rank)
        return self.move.cards == named(cards) and c8.Rank(rank) is self.view.wild and kept

    def longer(self, name, suit, other, aside, more, fewer):
        r"""(.+) holds more (\w+) than (\w+)(, wild cards aside)?: (\d+) to (\d+)"""
        cards = c8.Hand([card for card in self.hand if not (aside and self.view.is_wild(card))])
        return name == NAMES[self.game.turn] and self.suits(cards, suit, other, more, fewer) > 0

    def scarcer(self, suit, other, fewer, more):
        """Fewer (.+) than (.+) are unseen: (.+) to (.+)"""
        return self.suits(self.view.unseen, suit, other, fewer, more) < 0

    def suits(self, cards, suit, other, one, two):
        assert (len(cards.of_suit(suit)), len(cards.of_suit(other))) == (int(one), int(two))
        assert (self.after.suit, self.played(self.rival).suit) == (c8.Suit(suit), c8.Suit(other))
        return int(one) - int(two)

    def called(self, name, suit):
        """(.+)'s last play called (.+), and this avoids that suit"""
        plays = [e.move for e in self.view.history if NAMES[e.seat] == name and e.move.card]
        return plays[-1].suit is c8.Suit(suit) is not self.after.suit

    def rarer_rank(self, rank, other, fewer, more, card):
        """Fewer (.+)s than (.+)s are unseen, (.+) to (.+), so CARD is harder to match by rank"""
        counts = [len(self.view.unseen.of_rank(each)) for each in (rank, other)]
        return counts == [int(fewer), int(more)] and counts[0] < counts[1] and c8.Card(card)

    def bridge(self, kept, twin):
        """This keeps CARD, which leads to CARD in another suit"""
        hand = self.after.players[self.game.turn].hand
        return kept in hand and twin in hand and c8.Card(kept).rank is c8.Card(twin).rank

    def can_follow(self, more, rival, fewer):
        """This leaves (.+) cards? that can be played next; to (.+) leaves (.+)"""
        games = self.after, self.played(self.move_named(rival))
        counts = [len({move.card for move in game.legal_moves()} - {None}) for game in games]
        return counts == [int(more), int(fewer)] and counts[0] > counts[1]

    def move_named(self, words):
        return next(move for move in self.view.legal_moves if move_name(move) == words)

    def nothing_simple(self):
        """No one thing decides it, but no other move is rated higher"""
        return self.rival is not None


KINDS = {
    re.compile(
        check.__doc__.replace("CARDS", CARDS).replace("CARD", CARD) + r"\.", re.IGNORECASE
    ): check
    for check in vars(Claims).values()
    if callable(check) and check.__doc__ and check is not Claims.follow
}


def endgames():
    """Small open endgames, since few games reach one that can be checked by trying everything."""
    for seed in range(150):
        source, rules = Random(seed), c8.Rules(same_rank=seed % 2 == 0, last_card=2)
        top, *cards = source.sample(list(c8.Deck())[12:36], 7)
        hands = [cards[:3], cards[3:]]
        yield c8.Game.from_position(hands, top, stock="", rules=rules, players=NAMES[:2]), source


def positions(random_rules):
    yield from endgames()
    for seed in range(150):
        rules = random_rules(seed) if seed % 3 else PRESETS[seed // 3 % 4]
        game, source = c8.Game(rules, players=NAMES[: rules.players], seed=seed), Random(seed)
        while not game.is_over and len(game.log.moves) < 120:
            if source.random() < 0.4:
                yield game, source
            game.apply(source.choice([c8.bots.easy, c8.bots.medium])(game.view()))


def test_every_kind_of_reason_is_given_and_is_true(random_rules, monkeypatch):
    for name in ("ROLLOUT", "COMPANY", "BEST_DEFENCE", "AGAINST_MEDIUM"):
        monkeypatch.setattr(hard, f"_{name}_EFFORT", 200)
    given, guesses = Counter(), []
    for game, source in positions(random_rules):
        level = source.choice(BUILT_IN_BOTS) if sum(game.view().hand_sizes) < 8 else "medium"
        search, moves = Search(game.view(), level), game.legal_moves()
        move = search.sure_win or source.choice(moves)
        rival = source.choice([other for other in moves if other is not move] or [None])
        reason = explain(search, move, rival)
        ((check, facts),) = [
            (c, m.groups()) for k, c in KINDS.items() if (m := k.fullmatch(reason))
        ]
        claims = Claims(game, move, rival, level)
        assert check(claims, *facts), f"{reason} {game!r}"
        given[check] += 1
        guesses += [claims.guess] if check is Claims.drew_on else []
    assert set(given) == set(KINDS.values())
    assert sum(guesses) > 0.7 * len(guesses)


@pytest.mark.parametrize(("name", "verb"), [("Computer", "has"), ("You", "have")])
def test_a_reason_uses_the_names_at_the_table(name, verb):
    game = c8.Game.from_position(
        ["JD 4H 9C", "2C 3S"], "5H", stock="JH KH QH 6S 7S", first=1, players=["Ann", name]
    )
    game.apply("draw")
    game.apply("JH")
    reason = explain(Search(game.view()), c8.Move("4H"), c8.Move("JD"))
    assert reason == f"{name} drew on hearts, and probably {verb} none."
