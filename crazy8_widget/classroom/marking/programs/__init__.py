"""Marking the game itself, as a student has written it. docs/assignment.md has the method."""
