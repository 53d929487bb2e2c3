from math import cos, sin, tau
from random import Random

import pytest

from maps.importers.drawing import MAX_POINTS, MAX_SHAPES
from tests.maps.importers.files import (
    BOX,
    FIXTURES,
    FRAME,
    SAMPLES,
    SVG,
    boxes,
    needs_samples,
    read,
    refusal,
    seen,
    svg,
)

PEN = 'fill="none" stroke="black"'


def test_a_file_gives_its_title_and_its_lines_with_the_longest_first():
    drawing = read(SVG)
    assert (drawing.source, drawing.title, drawing.size[0]) == ("svg", "Côte", 1000)
    assert [shape.closed for shape in drawing.shapes] == [True, True, True]
    assert boxes(drawing)[0] == (0, 0, 1000, round(drawing.size[1]))


@pytest.mark.parametrize(
    "body",
    [
        BOX,
        '<rect x="10%" y="20%" width="30%" height="75pt" rx="20"/>',
        '<ellipse cx="250" cy="250" rx="150" ry="50"/>',
        '<polygon points="100,200 400,200 400,300"/>',
        '<line x1="100" y1="200" x2="400" y2="300" stroke="red"/>',
        '<path d="m100 250a150 50 0 11300 0 150 50 0 11-300 0"/>',
        '<g transform="translate(100,200)"><rect width="3" height="1" transform="scale(100)"/></g>',
        '<rect x="100" y="200" width="100" height="300" transform="rotate(-90 150 250)"/>',
        '<rect width="3" height="1" transform="matrix(100 0 0 -100 100 300)"/>',
        '<defs><rect id="a" width="300" height="100"/></defs><use href="#a" x="100" y="200"/>',
        '<symbol id="a" viewBox="0 0 3 1"><rect width="3" height="1"/></symbol>'
        '<use xlink:href="#a" x="100" y="100" width="300" height="300"/>',
        '<svg x="100" y="200" width="300" height="100" viewBox="0 0 1 1" '
        'preserveAspectRatio="none"><rect width="1" height="1"/></svg>',
        f'<g visibility="hidden"><g visibility="visible">{BOX}</g></g>',
        f'<style>rect {{fill: none}} .a rect {{fill: red}}</style><g class="b a">{BOX}</g>',
        f"<style>@media print {{rect {{display: none}}}}</style>{BOX}",
        f'<switch><foreignObject requiredExtensions="ai"/>{BOX}<circle r="50"/></switch>',
        f'<mask id="m" fill="white">{BOX}</mask><g mask="url(#m)">{BOX}</g>',
        f'<g fill="rgb(0,0,0)" opacity="0.1">{BOX}</g>',
    ],
)
def test_a_shape_is_where_a_browser_shows_it(body):
    assert seen(body) == [(100, 200, 400, 300)]


@pytest.mark.parametrize(
    "body",
    [
        *(
            f"<g {how}>{BOX}</g>"
            for how in [
                'display="none"',
                'style="display: NONE"',
                'visibility="hidden"',
                'opacity="0"',
                'fill="none"',
                'fill="#ff000000"',
                'fill="rgba(9, 9, 9, 0)"',
                'fill-opacity="0.0"',
                'fill="none" stroke="red" stroke-width="0"',
                'fill="none" stroke="red" stroke-opacity="0"',
                'transform="translate(2000)"',
                'transform="scale(0)"',
            ]
        ),
        *(
            f"<{tag}>{BOX}</{tag}>"
            for tag in ["defs", "mask", "marker", "symbol", "pattern", "clipPath", "metadata"]
        ),
        f"<switch><g/>{BOX}</switch>",
        f'<style>/* a */ .off {{display: none}}</style><g class="off" display="inline">{BOX}</g>',
        f'<style>#a {{opacity: 0 !important}}</style><g id="a" style="opacity: 1">{BOX}</g>',
        f'<clipPath id="c"><circle r="50"/></clipPath><g clip-path="url(#c)">{BOX}</g>',
    ],
)
def test_what_cannot_be_seen_is_left_out(body):
    assert seen(body) == []


def test_a_clone_takes_its_paint_from_where_it_is_used():
    original = f'<g fill="none"><g id="a">{BOX}</g></g>'
    assert seen(f'{original}<use href="#a" y="500"/>') == [(100, 700, 400, 800)]


@pytest.mark.parametrize("background", ['width="100%" height="100%"', 'width="500" height="400"'])
def test_a_background_is_dropped(background):
    drawing = read(svg(f'<rect {background} fill="white"/>{BOX}'))
    assert boxes(drawing) == [(0, 0, 1000, 333)]


def test_a_rectangular_wall_is_no_background():
    drawing = read(svg(f'<rect width="500" height="400" fill="grey" stroke="black"/>{BOX}'))
    assert len(drawing.shapes) == 2


def arc(first, last, radius=400):
    angles = [tau * step / 60 for step in range(first, last + 1)]
    return " ".join(f"{500 + radius * cos(a):.2f},{500 + radius * sin(a):.2f}" for a in angles)


def polylines(*lines, width=4):
    return "".join(f'<polyline points="{line}" {PEN} stroke-width="{width}"/>' for line in lines)


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(polylines(arc(20, 45), arc(0, 20), arc(45, 60)), id="fragments"),
        pytest.param(polylines(arc(0, 30), arc(30, 60, 403)), id="small gaps"),
        pytest.param(polylines(*(arc(n, n + 1) for n in range(60))) * 2, id="segments, twice"),
        pytest.param(polylines(arc(0, 60), width=20) + polylines(arc(7, 67, 397)), id="two pens"),
        pytest.param(polylines(arc(0, 60), arc(0, 25, 401), arc(25, 60, 401)), id="sectors"),
        pytest.param(polylines(arc(0, 40), arc(40, 60), arc(0, 9), arc(9, 40)), id="shared ends"),
        pytest.param(polylines(arc(0, 64)), id="overshoot"),
        pytest.param(polylines(arc(0, 33), arc(30, 62)), id="overlapping fragments"),
    ],
)
def test_one_loop_is_one_shape_however_it_was_drawn(body):
    assert [shape.closed for shape in read(svg(body)).shapes] == [True]


def test_two_walls_stay_two_shapes():
    assert len(read(svg(polylines(arc(0, 60), arc(0, 60, 385)))).shapes) == 2


def test_fragments_go_straight_on_at_a_crossing():
    lobes = "M500 500L900 300V700L500 500M500 500L100 300V700L500 500"
    (eight,) = read(svg(f'<path d="{lobes}" {PEN}/>')).shapes
    assert (len(eight.points), eight.closed) in {(4, True), (5, True)}


def test_a_sketched_shape_is_one_line_without_its_shading():
    edges = "M0 0L301 2M2 -1L299 -2M300 1L302 199M299 -1L298 202M300 200L1 2M301 203L-2 0"
    shape = f'<g {PEN}><path d="M90 20L200 20M90 21L200 22"/><path d="{edges}"/></g>'
    drawing = read(svg(f"<!-- svg-source:excalidraw -->{shape}"))
    assert [shape.closed for shape in drawing.shapes] == [True]


def test_a_sketched_freehand_loop_is_a_line_and_not_its_outline():
    back = " ".join(reversed(arc(0, 60, 396).split()))
    drawing = read(svg(f'<!-- svg-source:excalidraw --><path d="M{arc(0, 60)} {back}Z"/>'))
    assert [(len(shape.points) < 70, shape.closed) for shape in drawing.shapes] == [(True, True)]


def test_a_busy_drawing_keeps_its_longest_shapes_within_the_limits():
    dots = (f'<circle cx="{n % 30 * 33}" cy="{n // 30 * 33}" r="12"/>' for n in range(600))
    random = Random(1)
    scribble = " ".join(f"{n / 25},{800 + random.random() * 9:.1f}" for n in range(25_000))
    drawing = read(svg("".join(dots) + polylines(scribble)))
    assert len(drawing.shapes) == MAX_SHAPES
    assert sum(len(shape.points) for shape in drawing.shapes) <= MAX_POINTS


def clones(levels, each):
    uses = (f'<use href="#n{level}"/>' * each for level in range(levels))
    groups = (f'<g id="n{level}">{inside}</g>' for level, inside in enumerate([BOX, *uses]))
    return svg("".join(groups))


def with_entities(declarations, body=BOX):
    return f"<!DOCTYPE svg [{declarations}]>{svg(body)}"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (svg('<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>'), "clone_cycle"),
        (svg('<use id="a" href="#a"/>'), "clone_cycle"),
        (clones(9, each=10), "too_many_elements"),
        (clones(60, each=1), "too_deep"),
        (svg("<g/>" * 20_000), "too_many_elements"),
        (svg("<g>" * 100 + "</g>" * 100), "too_deep"),
        (svg(BOX + " " * 5 * 2**20), "too_large"),
        (svg(f'<path d="M0 0{"l1 1" * 240_000}"/>'), "too_complex"),
        (with_entities('<!ENTITY a "x"><!ENTITY b "&a;&a;">'), "svg_entities"),
        (with_entities('<!ENTITY a SYSTEM "other.svg">'), "svg_entities"),
        (with_entities(f'<!ENTITY a "{"x" * 999}">'), "svg_entities"),
        (with_entities(f'<!ENTITY a "{"x" * 400}">', "&a;" * 99_999), "svg_entities"),
        (svg(BOX)[:-3], "broken_svg"),
        (svg('<path d="M0 0L5 5C1 2"/>'), "broken_svg"),
        (svg(""), "no_lines"),
        (svg('<image href="photo.png"/>'), "no_lines"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_svg_is_refused_with_its_cause(text, code):
    assert refusal(text).code == code


def test_an_svg_may_be_as_deep_as_the_limit():
    assert read(svg("<g>" * 98 + BOX + "</g>" * 98)).shapes


def test_short_entities_are_expanded():
    text = with_entities('<!ENTITY off "display:none">', f'{FRAME}<g style="&off;">{BOX}</g>')
    assert len(read(text).shapes) == 1


def declared(encoding, text):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'.encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("windows-1251", "Лесная петля"),
        ("KOI8-R", "Петля"),
        ("ISO-8859-2", "Łódź"),
        ("Shift_JIS", "鈴鹿サーキット"),
    ],
)
def test_a_declared_code_page_is_honoured(encoding, title):
    assert read(declared(encoding, svg(f"<title>{title}</title>{BOX}"))).title == title


@pytest.mark.parametrize("name", ["utf-16", "utf-32", "us-ascii", "unheard-of", "hex", "rot13"])
def test_a_declared_encoding_that_cannot_be_right_is_ignored(name):
    assert read(SVG.replace("utf-8", name)) == read(SVG)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_a_declared_code_page(encoding):
    assert read(SVG.replace("utf-8", "ISO-8859-1").encode(encoding)) == read(SVG)


def test_a_file_saved_in_windows_1251_has_its_title():
    assert read((FIXTURES / "windows-1251.svg").read_bytes()).title == "Лесное кольцо"


@pytest.mark.parametrize("encoding", ["windows-1251", "utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["a", "я"])
def test_the_limit_on_entities_holds_in_every_encoding(encoding, name):
    text = with_entities(f'<!ENTITY {name} "{"x" * 400}">', f"&{name};" * 30_000)
    assert refusal(declared(encoding, text)).code == "svg_entities"


def test_the_limit_on_size_holds_in_a_code_page():
    assert refusal(declared("windows-1251", svg(BOX + " " * 5 * 2**20))).code == "too_large"


def test_other_files_are_never_opened(tmp_path):
    (other := tmp_path / "other.svg").write_text(svg(f'<g id="a">{BOX}</g>'))
    (types := tmp_path / "types.dtd").write_text("not a DTD")
    body = f'{FRAME}<use href="{other}#a"/><image href="{other}"/>'
    assert len(read(f'<!DOCTYPE svg SYSTEM "{types}">{svg(body)}').shapes) == 1


@needs_samples
@pytest.mark.parametrize(
    ("name", "loops", "lines"),
    [
        ("monza", 1, 0),
        ("monaco-stroked-twice", 1, 0),
        ("suzuka", 1, 0),
        ("austria-with-sectors", 1, 0),
        ("inkscape-hidden", 1, 3),
        ("inkscape-clones", 8, 0),
        ("illustrator-entities", 2, 12),
        ("outlined-strokes", 7, 0),
        ("excalidraw", 2, 10),
    ],
)
def test_real_files_show_their_visible_lines(name, loops, lines):
    shapes = read((SAMPLES / f"drawings/{name}.svg").read_bytes()).shapes
    assert sorted(shape.closed for shape in shapes) == [False] * lines + [True] * loops
