"""Finds out which of a student's files their code uses, by looking for the files' names in it."""

import re
from pathlib import Path

from ...files.reading import decode
from .hand_in import is_python
from .layouts import stem
from .unpacking import STUDENT_BYTES_LIMIT, Tree


def python_in(tree: Tree) -> str:
    """Return the text of all the scripts and notebooks in a tree, joined together.

    A tree maps each path, as a tuple of names, to what is there. A file that is over the size limit
    for one student's work is left out.
    """
    texts = []
    for parts, file in tree.items():
        if not (parts and is_python(parts[-1]) and isinstance(file, Path)):
            continue
        if file.stat().st_size <= STUDENT_BYTES_LIMIT:
            texts.append(decode(file.read_bytes()))
    return "\n".join(texts)


def quotes_file(code: str, name: str) -> bool:
    """Return whether code has a file's name in quotes, alone or at the end of a path.

    The name counts with or without its ending.

    >>> quotes_file('PPO.load("models/best")', "best.zip")
    True
    >>> quotes_file("best = 3", "best.zip")
    False
    """
    either_name = f"{re.escape(name)}|{re.escape(stem(name))}"
    quote = "[\"']"
    quote_or_slash = f"({quote}|/)"
    closing_quote = rf"\\?{quote}"  # In a notebook's JSON, a backslash stands before it.
    return bool(re.search(f"{quote_or_slash}({either_name}){closing_quote}", code))


def mentions_file(code: str, name: str) -> bool:
    """Return whether code has a file's name as a word, as it does to import or open the file."""
    return bool(re.search(rf"\b{re.escape(stem(name))}\b", code))
