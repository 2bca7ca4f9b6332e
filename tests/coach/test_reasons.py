"""Every sentence of the coach is produced, and each reason is checked against the whole game."""

import ast
import re
from copy import copy
from gettext import NullTranslations
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

import crazy8_widget as c8
from crazy8_widget import coach
from crazy8_widget.bots.search import hard
from crazy8_widget.bots.search.hard import Search
from crazy8_widget.coach import habits, hints, puzzles, reasons, sentences
from crazy8_widget.language import messages
from crazy8_widget.screens import hint_box

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
CARD = r"the (\w+ of \w+)"
CARDS = r"(the \w+ of \w+(?:(?:,| and) the \w+ of \w+)*)"
LEVELS = ["easy", "medium", "hard"]
PRESETS = [c8.CLASSIC, c8.FAMILY, c8.CLASSIC, c8.COUNTDOWN.replace(wild="3", last_card=1)]


def named(cards):
    return tuple(c8.Card(name) for name in re.findall(CARD, cards, re.IGNORECASE))


def played(game, move):
    game = copy(game)
    game.apply(move)
    return game


def value(game, seat, defence):
    """A seat's share of an open endgame by trying everything. `defence` is a level."""
    if game.is_over:
        return (seat in game.outcome.winners) / len(game.outcome.winners)
    if game.turn != seat and defence == "medium":
        return value(played(game, c8.bots.medium(game.view())), seat, defence)
    shares = [value(played(game, move), seat, defence) for move in game.legal_moves()]
    if game.turn == seat:
        return max(shares)
    return fmean(shares) if defence == "easy" else min(shares)


class Claims:
    """One check for each kind of reason. Its docstring is the pattern of the whole reason."""

    def __init__(self, game, move, rival, level):
        self.game, self.move, self.rival, self.level = game, move, rival, level
        self.seat, self.view, self.rules = game.turn, game.view(), game.rules
        self.hand, self.after = self.view.hand, played(game, move)
        self.after_rival = played(game, rival or move)
        self.left = self.after.players[self.seat].hand
        self.next = self.after.players[self.after.turn]
        self.plain = c8.Hand([card for card in self.hand if not self.view.is_wild(card)])

    def are_suits_left(self, suit, other):
        return (self.after.suit, self.after_rival.suit) == (c8.Suit(suit), c8.Suit(other))

    def last_cards(self, cards):
        """CARDS (?:is your last card, so it wins|are your last cards, so they win) the game"""
        return set(self.hand) == set(named(cards)) and self.after.outcome == ((self.seat,), "out")

    def run(self, card):
        """Starting with CARD, the whole hand plays out with no draw"""
        while not self.after.is_over:
            self.after.apply(c8.bots.hard(self.after.view()))
        moves = self.after.log.moves[self.view.step :]
        won = self.after.outcome.winners and all(move.card for move in moves)
        return won and self.move.card is c8.Card(card)

    def forced_win(self):
        """Every card is known now that the stock is empty, and this wins against any defence"""
        return not self.game.stock and value(self.after, self.seat, "hard") == 1

    def against_medium(self, result):
        """Every card is known now, and (.+) if your opponent plays as medium does"""
        start = self.game if result == "no move wins" else self.after
        share = {"this wins": 1, "this ties": 0.5, "no move wins": 0}[result]
        return self.level == "medium" and value(start, self.seat, "medium") == share

    def against_hard(self, result):
        """Every card is known now, and (this ties|no move wins) against the best defence"""
        start, share = (self.after, 0.5) if result == "this ties" else (self.game, 0)
        return self.level == "hard" and value(start, self.seat, "hard") == share

    def against_easy(self):
        """Every card is known now, and this wins more often if your opponent plays at random"""
        share, other = (value(game, self.seat, "easy") for game in (self.after, self.after_rival))
        return self.level == "easy" and share > other

    def forgetting(self, count):
        """Always say “last card”. If you forget, you take (.+) cards?"""
        taken = played(self.after_rival, "draw").view().records[-1]
        assert not self.after.view().records[-1].effects.forgot
        return (taken.effects.took, taken.drawn) == ("penalty", int(count))

    def new_level(self, level):
        """Empty your hand when you can. This takes you down to level (.+)"""
        levels = [game.levels[self.seat] for game in (self.after, self.after_rival)]
        return levels == [int(level), int(level) + 1]

    def sheds(self, count):
        """Get rid of several cards at once. This plays (.+) cards in one turn"""
        return int(count) == len(self.move.cards) > max(1, len(self.rival.cards))

    def keeps_attack(self, cards):
        """Save an attack for when you need it most. This keeps CARDS"""
        kept = named(cards)
        assert all(card in self.left and card in self.rival.cards for card in kept)
        return all(self.rules.debts[card.index] or card.rank is self.rules.skip for card in kept)

    def takes_debt(self, count, cards):
        """Taking (.+) cards? now keeps CARDS for later"""
        taken = len(self.left) - len(self.hand)
        return taken == int(count) and all(card in self.left for card in named(cards))

    def must_take(self, count):
        """No card in your hand can be played now, so you must take (.+) cards?"""
        taken = len(self.left) - len(self.hand)
        return self.game.legal_moves() == [c8.Move("draw")] and taken == int(count)

    def only_card(self, card):
        """CARD is the only card that can be played"""
        return {move.card for move in self.game.legal_moves()} == {c8.Card(card)}

    def stuck(self, move):
        """No card in your hand can be played, so the only move is to (draw|pass)"""
        return self.game.legal_moves() == [c8.Move(move)]

    def no_run(self):
        """No run through the whole hand shows yet, and another card only adds choices"""
        return self.move.kind == "draw" and self.rules.players == 1

    def skip(self, names):
        """Take a turn away from the others. This skips (.+)"""
        skipped = self.after.view().records[-1].effects.skipped
        others = [self.view.names[seat] for seat in skipped if seat != self.seat]
        if "You" in others:
            return re.fullmatch(rf"{len(set(others))} players?", names)
        return set(re.split(", | and ", names)) == set(others) != set()

    def makes_debt(self, count):
        """Make the others take cards. After this, the next player owes (.+) cards?"""
        return self.after.turn != self.seat and self.after.view().owed == int(count)

    def saves_wild(self, kind, move, cards, wild):
        """Save (an eight|a wild card) for when you are stuck. You can (play|draw|pass) ?(.*) now, and keep CARD"""  # noqa: E501
        wild = c8.Card(wild)
        assert (kind == "an eight") == (wild.rank is c8.Rank.EIGHT)
        assert (move, named(cards)) == (self.move.kind, self.move.cards)
        return self.view.is_wild(wild) and wild in self.left and wild is self.rival.card

    def used_up(self, suit):
        """Leave a suit that is hard to follow. Nobody else has any (.+): they are all in the pile or in your hand"""  # noqa: E501
        return self.after.suit is c8.Suit(suit) and not self.view.unseen.of_suit(suit)

    def scarce_suit(self, more, other, fewer, suit):
        r"""Leave a suit that is hard to follow. The stock and the other hands hold (\d+) (\w+), but only (\d+) (\w+)"""  # noqa: E501
        counts = [len(self.view.unseen.of_suit(each)) for each in (suit, other)]
        assert self.are_suits_left(suit, other)
        return counts == [int(fewer), int(more)] and 0 < counts[0] < counts[1]

    def scarce_rank(self, rank, other, fewer, more):
        """Leave a card that is hard to match. The stock and the other hands hold fewer (.+)s than (.+)s: (.+) against (.+)"""  # noqa: E501
        counts = [len(self.view.unseen.of_rank(each)) for each in (rank, other)]
        assert (self.move.card.rank, self.rival.card.rank) == (c8.Rank(rank), c8.Rank(other))
        return counts == [int(fewer), int(more)] and counts[0] < counts[1]

    def saves_scarce_rank(self, card):
        """Save a card that is hard to match until it can block. The next player could probably play on CARD now anyway"""  # noqa: E501
        kept, spent = (len(self.view.unseen.of_rank(m.card.rank)) for m in (self.rival, self.move))
        self.came_true = bool(self.after_rival.view().playable)
        return c8.Card(card) is self.rival.card and card in self.left and kept < spent

    def long_suit(self, verb, more, suit, fewer, other):
        r"""(Stay in|Switch to) your longer suit, so that you can play again. Not counting wild cards, you hold (\d+) (\w+) but (\d+) (\w+)"""  # noqa: E501
        assert (verb == "Stay in") == (self.game.suit is c8.Suit(suit))
        assert int(more) == max(len(self.plain.of_suit(each)) for each in c8.Suit)
        return self.easier_suit(more, suit, fewer, other)

    def easier_suit(self, more, suit, fewer, other):
        r"""Pick the suit that is easier for you to follow. Not counting wild cards, you hold (\d+) (\w+) but (\d+) (\w+)"""  # noqa: E501
        counts = [len(self.plain.of_suit(each)) for each in (suit, other)]
        assert self.are_suits_left(suit, other)
        return (
            counts == [int(more), int(fewer)] and counts[0] > counts[1] and self.left.of_suit(suit)
        )

    def drew_on(self, name, suit):
        """Pick a suit that the next player got stuck on. (.+) could not play on (.+) before, and probably still has none"""  # noqa: E501
        events = [(e.seat, e.suit) for e in self.view.history if not e.move.card and not e.owed]
        assert name == self.next.name.replace("You", "That player")
        self.came_true = not self.next.hand.of_suit(suit)
        return (self.after.turn, c8.Suit(suit)) in events and self.after.suit is c8.Suit(suit)

    def likely_stuck(self, more, fewer):
        """Leave what the next player may not have. Going by the play so far, they are stuck after this about (.+) times in 100, and (.+) the other way"""  # noqa: E501
        self.came_true = not self.after.view().playable
        self.forecast = int(more) / 100
        return self.after.turn == self.after_rival.turn != self.seat and int(more) > int(fewer)

    def called(self, suit):
        """Keep away from the suit that the next player wants. That player's last play was a wild card that called (.+)"""  # noqa: E501
        plays = [e.move for e in self.view.history if e.seat == self.after.turn and e.move.card]
        return plays[-1].suit is c8.Suit(suit) is not self.after.suit

    def link(self, kept, partner):
        """Keep a card that links two suits. You keep CARD, which leads to CARD"""
        same_rank = c8.Card(kept).rank is c8.Card(partner).rank
        return kept in self.left and partner in self.left and same_rank and kept != partner

    def odd_card(self, card):
        """Use a wild card to get rid of an odd card. Wild cards aside, nothing else in your hand matches CARD"""  # noqa: E501
        card = c8.Card(card)
        matching = [each for each in self.plain if card.suit is each.suit or card.rank is each.rank]
        return matching == [card] and self.move.suit is card.suit

    def keeps_set(self, cards):
        """Keep cards of one rank together. Later you can play CARDS in one turn"""
        cards = named(cards)
        assert all(card in self.left for card in cards)
        return self.rules.same_rank and len(cards) > len({card.rank for card in cards}) == 1

    def plans(self, more, fewer):
        """Plan your next play. After this, (.+) of your cards (?:goes|go) on the pile. The other way, it is (.+)"""  # noqa: E501
        counts = [self.count_followers(game) for game in (self.after, self.after_rival)]
        return counts == [int(more), int(fewer)] and counts[0] > counts[1]

    def count_followers(self, game):
        fitting = self.rules.fitting(game.top, game.suit, wild=self.view.wild)
        return sum(card in fitting for card in game.players[self.seat].hand)

    def no_habit(self):
        """No simple habit explains this one, but the coach rates it higher"""
        return self.rival is not None


def pattern(check):
    text = check.__doc__.replace("CARDS", CARDS).replace("CARD", CARD)
    return re.compile(text + r"\.", re.IGNORECASE)


KINDS = {
    pattern(check): check for check in vars(Claims).values() if callable(check) and check.__doc__
}


def endgames():
    """Small open endgames, since few games reach one that can be checked by trying everything."""
    for seed in range(20):  # Medium keeps its 8 here, and so loses a game that it could tie.
        yield c8.Game.from_position(["9H 2H", "KH 8S"], "5H", stock=""), Random(seed)
    for seed in range(150):
        source, rules = Random(seed), c8.Rules(same_rank=seed % 2 == 0, last_card=2)
        top, *cards = source.sample(list(c8.Deck())[12:36], 7)
        hands = [cards[:3], cards[3:]]
        yield c8.Game.from_position(hands, top, stock="", rules=rules, players=NAMES[:2]), source


def positions(random_rules, games):
    """Endgames, and positions from games under the presets and under random rules."""
    yield from endgames()
    for seed in range(games):
        rules = random_rules(seed) if seed % 3 else PRESETS[seed // 3 % 4]
        names = ["You", *NAMES] if seed % 2 else NAMES
        game, source = c8.Game(rules, players=names[: rules.players], seed=seed), Random(seed)
        while not game.is_over and len(game.log.moves) < 80:
            is_small = len(game.view().hand) < 12
            if is_small and source.random() < (0.6 if game.legal_moves()[1:] else 0.1):
                yield game, source
            game.apply(source.choice([c8.bots.easy, c8.bots.medium])(game.view()))


def checked_reason(game, source):
    """Explain a random move against a random rival, and return the claims that bore it out."""
    view, moves = game.view(), game.legal_moves()
    search = Search(view, source.choice(LEVELS))
    if view.rules.players == 2 and not view.stock_size and sum(view.hand_sizes) > 8:
        return None  # The check of an endgame would take too long.
    move = search.sure_win or source.choice(moves)
    rival = source.choice([other for other in moves if other is not move] or [None])
    explanation = (
        reasons.explain(search, move, rival) if rival else reasons.explain_only_move(view, move)
    )
    reason = str(explanation)
    matches = [(check, kind.fullmatch(reason)) for kind, check in KINDS.items()]
    ((check, facts),) = [(check, match.groups()) for check, match in matches if match]
    claims = Claims(game, move, rival, next(iter(search.opponents.levels), None))
    assert check(claims, *facts), f"{reason} {game!r}"
    claims.check = check
    return claims


def names_rival(text, claims):
    """Whether an "either is fine" names the rival move, and no other."""
    ways = rf"(draw|pass)ing|(?:playing {CARDS})?(?: and )?(?:calling (\w+))?"
    kind, cards, suit = re.fullmatch(
        rf"Either is fine: (?:{ways}) is about as good\.", text
    ).groups()
    if kind:
        return claims.rival.kind == kind
    meant = named(cards) if cards else claims.move.cards
    return (meant, suit and c8.Suit(suit)) == (claims.rival.cards, claims.rival.suit)


class Recorder(NullTranslations):
    """A catalogue that translates nothing, and notes each message that is asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return message

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        self.asked.add(singular)
        return super().ngettext(singular, plural, count)


def messages_in(*modules):
    """Every message that stands in the source of some modules."""
    place_of_message = {"gettext": 0, "gettext_noop": 0, "ngettext": 0, "pgettext": 1}
    found = set()
    for module in modules:
        for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in place_of_message:
                found.add(node.args[place_of_message[name]].value)
    return found


@pytest.fixture
def asked(monkeypatch):
    """The messages that have been looked up so far."""
    recorder = Recorder()
    monkeypatch.setattr(messages, "catalogue", lambda _: recorder)
    return recorder.asked


@pytest.fixture
def hasty(monkeypatch):
    for name in ("PLAYOUT", "MULTIPLAYER", "BEST_DEFENCE", "AGAINST_MEDIUM"):
        monkeypatch.setattr(hard, f"_{name}_EFFORT", 200)
    monkeypatch.setattr(habits, "_HANDS_SAMPLED", 60)
    monkeypatch.setattr(hints, "_EFFORT", 3000)


@pytest.mark.parametrize("games", [200, pytest.param(800, marks=pytest.mark.soak)])
def test_every_reason_is_given_and_is_true_of_its_position(games, random_rules, asked, hasty):
    checked = [checked_reason(*position) for position in positions(random_rules, games)]
    checked = [claims for claims in checked if claims]
    assert {claims.check for claims in checked} == set(KINDS.values())
    for says_probably in (Claims.drew_on, Claims.saves_scarce_rank):
        assert fmean(each.came_true for each in checked if each.check is says_probably) > 0.7
    guesses = [claims for claims in checked if claims.check is Claims.likely_stuck]
    error = fmean(claims.came_true - claims.forecast for claims in guesses)
    assert abs(error) < 0.1 + len(guesses) ** -0.5
    for claims in checked:
        if claims.rival:
            assert names_rival(sentences.either_is_fine(claims.move, claims.rival, None), claims)
    assert messages_in(sentences) - asked == set()


# The hand, the other hand and the top card of endings that can be won, but not by medium.
ENDINGS = [
    ("5C 5D 6C 8C", "4C 6H 7D", "7H"),
    ("4S 7C", "6H 6S 8D 9D", "7S"),
    ("5S 8C 8H 9D", "4D 5C 8D 9C", "6C"),
    ("5S 6H 8C 9S", "7C 8D", "5H"),
    ("4C 8C 8H", "6C 7C", "9H"),
    ("7C 7D 8C 9S", "4C 6H 9C", "5H"),
    ("4H 5C 5H 7D", "4D 5D 5S 7S", "7C"),
    ("4C 4D 5S 6C", "5H 7H", "9C"),
]


def test_every_sentence_about_a_puzzle_is_given(asked):
    for hand, other, top in ENDINGS:
        game, solver = c8.Game.from_position([hand, other], top, stock=""), puzzles.Solver()
        texts = [puzzles.why_it_works(game, solver)]
        for move in solver.line(game.state):
            texts.append(puzzles.idea(game.state, move))
            game.apply(move)
        assert all(re.fullmatch(r"[A-Z][^{}]+\.", text) for text in texts)
    assert messages_in(puzzles) - asked == set()


def test_every_label_of_the_hint_box_is_shown(asked, hasty):
    tight = c8.SOLITAIRE.replace(hand_size=3, hand_limit=3)
    games = [
        c8.Game(c8.SOLITAIRE, seed=21),
        c8.Game.from_position(["2H 9C KS"], "5H", rules=tight, seed=0),
        c8.Game.from_position(["2H 9H 9C"], "5H", stock="", rules=c8.SOLITAIRE),
        c8.Game.from_position(["5C 5D 8S 9C", "2C 3C"], "6C", rules=c8.FAMILY, seed=0),
        c8.Game.from_position(["2D", "2C 3C"], "6C", stock=""),
    ]
    for game in games:
        hint_box.hint_box(hints.hint(game.view()), game.view())
    assert messages_in(hint_box) - asked == set()


def test_the_coach_has_no_sentence_outside_the_files_that_are_checked_here():
    files = Path(coach.__file__).parent.glob("*.py")
    with_messages = {file.stem for file in files if "gettext" in file.read_text(encoding="utf-8")}
    assert with_messages == {"sentences", "puzzles"}


def test_taking_a_debt_is_explained_in_plain_words():
    game = c8.Game.from_position(["2C 9C", "2H 5S 6S"], "5C", rules=c8.Rules(draw_two="2"), seed=0)
    game.apply("2C")
    reason = reasons.explain(Search(game.view()), c8.Move("draw"), c8.Move("2H"))
    assert str(reason) == "Taking 2 cards now keeps the 2 of hearts for later."


@pytest.mark.parametrize(("name", "shown"), [("Computer", "Computer"), ("You", "That player")])
def test_a_reason_never_calls_the_opponent_you(name, shown):
    game = c8.Game.from_position(
        ["JD 4H 9C", "2C 3S"], "5H", stock="JH KH 2D 3D 4D", first=1, players=["Ann", name]
    )
    game.apply("draw")
    game.apply("JH")
    reason = reasons.explain(Search(game.view()), c8.Move("4H"), c8.Move("JD"))
    assert str(reason).endswith(
        f"{shown} could not play on hearts before, and probably still has none."
    )
