"""Still pictures: a row of cards, some lines of text, or a whole table."""

import base64
import json
import zlib
from collections.abc import Container, Sequence
from html import escape
from math import ceil
from textwrap import wrap
from typing import NamedTuple, TypeVar

from ..language import gettext, gettext_noop, ngettext
from . import art

Item = TypeVar("Item")

# A table is drawn narrow, so that its text is still 12 px high on a screen of 360 px.
_WIDTH = 480
_CENTRE = _WIDTH / 2
_MARGIN = 12
_FONT_SIZE = 16
_LINE_HEIGHT = 22
_LETTER_WIDTH = 9  # A generous average, since a picture cannot measure its reader's font.
_LETTERS_PER_LINE = (_WIDTH - 2 * _MARGIN) // _LETTER_WIDTH
_OPPONENTS_PER_ROW = 3
_PLAYABLE_LIFT = 12
_FELT = "#16603c"

_SUIT_NAMES = {
    "C": gettext_noop("Clubs"),
    "D": gettext_noop("Diamonds"),
    "H": gettext_noop("Hearts"),
    "S": gettext_noop("Spades"),
}
_SUIT_CALLS = {
    "C": gettext_noop("Clubs called."),
    "D": gettext_noop("Diamonds called."),
    "H": gettext_noop("Hearts called."),
    "S": gettext_noop("Spades called."),
}


class Picture(NamedTuple):
    """An SVG drawing. `body` holds its elements, and `alt` describes it for a screen reader.

    nbval compares `facts` in place of the drawing. They are lines that never depend on the
    language, and the first names the cards that show. To reword one fails saved notebooks.
    """

    body: str
    width: int
    height: int
    alt: str = ""
    facts: tuple[str, ...] = ()
    on_felt: bool = False
    note: str = ""
    old_digest: str = ""  # What release 1.2 saved of a task or a quiz, in place of facts.

    def with_note(self, note: str) -> "Picture":
        """Return this picture with a note, which a screen shows on a strip above it."""
        return self._replace(note=note)

    def with_facts(self, *facts: str) -> "Picture":
        """Return this picture with more lines for nbval to compare."""
        return self._replace(facts=(*self.facts, *facts))

    def with_secret(self, label: str, secret: object) -> "Picture":
        """Return this picture with a checksum of `secret` among the lines that nbval compares.

        So nbval notices a change to the secret, but a saved notebook does not give the secret away.
        """
        return self.with_facts(f"{label} (digest): {digest(secret)}")

    def svg(self) -> str:
        """Return an SVG document. Exports to paper take this, so it is on white, with no note.

        A picture that is `on_felt` shows a card table. Here the green felt is drawn as an outline
        only.
        """
        body = self.body
        if self.on_felt:
            size = f'x="1" y="1" width="{self.width - 2}" height="{self.height - 2}" rx="14"'
            body = f'<rect {size} fill="#fff" stroke="{_FELT}" stroke-width="2"/>{body}'
        return self._document(body, self.height, ink="#111")

    def html(self) -> str:
        """Return the picture as an <img>, which even an untrusted notebook shows.

        A picture that is `on_felt` gets a card table's green background. Any note goes in a strip
        above the picture.
        """
        body, height = self.body, self.height
        if self.on_felt:
            body = f'<rect width="{self.width}" height="{height}" rx="14" fill="{_FELT}"/>{body}'
        if self.note:
            strip = _note_strip(self.note)
            body = strip.body + _moved(body, 0, strip.height)
            height += strip.height
        document = self._document(body, height, ink="#fff")
        data = base64.b64encode(document.encode()).decode()
        return f'<img alt="{_escaped(self.alt)}" src="data:image/svg+xml;base64,{data}">'

    def _document(self, body: str, height: int, ink: str) -> str:
        """Return `body` inside this picture's <svg> element, with text in the colour `ink`.

        The element's `data-` attributes carry the text that nbval compares in place of the drawing.
        """
        facts = json.dumps([xml_safe(fact) for fact in self.facts])
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{height}" '
            f'viewBox="0 0 {self.width} {height}" role="img" '
            f'aria-label="{_escaped(self.alt)}" class="crazy8-picture" '
            f'data-digest="{self.old_digest}" data-facts="{escape(facts)}" '
            f'font-family="system-ui,sans-serif" text-anchor="middle" color="{ink}">'
            f"{body}</svg>"
        )


class Drawn:
    """Something that draws itself in a notebook."""

    __slots__ = ()

    def picture(self) -> Picture:
        """Return its still picture."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def _repr_html_(self) -> str:
        return self.picture().html()


class DrawnSeat(NamedTuple):
    """A player in a picture, who holds `size` cards. With no `cards` named, they are face down."""

    name: str  # as it is stored, in any language
    size: int
    cards: Sequence[str]
    level: int | None = None
    translated_name: str = ""

    @property
    def shown_name(self) -> str:
        """The name that a reader sees."""
        return self.translated_name or self.name


class _CardSize(NamedTuple):
    """How large cards are drawn. A step is the distance from one card of a row to the next."""

    scale: float
    least_step: int
    most_step: int

    @property
    def width(self) -> int:
        return round(art.CARD_WIDTH * self.scale)

    @property
    def height(self) -> int:
        return round(art.CARD_HEIGHT * self.scale)


_LARGE = _CardSize(0.7, least_step=18, most_step=58)
_SMALL = _CardSize(0.56, least_step=14, most_step=18)
_SMALL_BACKS = _CardSize(0.4, least_step=6, most_step=10)
_MOST_BACKS = 12  # A larger hand that is face down looks the same, but for its count.
_MOST_CARDS_APART = 8  # In a longer row, cards overlap.
_CARDS_PER_ROW = 13


def digest(value: object) -> str:
    """Return eight hex digits that change when a value's repr does."""
    return f"{zlib.crc32(ascii(value).encode()):08x}"


def xml_safe(text: str) -> str:
    """Return text with U+FFFD in place of each character that XML or UTF-8 cannot hold."""
    return "".join(char if _is_xml_safe(char) else "\ufffd" for char in text)


def _is_xml_safe(char: str) -> bool:
    """Return whether a character may stand in a line of XML text that is encoded in UTF-8."""
    is_control = char < " "
    is_surrogate = "\ud800" <= char <= "\udfff"
    return not (is_control or is_surrogate or char in "\ufffe\uffff")


def _escaped(text: str) -> str:
    """Return text that is safe inside an SVG element or attribute."""
    return escape(xml_safe(text))


def _label(text: str, x: float, y: float) -> str:
    """Return a <text> element, with the middle of its baseline at (x, y)."""
    style = f'font-size="{_FONT_SIZE}" fill="currentColor"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{_escaped(text)}</text>'


def _moved(body: str, right: float, down: float) -> str:
    """Return SVG elements in a group that shifts them right and down."""
    return f'<g transform="translate({right:g} {down:g})">{body}</g>'


def _card(card: str | None, x: float, y: float, size: _CardSize) -> str:
    """Return the elements of a card with its centre at (x, y). None is a card that is face down."""
    place = f'transform="translate({x:.1f} {y:.1f})scale({size.scale})"'
    if card is None:
        return f"<g {place}>{art.BACK}</g>"
    suit = card[-1]
    return f'<g {place} color="{art.COLOURS[suit]}">{art.face(card)}</g>'


def _split_evenly(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Split items into the fewest groups of at most `most`, of sizes as equal as can be."""
    groups = []
    while items:
        groups_left = ceil(len(items) / most)
        size = ceil(len(items) / groups_left)
        groups.append(items[:size])
        items = items[size:]
    return groups


def _space(height: int) -> Picture:
    """Return an empty picture of this height, to leave space between others."""
    return Picture("", 0, height)


def stacked(parts: Sequence[Picture], spacing: int = 10) -> Picture:
    """Return one picture made of `parts`, each below the last, with `spacing` after each.

    The new picture has all the parts' labels, and their `facts`, the lines that nbval compares.
    """
    body = ""
    height = 0
    for part in parts:
        body += _moved(part.body, 0, height)
        height += part.height + spacing
    width = max((part.width for part in parts), default=0)
    alt = " ".join(part.alt for part in parts if part.alt)
    facts = tuple(fact for part in parts for fact in part.facts)
    return Picture(body, width, height, alt, facts)


def _text_block(lines: Sequence[str]) -> Picture:
    """Draw centred lines of text, each wrapped to the width of a table."""
    wrapped = [part for line in lines for part in wrap(line, _LETTERS_PER_LINE)]
    body = ""
    for index, line in enumerate(wrapped):
        body += _label(line, _CENTRE, _FONT_SIZE + _LINE_HEIGHT * index)
    return Picture(body, _WIDTH, _LINE_HEIGHT * len(wrapped), " ".join(lines))


def _note_strip(note: str) -> Picture:
    """Draw a note on a brown strip, with a little space below it."""
    text = _text_block([note])
    strip = f'<rect width="{_WIDTH}" height="{text.height + 4}" rx="8" fill="#7a3b00"/>'
    return Picture(strip + _moved(text.body, 0, 2), _WIDTH, text.height + 8)


def words(lines: Sequence[str]) -> Picture:
    """Return a picture of lines of text on a green background. nbval does not compare them."""
    parts = [_space(_MARGIN), _text_block(lines), _space(_MARGIN)]
    return stacked(parts, spacing=0)._replace(on_felt=True)


def headed(picture: Picture, heading: Sequence[str]) -> Picture:
    """Return a table's picture under the lines of a heading, if there are any."""
    if not heading:
        return picture
    return stacked([words(heading), picture], spacing=0)._replace(on_felt=True)


def row(cards: Sequence[str]) -> Picture:
    """Draw cards side by side. When there are many, they overlap."""
    step = 76 if len(cards) <= _MOST_CARDS_APART else 22
    return _grid(cards, step, columns=max(len(cards), 1))


def rows(cards: Sequence[str]) -> Picture:
    """Draw cards in rows of 13, so that a deck's order, or a card missing from it, can be seen.

    A few cards are drawn in a single row instead, with space between them.
    """
    if len(cards) <= _MOST_CARDS_APART:
        return row(cards)
    return _grid(cards, step=44, columns=min(len(cards), _CARDS_PER_ROW))


def _grid(cards: Sequence[str], step: int, columns: int) -> Picture:
    """Draw cards in rows of `columns`, each card `step` pixels to the right of the last.

    The cards' names become the picture's label, and the one line that nbval compares.
    """
    margin = 1  # pixels on each side of a card
    space_between_rows = 4
    cell_width = _LARGE.width + 2 * margin
    cell_height = _LARGE.height + 2 * margin
    row_step = cell_height + space_between_rows
    body = ""
    for index, card in enumerate(cards):
        down, across = divmod(index, columns)
        x = cell_width / 2 + step * across
        y = cell_height / 2 + row_step * down
        body += _card(card, x, y, _LARGE)
    row_count = max(ceil(len(cards) / columns), 1)
    width = cell_width + step * (columns - 1)
    height = cell_height + row_step * (row_count - 1)
    names = " ".join(cards)
    return Picture(body, width, height, names or gettext("No cards"), (names or "No cards",))


def table(
    seats: Sequence[DrawnSeat],
    *,
    top: str,
    called: str | None,
    stock: int,
    playable: Container[str],
    caption: str,
) -> Picture:
    """Draw a table from the side of the first seat, whose `playable` cards are raised.

    `called` is the letter of a suit, and `stock` a number of cards. A caption may have many lines.
    """
    own, *others = seats
    raised = [card for card in own.cards if card in playable]
    parts = [_space(0)]  # `stacked` adds spacing after each part, so this makes the top margin.
    parts += [_opponents(group) for group in _split_evenly(others, _OPPONENTS_PER_ROW)]
    parts += [
        _middle(top, called, stock),
        _text_block(caption.splitlines()),
        _own_seat(own, raised),
    ]
    drawn = _DrawnTable(own, others, top, called, stock, raised)
    alt = " ".join([*caption.splitlines(), *_describe(drawn)])
    return stacked(parts)._replace(alt=alt, facts=(_position_fact(drawn),), on_felt=True)


def _fan(
    cards: Sequence[str | None], width: int, size: _CardSize, raised: Container[str | None] = ()
) -> Picture:
    """Draw a hand of overlapping cards, centred in `width`. None is a card that is face down.

    The cards in `raised` stand a little higher. If a single row would hide the cards' corners, the
    hand takes several rows.
    """
    # A step is the distance, in pixels, from one card's centre to the next card's.
    room_for_steps = width - size.width - _MARGIN
    most_cards_in_row = 1 + room_for_steps // size.least_step
    row_step = size.height * 0.6  # A row covers the lower part of the one before.
    card_rows = _split_evenly(cards, most_cards_in_row)
    body = ""
    for row_index, card_row in enumerate(card_rows):
        step_count = len(card_row) - 1
        step = min(size.most_step, room_for_steps / max(step_count, 1))
        first_x = (width - step * step_count) / 2
        y = size.height / 2 + row_step * row_index
        for index, card in enumerate(card_row):
            lift = _PLAYABLE_LIFT if card in raised else 0
            body += _card(card, first_x + step * index, y - lift, size)
    extra_row_count = max(len(card_rows) - 1, 0)
    return Picture(body, width, round(size.height + row_step * extra_row_count))


def _name_plate(seat: DrawnSeat, width: int) -> Picture:
    """Draw a seat's name and number of cards, and any level below them, centred in `width`.

    The level is the seat's level in Countdown. A name that is too long for `width` is cut short.
    """
    count = f": {seat.size}"
    name = seat.shown_name
    spare_letters = 1  # keeps neighbouring names apart
    most_letters = width // _LETTER_WIDTH - len(count) - spare_letters
    if len(name) > most_letters:
        name = name[: most_letters - 1] + "…"
    body = _label(name + count, width / 2, _FONT_SIZE)
    if not seat.level:
        return Picture(body, width, _LINE_HEIGHT)
    level = gettext("Level {level}").format(level=seat.level)
    body += _label(level, width / 2, _FONT_SIZE + _LINE_HEIGHT)
    return Picture(body, width, 2 * _LINE_HEIGHT)


def _opponents(seats: Sequence[DrawnSeat]) -> Picture:
    """Draw opponents side by side, each with their name above their cards.

    A seat whose `cards` are not given is drawn with card backs, up to a limit on their number.
    """
    width = _WIDTH // len(seats)
    body = ""
    height = 0
    for index, seat in enumerate(seats):
        if seat.cards:
            hand = _fan(seat.cards, width, _SMALL)
        else:
            hand = _fan([None] * min(seat.size, _MOST_BACKS), width, _SMALL_BACKS)
        column = stacked([_name_plate(seat, width), hand], spacing=2)
        body += _moved(column.body, width * index, 0)
        height = max(height, column.height)
    return Picture(body, _WIDTH, height)


def _own_seat(seat: DrawnSeat, raised: Sequence[str]) -> Picture:
    """Draw the nearest seat, with its name below its cards.

    The cards in `raised` stand a little higher. If the seat's `cards` are not given, its hand is
    drawn face down.
    """
    cards: Sequence[str | None] = seat.cards or [None] * seat.size
    hand = _fan(cards, _WIDTH, _LARGE, raised)
    # With the spacing above and below it, this gap is high enough for the raised cards.
    headroom = _space(_PLAYABLE_LIFT - 4)
    return stacked([headroom, hand, _name_plate(seat, _WIDTH)], spacing=2)


def _middle(top: str, called_suit: str | None, stock_size: int) -> Picture:
    """Draw the middle of a table: the stock with its count, and the pile's `top` card.

    `called_suit` is the letter of any suit that a wild card called, which is drawn on the right.
    """
    y = _LARGE.height / 2
    # From left to right. Each x is the middle of what is drawn there, in pixels.
    count_x = _CENTRE - 150
    stock_x = _CENTRE - 45
    pile_x = _CENTRE + 45
    suit_x = _CENTRE + 140
    count_y = y + 5  # Text stands on its y, so this centres the count beside the cards.
    suit_y = y - 10  # This leaves room for the suit's name below its sign.
    if stock_size > 0:
        body = _card(None, stock_x, y, _LARGE)  # None draws a card face down.
    else:  # A shaded patch marks where the stock was.
        size = f'width="{_LARGE.width}" height="{_LARGE.height}"'
        body = f'<rect x="{stock_x - _LARGE.width / 2:g}" {size} rx="6" fill="#0003"/>'
    body += _label(gettext("Stock: {count}").format(count=stock_size), count_x, count_y)
    body += _card(top, pile_x, y, _LARGE)
    if called_suit:
        body += _moved(_called_suit(called_suit), suit_x, suit_y)
    return Picture(body, _WIDTH, _LARGE.height)


def _called_suit(suit: str) -> str:
    """Return the elements of a suit's sign on a disc at the origin, with its name below."""
    disc = '<circle r="28" fill="#fffefa"/>'
    outline = art.SUIT_OUTLINES[suit]
    sign = f'<path d="{outline}" transform="scale(1.8)" fill="{art.COLOURS[suit]}"/>'
    return disc + sign + _label(gettext(_SUIT_NAMES[suit]), 0, 48)


class _DrawnTable(NamedTuple):
    """What a table's picture shows. `raised` are the playable cards of the `own` seat."""

    own: DrawnSeat
    others: Sequence[DrawnSeat]
    top: str
    called: str | None
    stock: int
    raised: Sequence[str]


def _describe(drawn: _DrawnTable) -> list[str]:
    """Return the sentences that tell a screen reader what a table's picture shows."""
    # Translators: in a picture's label, a card is a short code such as 5C.
    sentences = [gettext("Top card {card}.").format(card=drawn.top), _describe_hand(drawn.own)]
    if drawn.raised:
        sentences.append(gettext("Playable: {cards}.").format(cards=" ".join(drawn.raised)))
    if drawn.called:
        sentences.append(gettext(_SUIT_CALLS[drawn.called]))
    sentences += [_describe_hand(seat) for seat in drawn.others]
    if drawn.own.level:
        levels = [f"{seat.shown_name} {seat.level}" for seat in (drawn.own, *drawn.others)]
        # Translators: {levels} is a list such as "Ann 8, Bob 7".
        sentences.append(gettext("Levels: {levels}.").format(levels=", ".join(levels)))
    sentences.append(gettext("Stock: {count}.").format(count=drawn.stock))
    return sentences


def _describe_hand(seat: DrawnSeat) -> str:
    """Return a sentence with a seat's cards or, if they are face down, their number."""
    if seat.cards:
        return gettext("{name}: {cards}.").format(name=seat.shown_name, cards=" ".join(seat.cards))
    if seat.size == 0:
        return gettext("{name}: no cards.").format(name=seat.shown_name)
    sentence = ngettext("{name}: {count} in hand.", "{name}: {count} in hand.", seat.size)
    return sentence.format(name=seat.shown_name, count=seat.size)


def _position_fact(drawn: _DrawnTable) -> str:
    """Return the English line of text that nbval compares in place of a table's drawing.

    Saved notebooks hold this line, so its wording must not change.
    """
    own = drawn.own
    parts = [f"Top card {drawn.top}", _hand_fact(own) if own.size > 0 else f"{own.name}: no cards"]
    if drawn.raised:
        parts.append(f"Playable: {' '.join(drawn.raised)}")
    if drawn.called:
        parts.append(f"{_SUIT_NAMES[drawn.called]} called")
    parts += [_hand_fact(seat) for seat in drawn.others]
    if own.level:
        levels = [f"{seat.name} {seat.level}" for seat in (own, *drawn.others)]
        parts.append(f"Levels: {', '.join(levels)}")
    parts.append(f"Stock: {drawn.stock}.")
    return ". ".join(parts)


def _hand_fact(seat: DrawnSeat) -> str:
    """Return a seat's name with its cards or, if they are face down, their number, in English."""
    if seat.cards:
        return f"{seat.name}: {' '.join(seat.cards)}"
    return f"{seat.name}: {seat.size} in hand"
