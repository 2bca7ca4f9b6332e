"""Plays a log's moves through the engine, and checks its draws, shuffles and result."""

import re
from collections.abc import Sequence

from ..engine.cards.card import Card, read_cards, write_cards
from ..engine.cards.piles import refuse_repeats
from ..engine.cards.sets import CardSet
from ..engine.checks import quoted
from ..engine.game.log import Log
from ..engine.game.start import Start
from ..engine.game.state import State
from ..engine.game.view import View
from ..engine.moves import DRAW, PASS, Move, play_of
from ..engine.notation import write_name, write_result
from ..engine.sentences import narration, refusals
from ..engine.sentences.grammar import card_name, counted
from .errors import LogError
from .grammar import CARD_LINE, MISTYPED_MOVE, VERB
from .lines import TWO_MOVES, LogLine, Seats, meant_keyword, not_a_line
from .remarks import untrue_part
from .sentences import WrittenMove, read_action, read_sentence

_WINS = re.compile(r"(.*\S) +(?:wins?|won)", re.IGNORECASE)
_ENDING = re.compile(r"\b(?:wins?|won|winner|tied?|lost|loses?|result)\b", re.IGNORECASE)
_VERB = re.compile(rf"\b{VERB}\b", re.IGNORECASE)


class MoveReader:
    """Takes the lines below a game's header. A bad one raises ValueError."""

    def __init__(self, start: Start, names: Sequence[str]) -> None:
        self._start, self._state, self._seats = start, State(start), Seats(names)
        self._shuffle: list[Card] | None = None
        self._shuffle_line = 0
        self._has_result = False

    @property
    def step(self) -> int:
        """The number of moves made."""
        return len(self._state.records)

    def add(self, number: int, line: LogLine) -> None:
        """Take a move, a shuffle or the result."""
        if line.kind == "shuffle":
            self._add_shuffle(number, line.rest)
            return
        if line.kind == "result":
            self._check_result(line.rest)
        elif line.kind == "other":
            self._add_prose(line)
        else:
            try:
                seat, action = self._seats[line.name], read_action(line.kind, line.rest)
            except ValueError:
                seat = None
            if seat is None:
                self._add_prose(line)
            else:
                self._act(seat, action)
        self._refuse_unused_shuffle()

    def finish(self) -> None:
        """Check that nothing is left over. A log may stop between a shuffle and its draw."""
        if not self._state.needs_shuffle():
            self._refuse_unused_shuffle()

    def log(self) -> Log:
        """The moves taken so far."""
        return Log(self._seats.names, self._state.moves(), self._start, self._state.shuffles)

    def _add_forced_passes(self, seat: int | None) -> None:
        """Make the passes that were left out, if they alone lead to this seat, or to the end."""
        trial = self._state.copy()
        for _ in trial.hands:
            if trial.legal == (PASS,):
                trial.apply(PASS)
                if (None if trial.outcome else trial.turn) == seat:
                    self._state = trial
                    return

    def _view(self) -> View:
        return View(self._state, self._state.turn, self._seats.names)

    def _add_prose(self, line: LogLine) -> None:
        """Take the table's sentences, or pass over a signature or the next game's title."""
        if not untrue_part(line.text, self._view()):
            self._has_result |= bool(self._state.outcome)
        elif self._state.outcome and not self._belongs_to_game(line):
            return
        elif line.kind == "other":
            raise self._stray(line)
        else:
            seat, actions, remarks = read_sentence(line, self._seats)
            for action in actions:
                self._act(seat, action)
            self._check_remarks(remarks)

    def _belongs_to_game(self, line: LogLine) -> bool:
        """Whether a line below the last move may be a move or the result, mistyped."""
        if CARD_LINE.match(line.text):
            return True
        if (move := MISTYPED_MOVE.match(line.text)) and self._seats.find(move[1]) is not None:
            return True
        if line.name and self._seats.find(line.name) is not None:
            return True
        return not self._has_result and bool(_ENDING.search(line.text) or meant_keyword(line))

    def _stray(self, line: LogLine) -> ValueError:
        state = self._state
        if not state.outcome:
            whose = self._seats.names[state.turn]
            return ValueError(f"{not_a_line(line)} The game is not over: {whose} to play.")
        if self._has_result:
            return not_a_line(line)
        return ValueError(
            "This may be a mistyped result, or a move after the end. "
            f"Write 'result: {self._true_result()}', or start a comment with #."
        )

    def _check_remarks(self, remarks: str) -> None:
        if untrue := untrue_part(remarks, self._view()):
            if _VERB.search(untrue):
                raise ValueError(TWO_MOVES)
            raise ValueError(
                f"{quoted(untrue)} is not what the table says after this move. "
                "Remove it, or put it on a line of its own that starts with #."
            )

    def _act(self, seat: int, action: WrittenMove) -> None:
        move, cards, count, exclaimed = action
        if seat != self._state.turn:
            self._add_forced_passes(seat)
        if exclaimed and move.cards:
            said = play_of(move.cards, move.suit, last_card=True)
            move = said if said in self._state.legal else move
        if move is not DRAW:
            self._check(seat, move)
            self._state.apply(move)
        elif self._state.owed or (count or len(cards)) < 2:
            self._draw(seat, cards, count)
        else:
            for at in range(count or len(cards)):
                self._draw(seat, cards[at : at + 1], 0)

    def _check(self, seat: int, move: Move) -> None:
        state, names = self._state, self._seats.names
        if move is DRAW and (limit := state.rules.hand_limit) == state.sizes[seat]:
            raise ValueError(
                f"A hand is full at {limit} cards: no more is drawn, and the game is lost if none "
                "of them fits. This game takes the limit to mean that one card more is drawn, the "
                f"{state.sizes[seat] + 1}th, and then it is lost. Stop before that draw."
            )
        if state.outcome:
            verdict = narration.verdict(self._view())
            raise ValueError(f"The game is over: {verdict}. Remove the moves after its end.")
        if seat != state.turn and state.cards_due:
            why = narration.what_for(self._view(), state.cards_due.reason, state.turn)
            raise ValueError(
                f"It is the turn of {names[state.turn]}, who must take cards{why}. "
                f"Add '{write_name(names[state.turn])} draws', or correct the play above."
            )
        if seat != state.turn:
            raise ValueError(
                f"It is the turn of {names[state.turn]}, not of {names[seat]}. "
                "Look for a move that is missing, or one too many."
            )
        if move not in state.legal:
            raise ValueError(refusals.refusal(self._view(), move, names[seat]))

    def _draw(self, seat: int, cards: list[Card], count: int) -> None:
        self._check(seat, DRAW)
        state, order = self._state, None
        if state.needs_shuffle():
            order, self._shuffle = self._shuffle, None
            if order is None:
                raise ValueError(
                    "This draw needs the pile reshuffled. Put a 'shuffle:' line above it, with "
                    f"these cards in their new order: {write_cards(sorted(state.pile[:-1]))}."
                )
        if cards or count:
            _check_drawn(cards, count, state.next_drawn(order))
        state.apply(DRAW, order)

    def _add_shuffle(self, number: int, text: str) -> None:
        self._refuse_unused_shuffle()
        if self._state.rules.empty_stock != "reshuffle":
            raise ValueError(
                "These rules never reshuffle. Remove this line, or add empty_stock=reshuffle."
            )
        cards = read_cards(text)
        refuse_repeats(cards)
        given, due = CardSet.of(cards), CardSet.of(self._state.pile[:-1])
        if given != due:
            fixes = (("Add", due - given), ("Remove", given - due))
            advice = [f"{verb} {write_cards(wrong)}." for verb, wrong in fixes if wrong]
            raise ValueError(f"A shuffle is the pile without its top card. {' '.join(advice)}")
        self._shuffle, self._shuffle_line = cards, number

    def _refuse_unused_shuffle(self) -> None:
        if self._shuffle is not None:
            reason = "No shuffle is needed here. Put it just above the draw that runs out of stock."
            raise LogError(reason, self._shuffle_line)

    def _check_result(self, text: str) -> None:
        self._add_forced_passes(None)
        outcome, match = self._state.outcome, _WINS.fullmatch(text)
        self._has_result = True
        if not match and text.lower() not in ("tie", "lost"):
            if outcome and _ENDING.search(text) and not untrue_part(text, self._view()):
                return
            raise ValueError(f"{quoted(text)} is not a result. Write 'NAME wins', 'tie' or 'lost'.")
        if outcome is None:
            raise ValueError(
                f"The game is not over: {self._seats.names[self._state.turn]} to play. "
                "Add the missing moves, or remove the result."
            )
        winner = match and write_name(self._seats.names[self._seats[match[1]]])
        if (f"{winner} wins" if winner else text.lower()) != (true := self._true_result()):
            cause = narration.cause(self._view())
            raise ValueError(f"That is not how the game ended. {cause} Write 'result: {true}'.")

    def _true_result(self) -> str:
        outcome = self._state.outcome
        return write_result(outcome, [*map(write_name, self._seats.names)]) if outcome else ""


def _check_drawn(cards: list[Card], count: int, due: list[Card]) -> None:
    # The cards of a debt are taken at once, so their order says nothing.
    if cards == due or count == len(due) or sorted(cards) == sorted(due):
        return
    if len(due) == len(cards) == 1:
        raise ValueError(
            f"The stock's top card is the {card_name(due[0])}, not the {card_name(cards[0])}. "
            f"Write {due[0]}, or correct the stock."
        )
    raise ValueError(
        f"This draw takes {counted(len(due))}: {write_cards(due)}. "
        "Name just those on this line, or correct the stock."
    )
