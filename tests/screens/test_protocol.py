import runpy
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from crazy8_widget.screens import protocol

ROOT = Path(__file__).parents[2]
typescript = runpy.run_path(str(ROOT / "scripts/write_scene_types.py"))["typescript"]


def test_the_front_end_has_the_types_that_python_has():
    wanted = typescript(Path(protocol.__file__).read_text("utf-8"))
    found = (ROOT / "js/src/scene.ts").read_text("utf-8")
    assert found == wanted, "scene.ts is stale. Run scripts/write_scene_types.py."


def test_fields_keep_their_types_and_docstrings():
    python = '''
        class Pile(Place):
            """Some cards."""

            kind: Literal["stock", "pile"]
            cards: list[str | None]
            """Top last."""
            counts: NotRequired[dict[str, int]]
    '''
    wanted = """
        /** Some cards. */
        export interface Pile extends Place {
          kind: "stock" | "pile";
          /** Top last. */
          cards: (string | null)[];
          counts?: Record<string, number>;
        }
    """
    assert typescript(dedent(python)).endswith(dedent(wanted))


def test_a_tuple_is_refused_since_its_fields_have_no_names():
    with pytest.raises(ValueError, match=r"tuple\[str, int\] has no TypeScript form"):
        typescript("Chance = tuple[str, int]")


def test_a_field_that_is_renamed_in_a_request_fails_mypy(tmp_path):
    root = Path(__file__).parents[2]
    protocol = root / "crazy8_widget/screens/protocol.py"
    renamed = tmp_path / "protocol.py"
    renamed.write_text(
        protocol.read_text("utf-8").replace("    file: str", "    name: str"), "utf-8"
    )
    command = [sys.executable, "-m", "mypy", "--shadow-file", protocol, renamed, "-m"]
    command += ["crazy8_widget.screens.table.screen", f"--cache-dir={tmp_path}"]
    said = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    assert 'TypedDict "ResumeRequest" has no key "file"' in said
