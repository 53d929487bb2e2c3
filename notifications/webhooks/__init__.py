"""Webhooks: posting a player's notices, or a feed, to an address that they chose."""
