import pytest
import shapely

from maps.importers.svg import style_sheets, styles
from tests.maps.importers.files import BOX, FIXTURES, read, refusal, seen, svg
from tests.maps.importers.svg_cases import CASES

TARGET = '<rect id="a:b" class="x y" data-name="a,b" x="100" y="200" width="300" height="100"/>'


def styled(sheet):
    return seen(f"<style>{sheet}</style><g><desc/><desc/>{TARGET}</g>")


@pytest.mark.parametrize(
    "sheet",
    [
        *(
            f"{selector} {{display: none}}"
            for selector in [
                "svg > g > .x.y",
                "RECT",
                r"#a\:b",
                '[data-name="a,b"]',
                "desc + rect",
                "desc ~ :last-child",
                ":root rect:not(.z)",
                "rect:nth-child(3)",
            ]
        ),
        '.x {font-family: "a}b;c"; display: none}',
        '.z {content: "/*"} .x {display: none}',
        '@import url("other.css"); .x {display: none}',
        ".x {display: none ! important; display: inline}",
        "g .x {fill: none} .x {fill: red}",
        ".x {fill: hsl(0 0% 0% / 0%)}",
        "rect:unknown {fill: red} .x {fill: none",
    ],
)
def test_a_rule_hides_what_it_selects(sheet):
    assert styled(sheet) == []


@pytest.mark.parametrize(
    "selector",
    [
        "rect:hover",
        "rect::before",
        "svg > rect",
        ".X",
        "rect, :unknown",
        "[*|id]",
        ":lang(a (b))",
        pytest.param("g " * 2_000 + "rect", id="long"),
    ],
)
def test_a_rule_that_selects_nothing_or_is_not_understood_is_passed_over(selector):
    assert styled(f"{selector} {{display: none}}") == [(100, 200, 400, 300)]


@pytest.mark.parametrize("colour", ["color()", "url(#gradient)", "var(--ink)"])
def test_a_paint_that_is_no_plain_colour_counts_as_visible(colour):
    assert styled(f"rect {{fill: {colour}}}") == [(100, 200, 400, 300)]


def test_a_selector_can_look_back_over_thousands_of_siblings():
    sheet = "<style>desc ~ rect {display: none}</style>"
    assert seen(f"{sheet}<desc/>{'<g/>' * 5_000}{BOX}") == []


@pytest.mark.parametrize(
    ("style", "box"),
    [
        ("transform: scaleX(2)", (200, 200, 800, 300)),
        ("transform: scaleY(200%)", (100, 400, 400, 600)),
        ("transform: translate(1in, 75pt)", (196, 300, 496, 400)),
        ("transform: translate3d(10%, 5%, 0)", (200, 250, 500, 350)),
        ("transform: skew(45deg, 0)", (300, 200, 700, 300)),
        ("transform: translateX(500px) rotate(.25turn)", (200, 100, 300, 400)),
        ("transform: translateX(500px) rotate(100grad)", (200, 100, 300, 400)),
        ("transform: rotate(3.14159rad); transform-origin: center", (600, 700, 900, 800)),
        ("transform: scale(2); transform-origin: 100px 20%", (100, 200, 700, 400)),
        ("transform: scale(.5); transform-origin: bottom left", (50, 600, 200, 650)),
        ("transform: scale(.5); transform-origin: top", (300, 100, 450, 150)),
        ("transform: scale(2); transform-box: fill-box", (100, 200, 700, 400)),
        ("transform: translate(100%, 100%); transform-box: fill-box", (400, 300, 700, 400)),
        (
            "transform: rotate(90deg); transform-box: fill-box; transform-origin: 50%",
            (200, 100, 300, 400),
        ),
        ("transform: none", (100, 200, 400, 300)),
    ],
)
def test_a_css_transform_puts_a_shape_or_a_group_where_a_browser_does(style, box):
    assert seen(f'<g style="{style}">{BOX}</g>') == styled(f"rect {{{style}}}") == [box]


@pytest.mark.parametrize(
    "attributes",
    [
        'transform="translate (100-100)"',
        'transform="translate(1e2,-.1E3),scale(1.)"',
        'transform="rotate(180)" transform-origin="300 200"',
    ],
)
def test_a_transform_attribute_has_its_own_looser_syntax(attributes):
    assert seen(f"<g {attributes}>{BOX}</g>") == [(200, 100, 500, 200)]


def test_a_radius_in_percent_is_of_the_diagonal_over_the_root_of_two():
    circle = '<svg width="700" height="100"><circle cx="300" cy="50" r="10%"/></svg>'
    assert seen(circle) == [(250, 0, 350, 100)]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(f"<style>{';' * 500_001}</style>{BOX}", id="long sheet"),
        pytest.param(f'<g style="{";" * 500_001}">{BOX}</g>', id="long attribute"),
        pytest.param(f"<style>{'a,' * 20_000}a {{fill: red}}</style>{BOX}", id="many selectors"),
        pytest.param(f'<g style="fill: {"(" * 5_000}">{BOX}</g>', id="deep brackets"),
        pytest.param(f'<g style="opacity: {"9" * 5_000}">{BOX}</g>', id="long number"),
    ],
)
def test_css_beyond_the_limits_is_refused(body):
    assert refusal(svg(body)).code == "too_complex"


@pytest.mark.parametrize(
    ("selector", "body"),
    [
        (f".none {'g ' * 10}rect", "<g>" * 50 + BOX + "</g>" * 50),
        (f":has(.none) {'* ' * 10}rect", "<g>" * 50 + BOX + "</g>" * 50),
        (".none ~ g ~ g ~ rect", "<g/>" * 200 + BOX),
        ("g:nth-of-type(2)", "<g/>" * 2_000 + BOX),
    ],
    ids=lambda text: text[:12],
)
def test_selectors_that_take_too_many_comparisons_are_refused(selector, body, monkeypatch):
    monkeypatch.setattr(style_sheets, "MAX_COMPARISONS", 100_000)
    assert read(svg(f"<style>.none {{fill: red}}</style>{body}")).shapes
    assert refusal(svg(f"<style>{selector} {{fill: red}}</style>{body}")).code == "too_complex"


@pytest.mark.parametrize("twin", sorted(FIXTURES.glob("plain/*.svg")), ids=lambda path: path.stem)
def test_a_file_agrees_with_its_twin_in_plain_coordinates(twin):
    shapes, plain = (read(path.read_bytes()).shapes for path in (FIXTURES / twin.name, twin))
    for shape, other in zip(shapes, plain, strict=True):
        lines = (shapely.LineString([*each.points, each.points[0]]) for each in (shape, other))
        assert shapely.hausdorff_distance(*lines) < 1


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.markup[-50:])
def test_a_case_has_the_bounds_that_chromium_gives_it(case):
    assert shapely.MultiLineString(case.lines()).bounds == pytest.approx(case.box, abs=3)


@pytest.mark.parametrize(
    "variables", ["--a: var(--a)", "--a: var(--b) var(--b); --b: var(--a) var(--a) var(--a)"]
)
def test_a_variable_that_refers_to_itself_changes_nothing(variables):
    assert styled(f"rect {{{variables}; transform: var(--a)}}") == [(100, 200, 400, 300)]


def test_variables_count_towards_a_limit_wherever_they_are_inherited(monkeypatch):
    monkeypatch.setattr(styles, "MAX_DECLARATIONS", 10_000)
    variables = ";".join(f"--v{number}: 0" for number in range(100))
    assert read(svg(f"<g>{BOX * 100}</g>")).shapes
    assert refusal(svg(f'<g style="{variables}">{BOX * 100}</g>')).code == "too_complex"
