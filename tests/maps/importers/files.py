"""Small files in each format that is read, and ways to look at what comes of them."""

import json
from pathlib import Path

import pytest

from maps.importers import Unreadable, read_file
from phrases import Phrase

SAMPLES = Path(__file__).parents[4] / "shared/samples"
FIXTURES = Path(__file__).parent / "fixtures"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are not here")

ELBOW = """\
#########
######FF#
######..#
#S......#
#S......#
#########
"""
GRIDS = {
    "track": "dim: 6 9\n" + ELBOW.translate(str.maketrans("#SF", "xsg")),
    "racetrack": "maxCost 50\n---\n" + ELBOW.translate(str.maketrans("#.SF", "@ sf")),
    "course-work": "6,9\n" + ELBOW,
    "karopapier": ELBOW.translate(str.maketrans("#.", "XO")),
}

LOOP = [[10, 60], [10.02, 60], [10.02, 60.01], [10.01, 60.01], [10, 60.005], [10, 60]]
GEOJSON = json.dumps(
    {
        "type": "FeatureCollection",
        "name": "export-3",
        "features": [
            {"type": "Feature", "properties": None, "geometry": None},
            {
                "type": "Feature",
                "properties": {"Name": "Sjøbanen"},
                "geometry": {"type": "LineString", "coordinates": LOOP},
            },
        ],
    },
    indent=1,
    ensure_ascii=False,
)

_FIXES = "\n".join(f'<trkpt lat="{y}" lon="{x}"><ele>4</ele></trkpt>' for x, y in LOOP)
GPX = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Watch" xmlns="http://www.topografix.com/GPX/1/1">
<trk><name>Sjøbanen</name><trkseg>
{_FIXES}
</trkseg></trk>
</gpx>
"""

SVG = """\
<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns;" xmlns:xlink="http://www.w3.org/1999/xlink" width="20cm" viewBox="0 0 200 120">
  <title>Côte</title>
  <style>g > .pen, #none { fill: none; stroke: rgb(0, 0, 0); stroke-width: 2px }</style>
  <defs>
    <clipPath id="frame"><rect width="100%" height="120"/></clipPath>
    <symbol id="rock" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>
  </defs>
  <rect width="200" height="120" rx="2" fill="#fff"/>
  <g clip-path="url(#frame)" transform="translate(5 5) rotate(2, 100, 60) scale(.9)">
    <path class="pen" d="M40 10H160a30 50 0 010 100L100 110"/>
    <path class="pen" d="m100 110-60 0C0 110 10 80 10 60Q10 10 30 10T40 10"/>
    <polygon points="60,50 70,50 65,60" style="opacity: .5"/>
    <use xlink:href="#rock" x="120" y="50" width="10" height="10"/>
  </g>
</svg>
"""
FRAME = '<path d="M0 0H1000V1000H0z" fill="none" stroke="red"/>'
"""With this in a file, the drawing's units are the file's."""
BOX = '<rect x="100" y="200" width="300" height="100"/>'


def read(text):
    return read_file(text.encode() if isinstance(text, str) else text)


def refusal(text):
    with pytest.raises(Unreadable) as raised:
        read(text)
    assert isinstance(raised.value.message, Phrase)
    return raised.value


def boxes(drawing):
    """Each shape's left, top, right and bottom."""
    return [
        tuple(round(edge(axis)) for edge in (min, max) for axis in zip(*shape.points, strict=True))
        for shape in drawing.shapes
    ]


def svg(body, root='viewBox="0 0 1000 1000"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def seen(body):
    return boxes(read(svg(FRAME + body)))[1:]
