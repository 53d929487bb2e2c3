"""Finds the road in a picture: many guesses at it, each scored as a long band of steady width."""
