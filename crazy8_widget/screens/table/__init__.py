"""The table's screen: what it shows, and what may be asked of it."""
