"""The one rules engine. It knows nothing of widgets, files to read, or who is a good player."""
