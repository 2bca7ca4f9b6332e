"""Makes these notebooks' unseeded deals repeatable while nbval checks them."""

import os
from unittest.mock import patch

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    """A notebook's kernel starts during set-up, so only it inherits the seed."""
    with patch.dict(os.environ, CRAZY8_SEED="1"):
        return (yield)
