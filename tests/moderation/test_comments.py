"""Comments on a map, from writing one to its report, its hiding and its erasure."""

import pytest

from maps.models import Comment
from moderation.account_deletion import delete_account
from moderation.models import Case
from tests.players import Guest, Pupil
from tests.working import work

TOLD = "bob on your map “Rude”: Nice <b>bend</b>"


@pytest.fixture
def path(published):
    return f"/maps/{published.slug}/comments"


@pytest.fixture
def said(bob, path):
    return bob.post(path, {"text": " Nice <b>bend</b>\x07 "}).body


def texts(player, path):
    return [each["text"] for each in player.get(path).body["items"]]


def test_anybody_reads_a_comment_and_the_maps_author_is_told(ann, published, path, said, client):
    assert (said["author"], said["text"]) == ("bob", "Nice <b>bend</b>")
    assert ann.post(path, {"text": "Thanks"}).status == 201
    assert [each for each in ann.notices("text") if "on your map" in each] == [TOLD]
    assert [each["author"] for each in client.get(f"/api/v1{path}").json()["items"]] == [
        "bob",
        "ann",
    ]
    page = client.get(published.get_absolute_url()).text
    assert page.index("Thanks") < page.index("Nice &lt;b&gt;bend")


def test_the_pages_form_sends_one_and_a_refused_one_keeps_its_text(bob, mod, published, path):
    page, longest = published.get_absolute_url(), "\r\n".join(["x" * 9] * 100)
    assert bob.browser.post(page, {"text": longest}).url == f"{page}#comments"
    mod.sanction(bob, "mute")
    refused = bob.browser.post(page, {"text": "My second thought"})
    assert refused.status_code == 403
    assert "My second thought</textarea>" in refused.text
    assert texts(bob, path) == [longest.replace("\r", "")]


@pytest.mark.parametrize(
    ("text", "code"), [(" \u200b", "empty_message"), ("x" * 1001, "message_too_long")]
)
def test_a_comment_has_something_to_read_and_not_too_much(bob, text, code):
    assert bob.post("/maps/drag/comments", {"text": text}).refusal == (422, code)


def test_who_cannot_chat_with_strangers_cannot_comment(ann, bob, cat, mod):
    mod.sanction(bob, "mute"), mod.sanction(cat, "suspend")
    pupil = Pupil(ann, ann.post("/clubs", {"name": "5B", "private": True}).body, "pip")
    answers = [
        each.post("/maps/drag/comments", {"text": "Hi"}) for each in (Guest(), pupil, bob, cat)
    ]
    assert [each.refusal for each in answers] == [
        (403, code) for code in ("guest", "pupil", "muted", "suspended")
    ]


def test_comments_and_chat_share_a_rate_limit(ann, race, settings):
    settings.RATE_LIMITS = True
    for _ in range(19):
        ann.act(race, "chat", {"text": "Go"})
    assert [ann.post("/maps/drag/comments", {"text": "Hi"}).status for _ in "12"] == [201, 429]


def test_a_block_hides_comments_and_keeps_them_off_the_blockers_maps(ann, bob, cat, path, said):
    ann.post("/players/bob/block")
    assert (texts(ann, path), texts(cat, path)) == ([], [said["text"]])
    assert TOLD not in ann.notices("text")
    assert bob.post(path, {"text": "Hello?"}).refusal == (403, "blocked")


def test_a_withdrawn_map_takes_no_comment_and_shows_none_to_others(ann, cat, published, path, said):
    ann.post(f"/maps/{published.slug}/listing", {"listed": False})
    assert ann.post(path, {"text": "Bye"}).refusal == (409, "not_published")
    assert (texts(ann, path), cat.get(path).status) == ([said["text"]], 404)
    assert cat.post("/reports", {"comment": said["id"], "reason": "Hm"}).status == 404


def test_a_reported_comment_is_hidden_and_that_is_undone(ann, bob, cat, mod, path, said):
    assert cat.post("/reports", {"comment": said["id"], "reason": "Sarcasm"}).status == 201
    assert "A comment has been reported." in mod.notices("text")
    case = Case.objects.get()
    assert "Nice &lt;b&gt;bend" in mod.page(f"/admin/moderation/case/{case.pk}/change/")
    mod.decide("case", case.pk, "hide_comment")
    assert (texts(cat, path), TOLD in ann.notices("text")) == ([], False)
    assert "hidden a comment of yours" in bob.notices("text")[0]
    assert cat.notices("text") == [
        "Thank you for reporting a comment. A moderator has acted on it."
    ]
    mod.undo("hide_comment")
    assert texts(cat, path) == [said["text"]]


def test_its_writer_removes_one_and_a_report_keeps_its_copy(ann, bob, mod, path, said):
    ann.post("/reports", {"comment": said["id"], "reason": "Sarcasm"})
    assert [bob.post(f"{path}/{said['id']}/remove").status for _ in "12"] == [200, 200]
    assert (texts(ann, path), TOLD in ann.notices("text")) == ([], False)
    page = mod.page(f"/admin/moderation/case/{Case.objects.get().pk}/change/")
    assert "Nice &lt;b&gt;bend" in page
    assert "It has been erased since." in page


def test_comments_are_exported_and_go_with_the_account(ann, bob, published, path, said):
    assert [each["text"] for each in bob.get("/export").body["comments"]] == [said["text"]]
    Comment.objects.bulk_create(
        Comment(map=published, author=bob.user, text="More") for _ in range(120)
    )
    delete_account(bob.user)
    assert texts(ann, path) == []
    work("erasures")
    assert set(Comment.objects.values_list("text", flat=True)) == {""}
    assert "bend" not in str(ann.notices("text"))


def test_a_map_with_a_reported_comment_lets_its_author_leave(ann, cat, mod, published, said):
    cat.post("/reports", {"comment": said["id"], "reason": "Sarcasm"})
    ann.post(f"/maps/{published.slug}/listing", {"listed": False})
    delete_account(ann.user)
    assert "A private map" in mod.page(f"/admin/moderation/case/{Case.objects.get().pk}/change/")
