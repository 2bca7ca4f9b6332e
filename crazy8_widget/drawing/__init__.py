"""The deck's art and still pictures, made from plain card names and counts."""
