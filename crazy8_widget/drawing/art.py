"""The deck's art: one drawing for the widget and for the still pictures.

A card is 100 by 140, centred on the origin. A face is one half drawn twice, the second time
turned round, plus whatever stands in the middle. `@` stands for the suit's outline, and the
suit's colour is `currentColor`. Nothing has an id, so any number of cards can share a page.
"""

CARD_WIDTH = 100
CARD_HEIGHT = 140

SUIT_OUTLINES = {
    "C": "M0-10a4.7 4.7 0 0 1 3.8 7.4A4.7 4.7 0 1 1 1 4Q1.2 8 4 10H-4Q-1.2 8-1 4"
    "A4.7 4.7 0 1 1-3.8-2.6A4.7 4.7 0 0 1 0-10Z",
    "D": "M0-10.5Q3.3-4.7 8 0Q3.3 4.7 0 10.5Q-3.3 4.7-8 0Q-3.3-4.7 0-10.5Z",
    "H": "M0 10C-3 5-9.5 1-9.5-4.3C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.3C9.5 1 3 5 0 10Z",
    "S": "M0-10.5C3-6 9-3 9 2C9 7 3 7.5 1 4Q1.2 8 4 10H-4Q-1.2 8-1 4C-3 7.5-9 7-9 2"
    "C-9-3-3-6 0-10.5Z",
}
COLOURS = {"C": "#1b1d24", "D": "#c4172c", "H": "#c4172c", "S": "#1b1d24"}

# The ranks in the corners are strokes, not text, so that they look the same with any fonts.
_RANK_OUTLINES = {
    "2": "M-5-4.5C-5-10 5-10 5-4C5 0-5 3-5 8H5.5",
    "3": "M-4.5-8H4.5L-1-1.5C7-2 7 8 0 8Q-3.5 8-5 5.5",
    "4": "M3 8V-8L-6 3.5H6",
    "5": "M4.5-8H-3.5L-4.5-1C7-5.5 8 8 0 8Q-3.5 8-5 5.5",
    "6": "M3-8Q-5-7-5 3A5 5 0 1 0-5 2.9",
    "7": "M-5-8H5Q-1 0-1.5 8",
    "8": "M0-1A3.9 3.6 0 1 1 .1-1A5 4.6 0 1 1 0-1",
    "9": "M-3 8Q5 7 5-3A5 5 0 1 0 5-2.9",
    "10": "M-7.5-6.5L-5.5-8V8M0-4A3.5 4 0 0 1 7-4V4A3.5 4 0 0 1 0 4Z",
    "J": "M0-8H5.5M3.5-8V3.5C3.5 9.5-5 9.5-5 3.5",
    "Q": "M-5.5-3A5.2 5 0 0 1 5-3V3A5.2 5 0 0 1-5.5 3ZM1 3.5L6.5 9",
    "K": "M-4.5-8V8M5-8L-4.5 2.5M-1-1.5L5.5 8",
    "A": "M-6 8L0-8L6 8M-4 3.5H4",
}

# Pips of the upper half, which is mirrored, and pips that stand alone.
_CORNERS = [(-17, -42), (17, -42)]
_SIDES = [(-17, 0), (17, 0)]
_INNER = [(-17, -14), (17, -14)]
_PIP_PLACES: dict[str, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    "2": ([(0, -42)], []),
    "3": ([(0, -42)], [(0, 0)]),
    "4": (_CORNERS, []),
    "5": (_CORNERS, [(0, 0)]),
    "6": (_CORNERS, _SIDES),
    "7": (_CORNERS, [*_SIDES, (0, -21)]),
    "8": ([*_CORNERS, (0, -21)], _SIDES),
    "9": (_CORNERS + _INNER, [(0, 0)]),
    "10": ([*_CORNERS, *_INNER, (0, -28)], []),
}

_GOLD = "#e9b838"
_BLUE = "#2b4f9e"
_SKIN = "#fbdfc0"
_INK = "#2a2533"
_PAPER = "#fffefa"


def _shape(outline: str, fill: str) -> str:
    """Return an SVG <path> element with this outline and fill colour."""
    return f'<path d="{outline}" fill="{fill}"/>'


def _pip(x: float, y: float, scale: float = 1) -> str:
    """Return a suit's sign at (x, y). `face` puts the suit's outline in place of the `@`."""
    return f'<path d="@" transform="translate({x} {y})scale({scale})"/>'


def _corner(rank: str) -> str:
    """Return the top left corner of a card: its rank above a small sign of its suit."""
    return (
        f'<path d="{_RANK_OUTLINES[rank]}" transform="translate(-37 -54)scale(1.05)" fill="none" '
        f'stroke="currentColor" stroke-width="2.7"/>{_pip(-37, -32, 0.76)}'
    )


_ROBE = _shape("M-26 0V-7Q-23-17-8-19H8Q23-17 26-7V0Z", "currentColor")
_HEAD = _shape("M-8-41H8V-30Q7-21 0-20Q-7-21-8-30Z", _SKIN)
_FEATURES = _shape("M-5.5-35.5h3.5M2-35.5h3.5M-3.7-33.5v.8M3.7-33.5v.8M0-33l-1 4h2", "none")
_FIGURES = {
    "J": (
        _shape("M-9-41Q-14-30-11-24Q-8-22-6-26H6Q8-22 11-24Q14-30 9-41Z", "#a9622d"),
        _ROBE,
        _shape("M-9-18L-15 0H15L9-18Z", _BLUE),
        _shape("M-9-18L9 0H15L-4-19Z", _GOLD),
        _shape("M-10-21H10L12-16L5-17L0-13L-5-17L-12-16Z", _PAPER),
        _HEAD,
        _shape("M3-46Q7-57 17-54Q15-46 3-44Z", _GOLD),
        _shape("M-13-41Q-15-50-2-49Q12-49 11-41Z", "currentColor"),
        _shape("M-10-42H10V-38.5H-10Z", _BLUE),
        _shape("M-2-25.5q2 1 4 0", "none"),
        _shape("M19 0V-32H21.5V0ZM20.2-45Q26-36 20.2-31Q14.5-36 20.2-45Z", "#cfd6e0"),
    ),
    "Q": (
        _shape("M-9-42Q-15-34-13-27Q-18-20-13-15H13Q18-20 13-27Q15-34 9-42Z", _GOLD),
        _ROBE,
        _shape("M-12-18L-6 0H6L12-18Z", _BLUE),
        _shape("M-3.5-22V-19L-10-18Q0-4 10-18L3.5-19V-22Z", _SKIN),
        _shape("M-12-18L-6 0H-10L-16-17ZM12-18L6 0H10L16-17ZM0-16l2 2.5-2 2.5-2-2.5Z", _GOLD),
        _HEAD,
        _shape("M-9-40L-12-50L-5.5-46L0-54L5.5-46L12-50L9-40Q0-43-9-40Z", _GOLD),
        _shape("M0-49l2 2.5-2 2.5-2-2.5ZM-2.5-25.5q2.5-1.5 5 0q-2.5 2.5-5 0", "#c4172c"),
        _shape("M20-6V-28M20-20q5-1 5-6q-5 1-5 6", "#3f9455"),
        _shape("M17-35a3 3 0 1 1 6 0a3 3 0 0 1 0 5a3 3 0 0 1-6 0a3 3 0 0 1 0-5Z", "#e8688a"),
    ),
    "K": (
        _shape("M-9-41Q-14-31-12-22H12Q14-31 9-41Z", "#dfe2e8"),
        _ROBE,
        _shape("M-8-18V0H8V-18Z", _BLUE),
        _shape("M-8-20L-17-16L-11 0H-5ZM8-20L17-16L11 0H5Z", _PAPER),
        _shape("M-12-14v2M-9-6v2M12-14v2M9-6v2", "none"),
        _HEAD,
        _shape("M-8-31Q-5-26 0-28Q5-26 8-31Q10-17 0-10Q-10-17-8-31ZM-2.5-24.5h5", "#dfe2e8"),
        _shape("M-10-39L-12-53L-6-47L0-54L6-47L12-53L10-39ZM-10-42.5H10", _GOLD),
        _shape("M19-14V-46L21-51L23-46V-14Z", "#cfd6e0"),
        _shape("M16.5-15H25.5V-12H22.5V-4H19.5V-12H16.5Z", _GOLD),
    ),
}


def _court(rank: str) -> str:
    """Return the SVG of the upper half of a jack, a queen or a king, beside a small suit sign."""
    panel = _shape("M-26 0V-57H26V0", "#fdf3d7")
    figure = "".join((panel, *_FIGURES[rank], _FEATURES))
    return f'<g stroke="{_INK}" stroke-width=".8">{figure}</g>{_pip(-19, -48, 0.5)}'


def _pips(places: list[tuple[int, int]]) -> str:
    """Return the SVG elements of a suit's sign at each (x, y) in `places`."""
    return "".join(_pip(x, y, 0.92) for x, y in places)


def _face_parts(rank: str) -> tuple[str, str]:
    """Return the SVG of a rank's face in two parts: the upper half, and the middle.

    A card shows the upper half twice, the second time turned round. The middle is drawn once. A pip
    is a suit's sign, and `_FIGURES` has the pictures of the jack, the queen and the king.
    """
    if rank == "A":
        return _corner(rank), _pip(0, 0, 2.5)
    if rank in _FIGURES:
        return _corner(rank) + _court(rank), _shape("M-26-2H26V2H-26Z", _GOLD)
    upper_places, middle_places = _PIP_PLACES[rank]
    return _corner(rank) + _pips(upper_places), _pips(middle_places)


def _lattice() -> str:
    """Return the SVG path of the crossing diagonals on a card's back.

    Each line is cut to the panel by arithmetic, because a clip path would need an id.
    """
    half_width = 40
    half_height = 60
    path = ""
    spacing = 10
    corner_offset = half_width + half_height  # A line with this offset only touches a corner.
    for offset in range(-corner_offset + spacing, corner_offset, spacing):
        # The line y = x + offset is inside the panel from x = left to x = right.
        left = max(-half_width, -half_height - offset)
        right = min(half_width, half_height - offset)
        top = left + offset  # the y of its left end
        span = right - left  # A diagonal goes as far down as it goes across.
        path += f"M{left} {top}l{span} {span}"  # "M" moves to a point, and "l" draws from there.
        path += f"M{-left} {top}l{-span} {span}"  # its mirror image
    return path


BLANK = (
    f'<rect x="-49.5" y="-69.5" width="99" height="139" rx="8" fill="{_PAPER}" stroke="#8a8a84"/>'
)
BACK = (
    f'{BLANK}<rect x="-44" y="-64" width="88" height="128" rx="4" fill="#8e1b2c"/>'
    f'<g fill="none" stroke="#e7b8a8"><path d="M-40-60h80v120h-80Z{_lattice()}" stroke-width=".9"/>'
    f'<ellipse rx="19" ry="26" fill="#8e1b2c" stroke-width="2"/>'
    f'<path d="{_RANK_OUTLINES["8"]}" transform="scale(1.9)" '
    f'stroke="{_GOLD}" stroke-width="2.2"/></g>'
)
FACE_PARTS_BY_RANK = {rank: _face_parts(rank) for rank in _RANK_OUTLINES}
FACE_TEMPLATE = (
    f'{BLANK}<g fill="currentColor" stroke-linecap="round" stroke-linejoin="round">'
    '{half}<g transform="rotate(180)">{half}</g>{middle}</g>'
)


def face(card: str) -> str:
    """Return the SVG elements of a card such as `10H`. js/src/board/card.ts does the same.

    The template draws the upper half twice, the second time turned round, and the middle once.
    Those two parts serve all four suits, so they have "@" wherever the outline of the suit's sign
    belongs.
    """
    rank, suit = card[:-1], card[-1]
    upper_half, middle = FACE_PARTS_BY_RANK[rank]
    face_without_suit = FACE_TEMPLATE.format(half=upper_half, middle=middle)
    return face_without_suit.replace("@", SUIT_OUTLINES[suit])


def deck() -> dict[str, object]:
    """Return all of the art, as JSON for the front end."""
    return {
        "suits": SUIT_OUTLINES,
        "ranks": FACE_PARTS_BY_RANK,
        "frame": FACE_TEMPLATE,
        "back": BACK,
    }
