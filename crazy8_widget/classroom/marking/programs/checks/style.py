"""The checks that are read from the code: the lines `comments` and `short_functions`."""

from functools import partial
from pathlib import PurePath

from .....engine.sentences.grammar import and_list
from .....language import gettext, gettext_noop, ngettext
from ....sandbox.cells import code_cells
from ..author import names_an_author, possible_names, repeats_name
from ..source import StudentFunction, find_functions, header_of, header_prose
from .findings import Check, CheckResult, Finding

_LONGEST_BODY = 20
_MOST_NAMED = 6
_LONGEST_QUOTE = 80

_AUTHOR = Check(
    "comments.author",
    "comments",
    "",
    gettext_noop("The top of the file has `Author:` and your name."),
    weight=4,
)
_DOCSTRINGS = Check(
    "comments.docstrings",
    "comments",
    "",
    gettext_noop("Each function starts with a docstring, or with a comment of your own."),
    weight=5,
)
_SHORT = Check(
    "short_functions.length",
    "short_functions",
    "",
    gettext_noop("No function has more than 20 lines of code."),
)
STYLE_CHECKS = [_AUTHOR, _DOCSTRINGS, _SHORT]


def judge_style(file: str, text: str, helper_code: list[str], student: str) -> list[Finding]:
    """Return the findings of style for a main file's text, and the modules that it imported.

    `student` is the name under which the work was handed in. If every function is still empty, the
    checks of docstrings and of length both fail, so that an untouched starter earns nothing from
    them.
    """
    functions = find_functions([*helper_code, *code_cells(file, text).values()])
    author = _judge_author(file, text, student)
    if all(function.is_empty for function in functions):
        return [
            author,
            Finding(_DOCSTRINGS, CheckResult.FAILED, _explain_empty),
            Finding(_SHORT, CheckResult.FAILED, _explain_empty),
        ]
    return [author, _judge_docstrings(functions), _judge_lengths(functions)]


def _judge_author(file: str, text: str, student: str) -> Finding:
    """Return the outcome of the check that the top of a student's file names its author.

    `student` is the name under which the work was handed in. A name after a label such as `Author:`
    passes. A name with no label passes if it matches `student`. Any other text that may be a name
    is left to the teacher.
    """
    if names_an_author(header_of(file, text)):
        return Finding(_AUTHOR, CheckResult.PASSED)
    lines = possible_names(header_prose(file, text))
    is_named_for_its_file = student == PurePath(file).stem  # Then `student` may be no person.
    if not is_named_for_its_file and any(repeats_name(line, student) for line in lines):
        return Finding(_AUTHOR, CheckResult.PASSED)
    if lines:
        return Finding(_AUTHOR, CheckResult.NOT_JUDGED, partial(_explain_possible_name, lines[0]))
    return Finding(_AUTHOR, CheckResult.FAILED, _explain_no_author)


def _judge_docstrings(functions: list[StudentFunction]) -> Finding:
    """Return the finding for docstrings. Each missing one takes 1 from the check's weight."""
    undescribed = [function.name for function in functions if _lacks_a_docstring(function)]
    if not undescribed:
        return Finding(_DOCSTRINGS, CheckResult.PASSED)
    part_earned = max(_DOCSTRINGS.weight - len(undescribed), 0)
    explain = partial(_explain_undescribed, undescribed)
    return Finding(_DOCSTRINGS, CheckResult.FAILED, explain, part_earned=part_earned)


def _lacks_a_docstring(function: StudentFunction) -> bool:
    """Return whether a function should have a docstring or a comment, and has neither.

    A setter needs none, and nor does `playable`, the extra credit, while it is empty.
    """
    is_undone_extra = function.node.name == "playable" and function.is_empty
    return not (function.is_described or function.is_setter or is_undone_extra)


def _judge_lengths(functions: list[StudentFunction]) -> Finding:
    """Return the finding for whether every function's body is short enough."""
    too_long = [function for function in functions if function.length > _LONGEST_BODY]
    if too_long:
        return Finding(_SHORT, CheckResult.FAILED, partial(_explain_long, too_long))
    return Finding(_SHORT, CheckResult.PASSED)


def _explain_empty() -> str:
    return gettext("No function has been written yet.")


def _explain_no_author() -> str:
    return gettext("Write `Author:` and your name at the top.")


def _explain_possible_name(line: str) -> str:
    sentence = gettext(
        'The marker cannot tell whether "{text}" is your name. Write your name after `Author:`.'
    )
    return sentence.format(text=line[:_LONGEST_QUOTE])


def _explain_undescribed(names: list[str]) -> str:
    """Return the sentence that names the first few functions that lack a docstring."""
    shown = [f"`{name}`" for name in names[:_MOST_NAMED]]
    count_not_shown = len(names) - len(shown)
    if count_not_shown > 0:
        more = ngettext("{count} more", "{count} more", count_not_shown)
        shown.append(more.format(count=count_not_shown))
    sentence = gettext("Say in your own words what these do: {functions}.")
    return sentence.format(functions=and_list(shown))


def _explain_long(functions: list[StudentFunction]) -> str:
    """Return a sentence for each of the first few functions that are too long."""
    sentences = []
    for function in functions[:_MOST_NAMED]:
        sentence = ngettext(
            "`{function}` has {count} line. Move part of it into another function.",
            "`{function}` has {count} lines. Move part of it into another function.",
            function.length,
        )
        sentences.append(sentence.format(function=function.name, count=function.length))
    return " ".join(sentences)
