"""From a picture to a map, with default choices."""

import subprocess
import sys

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps

from bench.track_pictures import picture
from maps.importers import Unreadable, map_from, read_file
from maps.importers.builders import build, default_choices
from maps.importers.drawing import Hints
from rules.documents import read_map
from tests.maps.importers.files import FIXTURES, SAMPLES, needs_samples
from tests.maps.importers.overlap import overlap
from tests.maps.importers.photos import SIZE, eight, page, photo, ring, saved, walls

PICTURES = FIXTURES / "pictures"
LAPS = {
    "grey-road-on-grass.png": "bean",
    "black-road-on-grass.jpg": "wave",
    "white-road-on-black.png": "boot",
    "chalk-on-board.jpg": "bean",
    "pale-pencil.jpg": "wave",
    "doubled-walls.jpg": "boot",
    "dashed-walls.jpg": "bean",
    "dotted-walls.jpg": "wave",
    "dark-squared-paper.jpg": "boot",
    "clean-track.bmp": "bean",
    "clean-track.webp": "bean",
    "fifty-megapixels.jpg": "boot",
}
GRASS, GREY = (70, 150, 60), (110, 110, 115)
slow = pytest.mark.slow


def imported(content, kind="racetrack"):
    document, doubts = map_from(content, kind)
    assert read_map(document).playable
    return document, [problem.code for problem in doubts]


def painted(*lines, width=90, ground=GRASS, road=GREY):
    image = Image.new("RGB", SIZE, ground)
    for line in lines:
        area = shapely.LineString(line).segmentize(3)
        for at in area.coords:
            ImageDraw.Draw(image).circle(at, width / 2, road)
    return image


def true_mask(*lines, width=90):
    return painted(*lines, width=width, ground="black", road="white")


def share_of_sheet(document, points):
    return np.mean(points, axis=0) / document["size"]


@slow
@pytest.mark.parametrize("name", LAPS)
def test_a_painted_or_drawn_circuit_becomes_that_lap(name):
    document, doubts = imported((PICTURES / name).read_bytes())
    assert overlap(document, Image.open(PICTURES / f"masks/{LAPS[name]}.png")) > 0.8
    assert "line" in document["finish"]
    assert not doubts


@slow
def test_a_shopping_list_is_doubtful():
    assert imported((PICTURES / "no-track.jpg").read_bytes())[1] == ["doubtful_import"]


def test_small_dots_are_spots():
    document, doubts = imported((PICTURES / "six-dots.jpg").read_bytes(), "sprouts")
    assert (len(document["spots"]), doubts) == (6, [])


@pytest.mark.parametrize("x", [3, SIZE[0] - 4])
def test_a_dot_that_the_pictures_edge_cuts_is_no_error(x):
    sheet = Image.new("L", SIZE, 255)
    for at in [(300, 300), (600, 600), (900, 300)]:
        ImageDraw.Draw(sheet).circle(at, 7, 0)
    ImageDraw.Draw(sheet).rectangle((x - 3, 440, x + 3, 456), 0)
    assert len(read_file(saved(sheet), hints=Hints(kind="sprouts")).shapes) >= 3


def test_spots_among_other_marks_are_doubtful():
    sheet = page([eight()], filled=[ring(100, y, 9, 9) for y in (100, 400, 800)])
    assert imported(saved(sheet), "sprouts")[1] == ["doubtful_import"]


def test_a_mazes_border_is_a_wall_and_buries_nothing():
    document, doubts = imported((PICTURES / "maze.png").read_bytes(), "spacewars")
    assert len(document["terrain"]) > 4
    assert not any(each["closed"] for each in document["terrain"])
    assert not doubts


def test_chalk_asteroids_are_read_as_ink_ones_are():
    rocks = page([ring(300, 300, 60, 50), ring(800, 600, 80, 70)])
    document, _ = imported(saved(ImageOps.invert(rocks)), "spacewars")
    assert [each["closed"] for each in document["terrain"]] == [True, True]


@pytest.mark.parametrize(("x", "share"), [(200, 0.1), (1000, 0.9)])
def test_a_drawn_start_line_is_used(x, share):
    image = painted(ring(600, 450, 400, 300))
    on_road = (np.asarray(image)[450] == GREY).all(axis=1) & (abs(np.arange(1200) - x) < 200)
    ImageDraw.Draw(image).rectangle(
        (np.flatnonzero(on_road)[0], 440, np.flatnonzero(on_road)[-1], 460), "white"
    )
    document, _ = imported(saved(image))
    assert share_of_sheet(document, document["finish"]["line"]) == pytest.approx(
        (share, 0.5), abs=0.1
    )


@slow
@pytest.mark.parametrize("x", [200, 1000])
def test_a_sprint_starts_at_the_end_that_has_the_line(x):
    image = painted([(200, 800), (200, 150), (1000, 150), (1000, 800)])
    ImageDraw.Draw(image).rectangle((x - 45, 700, x + 45, 720), "white")
    document, _ = imported(saved(image))
    assert (share_of_sheet(document, document["starts"])[0] < 0.5) == (x == 200)
    assert (share_of_sheet(document, document["finish"]["area"][0])[0] > 0.5) == (x == 200)


@slow
@pytest.mark.parametrize("width", [6, 70])
def test_a_figure_eight_gets_checkpoints(width):
    document, doubts = imported(saved(painted(eight(), width=width, ground="white", road="black")))
    assert document["checkpoints"]
    assert not doubts


@slow
def test_one_thin_line_is_the_middle_of_the_road():
    line = ring(600, 450, 440, 320)
    document, doubts = imported(photo(page([line]), 1)[0])
    assert (len(document["road"]), doubts) == (2, [])


@slow
def test_a_road_may_run_along_the_pictures_edge():
    line = [(70, 70), (1130, 70), (1130, 830), (70, 830), (70, 70)]
    mask = Image.new("L", SIZE, 255)
    ImageDraw.Draw(mask).polygon(shapely.Polygon(line).buffer(-70).exterior.coords[:], 0)
    document, _ = imported(saved(ImageOps.expand(mask, 4)))
    assert overlap(document, mask) > 0.8


@slow
def test_the_kerb_round_a_sprint_is_not_taken_for_a_lap_without_a_doubt():
    document, doubts = imported(picture(205).content)
    assert "line" not in document["finish"] or doubts == ["doubtful_import"]


@slow
@pytest.mark.parametrize("ground", ["white", (230, 230, 230)])
def test_a_road_with_four_straight_sides_is_not_taken_for_a_page(ground):
    outer = shapely.Polygon([(330, 120), (870, 120), (1120, 800), (80, 800)])
    mask = Image.new("L", SIZE)
    for area, grey in ((outer, 255), (outer.buffer(-80), 0)):
        ImageDraw.Draw(mask).polygon(area.exterior.coords[:], grey)
    image = Image.new("RGB", SIZE, ground)
    image.paste((150, 150, 150), mask=mask)
    document, _ = imported(saved(image))
    assert overlap(document, mask) > 0.85


@slow
def test_a_tiny_picture_is_read():
    mask = true_mask(ring(600, 450, 400, 300), width=120)
    document, doubts = imported(saved(mask.resize((60, 45), Image.Resampling.NEAREST)))
    assert overlap(document, mask) > 0.8
    assert not doubts


@slow
@pytest.mark.parametrize(
    ("desk", "board"),
    [((70, 70, 70), False), ((255, 235, 190), False), ((150, 105, 60), True)],
    ids=["dark desk", "pale desk", "blackboard"],
)
def test_a_slanted_page_is_straightened(desk, board):
    outer, inner = walls(2)
    mask = Image.new("L", SIZE)
    for wall, grey in ((outer, 255), (inner, 0)):
        ImageDraw.Draw(mask).polygon([tuple(point) for point in wall], grey)
    corners = [(330, 160), (870, 160), (1150, 820), (50, 820)]
    rows = [
        row
        for (x, y), (u, v) in zip(corners, [(0, 0), (1200, 0), SIZE, (0, 900)], strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    back = np.linalg.solve(rows, [0, 0, 1200, 0, 1200, 900, 0, 900])
    sheet = page([outer, inner]).convert("RGB")
    slanted = (ImageOps.invert(sheet) if board else sheet).transform(
        SIZE, Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR, fillcolor=desk
    )
    drawing = read_file(saved(slanted))
    assert np.array(drawing.corners) * 1.2 == pytest.approx(np.array(corners), abs=25)
    choices = default_choices(drawing, None)
    assert overlap(build(drawing, choices), mask) > 0.85
    assert overlap(build(drawing.model_copy(update={"corners": None}), choices), mask) < 0.7


@pytest.mark.parametrize(
    "hints",
    [Hints(at=(750, 258)), Hints(corners=((520, 100), (990, 100), (990, 650), (520, 650)))],
)
def test_a_tap_or_a_crop_chooses_between_two_roads(hints):
    image = painted(ring(300, 450, 220, 340), ring(900, 450, 170, 150), width=60)
    road = read_file(saved(image), hints=hints).roads[0]
    assert [np.min(wall.points, axis=0)[0] > 520 for wall in road.shapes] == [True, True]


def test_corners_that_cross_are_refused():
    with pytest.raises(Unreadable, match="make no page"):
        read_file(saved(page([])), hints=Hints(corners=((0, 0), (900, 700), (900, 0), (0, 700))))


def test_the_server_does_not_load_what_only_reads_pictures():
    code = "import sys, maps.importers; print({'scipy', 'pypdfium2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@slow
@needs_samples
@pytest.mark.parametrize("name", ["painted-track.png", "hatched-track.png"])
def test_a_real_painted_road_becomes_a_sprint_from_its_chequered_line(name):
    colours = np.asarray(Image.open(SAMPLES / "pictures/painted-track.png").convert("RGB"))
    off_road = (colours == (0, 0, 255)).all(axis=2) | (colours == (255, 255, 0)).all(axis=2)
    document, _ = imported((SAMPLES / "pictures" / name).read_bytes())
    assert overlap(document, Image.fromarray(~off_road)) > 0.8
    assert share_of_sheet(document, document["starts"]) == pytest.approx((0.1, 0.82), abs=0.1)


@slow
@needs_samples
def test_a_real_pencil_photo_is_a_lap_and_real_doodles_are_doubtful():
    document, doubts = imported((SAMPLES / "pictures/pencil-track-photo.jpg").read_bytes())
    assert (len(document["road"]), "line" in document["finish"], doubts) == (2, True, [])
    doodles = (SAMPLES / "pictures/pen-shapes-on-ruled-paper.jpg").read_bytes()
    assert imported(doodles)[1] == ["doubtful_import"]
    assert len(imported(doodles, "spacewars")[0]["terrain"]) == 13
