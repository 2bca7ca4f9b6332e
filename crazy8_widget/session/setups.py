"""Games that do not start from a deal: a teacher's position, or a seat taken in a log."""

from collections.abc import Iterable

from ..engine.cards.card import Card, CardLike, CardsLike, Suit, read_cards
from ..engine.cards.piles import Deck
from ..engine.checks import quoted
from ..engine.game.game import Game
from ..engine.game.players import Player
from ..engine.rules.rules import Rules
from .session import Session
from .settings import Settings
from .snapshot import Snapshot


def taken_seat(game: Game, seat: int) -> Session:
    """A session in which the person plays on, against the game's own bots or else medium."""
    if game.is_over:
        raise ValueError("The game is over here. Step back to a move, and play from there.")
    # The name "You" goes with the person, or the table would say "You win" of a computer.
    names, bots = list(game.names), [player.bot for player in game.players]
    you = next((at for at, name in enumerate(names) if name.lower() == "you"), seat)
    names[you], names[seat] = names[seat], names[you]
    spare = bots[seat] or "medium"
    players = [
        Player(name, None if at == seat else bots[at] or spare) for at, name in enumerate(names)
    ]
    game = Game.from_state(game.start, game.state, players)
    return Session(Snapshot.fresh(game, Settings(game.rules, tuple(players))))


def lesson_game(
    hand: CardsLike,
    top: CardLike,
    suit: Suit | str | None,
    stock: CardsLike | None,
    others: Iterable[CardsLike] | None,
    seed: int | None,
    rules: Rules,
) -> Game:
    """A position, with whatever it leaves out dealt at random.

    Under two-player rules, `others` may seat more.
    """
    own, below = read_cards(hand), None if stock is None else read_cards(stock)
    if others is None:
        rest = _deal_others({*own, Card(top), *(below or ())}, rules, seed)
    else:
        rest = _read_others(others)
        rules = rules.replace(players=len(rest) + 1) if rules.players == 2 and rest else rules
    return Game.from_position([own, *rest], top, stock=below, suit=suit, rules=rules, seed=seed)


def _read_others(others: Iterable[CardsLike]) -> list[list[Card]]:
    if not isinstance(others, Iterable):
        raise ValueError(f"others must be hands such as ['2C 3C', '4H'], not {quoted(others)}.")
    return [read_cards(hand) for hand in ([others] if isinstance(others, str) else others)]


def _deal_others(named: set[Card], rules: Rules, seed: int | None) -> list[list[Card]]:
    deck, seats = Deck(), rules.players - 1
    deck.shuffle(seed)
    spare = [card for card in deck if card not in named][: seats * rules.cards_dealt]
    if len(spare) < seats:
        raise ValueError("No cards are left for the other hands. Name fewer, or give others.")
    return [spare[seat::seats] for seat in range(seats)]
