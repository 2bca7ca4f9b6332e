"""Every sentence of the starter file, by the name of its place in the templates."""

from functools import cache
from textwrap import wrap

from ....language import gettext, gettext_noop, languages, use_language

_COMMENT_WIDTH = 90

# Translators: the first line of the starter, and the label before the student's name.
TITLE = gettext_noop("Crazy Eights. The rules are in the handout.")
AUTHOR = gettext_noop("Author: {name}")
NO_AUTHOR = gettext_noop("YOUR NAME")

# The marker tells these from a student's own comments by their words. A starter that has been
# handed out keeps them, so do not reword one: add a sentence.
COMMENTS = {
    "record": [gettext_noop("The marker reads the next line. Leave it as it is.")],
    "how": [
        gettext_noop(
            "In each method, write a docstring and the code in place of the comment and `pass`."
        ),
        gettext_noop("Keep each value in `self`, as in `self.rank = rank`."),
    ],
    "numbers": [
        gettext_noop("A rank or a suit is a NUMBER: its place in these lists, counted from 0."),
        gettext_noop("So the first suit is 0, and the rank of an eight is 6."),
    ],
    "card_init": [gettext_noop("Keep `rank` (0 to 12) and `suit` (0 to 3).")],
    "card_str": [gettext_noop('Return the card\'s name, such as "Queen of Hearts".')],
    "deck_init": [gettext_noop("Make `cards`, a list of all 52.")],
    "shuffle": [gettext_noop("Put the cards in a random order. See random.shuffle.")],
    "deal": [gettext_noop("Remove the card at one end, and return it.")],
    "hand_init": [gettext_noop("Make `cards`, an empty list.")],
    "add": [gettext_noop("Put a card in the hand.")],
    "remove": [gettext_noop("Take a card out of the hand.")],
    "player_init": [
        gettext_noop("Keep `name`, and make an empty `hand`."),
        gettext_noop("The hand is a Hand(), and not a list."),
    ],
    "game_init": [
        gettext_noop(
            "Make `deck` and shuffle it, make a list of two `players`, and deal HAND_SIZE cards "
            "each."
        ),
        gettext_noop("Turn up one card to start `pile`, a list with its top card last."),
        gettext_noop("Set `suit`, the suit to follow, and `turn`, which is 0 or 1."),
        gettext_noop("The deck is a Deck(), and each player is a Player(name)."),
    ],
    "play": [
        gettext_noop(
            "Play a card of the player whose turn it is, and pass the turn. A wild card calls "
            "`suit`."
        ),
        gettext_noop("A card that does not fit changes nothing."),
        gettext_noop(
            "The suit to follow is `self.suit`. After a wild card, only that suit counts."
        ),
    ],
    "draw": [
        gettext_noop("Draw until a card fits. If the stock runs out first, pass the turn."),
        gettext_noop("With a card that fits already in hand, change nothing."),
        gettext_noop("A player who draws a card that fits keeps the card, and keeps the turn."),
    ],
    "take_turn": [
        gettext_noop("Play a computer's whole turn, by any legal strategy."),
        gettext_noop("Do it for whichever player has the turn, 0 or 1."),
    ],
    "is_over": [
        gettext_noop(
            "Return whether a hand is empty, or the stock is empty and neither player can play."
        )
    ],
    "winner": [
        gettext_noop(
            "Once it is over: return the seat (0 or 1) with fewer cards, or None for a tie."
        )
    ],
    "playable": [
        gettext_noop(
            "Extra credit: return a list of the cards that fit, of the player whose turn it is."
        )
    ],
    "solitaire_init": [
        gettext_noop("Make `deck` and shuffle it, and deal HAND_SIZE cards to `hand`."),
        gettext_noop("Turn up one card to start `pile`, a list with its top card last."),
    ],
    "solitaire_play": [
        gettext_noop(
            "Move a card from the hand to the pile. A card that does not fit changes nothing."
        )
    ],
    "solitaire_draw": [
        gettext_noop("Draw one card, unless the stock is empty or the hand has HAND_LIMIT cards.")
    ],
    "is_won": [gettext_noop("Return whether the hand is empty.")],
    "is_lost": [
        gettext_noop("Return whether there are cards in hand, but no way to play or draw.")
    ],
    "solitaire_playable": [
        gettext_noop("Extra credit: return a list of the cards in hand that fit.")
    ],
    "console": [
        gettext_noop("The rest is a game for the console. It is not marked, and needs no change.")
    ],
    "trial": [gettext_noop("Try the card in a copy of the game, to see whether `play` takes it.")],
}

# What the console game prints. Each is put into an f-string, so its places are variables there.
CONSOLE = {
    # Translators: {missing} is such as "self.deck, self.pile".
    "not_ready": gettext_noop("Write the classes first. Game.__init__ has yet to set: {missing}."),
    "play_asks": gettext_noop("Take input() out of play(). This console game does the asking."),
    "top_and_suit": gettext_noop("Top card: {top}. Suit to follow: {suit}."),
    "sizes": gettext_noop("Cards that the computer holds: {held}. Cards in the stock: {stock}."),
    "top_and_stock": gettext_noop("Top card: {top}. Cards in the stock: {stock}."),
    # Translators: the keys d and q are the same in every language.
    "ask_move": gettext_noop("Type a card's number (* fits), d to draw, or q to quit:"),
    "ask_suit": gettext_noop("Call a suit by its number ({suits}):"),
    "not_understood": gettext_noop("That is not one of the choices."),
    "misfit": gettext_noop(
        "{card} does not fit. Play the suit to follow, the top card's rank, or a wild card."
    ),
    "solitaire_misfit": gettext_noop(
        "{card} does not fit. Match the top card's suit or rank, or play a wild card."
    ),
    "must_play": gettext_noop("You cannot draw while you hold a card that fits."),
    "cannot_draw": gettext_noop("You cannot draw: the stock is empty, or your hand is full."),
    "you_drew": gettext_noop("You drew: {cards}."),
    "you_pass": gettext_noop("The stock is empty, so you pass."),
    "computer_drew": gettext_noop("Cards that the computer drew: {count}."),
    "computer_played": gettext_noop("The computer played: {top}."),
    "computer_called": gettext_noop("It called: {suit}."),
    "computer_passed": gettext_noop("The computer passed."),
    "computer_stuck": gettext_noop("take_turn() did not pass the turn, so the game cannot go on."),
    "you_win": gettext_noop("You win."),
    "computer_wins": gettext_noop("The computer wins."),
    "tie": gettext_noop("It is a tie."),
    "stuck": gettext_noop("You are stuck."),
    # Translators: any answer that does not start with n plays again.
    "ask_again": gettext_noop("Play again? Press Enter, or type n:"),
}


def comment_lines(name: str) -> list[str]:
    """Return the lines of one of the starter's comments, in the current language, without `#`."""
    return [line for message in COMMENTS[name] for line in wrap(gettext(message), _COMMENT_WIDTH)]


def is_starters_comment(line: str) -> bool:
    """Return whether a line of a comment came with the starter file, in any language."""
    return _letters(line) in _starters_lines()


@cache
def _starters_lines() -> frozenset[str]:
    """Return each comment line of the starter in every language, as its letters and digits."""
    lines = []
    for language in languages():
        with use_language(language):
            for name in COMMENTS:
                lines += comment_lines(name)
    return frozenset(map(_letters, lines))


def _letters(text: str) -> str:
    """Return a text without its spaces, punctuation and capitals."""
    return "".join(character for character in text.casefold() if character.isalnum())


@cache
def in_every_language(message: str) -> frozenset[str]:
    """Return a message's translations, and its English."""
    translations = set()
    for language in languages():
        with use_language(language):
            translations.add(gettext(message))
    return frozenset(translations)
