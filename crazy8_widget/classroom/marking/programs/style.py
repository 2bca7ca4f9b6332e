"""The lines of the rubric that are read from the code: comments and short functions."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from ....engine.sentences.grammar import listed
from ...sandbox.cells import code_cells, parsed
from .judge import Fault

LONGEST = 20
NO_AUTHOR = "YOUR NAME"
_AUTHOR = re.compile(
    r"(?i)(?:\b(?:authors?|name|student)\b(?:\(s\))?[ \t*]*[:=-]|__author__ *=|@author:?|\bby:? )"
    r"[ \t*\"'<(\[\d,]*(?:\n[ \t#]*(?=\w+ \w+ *$))?(?!your\b|todo\b|name\b)[^\W\d_]",
    re.MULTILINE,
)
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Style:
    """A program's main file and the own modules that it imports, but not its console game."""

    def __init__(self, files: Mapping[str, bytes], main: str) -> None:
        self._files = {name: data.decode(errors="replace") for name, data in files.items()}
        self._read: set[str] = set()
        # By name, so that a function that a later cell defines again counts once.
        self.functions = dict(self._functions(main))
        text = self._files[main].replace("\\n", "\n")
        header = re.split(r'(?m)^\s*"?(?:class|def) ', text)[0]
        self.has_author = bool(_AUTHOR.search(re.sub(r'(?m)^\s*"\w+": [^[]*?$', "", header)))

    def _functions(self, file: str) -> Iterator[tuple[str, tuple[Function, list[str]]]]:
        self._read.add(file)
        for code in code_cells(file, self._files[file]).values():
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                for name, node in self._walk(parsed(code, file), ""):
                    yield name, (node, code.split("\n"))
            imported = {
                *re.findall(r"\w+", " ".join(re.findall(r"(?m)^\s*(?:from|import) .*", code)))
            }
            for name in self._files:
                path = PurePosixPath(name)
                if path.suffix == ".py" and path.stem in imported and name not in self._read:
                    yield from self._functions(name)

    def _walk(self, node: ast.AST, owner: str) -> Iterator[tuple[str, Function]]:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.If) and "__main__" in ast.dump(child.test):
                continue
            is_named = isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
            name = f"{owner}.{getattr(child, 'name', '')}".lstrip(".") if is_named else owner
            if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
                is_setter = any(getattr(d, "attr", "") == "setter" for d in child.decorator_list)
                yield name + " (setter)" * is_setter, child
            yield from self._walk(child, name)

    @property
    def is_untouched(self) -> bool:
        """Whether no function does anything yet."""
        return all(_is_empty(node) for node, _ in self.functions.values())

    def comments(self) -> tuple[float, Fault | None]:
        """The share of that line earned: four ninths for the author, five for docstrings."""
        bare = [
            name
            for name, (node, _) in self.functions.items()
            if not (ast.get_docstring(node) or name.endswith("(setter)"))
            and not (node.name == "playable" and _is_empty(node))
        ]
        why = [] if self.has_author else ["Start the file with a line `Author:` and your name."]
        why += [f"There is no docstring on {_some(bare)}."] if bare else []
        share = (4 * self.has_author + max(5 - len(bare), 0) * bool(self.functions)) / 9
        return share, Fault("comments", " ".join(why)) if why else None

    def long_functions(self) -> Fault | None:
        """Names those with too many lines of code."""
        sizes = {name: _length(*function) for name, function in self.functions.items()}
        long = [f"{name} ({size} lines)" for name, size in sizes.items() if size > LONGEST]
        why = f"Split {_some(long)} into functions of at most {LONGEST} lines."
        return Fault("short_functions", why) if long else None


def has_blank_game(code: str) -> bool:
    """Whether some code has the starter's `Game`, in which no method does anything."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in reversed(parsed(code, "").body):
            if isinstance(node, ast.ClassDef) and node.name == "Game":
                return all(_is_empty(each) for each in node.body if isinstance(each, Function))
    return False


def _is_empty(node: Function) -> bool:
    return all(isinstance(line, ast.Pass) or _is_text(line) for line in node.body)


def _is_text(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def _length(node: Function, lines: list[str]) -> int:
    code = node.body[_is_text(node.body[0]) :]
    body = lines[code[0].lineno - 1 : node.end_lineno] if code else []
    return sum(line.strip()[:1] not in ("", "#") for line in body)


def _some(names: list[str]) -> str:
    return listed([*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names or [""])
