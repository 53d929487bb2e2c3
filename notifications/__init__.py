"""Reaching players. It knows nothing of games or maps."""
