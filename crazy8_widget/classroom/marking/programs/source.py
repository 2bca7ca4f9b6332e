"""Reading a program's code without running it: its functions, their comments and its header."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ...sandbox.cells import code_cells, parsed
from .starter_text import is_starters_comment

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_FIRST_DEFINITION = re.compile(r"^[ \t]*(?:class|def) ", re.MULTILINE)
_NOT_PROSE = re.compile(r"(?i:todo|fixme|noqa|type:|pass$|your code)|\W*$")
# A line that is only a comment, or a string in triple quotes that starts a line.
_PROSE = re.compile(r"(?m)^(?:[ \t]*#(?P<comment>.*)|(\"{3}|'{3})(?P<text>(?s:.*?))\2)")
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class StudentFunction:
    """A function or a method, such as `Game.play`, with the lines of the code that holds it."""

    name: str
    node: FunctionNode
    lines: list[str]

    @property
    def is_empty(self) -> bool:
        """Whether it holds nothing but a docstring, comments and `pass`."""
        return _is_empty(self.node)

    @property
    def is_setter(self) -> bool:
        """Whether it sets a property."""
        return any(getattr(each, "attr", "") == "setter" for each in self.node.decorator_list)

    @property
    def is_described(self) -> bool:
        """Whether it has a docstring, or a comment of the student's own at its top."""
        return bool(ast.get_docstring(self.node)) or any(map(_is_own_prose, self._top_comments()))

    def _top_comments(self) -> list[str]:
        """Return the comments that may describe this function, each without its `#`.

        A comment counts if it is on the line above the function, between the function's start and
        its first statement, or at the end of that statement's line.
        """
        first_line_number = min(node.lineno for node in (self.node, *self.node.decorator_list))
        start_index = first_line_number - 1  # `ast` counts lines from 1.
        body_index = self.node.body[0].lineno - 1
        lines = [*self.lines[start_index:body_index], self._after_first_statement()]
        line_above = "".join(self.lines[start_index - 1 : start_index])  # "" at the top of the file
        # A comment above that is indented further belongs to the function before.
        indent = " " * self.node.col_offset
        if line_above.startswith(f"{indent}#"):
            lines.insert(0, line_above)
        return [line.partition("#")[2].strip() for line in lines if "#" in line]

    def _after_first_statement(self) -> str:
        """Return what follows the first statement on its line, or "" if it takes several lines."""
        statement = self.node.body[0]
        if statement.end_lineno != statement.lineno:
            return ""
        line = self.lines[statement.lineno - 1].encode()  # `ast` counts columns in bytes.
        return line[statement.end_col_offset :].decode(errors="replace")

    @property
    def length(self) -> int:
        """The number of lines in its body, without its docstring, comments and blank lines."""
        has_docstring = _is_bare_constant(self.node.body[0])
        statements = self.node.body[1:] if has_docstring else self.node.body
        if not statements:
            return 0
        first_index = statements[0].lineno - 1  # `ast` counts lines from 1.
        body = [line.strip() for line in self.lines[first_index : self.node.end_lineno]]
        code_lines = [line for line in body if line and not line.startswith("#")]
        return len(code_lines)


def find_functions(pieces_of_code: list[str]) -> list[StudentFunction]:
    """Return the functions in some cells or files. One that is defined again counts once."""
    by_name = {}
    for code in pieces_of_code:
        with suppress(*_UNREADABLE):
            for name, node in _functions_in(parsed(code, ""), owner=""):
                function = StudentFunction(name, node, code.split("\n"))
                # A property's setter has its getter's name, and must not replace it.
                by_name[name, function.is_setter] = function
    return list(by_name.values())


def _functions_in(node: ast.AST, owner: str) -> Iterator[tuple[str, FunctionNode]]:
    """Yield each function under a node, with its dotted name, such as "Game.play".

    `owner` is the dotted name of the node, or "" at the top. Code under `if __name__ == "__main__"`
    is left out. Methods and nested functions are included.
    """
    for child in ast.iter_child_nodes(node):
        is_main_guard = isinstance(child, ast.If) and "__main__" in ast.dump(child.test)
        if is_main_guard:
            continue
        if isinstance(child, ast.ClassDef | FunctionNode):
            name = f"{owner}.{child.name}" if owner else child.name
            if isinstance(child, FunctionNode):
                yield name, child
            yield from _functions_in(child, name)
        else:  # A block such as an `if` adds nothing to the names of the functions in it.
            yield from _functions_in(child, owner)


def _is_own_prose(comment: str) -> bool:
    """Return whether a comment is in the student's own words.

    A comment that came with the starter file is not, and nor is code that was commented out.
    """
    if _NOT_PROSE.match(comment) or is_starters_comment(comment):
        return False
    return not _is_commented_out_code(comment)


def _is_commented_out_code(comment: str) -> bool:
    """Return whether a comment is valid Python that has "=", "(" or "self." in it.

    Being valid is not enough, since a plain word such as "shuffle" is valid Python too.
    """
    as_code = f"{comment} pass" if comment.endswith(":") else comment  # "if x:" needs a body.
    try:
        ast.parse(as_code)
    except _UNREADABLE:
        return False
    return any(sign in comment for sign in ("=", "(", "self."))


def header_of(file: str, text: str) -> str:
    """Return all that stands before a script's or a notebook's first class or function."""
    return "\n".join(source for _, source in _header_cells(file, text))


def header_prose(file: str, text: str) -> str:
    """Return the comments, docstrings and text cells of a program's header, without its code."""
    parts = []
    for kind, source in _header_cells(file, text):
        if kind == "code":
            parts += [found["comment"] or found["text"] or "" for found in _PROSE.finditer(source)]
        else:
            parts.append(source)
    return "\n".join(parts)


def _header_cells(file: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield the type and the text of each cell, up to the first class or function.

    The type is such as "code" or "markdown". A script counts as one cell of code.
    """
    if file.lower().endswith(".ipynb"):
        cells = json.loads(text)["cells"]
    else:
        cells = [{"cell_type": "code", "source": text}]
    for cell in cells:
        source = "".join(cell.get("source", ""))
        if cell["cell_type"] == "code" and _FIRST_DEFINITION.search(source):
            before_definition = _FIRST_DEFINITION.split(source)[0]
            yield "code", before_definition
            return
        yield cell["cell_type"], source


def classes_in_cell(file: str, text: str, cell: str) -> list[str]:
    """Return the classes that a cell sets out to define, even if it cannot be compiled."""
    return re.findall(r"(?m)^[ \t]*class (\w+)", code_cells(file, text).get(cell, ""))


def has_blank_game(code: str) -> bool:
    """Return whether some code has the starter's `Game`, in which no method does anything."""
    with suppress(*_UNREADABLE):
        for node in reversed(parsed(code, "").body):  # The last definition is the one in force.
            if isinstance(node, ast.ClassDef) and node.name == "Game":
                return all(_is_empty(each) for each in node.body if isinstance(each, FunctionNode))
    return False


def _is_empty(node: FunctionNode) -> bool:
    """Return whether a function's body has only `pass`, docstrings and other constants."""
    return all(
        isinstance(statement, ast.Pass) or _is_bare_constant(statement) for statement in node.body
    )


def _is_bare_constant(statement: ast.stmt) -> bool:
    """Return whether a statement is only a constant, such as a docstring or `...`."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
