"""Crazy Eights for Jupyter: `import crazy8_widget as c8`, then `c8.play()`."""

from . import bots
from .engine.cards import Card, Rank, Suit
from .engine.game import Game
from .engine.log import Log
from .engine.moves import IllegalMove, Move
from .engine.piles import Deck, Hand
from .engine.players import Player
from .engine.rules import CLASSIC, SOLITAIRE, Rules
from .engine.view import View

__all__ = [
    "CLASSIC",
    "SOLITAIRE",
    "Card",
    "Deck",
    "Game",
    "Hand",
    "IllegalMove",
    "Log",
    "Move",
    "Player",
    "Rank",
    "Rules",
    "Suit",
    "View",
    "bots",
]
