"""Records which built-in bots have been called, so that a hand-in is not marked for their play."""

# Each level adds its name when it is asked for a move. The coach's search counts as "hard".
levels_called: set[str] = set()
