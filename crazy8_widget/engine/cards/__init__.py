"""Cards, the sets and piles that they make, and shuffling."""
