"""What each widget shows and does, in plain Python: requests in, JSON scenes out."""
