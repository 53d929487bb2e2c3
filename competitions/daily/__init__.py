"""A challenge for each UTC day, in each game that offers one."""
