"""The SVG importer finds lines where Chromium draws them."""

from base64 import b64encode
from io import BytesIO

import numpy as np
import pytest
import shapely
from PIL import Image

from tests.maps.importers.svg_cases import CASES

pytestmark = pytest.mark.slow

DRAW = """async (address) => {
  const image = new Image();
  image.src = address;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").drawImage(image, 0, 0);
  return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}"""


def ink(page, case):
    """The middles of the pixels that Chromium paints."""
    address = f"data:image/svg+xml;base64,{b64encode(case.file.encode()).decode()}"
    picture = Image.open(BytesIO(bytes(page.evaluate(DRAW, address))))
    return np.argwhere(np.asarray(picture.getchannel("A")) > 100)[:, ::-1] + 0.5


def agrees(case, pixels):
    lines = shapely.MultiLineString(case.lines()).segmentize(2)
    box = [*pixels.min(axis=0), *pixels.max(axis=0)]
    apart = shapely.hausdorff_distance(lines, shapely.multipoints(pixels))
    return apart < 4 and np.allclose(box, case.box, atol=2)


def test_every_line_is_where_chromium_draws_it(browser):
    page = browser.new_page()
    assert [case.markup for case in CASES if not agrees(case, ink(page, case))] == []
