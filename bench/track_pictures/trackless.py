"""Pictures with no track in them, which should be refused or doubted."""

import numpy as np
from PIL import Image

from bench.track_pictures import camera, scenery
from bench.track_pictures.canvas import Canvas, image_of
from bench.track_pictures.chance import Chance, Size
from bench.track_pictures.sketches import TOOLS, Hand, paper

WORDS = ["milk", "eggs", "call the garage", "Tuesday 4pm", "2 x 14 = 28", "bread and butter"]


def notes(chance: Chance, size: Size) -> Image.Image:
    hand = Hand(chance, size, TOOLS[chance.pick(["pen", "pencil"])])
    for down in np.linspace(0.1, 0.9, chance.whole(5, 12)):
        at = np.array([chance.between(0.3, 0.6), down]) * size
        hand.write(at, f"{chance.pick(WORDS)}, {chance.pick(WORDS)}", 42)
        if chance.happens(0.3):
            hand.stroke(np.add(at, [(-220, 28), (200, 32)]), 2)
    return camera.photographed(chance, hand.onto(paper(chance, size)))


def doodles(chance: Chance, size: Size) -> Image.Image:
    hand = Hand(chance, size, TOOLS[chance.pick(["pen", "pencil", "marker"])])
    for _ in range(chance.whole(5, 14)):
        shape = scenery.blob(chance, chance.place(size), chance.between(20, 110))
        shape = shape[:: chance.pick([1, 1, 15, 20])]
        hand.stroke(np.vstack([shape, shape[:1]]))
    return camera.photographed(chance, hand.onto(paper(chance, size)))


def landscape(chance: Chance, size: Size) -> Image.Image:
    """Hills under a cloudy sky."""
    sky = np.add((120, 165, 225), np.maximum(chance.clouds(size, 200, 70), 0)[..., None] * 60)
    canvas = Canvas(size, scenery.WHITE, smooth=False)
    canvas.image.paste(image_of(sky))
    for height in (0.4, 0.58, 0.8):
        ridge = size[1] * (height + 0.05 * chance.wave(size[0], 70))
        hill = scenery.texture(chance, size, chance.near((80, 115, 70), 40), 0.12)
        below = np.arange(size[1])[:, None] > ridge
        canvas.image.paste(hill, mask=Image.fromarray(below))
    return canvas.finished()


def chart(chance: Chance, size: Size) -> Image.Image:
    """A screenshot of a bar chart with labels."""
    canvas = Canvas(size, scenery.WHITE)
    colour = chance.colour()
    for x in np.linspace(0.15, 0.85, chance.whole(4, 9)):
        top = chance.between(0.2, 0.7)
        bar = np.array([(x - 0.03, top), (x + 0.03, top), (x + 0.03, 0.85), (x - 0.03, 0.85)])
        canvas.polygon(bar * size, colour)
        canvas.text(np.array([x, 0.9]) * size, str(chance.whole(1990, 2030)), 18, scenery.BLACK)
    canvas.line(np.array([(0.08, 0.1), (0.08, 0.85), (0.95, 0.85)]) * size, scenery.BLACK, 2)
    return canvas.finished()
