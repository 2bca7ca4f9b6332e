"""The teacher's wing: marking, contests between bots, and notebooks for a class."""
