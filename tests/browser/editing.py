"""Using the editor in a browser."""

from math import cos, sin, tau

from tests.browser.visitor import expect

OVAL = [[30 + 22 * cos(tau * step / 40), 22 + 14 * sin(tau * step / 40)] for step in range(41)]


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def loop(x, y, radius):
    return [[x + radius * cos(tau * n / 12), y + radius * sin(tau * n / 12)] for n in range(12)]


CIRCUIT = {
    "format": 1,
    "kind": "racetrack",
    "title": "Boxes",
    "size": [60, 40],
    "road": [box(5, 5, 55, 35), box(11, 11, 49, 29)],
    "finish": {"line": [[30, 5], [30, 11]]},
    "starts": [[29, 8], [29, 7]],
}


def open_editor(maker, kind):
    go(maker, f"/maps/new/{kind}/")


def use(maker, tool, *points):
    """By mouse: a tap, or a stroke."""
    maker.page.get_by_role("radio", name=tool).check()
    maker.page.locator("#canvas").scroll_into_view_if_needed()
    first, *rest = maker.all_on_screen(list(points))
    maker.page.mouse.move(*first)
    maker.page.mouse.down()
    for point in rest:
        maker.page.mouse.move(*point)
    maker.page.mouse.up()
    expect(maker.page.locator("#canvas")).not_to_have_attribute("aria-busy", "true")


def parts(maker, role):
    return maker.page.locator(f"#canvas .{role}")


def is_ready(maker):
    expect(maker.page.locator("#hint")).not_to_be_empty()


def go(maker, address):
    maker.page.goto(address)
    is_ready(maker)


def reload(maker):
    maker.page.reload()
    is_ready(maker)


def hand_over(maker, document):
    """As the upload page does."""
    maker.page.goto("/maps/upload/")
    maker.page.evaluate(
        """(document) => void import("/static/js/editor/handing_over.js")
            .then(({openInEditor}) => openInEditor(document.kind, {document}))""",
        document,
    )
    is_ready(maker)


def edit(maker, document):
    """Saves a map and opens it. Returns its slug."""
    slug = maker.post("/maps", document).body["slug"]
    go(maker, f"/maps/{slug}/edit/")
    return slug


def save(maker, button="Save"):
    """Returns the saved map."""
    maker.button(button).click()
    expect(maker.link("Download")).to_be_visible()
    return maker.get(f"/maps/{maker.page.url.split('/')[-2]}").body
