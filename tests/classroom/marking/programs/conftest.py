"""Marking one program, as a file in a sandbox or, more quickly, as a module of this process."""

from types import ModuleType

import pytest

import crazy8_widget as c8


@pytest.fixture
def mark_file(tmp_path):
    def mark_file(code, name="work.py", **options):
        (tmp_path / name).write_text(code, encoding="utf-8")
        return c8.grade_programs(tmp_path / name, **options).rows[0]

    return mark_file


@pytest.fixture
def mark_module(monkeypatch):
    # Only the tests of a rare deal need hundreds of them, and those mark a file.
    monkeypatch.setattr("crazy8_widget.classroom.marking.programs.checks.deals._DEALS", 30)

    def mark_module(code, **options):
        module = ModuleType("own")
        exec(code, vars(module))
        return c8.grade_programs(module, **options).rows[0]

    return mark_module
