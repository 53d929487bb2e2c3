import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.test import Client

from accounts.actions import reset_path
from accounts.models import User
from accounts.signing_in.sessions import SessionStore
from moderation.account_deletion import delete_account
from notifications.models import Device
from tests.notifications.test_push import KEYS
from tests.running import Session

OLD, NEW = "graph-paper", "a new pencil"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 15_8 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/15.6 Mobile/15E148 Safari/604.1"
)
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


def subscription(name):
    return {"endpoint": f"https://fcm.googleapis.com/{name}", "keys": KEYS}


def ringing():
    return {each.endpoint.rpartition("/")[2] for each in Device.objects.live()}


def is_signed_in(browser):
    return browser.get("/api/v1/games").status_code == 200


@pytest.fixture
def browsers(ann):
    """Ann's laptop and her phone, each signed in and subscribed. So is a program of hers."""
    ann.user.set_password(OLD)
    ann.user.save()
    browsers = [Client(headers={"User-Agent": agent}) for agent in (FIREFOX, IPHONE)]
    for browser, name in zip(browsers, ("laptop", "phone"), strict=True):
        browser.post("/accounts/login/", {"login": "ann", "password": OLD})
        browser.post("/api/v1/devices", subscription(name), "application/json")
    ann.post("/devices", subscription("program"))
    assert ringing() == {"laptop", "phone", "program"}
    return browsers


def test_a_new_password_keeps_this_browser_and_its_pushes_and_ends_the_others(ann, browsers):
    laptop, phone = browsers
    form = {"oldpassword": OLD, "password1": NEW, "password2": NEW}
    laptop.post("/accounts/password/change/", form)
    assert ringing() == {"laptop"}
    assert [str(each) for each in ann.user.sign_ins.all()] == ["Firefox on Linux"]
    assert (is_signed_in(laptop), is_signed_in(phone)) == (True, False)
    laptop.post("/accounts/logout/")
    assert ringing() == set()


def copy_of(browser):
    (copy := Client()).cookies = deepcopy(browser.cookies)
    return copy


CHANGE = "/accounts/password/change/"
FORM = {"oldpassword": OLD, "password1": NEW, "password2": NEW, "idempotency_key": "a"}


@pytest.mark.parametrize("overtaken", [True, False], ids=["at once", "one after the other"])
def test_a_password_form_sent_twice_changes_it_once_and_both_answers_keep_the_browser(
    ann, browsers, monkeypatch, overtaken
):
    def send_first():
        first.post(CHANGE, FORM)
        stored.append(User.objects.get().password)

    def after_the_first(user, password):
        monkeypatch.undo()
        send_first()
        user.set_password(password)

    first, second, stored = browsers[0], copy_of(browsers[0]), []
    if overtaken:
        monkeypatch.setattr(User, "set_password", after_the_first)
    else:
        send_first()
    assert "successfully changed" in second.post(CHANGE, FORM, follow=True).text
    assert stored == [User.objects.get().password]
    assert is_signed_in(first)
    assert first.session.session_key == second.session.session_key
    assert (ann.user.sign_ins.get().session_id, ringing()) == (
        second.session.session_key,
        {"laptop"},
    )


def test_the_old_cookie_is_worth_nothing_without_the_very_form(browsers):
    old = copy_of(laptop := browsers[0])
    laptop.post(CHANGE, FORM)
    assert not is_signed_in(copy_of(old))
    old.post(CHANGE, FORM | {"idempotency_key": "b"})
    assert not is_signed_in(old)


def test_a_first_password_can_be_sent_twice_too(ann):
    for browser in (ann.browser, copy_of(ann.browser)):
        browser.post("/accounts/password/set/", {"password1": NEW, "password2": NEW})
        assert is_signed_in(browser)
    assert User.objects.get().check_password(NEW)


def test_copies_that_race_on_a_real_server_end_in_one_listed_sign_in(site):
    cookies = Session(site, "pat", new=True).cookies
    copies = [Session(site, cookies=cookies) for _ in range(3)]
    with ThreadPoolExecutor(3) as threads:
        form = FORM | {"oldpassword": Session.PASSWORD}
        list(threads.map(lambda each: each.submit(CHANGE, **form), copies))
    [cookie] = {each.cookie for each in copies}
    assert (
        b"This browser"
        in site.request("GET", "/settings/devices/", b"", {"Cookie": cookie}).content
    )


def test_a_session_that_has_ended_gets_no_signed_in_successor(browsers):
    session = browsers[0].session
    assert SESSION_KEY in session
    browsers[0].post("/accounts/logout/")
    session.cycle_key()
    assert SESSION_KEY not in session
    assert SESSION_KEY not in SessionStore(session.session_key)


def test_a_password_that_is_reset_ends_them_all(ann, browsers):
    form = (browser := Client()).get(reset_path(User.objects.get(username="ann"))).url
    browser.post(form, {"password1": NEW, "password2": NEW})
    assert (ringing(), ann.user.sign_ins.count(), is_signed_in(browser)) == (set(), 1, True)


def test_so_does_one_that_is_set_on_the_command_line(ann, browsers):
    ann.user.set_password(NEW)
    ann.user.save()
    assert (ringing(), ann.user.sign_ins.count()) == (set(), 0)


def test_so_does_an_admin_who_disables_the_password(ann, browsers, client):
    client.force_login(User.objects.create_superuser("root"))
    form = {"usable_password": "false", "unset-password": "1"}
    client.post(f"/admin/accounts/user/{ann.user.pk}/password/", form)
    assert (Device.objects.count(), ann.user.sign_ins.count()) == (0, 0)


def test_a_new_secret_key_ends_the_sign_ins_and_nobody_inherits_their_devices(
    ann, browsers, settings
):
    settings.SECRET_KEY = "another key"
    assert (ringing(), ann.user.sign_ins.live().count()) == ({"program"}, 0)
    User.objects.create_user("bob", password=NEW)
    browsers[0].post("/accounts/login/", {"login": "bob", "password": NEW})
    assert is_signed_in(browsers[0])
    assert not Device.objects.filter(session=browsers[0].session.session_key).exists()


def test_settings_lists_sign_ins_and_devices_and_only_their_owner_can_end_them(bob, browsers):
    laptop, phone = browsers
    page = laptop.get("/settings/devices/").text
    assert page.count(">Mobile Safari on iOS<") == 2
    assert phone.session.session_key not in page
    [sign_out] = re.findall(r"/settings/sign-ins/\d+/end/", page)
    program, *_ = re.findall(r"/settings/devices/\d+/remove/", page)
    bob.browser.post(sign_out), bob.browser.post(program)
    assert (len(ringing()), is_signed_in(phone)) == (3, True)
    laptop.post(sign_out), laptop.post(program)
    assert (ringing(), is_signed_in(phone), is_signed_in(laptop)) == ({"laptop"}, False, True)


def test_one_button_signs_out_everywhere_else(browsers):
    laptop, phone = browsers
    laptop.post("/settings/sign-ins/end/")
    assert (ringing(), is_signed_in(phone), is_signed_in(laptop)) == ({"laptop"}, False, True)


def test_a_device_ends_with_the_token_or_the_sign_in_that_added_it(later, ann, browsers):
    later(days=181, worker=False)
    assert ringing() == {"program"}
    assert browsers[0].post("/api/v1/token/revoke").status_code == 401
    assert ann.post("/token/revoke").status == 200
    assert ringing() == set()


def test_only_a_token_can_revoke_itself(browsers):
    assert browsers[0].post("/api/v1/token/revoke").json()["code"] == "no_token"


def test_sign_ins_are_exported_and_deleted_with_the_account(ann, browsers):
    assert {each["system"] for each in ann.get("/export").body["sign_ins"]} == {"Linux", "iOS"}
    delete_account(ann.user)
    assert not ann.user.sign_ins.exists()


def test_an_upgrade_lists_the_old_sign_ins_and_ends_those_from_before_a_new_password(ann, browsers):
    laptop, _ = browsers
    User.objects.update(password=make_password(NEW))
    (session := laptop.session)[HASH_SESSION_KEY] = User.objects.get().get_session_auth_hash()
    session.save()
    ann.user.sign_ins.all().delete()
    import_module("accounts.migrations.0003_list_sign_ins").list_sign_ins(apps, None)
    assert ann.user.sign_ins.get().session_id == session.session_key
    assert ringing() == {"laptop", "program"}


@pytest.mark.parametrize(
    ("button", "page"),
    [
        ("/settings/tokens/1/revoke/", "/settings/"),
        ("/settings/devices/1/remove/", "/settings/devices/"),
        ("/settings/sign-ins/1/end/", "/settings/devices/"),
        ("/settings/sign-ins/end/", "/settings/devices/"),
    ],
)
def test_a_button_pressed_after_the_sign_in_lapsed_leads_back_to_its_page(
    browsers, client, button, page
):
    answer = client.post(client.post(button).url, {"login": "ann", "password": OLD}, follow=True)
    assert (answer.status_code, answer.request["PATH_INFO"]) == (200, page)


def test_a_sign_in_of_the_first_release_still_holds(ann):
    session = ann.browser.session
    session["_auth_user_backend"] = "allauth.account.auth_backends.AuthenticationBackend"
    session.save()
    assert ann.browser.get("/inbox/").status_code == 200
