"""The viewer's screen: one game, step by step, and the list that it is picked from."""
