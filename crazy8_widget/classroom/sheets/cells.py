"""The text of one cell: writing it, and reading it after a spreadsheet has saved it again."""

import math
import re
import unicodedata
import zlib
from decimal import ROUND_HALF_UP, Context, Decimal

from .scheme import Cell, Column, Role

_DECIMALS = 4
_FORMULA_STARTS = ("=", "+", "-", "@")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?", re.ASCII)
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_SHORTENED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+")


def write_cell(value: Cell, column: Column, decimal_mark: str = ".") -> str:
    """Return the text that stands for one of the marker's values in the CSV.

    None and NaN give an empty cell. A float gets four decimals, but points drop trailing zeros.
    """
    if isinstance(value, str):
        return escape_formula(value)
    if value is None or math.isnan(value):
        return ""
    if isinstance(value, int):
        return str(value)
    figure = f"{value:.{_DECIMALS}f}"
    if column.role in (Role.POINTS, Role.BY_HAND, Role.TOTAL):
        figure = figure.rstrip("0").removesuffix(".")
    return figure.replace(".", decimal_mark)


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if text.lstrip().startswith(_FORMULA_STARTS):
        return f"'{text}"
    return text


def read_text(cell: str) -> str:
    """Return a cell's text without outer spaces.

    An apostrophe that was put in front, so that the text would not run as a formula, is removed
    too.
    """
    text = cell.strip()
    if text.startswith("'") and text[1:].lstrip().startswith(_FORMULA_STARTS):
        return text[1:].strip()
    return text


def read_number(cell: str) -> Decimal | None:
    """Return the number in a cell, or None if it holds anything else.

    A comma is a decimal mark, since no mark runs into thousands.
    """
    text = unicodedata.normalize("NFKC", read_text(cell)).translate(_MINUS_SIGNS)
    if not _NUMBER.fullmatch(text):
        return None
    return Decimal(text.replace(",", "."))


def read_points(cell: str, column: Column) -> Decimal | None:
    """Return the number in a cell, or None if it holds no number that its column allows.

    The column of a rubric line allows 0 up to that line's worth. Other columns allow any number.
    """
    number = read_number(cell)
    if number is None or column.worth is None:
        return number
    # Cells are written rounded, so full points for a line worth 2/3 are read back as 0.6667.
    most_points = max(column.worth, round(column.worth, _DECIMALS))
    return number if 0 <= float(number) <= most_points else None


def read_figure(cell: str) -> Decimal | None:
    """Return the number in a cell, reading a percentage such as "45%" as 0.45, or else None."""
    text = cell.strip()
    number = read_number(text.removesuffix("%"))
    if number is not None and text.endswith("%"):
        return number / 100
    return number


def fingerprint(cell: str) -> str:
    """Return a short text that changes when a person edits the cell, but not when Excel saves it.

    The text for a number is that number, spelled in one standard way. The text for words is a
    checksum of them. An empty cell gives "".
    """
    number = read_figure(cell)
    if number is not None:
        return f"{number.normalize():f}"
    words = read_text(cell).split()
    if not words:
        return ""
    # Excel saves "?" for each letter that its encoding lacks. The same is done here to every letter
    # outside ASCII, so that the checksum is the same before and after.
    in_ascii = " ".join(words).encode("ascii", errors="replace")
    return f"x{zlib.crc32(in_ascii):08x}"  # The "x" keeps a checksum from being read as a number.


def matches_despite_excel(cell: str, original: str) -> bool:
    """Return whether a cell holds the `original` name or id, even if Excel has spoiled it.

    Excel drops the zeros of 007, shortens a long number to 1.23457E+15, and saves "?" for a
    letter that its encoding lacks.
    """
    text = read_text(cell)
    original = original.strip()
    number = read_number(text)
    original_number = read_number(original)
    if number is not None and original_number is not None:
        if _SHORTENED_NUMBER.fullmatch(text):
            digits_shown = len(number.as_tuple().digits)
            rounded = Context(digits_shown, ROUND_HALF_UP).create_decimal(original_number)
            return rounded == number
        return number == original_number
    return _matches_but_for_lost_letters(text, original)


def _matches_but_for_lost_letters(text: str, original: str) -> bool:
    """Return whether a text is the original, allowing "?" for any letter that is not ASCII."""
    if len(text) != len(original):
        return False
    for letter, original_letter in zip(text, original, strict=True):
        is_lost = letter == "?" and not original_letter.isascii()
        if letter != original_letter and not is_lost:
            return False
    return True
