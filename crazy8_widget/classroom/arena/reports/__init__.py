"""A contest's results, for a notebook and for a terminal."""
