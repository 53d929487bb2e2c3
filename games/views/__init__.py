"""The pages on which games are found, set up and played."""
