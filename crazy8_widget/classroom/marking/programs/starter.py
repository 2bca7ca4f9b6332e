"""The starter file and the handout, for the rules and the points that a teacher has chosen."""

from importlib.resources import files
from pathlib import Path
from string import Template

from ....engine.rules.rules import CLASSIC, SOLITAIRE, Rules, changes_from
from ....engine.sentences.grammar import rank_name
from .rubric import RUBRIC, Points, file_stem, out_of, read_assignment, read_points
from .style import NO_AUTHOR


def _template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.txt").read_text(encoding="utf-8")


def write_starter(folder: Path, rules: Rules, points: Points | None = None) -> list[Path]:
    """Write both files or, if either is there already, neither."""
    worth, stem = read_points(points, read_assignment(rules)), file_stem(rules)
    alone, wild = rules.players == 1, rank_name(rules.wild).capitalize()
    changes = changes_from(SOLITAIRE if alone else CLASSIC, rules)
    words = ["solitaire" if alone else "classic", *(f"{k}={v}" for k, v in changes.items())]
    fields = {
        "stem": stem,
        "author": NO_AUTHOR,
        "wild": wild,
        "hand_size": rules.cards_dealt,
        "hand_limit": rules.hand_limit or 52,
        "rules": "\n".join(f"- {line}" for line in rules.describe().splitlines()),
        "rubric": "\n".join(f"| `{k}` | {n:g} | {RUBRIC[k][1]} |" for k, n in worth.items() if n),
        "out_of": out_of(worth),
        "options": f' --rules "{" ".join(words)}"' * (rules != CLASSIC)
        + "".join(f" --points {line}={n:g}" for line, n in (points or {}).items()),
    }
    texts = {f"{stem}.py": _template("cards") + _template(stem), "handout.md": _template("handout")}
    if there := [str(folder / name) for name in texts if (folder / name).exists()]:
        raise ValueError(f"{there[0]} is there already, so nothing was written. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(Template(text).substitute(fields))
    return [folder / name for name in texts]
