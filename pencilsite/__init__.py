"""The site as a whole: settings, routes, the server and its commands."""
