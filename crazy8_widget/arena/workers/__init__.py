"""The processes that play a contest's games: referees, and the bots' side of a guest."""
