"""Hand-ins in, rows out: a class's bots, logs and programs."""
