"""Paints shapes, lines and words, with or without smooth edges."""

from collections.abc import Iterator

import fontpkg_kalam
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from bench.track_pictures.chance import Colour, Floats, Size

HANDWRITING = fontpkg_kalam.ROOT / "files" / "Kalam-Light.ttf"


def outlines(shape: shapely.Geometry) -> Iterator[Floats]:
    for ring in shapely.get_rings(shapely.get_parts(shape)):
        yield shapely.get_coordinates(ring)


def mask_of(shape: shapely.Geometry, size: Size, scale: int = 1) -> Image.Image:
    mask = Image.new("L", (size[0] * scale, size[1] * scale))
    draw = ImageDraw.Draw(mask)
    for part in sorted(shapely.get_parts(shape), key=lambda part: -part.envelope.area):
        for number, ring in enumerate(outlines(part)):
            draw.polygon((ring * scale).ravel().tolist(), fill=0 if number else 255)
    return mask


def image_of(levels: Floats) -> Image.Image:
    return Image.fromarray(np.clip(levels, 0, 255).astype(np.uint8))


class Canvas:
    def __init__(self, size: Size, ground: Colour, smooth: bool = True) -> None:
        self.size, self.scale = size, 2 if smooth else 1
        mode = {1: "L", 3: "RGB", 4: "RGBA"}[len(ground)]
        self.image = Image.new(mode, (size[0] * self.scale, size[1] * self.scale), ground)
        self.draw = ImageDraw.Draw(self.image)

    def fill(self, shape: shapely.Geometry, paint: Colour | Image.Image) -> None:
        mask = mask_of(shape, self.size, self.scale)
        if isinstance(paint, Image.Image):
            self.image.paste(paint.resize(mask.size, Image.Resampling.NEAREST), mask=mask)
        else:
            self.draw.bitmap((0, 0), mask, fill=paint)

    def polygon(self, corners: Floats, colour: Colour) -> None:
        self.draw.polygon((corners * self.scale).ravel().tolist(), fill=colour)

    def line(self, points: Floats, colour: Colour, width: float) -> None:
        if len(points) > 1:
            pixels = max(1, round(width * self.scale))
            self.draw.line((points * self.scale).ravel().tolist(), colour, pixels, joint="curve")

    def dashes(self, points: Floats, colour: Colour, width: float, on: int, off: int) -> None:
        for first in range(0, len(points), on + off):
            self.line(points[first : first + on + 1], colour, width)

    def disc(self, middle: Floats, radius: float, colour: Colour) -> None:
        self.draw.circle((middle * self.scale).tolist(), radius * self.scale, fill=colour)

    def text(
        self, at: Floats, words: str, height: float, colour: Colour, by_hand: bool = False
    ) -> None:
        pixels = max(6, height * self.scale)
        font = (
            ImageFont.truetype(HANDWRITING, pixels) if by_hand else ImageFont.load_default(pixels)
        )
        self.draw.text((at * self.scale).tolist(), words, colour, font, anchor="mm")

    def finished(self) -> Image.Image:
        return self.image.reduce(self.scale)
