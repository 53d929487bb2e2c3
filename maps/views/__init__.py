"""The pages on which maps are found, shown and made."""
