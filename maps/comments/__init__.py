"""Comments under the maps of the gallery."""
