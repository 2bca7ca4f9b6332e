"""The coach: hints, reviews, mistakes to practise, solitaire par and puzzles."""
