import re
from math import cos, radians, sin
from random import Random

import numpy as np

from rules.registry import GAMES
from tests.browser.visitor import PHONE, expect
from tests.documents import SKIRMISH
from tests.running import eventually

RULES = GAMES["spacewars"]


def sit_down(*players):
    host = players[0]
    game = host.create(*players, map=host.post("/maps", SKIRMISH).body["slug"])
    for player in players:
        player.act(game, "join")
    for player in players:
        player.page.goto(game["url"])
    expect(host.page.locator("#move")).to_be_visible()
    return game


def declare(player, action):
    player.page.get_by_role("radio", name=action).tap()


def pull_back(player, angle, power):
    """From a corner of the sheet that has no piece in it."""
    box = player.page.locator("#sheet").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 20
    pull = max(10, 130 * power)
    player.drag(
        [
            (x - pull * part * cos(radians(angle)), y - pull * part * sin(radians(angle)))
            for part in (0, 0.5, 1)
        ]
    )


def test_a_whole_battle_is_flicked_by_touch(visit):
    players = [visit(PHONE).sign_up() for _ in range(2)]
    game = sit_down(*players)
    field, options = RULES.map_type.model_validate(SKIRMISH), RULES.read_options({})
    while (game := players[0].game(game))["status"] == "playing":
        [seat] = game["to_move"]
        mover, state = players[seat], RULES.read_state(field, options, game["state"])
        move = RULES.bot_move(state, seat, "medium", Random(game["ply"]), lambda: False)
        declare(mover, move["action"])
        mover.page.get_by_label("From").select_option(str(move["from"]))
        pull_back(mover, move["angle"], move["power"])
        assert mover.game(game)["ply"] == game["ply"], "Letting go must not commit a move"
        mover.page.locator("#move [type=submit]").tap()
        for player in players:
            player.is_at_ply(game["ply"] + 1)
        sent = mover.get(f"/games/{game['id']}/moves").body["items"][-1]["move"]
        assert (sent["action"], sent["from"]) == (move["action"], move["from"])
        assert abs((sent["angle"] - move["angle"] + 180) % 360 - 180) < 8
    players[0].sees(re.compile("(won|tied)$"))
    sheets = [each.page.locator("#sheet .flick, #sheet .shot").last for each in players]
    assert eventually(lambda: sheets[0].get_attribute("d") == sheets[1].get_attribute("d"))


def test_the_cone_grows_with_the_power_and_warns_of_what_is_in_it(visit):
    ann = visit(PHONE).sign_up()
    sit_down(ann, ann)
    expect(ann.page.get_by_role("radio", name="Fire")).to_be_disabled()
    declare(ann, "Launch")
    cone, outcome, widths = ann.page.locator(".possible"), ann.page.locator("#move .outcome"), []
    for power in (0.2, 0.4):
        pull_back(ann, 0, power)
        widths.append(cone.bounding_box()["width"])
        expect(outcome).not_to_contain_text("Careful")
    assert widths[1] > widths[0] * 1.2
    for angle, danger in ((270, "your own flag"), (180, "the sheet's edge"), (310, "terrain")):
        ann.page.get_by_role("slider", name="Angle").fill(str(angle))
        ann.page.get_by_label("Power").fill("70")
        expect(outcome).to_contain_text(danger)


def test_a_flick_is_seen_through_in_close_view_before_a_bots_answer(visit):
    ann = visit(PHONE).sign_up()
    ann.page.goto(ann.create(ann, "easy", map="first-contact")["url"])
    declare(ann, "Launch")
    ann.page.evaluate("""() => {
        window.seen = [];
        const sheet = document.querySelector("#sheet");
        const flicks = () => sheet.querySelectorAll(".flick").length;
        const look = () => seen.push([flicks(), sheet.matches(".zoomed")]);
        new MutationObserver(look).observe(sheet, {childList: true});
    }""")
    ann.button("Launch a ship").tap()
    ann.page.wait_for_function("() => seen.at(-1)?.[0] === 2")
    assert [1, True] in ann.page.evaluate("seen")
    assert ann.page.evaluate("seen.at(-1)") == [2, False]


def test_a_ship_can_be_launched_by_keyboard_alone(visit):
    ann = visit().sign_up()
    game = sit_down(ann, ann)
    while not ann.page.evaluate("document.activeElement.name === 'action'"):
        ann.page.keyboard.press("Tab")
    for key in ("Space", "Tab", "Tab", "Home", "ArrowLeft", "Tab", "Home", "Enter"):
        ann.page.keyboard.press(key)
    ann.is_at_ply(1)
    [made] = ann.get(f"/games/{game['id']}/moves").body["items"]
    assert made["move"] == {"action": "launch", "from": 0, "angle": 359, "power": 0}
    expect(ann.page.get_by_role("radio", name="Launch")).to_be_focused()


def test_whoever_joins_chooses_their_own_ship_shape(visit):
    ann, bob = visit().sign_up(), visit().sign_up()
    game = ann.create(ann, bob, map=ann.post("/maps", SKIRMISH).body["slug"])
    bob.page.goto(game["url"])
    bob.page.get_by_label("Your shape").select_option("x")
    bob.button("Accept").click()
    bob.sees(f"Waiting for {ann.name}")
    assert bob.game(game)["seats"][1]["marker"] == "x"


def test_a_drag_takes_the_ship_that_a_tap_there_would(visit):
    ann = visit(PHONE).sign_up()
    game = ann.create(ann, ann, map="first-contact")
    for angle in (0, 180, 300, 120):
        [generator] = game["prompt"]["actions"]["launch"]
        move = {"action": "launch", "from": generator, "angle": angle, "power": 0.2}
        game = ann.move(game, move).body["game"]
    ann.page.goto(game["url"])
    declare(ann, "Move")
    picked = ann.page.get_by_label("From")
    ships = {str(each["id"]): each["at"] for each in game["state"]["ships"] if each["seat"] == 0}
    first = np.array(ann.on_screen(ships.pop(picked.input_value())))
    [(other, at)] = ships.items()
    there = np.array(ann.on_screen(at))
    start = there + 22 * (there - first) / np.linalg.norm(there - first)
    ann.drag([(start + np.array([step, 0])).tolist() for step in (0, 20, 40)])
    expect(picked).to_have_value(other)
