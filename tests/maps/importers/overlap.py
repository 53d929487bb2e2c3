"""Compares a track's road with a picture of the true one, whatever their scales."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

SIZE = (400, 300)


def road_mask(document):
    mask = Image.new("1", [8 * round(side) + 8 for side in document["size"]])
    for ring in document["road"]:
        layer = Image.new("1", mask.size)
        ImageDraw.Draw(layer).polygon([(8 * x + 4, 8 * y + 4) for x, y in ring], 1)
        mask = ImageChops.logical_xor(mask, layer)
    return mask


def cropped(mask):
    white = mask.convert("L").point(lambda grey: 255 * (grey > 127))
    return np.asarray(white.crop(white.getbbox()).resize(SIZE)) > 127


def overlap(document, true_mask):
    """The share of what is in either road that is in both."""
    built, true = cropped(road_mask(document)), cropped(true_mask)
    return (built & true).sum() / (built | true).sum()
