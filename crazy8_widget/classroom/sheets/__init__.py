"""A class's marks as one `Sheet`, which draws itself as text, HTML and CSV.

Writing the CSV never starts from nothing if the file exists. `saved` reads the file as the
teacher left it, `matching` finds each student's row, `updating` and `editing` put the new marks
in, and `report` says what changed. `saving` takes those steps in turn.
"""
