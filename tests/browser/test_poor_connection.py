import re

from tests.browser.test_racing import drag_race, steer
from tests.browser.test_sprouts import draw, sit_down
from tests.browser.visitor import PHONE, expect
from tests.running import Session, eventually


def test_a_move_that_could_not_go_is_sent_from_any_later_page(visit):
    ann = visit(PHONE).sign_up()
    ann.page.goto((game := ann.create(ann, map="first-lap"))["url"])
    ann.page.get_by_role("radio", name="straight on").check()
    ann.page.route("**/moves", lambda route: route.abort())
    ann.button("Drive here").tap()
    expect(ann.page.get_by_text("Your move is not sent yet.")).to_be_in_viewport(ratio=1)
    ann.page.goto("/rules/")
    ann.page.unroute("**/moves")
    ann.page.goto("/games/")
    eventually(lambda: ann.game(game)["ply"] == 1)


def test_a_sprouts_line_waits_for_its_preview_and_the_sheet_can_be_read_out(visit):
    ann = visit(PHONE).sign_up()
    ann.page.goto(ann.create(ann, ann, map="three-spots")["url"])
    ann.page.route("**/preview", lambda route: route.abort(), times=1)
    ann.page.locator("[name=from]").select_option(label="1")
    ann.page.locator("[name=to]").select_option(index=2)
    ann.page.get_by_text("Where things are").tap()
    ann.button("Draw it").tap()
    expect(ann.page.get_by_text("Lives: 1 has 2, 2 has 2, 3 has 3, 4 has 1.")).to_be_visible()


def leave_a_move_behind(visit, direction):
    """In a race of rounds, with the cars on neighbouring rows."""
    ann, bob = visit(PHONE).sign_up(), visit().sign_up()
    game = drag_race(ann, bob, options={"order": "rounds"})
    steer(ann, direction)
    ann.page.context.route("**/moves", lambda route: route.abort())
    ann.button("Drive here").tap()
    expect(ann.page.locator("#pending")).to_contain_text("not sent yet")
    ann.page.goto("/rules/")
    assert bob.move(bob.game(game), {"to": [3, 4]}).status == 201
    ann.page.context.unroute("**/moves")
    return ann, game


def test_a_left_move_that_a_rival_overtook_is_sent_if_its_outcome_is_unchanged(visit):
    ann, game = leave_a_move_behind(visit, "right.")
    expect(ann.page.locator("#toast")).to_contain_text("has been sent")
    assert ann.game(game)["state"]["cars"][0]["at"] == [3, 3]


def test_otherwise_every_page_says_so_until_the_player_has_looked(visit):
    ann, game = leave_a_move_behind(visit, "down and right.")
    expect(ann.page.locator("#not-made")).to_contain_text("Your move on Drag was not made.")
    assert ann.faults() == []
    ann.page.goto("/lobby/")
    ann.link("Open the game").tap()
    expect(ann.page.locator("#pending")).to_contain_text("Look again")
    assert ann.game(game)["to_move"] == [0]
    ann.page.goto("/lobby/")
    expect(ann.page.locator("#not-made")).to_be_hidden()


def test_a_line_drawn_after_the_sign_in_ended_is_there_after_signing_in(visit):
    ann = visit(PHONE).sign_up()
    game = sit_down(ann)
    ann.page.context.clear_cookies()
    draw(ann, [[200, 500], [200, 200], [800, 200], [800, 500]])
    expect(ann.page.locator("#move .outcome")).to_contain_text("Your line is kept")
    expect(ann.page.locator(".overlay path")).to_be_visible()
    ann.page.locator("#move").get_by_role("link", name="Sign in").tap()
    ann.sign_in()
    ann.button("Draw it").tap()
    ann.is_at_ply(1)
    assert ann.game(game)["state"]["spots"][3]["at"][1] < 350


def test_a_plans_edits_outlast_the_worker_playing_its_next_move(visit):
    ann, bob = visit().sign_up(), visit().sign_up()
    game = drag_race(ann, bob)
    bob.act(game, "plan", {"moves": [{"to": [3, 5]}, {"to": [4, 5]}]})
    bob.page.reload()
    bob.button("Your plan: 2 moves").click()
    steer(bob, "straight on.")
    bob.button("Add to the plan").click()
    expect(bob.page.locator(".plan circle")).to_have_count(3)
    steer(bob, "down.")
    ann.drive(game)
    expect(bob.page.locator(".plan circle")).to_have_count(2)
    bob.button("Add to the plan").click()
    bob.button("Save the plan").click()
    expect(bob.button("Your plan: 3 moves")).to_be_visible()
    planned = bob.get(f"/games/{game['id']}/plan").body["moves"]
    assert [each["to"] for each in planned] == [[4, 5], [5, 5], [6, 6]]


def test_a_map_whose_save_got_no_answer_is_revised_and_not_made_again(visit):
    ann = visit().sign_up()
    ann.page.goto("/maps/three-spots/remix/")
    ann.page.route("**/drafts", lambda route: (route.fetch(), route.abort()), times=1)
    ann.button("Save").click()
    expect(ann.page.locator("#toast")).to_contain_text("did not answer")
    ann.page.reload()
    ann.page.get_by_label("Title").fill("Second thoughts")
    ann.button("Save").dblclick()
    ann.sees(re.compile("Second thoughts"))
    assert len({each["slug"] for each in ann.get("/export").body["maps"]}) == 1


def test_a_form_outlasts_signing_in_again_and_going_back_to_it_starts_a_new_game(visit):
    ann = visit().sign_up()
    ann.page.goto("/play/first-lap/")
    ann.page.get_by_label("Seat 2", exact=True).select_option("hard")
    ann.page.context.clear_cookies(name="sessionid")
    ann.button("Start the game").click()
    ann.sign_in()
    expect(ann.page.get_by_label("Seat 2", exact=True)).to_have_value("hard")
    for _ in range(2):
        ann.button("Start the game").click()
        expect(ann.page.locator("#move")).to_be_visible()
        ann.page.go_back()
    assert len(ann.get("/games").body["items"]) == 2


def test_messages_that_could_not_go_are_sent_in_order_from_any_page(visit):
    ann, bob = visit().sign_up(), visit().sign_up()
    drag_race(ann, bob)
    ann.page.route("**/chat", lambda route: route.abort())
    for text in ("First", "Second"):
        ann.page.get_by_label("Your message").fill(text)
        ann.button("Send").click()
    expect(ann.page.locator("#unsent-chat p")).to_have_count(2)
    ann.page.goto("/rules/")
    ann.page.unroute("**/chat")
    expect(bob.page.get_by_role("log")).to_contain_text(re.compile(r"First.*Second", re.DOTALL))


def test_a_choice_outlasts_a_reload_and_a_waiting_move_asks_for_a_sign_in(visit):
    ann = visit().sign_up()
    game = drag_race(ann)
    steer(ann)
    ann.page.reload()
    ann.page.route("**/moves", lambda route: route.abort())
    ann.button("Drive here").click()
    ann.page.context.clear_cookies()
    ann.page.goto("/rules/")
    ann.page.unroute("**/moves")
    ann.link("Sign in to send it").click()
    ann.sign_in()
    expect(ann.page.locator("#toast")).to_contain_text("has been sent")
    assert ann.game(game)["ply"] == 1


def test_an_old_tab_goes_on_for_its_own_player_and_does_nothing_for_another(visit, site):
    def sign_in_elsewhere(name):
        cookies = Session(site, name, new=name != ann.name).cookies
        ann.page.context.add_cookies(
            [
                {"name": each, "value": cookies[each], "url": site.url}
                for each in ("sessionid", "csrftoken")
            ]
        )

    ann = visit().sign_up()
    ann.page.route("**/badges/", lambda route: route.abort())
    for name, heading in [
        (ann.name, "Waiting for players"),
        (f"not-{ann.name}", "That did not work"),
    ]:
        ann.page.goto("/play/first-lap/")
        sign_in_elsewhere(name)
        ann.button("Start the game").click()
        ann.sees(heading)
    assert ann.get("/games").body["items"] == []
    assert ann.send("POST", "/api/v1/holiday/end", b"", **{"X-Page-User": "0"}).status == 401
