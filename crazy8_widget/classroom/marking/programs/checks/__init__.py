"""The named checks of which each line of the rubric is made."""
