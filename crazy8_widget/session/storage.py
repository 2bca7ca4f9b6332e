"""Whether this run keeps anything in the data folder."""

import os


def saving_is_on() -> bool:
    """Return whether tables and games are stored. They are not under CRAZY8_SEED."""
    return not os.environ.get("CRAZY8_SEED")
