import pytest

from rules.registry import GAMES
from tests.browser.visitor import DESKTOP, PHONE

FOR_STRANGERS = [
    "/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/maps/",
    "/maps/first-lap/",
    "/maps/first-lap/print/",
]
FOR_PLAYERS = [
    "/games/",
    "/play/",
    "/lobby/",
    "/settings/",
    "/accounts/email/",
    "/inbox/",
    "/maps/mine/",
    "/maps/upload/",
    *(f"/maps/new/{kind}/" for kind in GAMES),
    "/ranks/",
    "/settings/notices/",
    "/settings/holiday/",
    "/settings/data/",
]


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_page_has_an_axe_violation_or_scrolls_sideways(site, visit, device, scheme):
    ann, faults = visit(device, color_scheme=scheme, reduced_motion="reduce"), {}

    def look_at(*paths):
        for path in paths:
            ann.page.goto(path, wait_until="networkidle")
            if found := ann.faults():
                faults[path] = found

    look_at(*FOR_STRANGERS, *(f"/rules/{kind}/" for kind in GAMES))
    ann.name = ann.name.ljust(30, "w")
    ann.page.goto("/accounts/signup/")
    ann.sign_up()
    for kind in GAMES:
        map = ann.get(f"/maps?kind={kind}").body["items"][0]
        look_at(f"/play/{map['slug']}/", ann.create(ann, "easy", map=map["slug"])["url"])
    [bob] = site.players(f"rival-in-the-{scheme}")
    bob.act(game := ann.create(ann, bob, map="first-lap"), "join")
    bob.act(game, "chat", {"text": "w" * 200})
    bob.post("/holiday", {"days": 2})
    look_at(game["url"])
    bob.act(game, "resign")
    look_at(
        game["url"],
        f"/players/{ann.name}/",
        ann.create(ann, None, map="first-lap")["url"],
        *FOR_PLAYERS,
    )
    assert faults == {}
