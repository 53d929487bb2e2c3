"""Sprouts: lines between spots, until there is no room for another."""
