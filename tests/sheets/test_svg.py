import re
from xml.etree import ElementTree

from django.conf import settings

from sheets.inks import COLOURS
from sheets.scene import Label, Path, Scene, Style
from sheets.svg import render

PEN = Style("line", stroke="seat", width=1)


def test_text_stays_text():
    text = '</text><script>"é" & 🏁</script>'
    scene = Scene((10, 10), [Label(Style("note", fill="graphite"), text, (5, 5), 1)])
    drawing = ElementTree.fromstring(render(scene, text))
    assert drawing.get("aria-label") == drawing[-1].text == text


def test_sixteenths_are_drawn_exactly():
    scene = Scene((150, 150), [Path(PEN, [[(149.9375, 0.0625), (2, 3)]], seat=0)])
    assert ElementTree.fromstring(render(scene, ""))[-1].get("d") == "M149.9375 0.0625 2 3"


def test_a_picture_has_its_own_inks_and_a_page_lends_its_own():
    scene = Scene((10, 10), [Path(PEN, [[(0, 0), (1, 1)]], seat=2)])
    assert f'stroke="{COLOURS["seat-2"]}"' in render(scene, "")
    assert 'stroke="var(--seat-2)"' in render(scene, "", themed=True)


def test_pages_and_pictures_use_the_same_inks():
    light, dark = (settings.BASE_DIR / "static/css/inks.css").read_text().split("@media")
    assert COLOURS.items() <= dict(re.findall(r"--([\w-]+): (#\w+);", light)).items()
    assert set(COLOURS) <= set(re.findall(r"--([\w-]+):", dark))
