"""The handout that goes with the starter, as Markdown."""

from ....engine.rules.rules import Rules
from ....language import gettext, ngettext
from ..points import RubricLine
from .checks.listing import all_checks
from .interface import file_stem
from .rubric import ProgramTerms


def handout(terms: ProgramTerms) -> str:
    """Return the students' handout for an assignment's rules and points, as Markdown."""
    file = f"{file_stem(terms.rules)}.py"
    paragraphs = [
        *_task_section(file),
        "## " + gettext("The rules"),
        _bullets(terms.rules.describe().splitlines()),
        "## " + gettext("Words"),
        _bullets(_glossary(terms.rules)),
        *_checking_section(file),
        *_marks_section(terms),
    ]
    return "\n\n".join(paragraphs) + "\n"


def _task_section(file: str) -> list[str]:
    """Return the handout's title, and its paragraphs on what to write in `file` and hand in."""
    return [
        "# " + gettext("Assignment: write the game"),
        gettext(
            "Fill in `{file}`, and write your name after `Author:` at its top. The comment in each "
            "method says what the method must do. Keep the names that are there, and add whatever "
            "else you like. It needs nothing but Python: play it with `python {file}`."
        ).format(file=file),
        gettext(
            "A move that the rules do not allow must change nothing: the method may just return, "
            "or raise an error such as `ValueError`."
        ),
        gettext(
            "Hand in `{file}`, and any file of your own that it imports. You may hand in a "
            "notebook (`.ipynb`) with the same classes instead."
        ).format(file=file),
    ]


def _glossary(rules: Rules) -> list[str]:
    """Return a definition of each special word in the starter file and the checks' names."""
    definitions = [
        gettext(
            "A *rank* and a *suit* are numbers, and not text: `Card(6, 0)` is the 8 of clubs. "
            "`RANKS` and `SUITS` hold their names."
        ),
        gettext(
            "The *stock* is the cards that are left in the deck. A card *fits* if the rules let it "
            "be played on the pile."
        ),
        gettext("A class's *members* are its methods, and the values that it keeps in `self`."),
        gettext(
            'A *docstring* is a sentence in triple quotes just under `def`, such as `"""Mix the '
            'cards."""`.'
        ),
    ]
    if rules.players == 1:
        return definitions
    return [
        *definitions,
        gettext(
            "A *seat* is a player's place in `players`: 0 or 1. To *pass the turn* is to set "
            "`turn` to the other seat. Drawing a card that fits does not pass the turn."
        ),
        gettext(
            "To *call* a suit is to choose it when you play a wild card. Keep it in the game's "
            "`suit`: the wild card's own suit no longer counts."
        ),
    ]


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _checking_section(file: str) -> list[str]:
    """Return the heading and paragraphs that tell students how to check their own `file`."""
    return [
        "## " + gettext("Check your work"),
        gettext(
            "With crazy8-widget installed, this command runs the same checks as your teacher will. "
            "For each check that fails, it shows what your program did. You can run it as soon as "
            "you have written one class."
        ),
        f"    crazy8 grade-programs {file}",
        gettext("If your program is in several files, give their folder in place of the file."),
        gettext(
            "The marker calls your methods, and nobody is there to type. So keep `input()` out of "
            "the classes. Put any code of your own that starts a game under "
            '`if __name__ == "__main__":`, which the marker does not run.'
        ),
    ]


def _marks_section(terms: ProgramTerms) -> list[str]:
    """Return the paragraphs that give each line of the rubric, with its points and its checks."""
    lines = [line for line in terms.lines() if line.worth]
    full_mark = sum(line.worth for line in lines if not line.extra)
    paragraphs = [
        "## " + gettext("Marks"),
        gettext(
            "Full marks are {points}. Each part below earns its share of the checks that pass, "
            "rounded down to whole points."
        ).format(points=f"{full_mark:g}"),
    ]
    for line in lines:
        paragraphs += [f"### {_heading(line)}", _checks_of(line, terms)]
    return paragraphs


def _heading(line: RubricLine) -> str:
    """Return the heading for a line of the rubric, such as "`deal`: 9 points"."""
    # ngettext needs a whole number. Any worth but 1, even 1.5, gets one that picks the plural.
    count_for_plural = 1 if line.worth == 1 else max(int(line.worth), 2)
    if line.extra:
        heading = ngettext(
            "`{line}`: {points} extra point", "`{line}`: {points} extra points", count_for_plural
        )
    else:
        heading = ngettext(
            "`{line}`: {points} point", "`{line}`: {points} points", count_for_plural
        )
    return heading.format(line=line.name, points=f"{line.worth:g}")


def _checks_of(line: RubricLine, terms: ProgramTerms) -> str:
    """Return the Markdown under a rubric line's heading: its checks, and how they are counted."""
    if line.by_hand:
        return gettext("Your teacher marks this part by hand.")
    checks = [check for check in all_checks(terms.rules) if check.line == line.name]
    items = _bullets([check.name(terms.rules) for check in checks])
    if line.name == "comments":
        detail = gettext(
            "The name counts for 4 ninths of this part. The docstrings count for 5, less 1 for "
            "each function that has none. The starter's own comments do not count. If you leave "
            "`playable` unwritten, it needs no docstring."
        )
    elif line.name == "short_functions":
        detail = gettext("The `def` line, docstrings, comments and blank lines are not counted.")
    else:
        return items
    return f"{items}\n\n{detail}"
