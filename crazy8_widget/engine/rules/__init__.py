"""The rules as a value: their fields, their presets, and what follows from them."""
