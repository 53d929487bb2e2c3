from tests.browser.visitor import PHONE, expect
from tests.running import eventually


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
