"""What a phone or a scanner does to a page."""

import numpy as np
from PIL import Image, ImageFilter

from bench.track_pictures.canvas import Canvas, image_of
from bench.track_pictures.chance import Chance, Floats, Size
from bench.track_pictures.scenery import blob, rectangle


def scanned(chance: Chance, page: Image.Image) -> Image.Image:
    levels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.5))) * chance.between(0.97, 1.08)
    return image_of(levels + chance.clouds(page.size, 1)[..., None] * 2)


def photographed(chance: Chance, page: Image.Image) -> Image.Image:
    """The page in uneven, tinted light, with shadows, blur and noise."""
    size = page.size
    y, x = np.ogrid[0 : 1 : size[1] * 1j, 0 : 1 : size[0] * 1j]
    lamp = (x - chance.between(0.2, 0.8)) ** 2 + (y - chance.between(0.2, 0.8)) ** 2
    light = chance.between(0.62, 1) * np.exp(-lamp * chance.between(0.1, 1.5))
    light = light * (1 + 0.025 * chance.clouds(size, 250) + 0.008 * chance.clouds(size, 25))
    if chance.happens(0.5):
        light *= 1 - chance.between(0.15, 0.45) * _shadow(chance, size)
    if chance.happens(0.2):
        fold = x - 0.5 + (y - 0.5) * chance.between(-0.03, 0.03)
        light *= 1 - 0.13 * np.exp(-np.abs(fold) * np.where(fold > 0, 25, 500))
    tint = chance.pick([(1, 1, 1), (1, 0.93, 0.8), (0.93, 0.96, 1.04), (1, 0.96, 0.93)])
    soft = page.filter(ImageFilter.GaussianBlur(chance.between(0.4, 1.1)))
    noise = chance.clouds(size, 1.3)[..., None] * chance.between(1, 5)
    noise = noise + np.dstack([chance.clouds(size, 6) for _ in range(3)]) * chance.between(0.3, 1.8)
    photo = image_of(np.asarray(soft) * light[..., None] * tint + noise)
    return photo.filter(ImageFilter.UnsharpMask(2, chance.whole(0, 90), 2))


def on_a_table(chance: Chance, page: Image.Image) -> Image.Image:
    """The page seen at an angle, on wood, cloth or a pale desk. A corner may be out of view."""
    size = page.size
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
    lean = square @ (chance.between(-0.06, 0.06), chance.between(-0.2, 0.02))
    seen = square / (1 + lean[:, None]) * size * chance.between(0.34, 0.43)
    turn = chance.between(-0.17, 0.17)
    seen = seen @ np.array([(np.cos(turn), np.sin(turn)), (-np.sin(turn), np.cos(turn))])
    corners = seen - seen.mean(axis=0) + np.array(size) / 2
    colour = chance.pick([(150, 105, 60), (85, 55, 35), (200, 170, 125), (50, 55, 70), (205,) * 3])
    grain = chance.clouds(size, chance.pick([3, 300, 500]), 4) + chance.clouds(size, 600, 50)
    table = Canvas(size, colour, smooth=False)
    table.image.paste(image_of(np.array(colour) * (1 + 0.06 * grain[..., None])))
    table.polygon(corners + 4, tuple(int(level * 0.6) for level in colour))
    slant = _perspective(corners, (square + 1) / 2 * size)
    sheet = page.convert("RGBA").transform(
        size, Image.Transform.PERSPECTIVE, slant, Image.Resampling.BICUBIC
    )
    table.image.paste(sheet, mask=sheet)
    if chance.happens(0.35):
        pen = rectangle(corners[1:3].mean(axis=0) + 25, np.array([0.98, 0.2]), 14, size[1] * 0.45)
        table.polygon(pen, chance.colour())
    return table.finished()


def _perspective(seen: Floats, flat: Floats) -> list[float]:
    """Pillow's eight numbers, which take each corner as seen to its place on the page."""
    rows = []
    for (x, y), (u, v) in zip(seen, flat, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return [float(number) for number in np.linalg.solve(np.array(rows), flat.ravel())]


def _shadow(chance: Chance, size: Size) -> Floats:
    """The shadow of the phone and the hand that holds it, from 0 to 1."""
    canvas = Canvas(size, (0,), smooth=False)
    middle = np.array([chance.between(0, 1), chance.between(0.75, 1.05)]) * size
    canvas.polygon(rectangle(middle, np.array([0.95, 0.3]), size[0] * 0.3, size[1] * 0.7), (255,))
    canvas.polygon(blob(chance, np.add(middle, (0, size[1] * 0.15)), size[0] * 0.22), (255,))
    blurred = canvas.finished().filter(ImageFilter.GaussianBlur(chance.pick([4, 12, 35])))
    return np.asarray(np.asarray(blurred) / 255)
