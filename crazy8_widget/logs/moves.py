"""Plays a log's moves through the engine, and checks its draws, shuffles and result."""

import re
from collections.abc import Callable, Sequence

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
from ..engine.sentences.grammar import counted, the_card
from .errors import LogError
from .grammar import CARD_LINE, MISTYPED_MOVE, VERB
from .lines import TWO_MOVES_ERROR, LogLine, SeatsByName, meant_keyword, unknown_line_error
from .remarks import untrue_part
from .sentences import WrittenMove, read_move, read_sentence

_WINS = re.compile(r"(.*\S) +(?:wins?|won)", re.IGNORECASE)
_ENDING = re.compile(r"\b(?:wins?|won|winner|tied?|lost|loses?|result)\b", re.IGNORECASE)
_VERB = re.compile(rf"\b{VERB}\b", re.IGNORECASE)


class MoveReader:
    """Takes the lines below a game's header. A bad one raises ValueError."""

    def __init__(self, start: Start, names: Sequence[str]) -> None:
        self._start = start
        self._state = State(start)
        self._seats = SeatsByName(names)
        self._shuffle: list[Card] | None = None  # from a `shuffle:` line, until a draw uses it
        self._shuffle_line = 0
        self._has_result = False

    @property
    def step(self) -> int:
        """The number of moves made."""
        return len(self._state.records)

    def add(self, number: int, line: LogLine) -> None:
        """Play or check the move, shuffle or result at line `number`, or raise ValueError.

        Any other line is read as free text, such as a remark. A `shuffle:` line must be used by the
        very next line, so one that is still unused after this line raises LogError.
        """
        if line.kind == "shuffle":
            self._add_shuffle(number, line.rest)
            return
        if line.kind == "result":
            self._check_result(line.rest)
        elif line.kind == "other":
            self._add_free_text(line)
        else:
            self._add_move(line)
        self._refuse_unused_shuffle()

    def _add_move(self, line: LogLine) -> None:
        """Play a log line that has a move's verb.

        The line is read as a plain move such as `Ann plays 5D`, or failing that as free text.
        """
        try:
            seat = self._seats.seat_of(line.name)
            written_move = read_move(line.kind, line.rest)
        except ValueError:
            self._add_free_text(line)
        else:
            self._make_move(seat, written_move)

    def finish(self) -> None:
        """Raise LogError if the log ends with a `shuffle:` line where none is needed."""
        if not self._state.needs_shuffle():
            self._refuse_unused_shuffle()

    def log(self) -> Log:
        """Return the log of the moves taken so far."""
        return Log(self._seats.names, self._state.moves(), self._start, self._state.shuffles)

    def _add_forced_passes(self, until: Callable[[State], bool]) -> None:
        """Make the forced passes that a log left out, `until` the game reaches a wanted state.

        A pass is forced if it is the only legal move. The passes are tried on a copy of the state,
        so that nothing changes if one round of them does not reach the wanted state.
        """
        trial = self._state.copy()
        for _ in range(trial.rules.players):
            if trial.legal != (PASS,):
                return
            trial.apply(PASS)
            if until(trial):
                self._state = trial
                return

    def _view(self) -> View:
        """Return the position as the player to move sees it."""
        return View(self._state, self._state.turn, self._seats.names)

    def _add_free_text(self, line: LogLine) -> None:
        """Read a line that is not a plain move such as `Ann plays 5D`, or raise ValueError.

        A true remark, such as `Bob is skipped.`, is passed over, and so is unrelated text below a
        finished game. A sentence such as `Ann drew 2 cards and passed.` has its moves played.
        """
        is_over = self._state.outcome is not None
        is_true_remark = untrue_part(line.text, self._view()) == ""
        if is_true_remark:
            if is_over:  # A true remark on a finished game serves as its result line.
                self._has_result = True
            return
        if is_over and self._is_unrelated_text(line):
            return
        if line.kind == "other":  # It has no verb of a move.
            raise self._stray_line_error(line)
        sentence = read_sentence(line, self._seats)
        for written in sentence.moves:
            self._make_move(sentence.seat, written)
        self._check_remarks(sentence.remarks)

    def _is_unrelated_text(self, line: LogLine) -> bool:
        """Return whether a line below a finished game is no part of it, as a signature or title is.

        A line that lists cards, or has a player doing something, may be a mistyped move. Until the
        result is read, a word such as "wins" or a near-keyword may be a mistyped result.
        """
        if CARD_LINE.match(line.text) or self._starts_with_player(line):
            return False
        if self._has_result:
            return True
        resembles_result = _ENDING.search(line.text) or meant_keyword(line)
        return not resembles_result

    def _starts_with_player(self, line: LogLine) -> bool:
        """Return whether a player's name stands before a line's verb, even a mistyped verb."""
        mistyped = MISTYPED_MOVE.match(line.text)  # as in "Ann plys 5D", where group 1 is "Ann"
        if mistyped and self._seats.find(mistyped[1]) is not None:
            return True
        return bool(line.name) and self._seats.find(line.name) is not None

    def _stray_line_error(self, line: LogLine) -> ValueError:
        """Return the error for a line among the moves that is no move and no true remark."""
        state = self._state
        if not state.outcome:
            name_to_move = self._seats.names[state.turn]
            return ValueError(
                f"{unknown_line_error(line)} The game is not over: {name_to_move} to play."
            )
        if self._has_result:
            return unknown_line_error(line)
        return ValueError(
            "This may be a mistyped result, or a move after the end. "
            f"Write 'result: {self._true_result()}', or start a comment with #."
        )

    def _check_remarks(self, remarks: str) -> None:
        """Raise ValueError unless the `remarks` after a move on its line are true of the position.

        A remark is a sentence such as `Bob is skipped.`
        """
        untrue_text = untrue_part(remarks, self._view())
        if _VERB.search(untrue_text):  # A verb such as "plays" suggests a second move.
            raise ValueError(TWO_MOVES_ERROR)
        if untrue_text:
            raise ValueError(
                f"{quoted(untrue_text)} is not what the table says after this move. "
                "Remove it, or put it on a line of its own that starts with #."
            )

    def _make_move(self, seat: int, written: WrittenMove) -> None:
        """Make a seat's move, after any forced passes that were left out. Raises ValueError.

        A forced pass is the only legal move of a player who can neither play nor draw.
        """
        if seat != self._state.turn:
            self._add_forced_passes(until=lambda state: state.turn == seat and not state.outcome)
        if written.move is DRAW:
            self._make_draws(seat, written)
            return
        move = self._meant_move(written)
        self._check_legal(seat, move)
        self._state.apply(move)

    def _meant_move(self, written: WrittenMove) -> Move:
        """Return a written move, with a final "!" read as "last card" where that is legal."""
        move = written.move
        if written.exclaimed and move.cards:
            with_last_card = play_of(move.cards, move.suit, last_card=True)
            if with_last_card in self._state.legal:
                return with_last_card
        return move

    def _make_draws(self, seat: int, written: WrittenMove) -> None:
        """Make the draws of one line, which may name the cards, count them, or do neither.

        Cards that are owed, as after a draw-two, are taken in one move. Otherwise each card is a
        move of its own.
        """
        card_count = written.how_many or len(written.cards)  # 0 if the line does not say
        is_one_move = self._state.owed or card_count <= 1
        if is_one_move:
            self._draw(seat, written.cards, written.how_many)
        elif written.cards:
            for card in written.cards:
                self._draw(seat, [card], how_many=0)
        else:
            for _ in range(card_count):
                self._draw(seat, [], how_many=0)

    def _check_legal(self, seat: int, move: Move) -> None:
        """Raise ValueError, with the reason, unless a seat may make this move now."""
        state = self._state
        limit = state.rules.hand_limit
        # A solitaire is lost as soon as a full hand has no play, but a log may go on to draw once
        # more. That is tested first, because "the game is over" would not explain the mistake.
        if move is DRAW and state.sizes[seat] == limit:
            raise ValueError(
                f"A hand is full at {limit} cards: no more is drawn, and the game is lost if none "
                "of them fits. This game takes the limit to mean that one card more is drawn, "
                f"to make {state.sizes[seat] + 1}, and then it is lost. Stop before that draw."
            )
        if state.outcome:
            verdict = narration.verdict(self._view())
            raise ValueError(f"The game is over: {verdict}. Remove the moves after its end.")
        if seat != state.turn:
            raise self._out_of_turn_error(seat)
        if move not in state.legal:
            raise ValueError(refusals.refusal(self._view(), move, self._seats.names[seat]))

    def _out_of_turn_error(self, seat: int) -> ValueError:
        """Return the error for a move by a seat whose turn it is not."""
        state = self._state
        name = self._seats.names[state.turn]
        if not state.cards_due:
            return ValueError(
                f"It is the turn of {name}, not of {self._seats.names[seat]}. "
                "Look for a move that is missing, or one too many."
            )
        levels = self._view().levels
        if state.cards_due.reason == "level" and levels:
            why = f"for level {levels[state.turn]}"
        else:
            why = "for not saying “last card”"
        return ValueError(
            f"It is the turn of {name}, who must take cards {why}. "
            f"Add '{write_name(name)} draws', or correct the play above."
        )

    def _draw(self, seat: int, cards: list[Card], how_many: int) -> None:
        """Make one draw move for a seat, reshuffling first if need be. Raises ValueError.

        The log's line may name the `cards` drawn or say `how_many`, and either is checked against
        the stock. An empty list and 0 mean that the line does not say.
        """
        self._check_legal(seat, DRAW)
        order = self._take_shuffle() if self._state.needs_shuffle() else None
        if cards or how_many > 0:
            _check_drawn(cards, how_many, expected=self._state.next_drawn(order))
        self._state.apply(DRAW, order)

    def _take_shuffle(self) -> list[Card]:
        """Return the order that the `shuffle:` line above a draw gave, and mark that line as used.

        Raises ValueError if there was no such line.
        """
        order = self._shuffle
        if order is None:
            below_top = sorted(self._state.pile[:-1])
            raise ValueError(
                "This draw needs the pile reshuffled. Put a 'shuffle:' line above it, with "
                f"these cards in their new order: {write_cards(below_top)}."
            )
        self._shuffle = None
        return order

    def _add_shuffle(self, number: int, text: str) -> None:
        """Check the cards of a `shuffle:` line, and keep them for the next draw."""
        self._refuse_unused_shuffle()
        if self._state.rules.empty_stock != "reshuffle":
            raise ValueError(
                "These rules never reshuffle. Remove this line, or add empty_stock=reshuffle."
            )
        cards = read_cards(text)
        refuse_repeats(cards)
        _check_shuffled(given=CardSet.of(cards), expected=CardSet.of(self._state.pile[:-1]))
        self._shuffle = cards
        self._shuffle_line = number

    def _refuse_unused_shuffle(self) -> None:
        """Raise LogError at a `shuffle:` line that no draw has used."""
        if self._shuffle is not None:
            reason = "No shuffle is needed here. Put it just above the draw that runs out of stock."
            raise LogError(reason, self._shuffle_line)

    def _check_result(self, text: str) -> None:
        """Raise ValueError unless the text after `result:` says how the game ended.

        A log may leave out the forced passes that end the game, so those are made first. The text
        may be `Ann wins`, `tie` or `lost`, or a true sentence about the ending.
        """
        self._add_forced_passes(until=lambda state: bool(state.outcome))
        self._has_result = True
        has_usual_form = _WINS.fullmatch(text) or text.lower() in ("tie", "lost")
        if has_usual_form:
            self._check_usual_result(text)
        elif not self._is_true_ending_sentence(text):
            raise ValueError(f"{quoted(text)} is not a result. Write 'NAME wins', 'tie' or 'lost'.")

    def _check_usual_result(self, text: str) -> None:
        """Raise ValueError unless a result such as `Ann wins`, `tie` or `lost` is the true one."""
        if self._state.outcome is None:
            raise ValueError(
                f"The game is not over: {self._seats.names[self._state.turn]} to play. "
                "Add the missing moves, or remove the result."
            )
        true_result = self._true_result()
        if self._claimed_result(text) != true_result:
            cause = narration.cause(self._view())
            raise ValueError(
                f"That is not how the game ended. {cause} Write 'result: {true_result}'."
            )

    def _is_true_ending_sentence(self, text: str) -> bool:
        """Return whether a text such as `Ann played every card. Ann wins.` is the true ending."""
        if self._state.outcome is None or not _ENDING.search(text):
            return False
        return untrue_part(text, self._view()) == ""

    def _claimed_result(self, text: str) -> str:
        """Return a result such as `ann won` or `Tie` as a log would write it."""
        win_match = _WINS.fullmatch(text)
        if not win_match:
            return text.lower()
        winner = self._seats.names[self._seats.seat_of(win_match[1])]
        return f"{write_name(winner)} wins"

    def _true_result(self) -> str:
        """Return the game's result as a log would write it, or "" if it is not over."""
        if self._state.outcome is None:
            return ""
        names = [write_name(name) for name in self._seats.names]
        return write_result(self._state.outcome, names)


def _check_shuffled(given: CardSet, expected: CardSet) -> None:
    """Raise ValueError unless the cards `given` on a `shuffle:` line are those `expected`."""
    advice = []
    if missing := expected - given:
        advice.append(f"Add {write_cards(missing)}.")
    if extra := given - expected:
        advice.append(f"Remove {write_cards(extra)}.")
    if advice:
        raise ValueError(f"A shuffle is the pile without its top card. {' '.join(advice)}")


def _check_drawn(cards: list[Card], how_many: int, expected: list[Card]) -> None:
    """Raise ValueError unless a log's draw line agrees with the cards `expected` from the stock.

    The line either names the `cards` and `how_many` is 0, or says `how_many` and names no cards.
    """
    gives_right_count = how_many == len(expected)
    names_right_cards = sorted(cards) == sorted(expected)  # Cards taken at once have no order.
    if gives_right_count or names_right_cards:
        return
    if len(expected) == len(cards) == 1:
        raise ValueError(
            f"The stock's top card is {the_card(expected[0])}, not {the_card(cards[0])}. "
            f"Write {expected[0]}, or correct the stock."
        )
    raise ValueError(
        f"This draw takes {counted(len(expected))}: {write_cards(expected)}. "
        "Name just those on this line, or correct the stock."
    )
