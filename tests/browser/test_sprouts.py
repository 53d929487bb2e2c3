import re
from random import Random

import numpy as np
import shapely

from tests.browser.visitor import PHONE, expect

TRIO = {
    "format": 1,
    "kind": "sprouts",
    "title": "Trio",
    "size": [1000, 1000],
    "spots": [[200, 500], [500, 500], [800, 500]],
}


def sit_down(player):
    """Pass-and-play, on three spots in a row."""
    game = player.create(player, player, map=player.post("/maps", TRIO).body["slug"])
    player.page.goto(game["url"])
    expect(player.page.locator("#move")).to_be_visible()
    return game


def draw(player, points, rng=None):
    """A finger's stroke: unevenly sampled, and a pixel or two off."""
    line, rng = shapely.LineString(player.all_on_screen(points)), rng or Random(0)
    pixels = shapely.get_coordinates(
        line.interpolate([step / 30 for step in range(31)], normalized=True)
    )
    player.drag([(x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)) for x, y in pixels])


def test_a_whole_game_is_drawn_by_touch_on_a_phone(visit):
    ann, rng = visit(PHONE).sign_up(), Random(3)
    game = sit_down(ann)
    while (game := ann.game(game))["status"] == "playing":
        first, second = rng.choice(game["prompt"]["joins"])
        asked = {"ply": game["ply"], "move": {"from": first, "to": second}}
        draw(ann, ann.act(game, "preview", asked).body["line"], rng)
        expect(ann.page.locator(".tint").first).to_be_attached()
        assert ann.game(game)["ply"] == game["ply"], "A stroke must not commit a move"
        ann.button("Draw it").tap()
        ann.is_at_ply(game["ply"] + 1)
    ann.sees(re.compile("won$"))
    moves = ann.get(f"/games/{game['id']}/moves").body["items"]
    assert 6 <= len(moves) <= 8
    assert all("path" in each["move"] for each in moves)


def test_a_refused_stroke_shows_where_it_went_wrong(visit):
    ann = visit(PHONE).sign_up()
    sit_down(ann)
    draw(ann, [[200, 500], [700, 125], [300, 125], [800, 500]])
    expect(ann.page.locator(".outcome.refused")).to_contain_text("crosses itself")
    assert abs(float(ann.page.locator(".overlay .danger").get_attribute("cx")) - 500) < 30
    expect(ann.button("Draw it")).to_be_disabled()


def test_a_stroke_over_a_spot_is_refused_even_if_it_misses_its_very_middle(visit):
    ann = visit(PHONE).sign_up()
    sit_down(ann)
    draw(ann, [[200, 500], [500, 505], [800, 500]])
    expect(ann.page.locator(".outcome.refused")).to_contain_text("through spot 2")


def test_each_plys_easing_is_shown_even_if_the_next_comes_at_once(visit):
    ann = visit().sign_up()
    game = sit_down(ann)
    ann.page.evaluate("""() => {
        window.seen = [];
        const sheet = document.querySelector("#sheet");
        const look = () => seen.push(sheet.querySelectorAll(".line").length);
        new MutationObserver(look).observe(sheet, {childList: true});
    }""")
    ann.page.route(f"**{game['url']}", lambda request: None)
    for spot, (x, y) in enumerate(TRIO["spots"][:2]):
        sliver = [[x, y], [x + 8, y - 300], [x - 8, y - 300], [x, y]]
        game = ann.move(game, {"from": spot, "to": spot, "path": sliver}).body["game"]
    ann.page.unroute_all()
    ann.page.wait_for_function("() => seen.at(-1) === 4")
    assert 2 in ann.page.evaluate("seen")


def test_taps_choose_a_loop_and_what_it_encloses(visit):
    ann = visit(PHONE).sign_up()
    game = sit_down(ann)
    for _ in range(2):
        ann.page.touchscreen.tap(*ann.on_screen([200, 500]))
    ann.page.touchscreen.tap(*ann.on_screen([800, 500]))
    expect(ann.page.locator("[aria-pressed=true]")).to_have_count(1)
    ann.button("Draw it").tap()
    ann.is_at_ply(1)
    joins = ann.game(game)["prompt"]["joins"]
    assert [1, 2] not in joins
    assert [0, 2] in joins


def test_the_new_spot_slides_along_the_line(visit):
    ann = visit(PHONE).sign_up()
    game = sit_down(ann)
    draw(ann, [[200, 500], [200, 200], [800, 200], [800, 500]])
    expect(ann.button("Draw it")).to_be_enabled()
    ann.page.touchscreen.tap(*ann.on_screen([500, 500]))
    draw(ann, [[500, 200], [750, 200]])
    ann.button("Draw it").tap()
    ann.is_at_ply(1)
    assert ann.game(game)["state"]["spots"][3]["at"][0] > 650


def test_a_move_can_be_made_by_keyboard_alone(visit):
    ann = visit().sign_up()
    game = sit_down(ann)
    while not ann.page.evaluate("document.activeElement.name === 'from'"):
        ann.page.keyboard.press("Tab")
    for key in ("ArrowDown", "Tab", "ArrowDown", "ArrowDown"):
        ann.page.keyboard.press(key)
    expect(ann.button("Draw it")).to_be_enabled()
    for key in ("Tab", "Enter"):
        ann.page.keyboard.press(key)
    ann.is_at_ply(1)
    assert [spot["lives"] for spot in ann.game(game)["state"]["spots"]] == [2, 2, 3, 1]
    expect(ann.page.locator("[name=from]")).to_be_focused()


def test_a_stroke_from_no_spot_or_at_a_dead_one_says_so_and_rubs_out_the_old_line(visit):
    ann = visit(PHONE).sign_up()
    game = sit_down(ann)
    loop = {"from": 1, "to": 1, "path": [[500, 500], [350, 100], [650, 100], [500, 500]]}
    for ply, move in enumerate((loop, {"from": 1, "to": 3}), 1):
        game = ann.move(game, move).body["game"]
        ann.is_at_ply(ply)
    ann.page.reload()
    left, dead, right = (np.array(spot["at"]) for spot in game["prompt"]["spots"][:3])
    beside, below = dead + np.array([0, 40]), np.array([0, 330])
    for stroke, reason in (
        ([left + below, right + below], "has to start on a spot"),
        ([beside, dead + below, right], "Spot 2 already has three lines"),
        ([left, dead + below, beside], "Spot 2 already has three lines"),
    ):
        ann.page.locator("[name=from]").select_option("0")
        ann.page.locator("[name=to]").select_option("0")
        expect(ann.button("Draw it")).to_be_enabled()
        ann.page.locator("#sheet").scroll_into_view_if_needed()
        draw(ann, np.array(stroke).tolist())
        expect(ann.page.locator(".outcome.refused")).to_contain_text(reason)
        expect(ann.button("Draw it")).to_be_disabled()
