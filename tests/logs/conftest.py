import pytest


@pytest.fixture(scope="session")
def clean(cases):
    """The text of a good log of 15 lines, whose moves start on line 8."""
    return (cases / "logs" / "clean.c8").read_text("utf-8")


@pytest.fixture(scope="session")
def reshuffled(cases):
    """The text of a good log with a shuffle on line 9, for a debt drawn on line 10."""
    return (cases / "logs" / "debt-across-a-reshuffle.c8").read_text("utf-8")
