"""The site as a whole: settings, routes, the server and its commands."""

__version__ = "1.0.0"
