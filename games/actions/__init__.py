"""Everything that changes a game. Each change raises the game's version, and is announced."""
