"""Right programs in several styles, and the bugs that beginners plant in them."""

import ast
import json

CARDS = '''"""Author: Ann Lee"""
import random
RANKS = "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split()
SUITS = "Clubs Diamonds Hearts Spades".split()
WILD, SIZE = 6, 7
class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit
    def __str__(self):
        return f"{RANKS[self.rank]} of {SUITS[self.suit]}"
class Deck:
    def __init__(self):
        self.cards = [Card(r, s) for r in range(13) for s in range(4)]
    def shuffle(self):
        random.shuffle(self.cards)
    def deal(self):
        return self.cards.pop()
class Hand:
    def __init__(self):
        self.cards = []
    def add(self, card):
        self.cards.append(card)
    def remove(self, card):
        self.cards.remove(card)
'''

GAME = """class Player:
    def __init__(self, name):
        self.name, self.hand = name, Hand()
class Game:
    def __init__(self):
        self.deck = Deck()
        self.deck.shuffle()
        self.players = [Player("A"), Player("B")]
        for player in self.players * SIZE:
            player.hand.add(self.deck.deal())
        self.pile = [self.deck.deal()]
        self.suit, self.turn = self.pile[0].suit, 0
    def fits(self, card):
        return card.rank == WILD or card.suit == self.suit or card.rank == self.pile[-1].rank
    def fitting(self, seat):
        return [card for card in self.players[seat].hand.cards if self.fits(card)]
    def play(self, card, suit=None):
        if not self.fits(card):
            return False
        self.players[self.turn].hand.remove(card)
        self.pile.append(card)
        self.suit = suit if card.rank == WILD else card.suit
        self.turn = 1 - self.turn
    def draw(self):
        while not self.fitting(self.turn):
            if not self.deck.cards:
                self.turn ^= 1
                break
            self.players[self.turn].hand.add(self.deck.deal())
    def take_turn(self):
        seat = self.turn
        self.draw()
        if self.fitting(seat):
            self.play(self.fitting(seat)[0], 2)
    def is_over(self):
        blocked = not (self.deck.cards or self.fitting(0) or self.fitting(1))
        return blocked or not all(player.hand.cards for player in self.players)
    def winner(self):
        a, b = (len(player.hand.cards) for player in self.players)
        return None if a == b else int(b < a)
    def playable(self):
        return self.fitting(self.turn)
if __name__ == "__main__":
    input("Ready?")
"""

ALONE = """SIZE, LIMIT = 6, 12
class Game:
    def __init__(self):
        self.deck, self.hand = Deck(), Hand()
        self.deck.shuffle()
        for _ in range(SIZE):
            self.hand.add(self.deck.deal())
        self.pile = [self.deck.deal()]
    def fits(self, card):
        top = self.pile[-1]
        return WILD in (card.rank, top.rank) or card.suit == top.suit or card.rank == top.rank
    def play(self, card):
        if not self.fits(card):
            return False
        self.hand.remove(card)
        self.pile.append(card)
    def can_draw(self):
        return bool(self.deck.cards) and len(self.hand.cards) < LIMIT
    def draw(self):
        if self.can_draw():
            self.hand.add(self.deck.deal())
    def is_won(self):
        return not self.hand.cards
    def is_lost(self):
        return not (self.is_won() or self.can_draw() or any(map(self.fits, self.hand.cards)))
    def playable(self):
        return [card for card in self.hand.cards if self.fits(card)]
"""

_CARD = (
    "class Card:\n    def __init__(self, rank, suit):\n        self.rank, self.suit = rank, suit\n"
)
_HAND = "        self.cards = []\n"
_SORTED = """        self._held = []
    @property
    def cards(self):
        return sorted(self._held, key=str)
"""
_HELD = {"self.cards.append": "self._held.append", "self.cards.remove": "self._held.remove"}

# Each is a set of replacements in the plain program.
STYLES = {
    "plain": {},
    "other numbers": {
        '"2 3': '"Ace 2 3',
        ' Ace".': '".',
        "WILD, SIZE = 6": "WILD, SIZE = 7",
        "Clubs Diamonds Hearts Spades": "♠ ♥ ♣ ♦",
        " of {": "{",
    },
    "deals from the front, and raises": {
        "pop()": "pop(0)",
        "return False": "raise RuntimeError('No.')",
    },
    "dataclass, and prints": {
        _CARD: "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Card:\n"
        "    rank: int\n    suit: int\n",
        "return False": "return print('No.')",
    },
    "sorted, with a setter": {
        _HAND: _SORTED
        + "    @cards.setter\n    def cards(self, c):\n        self._held = list(c)\n",
        **_HELD,
    },
    "sorted, with no setter": {_HAND: _SORTED, **_HELD},
    "a deque": {
        "import random": "import random\nfrom collections import deque",
        "[Card(r, s) for r in range(13) for s in range(4)]": "deque(ALL)",
        "class Deck:": "ALL = [Card(*divmod(n, 4)) for n in range(52)]\nclass Deck:",
        "pop()": "popleft()",
    },
    "a second name for a list": {
        "self.pile = [": "self.down = self.pile = [",
        "self.pile.append": "self.down.append",
    },
}

_TOP = {
    "self.pile[0].suit, 0": "self.pile[0].suit, 0; self.top = self.pile[0]",
    "self.pile[-1].rank": "self.top.rank",
    "self.pile.append(card)": "self.pile.append(card); self.top = card",
}
_WORDS = {
    "{RANKS[self.rank]} of {SUITS[self.suit]}": "{self.rank} of {self.suit}",
    "for r in range(13) for s in range(4)": "for s in SUITS for r in RANKS",
    "WILD, SIZE = 6": 'WILD, SIZE = "8"',
    "[0], 2)": '[0], "Hearts")',
}
# Right programs of the two-player game that keep more than the assignment names, or name less.
CLASSIC_STYLES = {
    "keeps the top card": _TOP,
    "keeps the player to move": {
        "self.pile[0].suit, 0": "self.pile[0].suit, 0; self.now = self.players[0]",
        "self.players[self.turn].hand": "self.now.hand",
        "self.turn = 1 - self.turn": "self.turn ^= 1; self.now = self.players[self.turn]",
        "self.turn ^= 1\n": "self.turn ^= 1; self.now = self.players[self.turn]\n",
    },
    "counts the stock": {
        "self.pile[0].suit, 0": "self.pile[0].suit, 0; self.left = len(self.deck.cards)",
        "if not self.deck.cards:": "if not self.left:",
        "self.turn].hand.add(self.deck.deal())": "self.turn].hand.add(self.deck.deal())"
        "; self.left -= 1",
        "not (self.deck.cards or": "not (self.left or",
    },
    "works out the turn from a count": {
        "self.suit, self.turn = self.pile[0].suit, 0": "self.suit, self.n = self.pile[0].suit, 0",
        "self.turn = 1 - self.turn": "self.n += 1",
        "self.turn ^= 1": "self.n += 1",
        "    def fits": "    turn = property(lambda self: self.n % 2)\n    def fits",
    },
    "suits are an Enum": {
        "class Card:": "import enum\nSuit = enum.Enum('Suit', SUITS, start=0)\nclass Card:",
        "= rank, suit": "= rank, Suit(suit)",
        "SUITS[self.suit]": "self.suit.name",
        "[0], 2)": "[0], Suit.Hearts)",
    },
    "named in German, aces first": {
        '"2 3': '"Ass 2 3',
        "Jack Queen King Ace": "Bube Dame König",
        "Clubs Diamonds Hearts Spades": "Herz Karo Pik Kreuz",
        "WILD, SIZE = 6": "WILD, SIZE = 7",
        " of {": " {",
    },
    "named with no digit": {
        "2 3 4 5 6 7 8 9 10": "dos tres cuatro cinco seis siete ocho nueve diez"
    },
    "seeded by the clock": {"import random": "import random, time\nrandom.seed(int(time.time()))"},
}
# Their cards do not hold the numbers that the assignment asks for, but their games are right.
OTHER_VALUES = {
    "words": _WORDS,
    "ranks from 2 to 14": {
        "range(13)": "range(2, 15)",
        "RANKS[self.rank]": "dict(enumerate(RANKS, 2))[self.rank]",
        "WILD, SIZE = 6": "WILD, SIZE = 8",
    },
}

# The line that each costs most, what is written, and what is written in its place.
CLASSIC_BUGS = [
    ("setup", "range(13)", "range(12)"),
    ("deal", "        self.deck.shuffle()\n", ""),
    ("deal", "random.shuffle(self.cards)", "random.Random(1).shuffle(self.cards)"),
    ("deal", "* SIZE", "* (SIZE - 1)"),
    ("deal", "self.pile[0].suit, 0", "0, 0"),
    ("deal", "[self.deck.deal()]", "[self.deck.cards[-1]]"),
    ("turns", "self.turn = 1 - self.turn", "self.turn = 1"),
    ("turns", "                self.turn ^= 1\n", ""),
    ("turns", "            return False", "            self.turn ^= 1\n            return False"),
    ("playing", "card.rank == WILD or ", ""),
    ("playing", " or card.rank == self.pile[-1].rank", ""),
    ("playing", "card.suit == self.suit", "card.suit == self.pile[-1].suit"),
    ("playing", "self.pile[-1].rank", "self.pile[0].rank"),
    ("playing", "suit if card.rank == WILD else", "suit if suit and card.rank == WILD else"),
    ("playing", "WILD else card.suit", "WILD else self.suit"),
    ("playing", "        self.pile.append(card)\n", ""),
    ("playing", "if not self.fits(card):", "if False:"),
    ("playing", "self.fitting(seat)[0], 2", "self.players[seat].hand.cards[0], 2"),
    (
        "playing",
        "    def __str__",
        "    def __eq__(s, o):\n        return s.rank == o.rank\n    def __str__",
    ),
    ("drawing", "self.players[self.turn].hand.add(self.deck.deal())", "self.deck.deal()"),
    ("drawing", "while not self.fitting", "while self.deck.cards or not self.fitting"),
    ("winning", "int(b < a)", "int(b > a)"),
    ("winning", "None if a == b else ", ""),
    ("winning", "blocked or not all", "not all"),
    ("winning", " or self.fitting(1))", ")"),
    ("winning", "not (self.deck.cards or", "not ("),
    ("playable", "return self.fitting(self.turn)", "return self.fitting(0)"),
    ("playable", "def playable", "def later"),
    ("classes", "self.name, self.hand", "self.called, self.hand"),
    ("no_crash", "return False", "return self.refuse()"),
    ("comments", "Ann Lee", "YOUR NAME"),
    ("short_functions", "        seat = self.turn\n", "        seat = self.turn\n" * 18),
]
SOLITAIRE_BUGS = [
    ("deal", "range(SIZE)", "range(SIZE + 1)"),
    ("playing", "WILD in (card.rank, top.rank)", "WILD == card.rank"),
    ("playing", "        self.hand.remove(card)\n", ""),
    ("drawing", "if self.can_draw():", "if self.deck.cards:"),
    ("drawing", "if self.can_draw():", "if self.can_draw() and not self.playable():"),
    ("winning", "self.is_won() or ", ""),
    ("winning", "or self.can_draw() or", "or self.deck.cards or"),
]


def written(code, changes=()):
    """A program with some replacements made, and a docstring on each function."""
    for old, new in dict(changes).items():
        assert old in code, old
        code = code.replace(old, new)
    lines = code.split("\n")
    return "\n".join(line + '\n        """Said."""' * line.startswith("    def ") for line in lines)


def emptied(code, method):
    """A program in which one method, such as "Game.play", holds only its docstring and `pass`."""
    owner, name = method.split(".")
    tree = ast.parse(code)
    (found,) = (
        function
        for node in tree.body
        if getattr(node, "name", "") == owner
        for function in node.body
        if getattr(function, "name", "") == name
    )
    found.body[1:] = [ast.Pass()]
    return ast.unparse(tree)


def notebook(*cells):
    """A notebook's text. A cell that starts with "md:" is Markdown."""
    made = []
    for source in cells:
        kind = "markdown" if source.startswith("md:") else "code"
        made.append({"cell_type": kind, "source": source.removeprefix("md:").splitlines(True)})
    return json.dumps({"cells": made}, indent=1)


def lost(row):
    """The lines on which a row has points, but not all of them."""
    marked = {line: points for line, points in row.points.items() if points is not None}
    return {line for line, points in marked.items() if points < row.worth[line]}


def left_open(row):
    return {line for line, points in row.points.items() if points is None}
