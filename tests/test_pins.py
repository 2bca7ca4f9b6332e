"""CI's pins follow pyproject.toml. When these fail, run `make pins`."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
CI_GROUPS = ["test-python", "test-libraries", "dev"]


def versions(lines, operator):
    return {
        canonicalize_name(requirement.name): Version(bound.version)
        for requirement in map(Requirement, lines)
        for bound in requirement.specifier
        if bound.operator == operator
    }


def pins(name):
    lines = (ROOT / ".ci" / name).read_text(encoding="utf-8").splitlines()
    return versions([line for line in lines if not line.startswith("#")], "==")


@pytest.mark.parametrize("name", ["pins.txt", "pins-lowest.txt"])
def test_all_that_ci_asks_for_is_pinned(name):
    project, pinned = SETTINGS["project"], pins(name)
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    lists += [SETTINGS["dependency-groups"][group] for group in CI_GROUPS]
    lists.append(SETTINGS["build-system"]["requires"])
    lines = [line for lines in lists for line in lines if isinstance(line, str)]
    wanted = {canonicalize_name(Requirement(line).name) for line in lines}
    assert wanted - set(pinned) == set()


def test_the_lowest_pins_are_the_lower_bounds():
    dependencies = SETTINGS["project"]["dependencies"]
    bounds, pinned = versions(dependencies, ">="), pins("pins-lowest.txt")
    assert len(bounds) == len(dependencies)
    assert {name: pinned[name] for name in bounds} == bounds
