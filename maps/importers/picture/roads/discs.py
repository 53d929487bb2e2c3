"""Grows and shrinks masks by near discs. Octagons are far quicker than true distances."""

import numpy as np
from scipy import ndimage

from maps.importers.picture.masks import Mask, Pixels

ALL_AROUND = np.ones((3, 3), bool)


def _step(mask: Mask, number: int) -> Mask:
    """One pixel outwards: by a cross and by a square in turn."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    source = wide.copy() if number % 2 else mask
    wide[1:] |= source[:-1]
    wide[:-1] |= source[1:]
    return wide


def dilated(mask: Mask, radius: float) -> Mask:
    for number in range(round(radius)):
        mask = _step(mask, number)
    return mask


def eroded(mask: Mask, radius: float) -> Mask:
    return ~dilated(~mask, radius)


def opened(mask: Mask, radius: float) -> Mask:
    return dilated(eroded(mask, radius), radius)


def closed(mask: Mask, radius: float) -> Mask:
    pad = round(radius) + 1
    return eroded(dilated(np.pad(mask, pad), radius), radius)[pad:-pad, pad:-pad]


def depths(mask: Mask, most: int) -> Pixels:
    """How far each pixel is from the mask's edge or the picture's, up to `most`."""
    outside = ~np.pad(mask, 1)
    depth = np.zeros(outside.shape, np.uint8)
    for number in range(most):
        if outside.all():
            break
        depth += ~outside
        outside = _step(outside, number)
    return depth[1:-1, 1:-1]


def rim(mask: Mask) -> Mask:
    return mask & dilated(~np.pad(mask, 1), 1)[1:-1, 1:-1]


def numbered(mask: Mask, corners: bool = False) -> tuple[Pixels, Pixels]:
    """A number for each patch, and their sizes by number. Number 0, off the mask, has size 0."""
    numbers, _ = ndimage.label(mask, ALL_AROUND if corners else None)
    sizes = np.bincount(numbers.ravel())
    sizes[0] = 0
    return numbers, sizes


def without_small(mask: Mask, least: float, corners: bool = False) -> Mask:
    numbers, sizes = numbered(mask, corners)
    kept: Mask = (sizes >= max(least, 1))[numbers]
    return kept


def without_small_holes(mask: Mask, least: float) -> Mask:
    return ~without_small(~np.pad(mask, 1), least)[1:-1, 1:-1]


def largest(mask: Mask) -> Mask:
    numbers, sizes = numbered(mask, corners=True)
    patch: Mask = mask & (numbers == sizes.argmax())
    return patch


def overlap(one: Mask, other: Mask) -> float:
    """The share of what is in either that is in both."""
    return np.count_nonzero(one & other) / max(np.count_nonzero(one | other), 1)
