"""A game under way: its state, its players, what each may see, and its log."""
