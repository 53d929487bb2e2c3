"""Reports, what moderators decide and the log of it, and leaving the site."""
