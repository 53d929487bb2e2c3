"""Who belongs together: clubs, and classes with their pupils."""
