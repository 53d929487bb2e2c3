import pytest

from rules.registry import GAMES
from tests.browser.visitor import DESKTOP, PHONE

FOR_STRANGERS = ["/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"]
FOR_PLAYERS = ["/games/", "/play/", "/lobby/", "/settings/", "/accounts/email/"]


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_page_has_an_axe_violation_or_scrolls_sideways(visit, device, scheme):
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
    finished = ann.act(ann.create(ann, "easy", map="first-lap"), "resign").body
    look_at(finished["url"], ann.create(ann, None, map="first-lap")["url"], *FOR_PLAYERS)
    assert faults == {}
