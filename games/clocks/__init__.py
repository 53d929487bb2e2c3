"""Each seat has a bank of time, which runs while it is to move."""
