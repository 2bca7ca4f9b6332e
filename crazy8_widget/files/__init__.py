"""Reading and writing files. It knows nothing of the card game."""
