"""A club's games: its table, its feed, pairing a class, and the wall of boards."""
