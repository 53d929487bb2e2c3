import json

import pytest

from tests.maps.importers.files import GEOJSON, LOOP, boxes, read, refusal


def geometry(name, coordinates):
    return json.dumps({"type": name, "coordinates": coordinates})


def test_a_degree_of_longitude_is_half_as_long_at_sixty_north():
    assert read(GEOJSON).size == pytest.approx((1000, 1000), rel=0.003)


def test_north_is_up_and_east_is_right():
    (shape,) = read(geometry("LineString", [[0, 0], [0, 0.01], [0.005, 0.01]])).shapes
    assert [(round(x, -1), round(y)) for x, y in shape.points] == [(0, 1000), (0, 0), (500, 0)]


def test_the_title_is_the_features_name():
    assert read(GEOJSON).title == "Sjøbanen"


@pytest.mark.parametrize(
    ("name", "coordinates"),
    [
        ("LineString", [[*position, 35.5] for position in LOOP]),
        ("MultiLineString", [LOOP[:3], LOOP[:1:-1]]),
        ("MultiLineString", [LOOP, LOOP[::-1], LOOP[1:3]]),
        ("Polygon", [LOOP]),
        ("MultiPolygon", [[LOOP]]),
        ("LineString", [[(x + 349.99) % 360 - 180, y] for x, y in LOOP]),
    ],
)
def test_any_geometry_of_a_loop_gives_that_loop(name, coordinates):
    drawing = read(geometry(name, coordinates))
    assert [(len(shape.points), shape.closed) for shape in drawing.shapes] == [(5, True)]
    assert boxes(drawing) == boxes(read(GEOJSON))


def test_metres_are_not_projected():
    line = [[500_000, 6_000_000], [500_800, 6_000_400]]
    assert read(geometry("LineString", line)).size == (1000, 500)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (geometry("Point", [1, 2]), "no lines"),
        (geometry("LineString", [[1, 2], [1, 2]]), "no visible lines"),
        (geometry("Polygon", LOOP), "not the lists"),
        (geometry("LineString", [[1, 2], [3, "4"]]), "two numbers"),
        (geometry("LineString", [[1, 2], [3, float("nan")]]), "two numbers"),
        (geometry("LineString", [[34.8, 136.5], [34.9, 136.6]]), "longitude before"),
        (geometry("MultiLineString", [[]] * 20_001), "more than 20,000 lines"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_geojson_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text).message


def test_a_position_that_is_not_two_numbers_is_quoted():
    text = '{"type": "LineString", "coordinates": [[10, 60], ["10.5", "60"]]}'
    assert 'one is ["10.5", "60"]' in refusal(text).message
