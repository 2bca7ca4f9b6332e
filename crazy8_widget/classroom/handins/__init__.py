"""Opens a course site's download, and gives one HandIn for each student.

It knows nothing of the card game.
"""
