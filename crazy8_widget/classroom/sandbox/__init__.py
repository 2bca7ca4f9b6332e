"""Runs somebody else's code in a confined process. It knows nothing of the card game."""
