"""The quiz's screen, and the questions that it asks."""
