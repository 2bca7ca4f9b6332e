"""A reason that is kept as facts, and is put into words each time that it is shown."""

from collections.abc import Callable
from typing import ParamSpec

Facts = ParamSpec("Facts")


class Explanation:
    """A function that writes some sentences, together with the facts to give it.

    `str(explanation)` calls the function, so the text is always in the current language.
    """

    def __init__(
        self, write: Callable[Facts, str], /, *facts: Facts.args, **named_facts: Facts.kwargs
    ) -> None:
        self.write: Callable[..., str] = write
        self._facts = facts
        self._named_facts = named_facts

    def __str__(self) -> str:
        return self.write(*self._facts, **self._named_facts)

    def __repr__(self) -> str:
        return f"<Explanation: {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.write, self._facts))
