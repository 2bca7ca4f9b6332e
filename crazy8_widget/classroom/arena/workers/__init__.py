"""The processes that referee a contest's games, and the bar that shows their progress."""
