"""Tournaments, ladders and the daily challenges."""
