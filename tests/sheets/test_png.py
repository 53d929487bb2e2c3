from io import BytesIO

from PIL import Image, ImageColor

from sheets.inks import COLOURS
from sheets.png import render
from sheets.scene import Path, Scene, Style

PAPER, BLUE = (ImageColor.getrgb(COLOURS[ink]) for ink in ("paper", "seat-0"))


def square(low, high):
    return [(low, low), (high, low), (high, high), (low, high)]


def picture(*items):
    return Image.open(BytesIO(render(Scene((100, 100), items), 100)))


def test_rings_are_filled_even_odd():
    ring = picture(Path(Style("a", fill="seat"), [square(10, 90), square(40, 60)], True, seat=0))
    assert [ring.getpixel((x, 50)) for x in (5, 25, 50)] == [PAPER, BLUE, PAPER]


def test_dashes_carry_on_round_a_corner_and_off_the_sheet():
    pen = Style("a", stroke="seat", width=4, dash=(20, 20))
    line = picture(Path(pen, [[(0, 10), (30, 10), (30, 500)]], seat=0))
    assert [line.getpixel(at) for at in ((10, 10), (25, 10), (30, 15), (30, 30))] == [
        BLUE,
        PAPER,
        PAPER,
        BLUE,
    ]
