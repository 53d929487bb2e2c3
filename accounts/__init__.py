"""Who the players are, and how they prove it."""
