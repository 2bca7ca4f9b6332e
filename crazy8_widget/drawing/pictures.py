"""Still pictures: a row of cards, or a whole table."""

import base64
import zlib
from collections.abc import Container, Sequence
from html import escape
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from . import art

_WIDTH = 640
_SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


class Picture(NamedTuple):
    """An SVG drawing, with words for those who cannot see it.

    The pytest plugin compares `alt` in place of the drawing, from "Top card" on if it has those
    words. So it names every card that shows, and rewording that part fails saved notebooks.
    It also compares `digest`, which stands for what a picture must not give away, such as answers.
    """

    body: str
    width: int
    height: int
    alt: str
    on_felt: bool = False
    note: str = ""
    digest: str = ""

    def svg(self) -> str:
        """The picture as an SVG document. Exports to paper take this, so it has no felt or note."""
        outline = 'x="1" y="1" rx="14" fill="#fff" stroke="#16603c" stroke-width="2"'
        felt = f'<rect width="{self.width - 2}" height="{self.height - 2}" {outline}/>'
        return self._document(felt * self.on_felt + self.body, self.height, "#111")

    def _document(self, body: str, height: int, ink: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{height}" '
            f'viewBox="0 0 {self.width} {height}" role="img" aria-label="{_text(self.alt)}" '
            f'class="crazy8-picture" data-digest="{self.digest}" '
            f'font-family="system-ui,sans-serif" text-anchor="middle" color="{ink}">{body}</svg>'
        )

    def noted(self, note: str) -> "Picture":
        """This picture, to be shown on a screen under a strip with a note on it."""
        return self._replace(note=note)

    def standing_for(self, *hidden: object) -> "Picture":
        """This picture, with a digest of some values' reprs."""
        return self._replace(digest=f"{zlib.crc32(ascii(hidden).encode()):08x}")

    def html(self) -> str:
        """The picture as an <img>, which even an untrusted notebook shows."""
        felt = f'<rect width="{self.width}" height="{self.height}" rx="14" fill="#16603c"/>'
        body, height = felt * self.on_felt + self.body, self.height
        if self.note:
            strip = f'<rect width="{self.width}" height="26" rx="8" fill="#7a3b00"/>'
            body = strip + _label(self.note, self.width / 2, 18) + _lowered(body, 30)
            height += 30
        data = base64.b64encode(self._document(body, height, "#fff").encode()).decode()
        return f'<img alt="{_text(self.alt)}" src="data:image/svg+xml;base64,{data}">'


class Drawn:
    """Something that draws itself in a notebook."""

    __slots__ = ()

    def picture(self) -> Picture:
        """Its drawing."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def _repr_html_(self) -> str:
        return self.picture().html()


class DrawnSeat(NamedTuple):
    """A player in a picture. With no cards named, the hand is face down."""

    name: str
    size: int
    cards: Sequence[str]
    level: int | None = None


def xml_safe(text: str) -> str:
    """Replace what XML or UTF-8 cannot hold."""
    return "".join(
        "\ufffd" if char < " " or "\ud800" <= char <= "\udfff" or char in "\ufffe\uffff" else char
        for char in text
    )


def _text(text: str) -> str:
    return escape(xml_safe(text))


def _label(text: str, x: float, y: float, size: int = 14) -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="currentColor">{_text(text)}</text>'


def _lowered(body: str, by: int) -> str:
    return f'<g transform="translate(0 {by})">{body}</g>'


def stacked(parts: Sequence[Picture]) -> Picture:
    """Pictures one below another."""
    tops = [*accumulate((part.height + 10 for part in parts), initial=0)]
    body = "".join(map(_lowered, (part.body for part in parts), tops))
    width, alt = max(part.width for part in parts), " ".join(part.alt for part in parts)
    return Picture(body, width, tops[-1], alt)


def words(lines: Sequence[str]) -> Picture:
    """Lines of text on the felt."""
    rows = [row for line in lines for row in wrap(line, 70)]
    body = "".join(_label(row, _WIDTH / 2, 28 + 22 * at, 16) for at, row in enumerate(rows))
    return Picture(body, _WIDTH, 18 + 22 * len(rows), " ".join(lines), on_felt=True)


def headed(picture: Picture, heading: str) -> Picture:
    """A table's picture under a heading, if there is one."""
    return stacked([words([heading]), picture])._replace(on_felt=True) if heading else picture


def _card(card: str | None, x: float, y: float, scale: float) -> str:
    place = f'transform="translate({x:.1f} {y:.1f})scale({scale})"'
    if card is None:
        return f"<g {place}>{art.BACK}</g>"
    return f'<g {place} color="{art.COLOURS[card[-1]]}">{art.face(card)}</g>'


def _spread(count: int, centre: float, room: float, step: float) -> list[float]:
    step = min(step, room / max(count - 1, 1))
    return [centre + step * (index - (count - 1) / 2) for index in range(count)]


def row(cards: Sequence[str]) -> Picture:
    """Cards side by side, overlapping when there are many."""
    step = 76 if len(cards) <= 8 else 22
    width = 72 + step * max(len(cards) - 1, 0)
    body = "".join(_card(card, 36 + step * at, 50, 0.7) for at, card in enumerate(cards))
    return Picture(body, width, 100, " ".join(cards) or "No cards")


def rows(cards: Sequence[str]) -> Picture:
    """Cards in rows of 13, so that a deck's order, or a gap in it, can be seen."""
    if len(cards) <= 8:
        return row(cards)
    places = (divmod(at, 13) for at in range(len(cards)))
    body = "".join(
        _card(card, 36 + 44 * across, 50 + 104 * down, 0.7)
        for card, (down, across) in zip(cards, places, strict=True)
    )
    width, height = 28 + 44 * min(len(cards), 13), 100 + 104 * ((len(cards) - 1) // 13)
    return Picture(body, width, height, " ".join(cards))


def _opponent(seat: DrawnSeat, x: float, room: float) -> str:
    cards: Sequence[str | None] = seat.cards or [None] * min(seat.size, 12)
    places = _spread(len(cards), x, room - 60, 16 if seat.cards else 12)
    fan = "".join(_card(card, at, 66, 0.45) for card, at in zip(cards, places, strict=True))
    name = _label(f"{_short(seat.name, int(room / 11))}: {seat.size}", x, 24)
    return name + fan + _level(seat, x, 92)


def _level(seat: DrawnSeat, x: float, y: int) -> str:
    if not seat.level:
        return ""
    chip = f'<rect x="{x - 32:g}" y="{y - 10}" width="64" height="20" rx="10" fill="#0b3a23"/>'
    return f'<g color="#fff">{chip}{_label(f"Level {seat.level}", x, y + 4, 12)}</g>'


def _short(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _middle(top: str, called: str | None, stock: int, y: int) -> str:
    empty = f'<rect x="235" y="{y - 49}" width="70" height="98" rx="6" fill="#0003"/>'
    body = (_card(None, 270, y, 0.7) if stock else empty) + _card(top, 370, y, 0.7)
    body += _label(f"Stock: {stock}", 190, y + 5)
    if called:
        body += (
            f'<g transform="translate(460 {y - 8})"><circle r="28" fill="#fffefa"/>'
            f'<path d="{art.SUITS[called]}" transform="scale(1.8)" fill="{art.COLOURS[called]}"/>'
            f"</g>{_label(_SUIT_NAMES[called], 460, y + 40)}"
        )
    return body


def _own(seat: DrawnSeat, playable: Container[str], y: int) -> str:
    cards: Sequence[str | None] = seat.cards or [None] * seat.size
    places = _spread(len(cards), _WIDTH / 2, _WIDTH - 110, 58)
    fan = "".join(
        _card(card, x, y - 12 * (card in playable), 0.7)
        for card, x in zip(cards, places, strict=True)
    )
    name = _label(f"{_short(seat.name, 40)}: {seat.size}", _WIDTH / 2, y + 70)
    return fan + name + _level(seat, 48, y + 66)


def table(
    seats: Sequence[DrawnSeat],
    *,
    top: str,
    called: str | None,
    stock: int,
    playable: Container[str],
    caption: str,
) -> Picture:
    """A table from the side of the first seat. Its playable cards are raised."""
    own, *others = seats
    room = _WIDTH / max(len(others), 1)
    y = 162 if others else 66
    lines = wrap(caption, 76)
    height = y + 215 + 20 * len(lines)
    body = "".join(_opponent(seat, room * (at + 0.5), room) for at, seat in enumerate(others))
    body += _middle(top, called, stock, y)
    body += "".join(_label(line, _WIDTH / 2, y + 76 + 20 * at, 15) for at, line in enumerate(lines))
    body += _own(own, playable, height - 84)
    alt = f"{caption} {_facts(seats, top, called, stock, playable)}"
    return Picture(body, _WIDTH, height, alt, on_felt=True)


def _facts(
    seats: Sequence[DrawnSeat], top: str, called: str | None, stock: int, playable: Container[str]
) -> str:
    own, *others = seats
    unnamed = f"{own.size} in hand" if own.size else "no cards"
    facts = [f"Top card {top}", f"{own.name}: {' '.join(own.cards) or unnamed}"]
    if raised := [card for card in own.cards if card in playable]:
        facts.append(f"Playable: {' '.join(raised)}")
    if called:
        facts.append(f"{_SUIT_NAMES[called]} called")
    facts += [f"{seat.name}: {' '.join(seat.cards) or f'{seat.size} in hand'}" for seat in others]
    if own.level:
        facts.append(f"Levels: {', '.join(f'{seat.name} {seat.level}' for seat in seats)}")
    return ". ".join([*facts, f"Stock: {stock}."])
