"""A picture for the tests of uploading."""

import numpy as np

from tests.maps.importers import photos


def two_tracks():
    """A PNG. Their roads pass (70, 375) and (938, 375). The left one ends at x = 367."""
    circle = np.column_stack([np.cos(photos.TURN), np.sin(photos.TURN)])
    walls = [(250, 190, 330), (250, 140, 280), (930, 220, 380), (930, 170, 330)]
    return photos.saved(photos.page([circle * radii + (x, 450) for x, *radii in walls]))
