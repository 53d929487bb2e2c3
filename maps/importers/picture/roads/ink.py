"""Tells strokes from the ground in several ways, as no one threshold keeps every wall."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import fft, ndimage

from maps.importers.picture.masks import Mask, Pixels, grown, shrunk
from maps.importers.picture.roads import discs

WIDEST_STROKE = 9
"""A radius, in the full picture's pixels, of which the masks have half as many each way."""
LEVELS = (0.2, 0.45, 0.7)
"""Shares of the pen's strength."""
ABOVE_GRAIN = 3.2
"""In standard deviations."""
LEAST_STRENGTH = 4
MOST_INK = 0.35
PEAK = 3
"""Ruling shows in the spectrum as peaks of over so many times the level round them."""


def ink_masks(picture: Image.Image) -> Iterator[Mask]:
    """Dark, light and coloured strokes, from faint to firm, and dark ones without the ruling."""
    grey, *hues = (np.asarray(band) for band in picture.convert("YCbCr").split())
    dark, light = _darkness(grey), _darkness(255 - grey, shaded=False)
    strengths = [dark, light] if _pen(light) > 0.6 * _pen(dark) else [dark]
    if (unruled := _without_ruling(dark)).std() < 0.85 * dark.std():
        strengths.append(unruled)
    strengths.append(_colourfulness(hues))
    seen: list[Mask] = []
    for strength in strengths:
        for ink in _levels(strength):
            if 0.001 < ink.mean() < MOST_INK and all(discs.overlap(ink, s) < 0.8 for s in seen):
                seen.append(ink)
                yield ink


def is_light_on_dark(greys: Image.Image) -> bool:
    """Whether most of the picture is dark, and its marks are lighter, as chalk is."""
    pixels = np.asarray(greys.reduce(2), np.float32)
    apart = pixels - ndimage.uniform_filter(pixels, 41)
    low, high = np.quantile(apart, (0.002, 0.998))
    return bool(np.median(pixels) < 128 and high > -1.5 * low)


def _darkness(grey: Pixels, shaded: bool = True) -> Pixels:
    """How much darker each pixel is than the ground round it, as if in even light."""
    smooth = ndimage.gaussian_filter(grey.astype(np.float32), 1)
    ground = shrunk(grown(smooth, WIDEST_STROKE), WIDEST_STROKE)
    darkness: Pixels = (ground - smooth) * (230 / (ground + 30) if shaded else 1)
    return darkness


def _colourfulness(hues: list[Pixels]) -> Pixels:
    floats = [hue.astype(np.float32) for hue in hues]
    apart = (ndimage.gaussian_filter(each, 1) - ndimage.uniform_filter(each, 41) for each in floats)
    strength: Pixels = np.hypot(*apart)
    return strength


def _without_ruling(darkness: Pixels) -> Pixels:
    spectrum = fft.rfft2(darkness)
    power = np.abs(spectrum) + 1
    usual = np.exp(ndimage.uniform_filter(np.log(power), 25, mode=("wrap", "reflect")))
    peaks = ndimage.uniform_filter(power, 3, mode=("wrap", "reflect")) > PEAK * usual
    peaks[:12, :12] = peaks[-12:, :12] = False
    unruled: Pixels = fft.irfft2(np.where(peaks, 0, spectrum), darkness.shape)
    return unruled


def _pen(strength: Pixels) -> float:
    return float(np.quantile(strength[::2, ::2], 0.997))


def _levels(strength: Pixels) -> Iterator[Mask]:
    low, middle = np.quantile(strength[::4, ::4], (0.16, 0.5))
    faintest = max(LEAST_STRENGTH, ABOVE_GRAIN * (middle - low))
    pen = _pen(strength) - middle
    height, width = (side // 2 for side in strength.shape)
    corners = [strength[y::2, x::2][:height, :width] for y in (0, 1) for x in (0, 1)]
    halved = np.maximum.reduce(corners) - middle
    for level in sorted({faintest, *(max(faintest, share * pen) for share in LEVELS)}):
        numbers, sizes = discs.numbered(halved > level, corners=True)
        firm = np.bincount(numbers[halved > 1.8 * level], minlength=len(sizes)) > 0
        yield (sizes >= np.where(firm, 2, 14))[numbers]
