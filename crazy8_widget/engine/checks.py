"""Checking arguments, showing a bad one in its error, and refusing a change that would be lost."""

import operator
import re
import reprlib
from typing import Any, NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class ReadOnlyDict(dict[Key, Value]):
    """A dict that refuses every change, with a subclass's `advice`."""

    advice: str

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(self.advice)

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self),)


def quoted(value: object) -> str:
    """Return a value's repr for an error message: cut short if long, and with no address."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    try:
        return re.sub(r" at 0x[0-9a-fA-F]+", "", brief.repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def whole_number(value: Any, name: str, least: int, most: int | None = None) -> int:
    """Return the argument called `name` as an int, or raise ValueError if it is out of range.

    The range includes both `least` and `most`. True and False do not count as numbers.
    """
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise ValueError(f"{name} must be a whole number {span}, not {quoted(value)}.")


def true_or_false(value: object, name: str) -> bool:
    """Return the argument called `name`, or raise ValueError unless it is True or False."""
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be True or False, not {quoted(value)}.")
    return value
