"""The handout that goes with the starter, as Markdown."""

from ....language import gettext, ngettext
from ..points import RubricLine
from .checks.listing import all_checks
from .interface import file_stem
from .rubric import ProgramTerms


def handout(terms: ProgramTerms) -> str:
    """Return the handout for some terms, in the current language."""
    file = f"{file_stem(terms.rules)}.py"
    paragraphs = [
        *_task(file),
        "## " + gettext("The rules"),
        "\n".join(f"- {line}" for line in terms.rules.describe().splitlines()),
        *_checking(file),
        *_marks(terms),
    ]
    return "\n\n".join(paragraphs) + "\n"


def _task(file: str) -> list[str]:
    return [
        "# " + gettext("Assignment: write the game"),
        gettext(
            "Fill in `{file}`, and put your name at its top. The comment in each method says what "
            "the method must do. Keep the names that are there, and add whatever else you like. "
            "It needs nothing but Python: play it with `python {file}`."
        ).format(file=file),
        gettext(
            "The *stock* is the cards that are left in the deck. A card *fits* if the rules let it "
            "be played on the pile. A move that the rules do not allow must change nothing: the "
            "method may just return, or raise an error such as `ValueError`."
        ),
        gettext("Hand in `{file}`, and any file of your own that it imports.").format(file=file),
    ]


def _checking(file: str) -> list[str]:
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
            "The marker calls your methods, and nobody is there to type. So keep `input()` and "
            "`sleep()` out of the classes. They belong in the console game at the end of the file."
        ),
    ]


def _marks(terms: ProgramTerms) -> list[str]:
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
    plural_form = 1 if line.worth == 1 else max(int(line.worth), 2)
    if line.extra:
        heading = ngettext(
            "`{line}`: {points} extra point", "`{line}`: {points} extra points", plural_form
        )
    else:
        heading = ngettext("`{line}`: {points} point", "`{line}`: {points} points", plural_form)
    return heading.format(line=line.name, points=f"{line.worth:g}")


def _checks_of(line: RubricLine, terms: ProgramTerms) -> str:
    """Return the list of a line's checks."""
    if line.by_hand:
        return gettext("Your teacher marks this part by hand.")
    checks = [check for check in all_checks(terms.rules) if check.line == line.name]
    items = "\n".join(f"- {check.name(terms.rules)}" for check in checks)
    if line.name != "comments":
        return items
    shares = gettext(
        "The name counts for 4 ninths of this part. The docstrings count for 5, less 1 for each "
        "function that has none. The starter's own comments do not count."
    )
    return f"{items}\n\n{shares}"
