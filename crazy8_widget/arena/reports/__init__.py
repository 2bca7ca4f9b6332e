"""A contest's progress and results, for a notebook and for a terminal."""
