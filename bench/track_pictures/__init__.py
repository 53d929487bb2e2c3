"""Seeded pictures of race tracks, in the styles that people have, each with its true road."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bench.track_pictures import camera, painted, sketches, trackless
from bench.track_pictures.canvas import mask_of
from bench.track_pictures.chance import Chance
from bench.track_pictures.layouts import layout

PAINTERS = {
    "game": painted.game,
    "clipart": painted.clip_art,
    "mask": painted.two_colour,
    "transparent": painted.transparent,
    "diagram": painted.diagram,
    "lineart": painted.line_art,
}
TRACKLESS = {
    "notes": trackless.notes,
    "doodles": trackless.doodles,
    "landscape": trackless.landscape,
    "chart": trackless.chart,
}
STYLES = [
    *["game", "pencil", "clipart", "mask", "pen", "game", "diagram", "marker", "transparent"],
    *["pencil", "game", "clipart", "lineart", "pen", "mask", "chalk", "game", "pencil", "clipart"],
    "none",
]
"""Seeds take these in turn, so that any twenty in a row have the same mix."""
SCREENS = [(800, 600), (1024, 768), (1280, 720), (900, 900), (640, 480), (1600, 900), (700, 1000)]
PAGES = [(1400, 1000), (1400, 1050), (1000, 1400), (1200, 900)]


@dataclass(frozen=True)
class Sample:
    content: bytes
    name: str
    style: str
    """A drawing photographed at an angle has "_slanted" after the name of its tool."""
    mask: Image.Image | None
    """White where the road is, in the frame of the unslanted page. Kerbs, verges and pit lanes
    are not road. None if there is no track."""
    lap: bool


def picture(seed: int) -> Sample:
    chance = Chance(seed)
    style = STYLES[seed % len(STYLES)]
    if style == "none":
        style = list(TRACKLESS)[seed // len(STYLES) % len(TRACKLESS)]
        content, ending = _saved(chance, TRACKLESS[style](chance, chance.pick(PAGES)), True)
        return Sample(content, f"{seed}-{style}-none.{ending}", style, None, False)
    lap = chance.happens(0.9 if style == "diagram" else 0.75)
    size = chance.pick(SCREENS if style in PAINTERS else PAGES)
    track = layout(chance, size, _width(chance, style), _unevenness(chance, style), lap)
    if style in PAINTERS:
        image = PAINTERS[style](chance, track)
        lossy = image.mode == "RGB" and chance.happens(0.3)
    else:
        image, lossy = sketches.sketch(chance, track, style), True
        if chance.happens(0.35):
            image, style = camera.on_a_table(chance, image), f"{style}_slanted"
        is_scan = style in ("pencil", "pen", "marker") and chance.happens(0.2)
        image = (camera.scanned if is_scan else camera.photographed)(chance, image)
    content, ending = _saved(chance, image, lossy)
    name = f"{seed}-{style}-{'lap' if lap else 'sprint'}.{ending}"
    return Sample(content, name, style, mask_of(track.road, size), lap)


def _width(chance: Chance, style: str) -> float:
    """The road's width, as a share of the picture's shorter side."""
    if style == "diagram":
        return chance.between(0.012, 0.03)
    return chance.between(*chance.pick([(0.035, 0.06), (0.06, 0.11), (0.06, 0.11), (0.11, 0.18)]))


def _unevenness(chance: Chance, style: str) -> float:
    """How much the road's width varies, as a share of it."""
    if style in sketches.TOOLS:
        return chance.between(0.07, 0.24)
    if style in ("mask", "lineart"):
        return chance.pick([0, 0.1, 0.25])
    return 0 if style == "diagram" else chance.pick([0, 0, 0, 0.15])


def _saved(chance: Chance, image: Image.Image, lossy: bool) -> tuple[bytes, str]:
    file = BytesIO()
    if lossy:
        image.save(file, "JPEG", quality=chance.whole(50, 92))
    else:
        image.save(file, "PNG", compress_level=3)
    return file.getvalue(), "jpg" if lossy else "png"
