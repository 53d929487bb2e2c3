"""Games and players in the HTTP API."""
