"""Results in; standings and pairings out. It is pure, and knows a player by a number."""
