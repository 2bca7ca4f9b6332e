"""An export in, each student's work out; and a confined process to run it in.

It knows nothing of the card game.
"""
