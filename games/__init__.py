"""Games, their seats and their moves."""
