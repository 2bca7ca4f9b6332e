"""Hints, reviews and solitaire par."""
