"""Maps and their revisions."""
