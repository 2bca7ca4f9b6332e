"""Writing the starter file and the handout, on a teacher's terms and in the current language."""

import json
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from ....engine.cards.card import CARDS, Rank, Suit
from ....engine.sentences.grammar import capital, rank_name, suit_name
from ....language import gettext
from .handout import handout
from .interface import file_stem
from .record import record_line
from .rubric import ProgramTerms
from .starter_text import AUTHOR, CONSOLE, NO_AUTHOR, TITLE, comment_lines

_COMMENT_PLACEHOLDER = re.compile(r"^( *)# \$(\w+)$", re.MULTILINE)


def write_starter(folder: Path, terms: ProgramTerms) -> list[Path]:
    """Write the students' starter file and handout into `folder`, and return their paths.

    `terms` are the assignment's rules and points. If either file exists already, nothing is written
    and ValueError is raised.
    """
    texts = {
        folder / f"{file_stem(terms.rules)}.py": starter_code(terms),
        folder / "handout.md": handout(terms),
    }
    for path in texts:
        if path.exists():
            raise ValueError(f"{path} is there already, so nothing was written. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    return list(texts)


def starter_code(terms: ProgramTerms) -> str:
    """Return the code that students start from: classes with empty methods, and a console game."""
    template = _template("cards") + _template(file_stem(terms.rules))
    with_comments = _COMMENT_PLACEHOLDER.sub(_comment_for, template)
    console_messages = {
        name: _string_literal(gettext(message)) for name, message in CONSOLE.items()
    }
    return Template(with_comments).substitute(_header(terms), **console_messages)


def _template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.txt").read_text(encoding="utf-8")


def _comment_for(placeholder: re.Match[str]) -> str:
    """Return the comment lines that replace a template's placeholder, such as `# $shuffle`.

    `placeholder` has two groups: the line's indent, and the name of the comment.
    """
    indent, name = placeholder.groups()
    comment = "\n".join(f"{indent}# {line}" for line in comment_lines(name))
    return comment.replace("$", "$$")  # The text goes through `Template` next, where $$ means $.


def _string_literal(text: str) -> str:
    """Return Python code for a text. One with {placeholders} becomes an f-string."""
    literal = json.dumps(text, ensure_ascii=False)
    return f"f{literal}" if "{" in text else literal


def _header(terms: ProgramTerms) -> dict[str, str]:
    """Return the text for each $name at the top of the starter file's template.

    `terms` are the assignment's rules and points.
    """
    rules = terms.rules
    hand_limit = rules.hand_limit or len(CARDS)  # With no limit, a hand may hold the whole deck.
    return {
        "title": gettext(TITLE),
        "author": gettext(AUTHOR).format(name=gettext(NO_AUTHOR)),
        "record_line": record_line(terms),
        "ranks": json.dumps([capital(rank_name(rank)) for rank in Rank], ensure_ascii=False),
        "suits": json.dumps([capital(suit_name(suit)) for suit in Suit], ensure_ascii=False),
        "wild": _string_literal(capital(rank_name(rules.wild))),
        "hand_size": str(rules.cards_dealt),
        "more_constants": f"HAND_LIMIT = {hand_limit}\n" if rules.players == 1 else "",
    }
