"""The part of a notebook that its bot needs: imports, definitions and constants, but no games."""

import ast
import json
import re
import symtable
from collections.abc import Iterator
from typing import NamedTuple

DEFINES_BOT = re.compile(r"^((def|class) bot\b|bot *(:.*)?=(?!=))", re.MULTILINE)
TAKES_VIEW = re.compile(r"^def (\w+)\(\s*view\b[^,)]*\)", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:[%!?]|\w+ *= *[%!]|[\w.]+\?+$).*", re.MULTILINE)
_GAMES = {"compare", "grade", "play", "quiz", "replay", "review", "solitaire", "tournament"}
_CALL = re.compile(r"(?<![\w.])(?:c8\.|crazy8_widget\.)?(\w+)\(")
_DEFINITION = ast.FunctionDef | ast.ClassDef


class _Statement(NamedTuple):
    """A top-level statement, with the global names that it sets, changes and reads."""

    code: str
    sets: set[str]
    changes: set[str]
    reads: set[str]


def notebook_code(text: str) -> str:
    """The statements that `bot` depends on, in order. Raises ValueError if this is no notebook."""
    cells = _code_cells(text)
    last = next((cell for cell in reversed(cells) if DEFINES_BOT.search(cell)), None)
    games = _GAMES - set(re.findall(r"^def (\w+)", "\n".join(cells), re.MULTILINE))
    statements: list[_Statement] = []
    for cell in cells:
        try:
            statements += _statements(cell, games)
        except (SyntaxError, ValueError, RecursionError):  # Jupyter would not run it either.
            if cell is last:
                return _MAGIC.sub(r"\1pass", cell)  # Loading it tells the student of the error.
    if not any("bot" in statement.sets for statement in statements):
        # Only the headings, from which the student is told what could be the bot.
        return "".join(f"def {name}(view): ...\n" for name in TAKES_VIEW.findall("\n".join(cells)))
    return "\n".join(_needed(statements)) + "\n"


def _code_cells(text: str) -> list[str]:
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError(error) from None


def _statements(cell: str, games: set[str]) -> list[_Statement]:
    try:
        tree = ast.parse(cell)
    except SyntaxError:  # Only now, because a line of Python may start with % or != too.
        tree = ast.parse(_MAGIC.sub(r"\1pass", cell))
    return [_statement(node) for node in tree.body if not games & _calls(node)]


def _calls(node: ast.stmt) -> set[str]:
    return set() if isinstance(node, _DEFINITION) else set(_CALL.findall(ast.unparse(node)))


def _statement(node: ast.stmt) -> _Statement:
    code = ast.unparse(node)
    scope = symtable.symtable(code, "cell", "exec")
    sets = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
    changes = set() if isinstance(node, _DEFINITION) else set(_changed(node))
    return _Statement(code, sets, changes, set(_globals_read(scope)))


def _changed(node: ast.stmt) -> Iterator[str]:
    """Names whose values are changed in place, as by `POINTS[8] = 50` or `ORDER.reverse()`."""
    for part in ast.walk(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            yield from re.findall(r"^(\w+)[.\[]", ast.unparse(part))
        elif isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            yield from re.findall(r"^\w+", ast.unparse(part))


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced())
    for inner in scope.get_children():
        yield from _globals_read(inner)


def _needed(statements: list[_Statement]) -> list[str]:
    imports = [s for s in statements if s.code.startswith(("import ", "from "))]
    imported = {name for statement in imports for name in statement.sets}
    names, known = {"bot"}, 0
    while len(names) > known:
        known = len(names)
        kept = [
            s
            for s in statements
            if s.sets & names or s.changes & (names - imported) or s.code.endswith(" import *")
        ]
        names = names.union(*(statement.reads for statement in kept))
    future = [s.code for s in imports if s.code.startswith("from __future__")]
    return future + [statement.code for statement in kept]
