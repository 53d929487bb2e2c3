import pytest

from accounts.actions import make_moderator
from accounts.refusals import Conflict
from maps.models import Map
from moderation.actions import review
from moderation.models import Decision
from tests.documents import DRAG
from tests.working import work

QUEUE = "/admin/moderation/submission/"


@pytest.fixture
def submitted(ann, cat):
    make_moderator(cat.user)
    slug = ann.post("/maps", DRAG).body["slug"]
    work("analysis")
    ann.post(f"/maps/{slug}/submit")
    return Map.objects.get(slug=slug).latest


def decide(moderator, revision, **form):
    return moderator.browser.post(f"{QUEUE}{revision.pk}/change/", form, follow=True)


def test_a_moderator_publishes_a_map_and_its_author_is_told(ann, bob, cat, submitted):
    assert f"{QUEUE}{submitted.pk}/" in cat.page(QUEUE)
    decide(cat, submitted, publish="1")
    assert bob.get(f"/maps/{submitted.map.slug}").body["status"] == "published"
    assert ann.notices("text") == ["Your map “Drag” is now in the gallery."]
    assert Decision.objects.get().moderator == cat.user


def test_sending_back_needs_a_reason_which_the_author_is_told(ann, cat, submitted):
    assert "Give the author a reason" in decide(cat, submitted, send_back="1").text
    decide(cat, submitted, send_back="1", reason="Too <short>")
    assert "Too <short>" in ann.notices("text")[0]
    assert "Too &lt;short&gt;" in ann.page(f"/maps/{submitted.map.slug}/")


def test_nobody_else_decides_not_even_other_staff(bob, submitted):
    bob.user.is_staff = True
    bob.user.save()
    assert decide(bob, submitted, publish="1").status_code == 403


def test_a_revision_that_was_replaced_meanwhile_is_not_published(ann, cat, submitted):
    ann.post("/drafts", {"slug": submitted.map.slug, "document": {**DRAG, "title": "Rude"}})
    with pytest.raises(Conflict):
        review(cat.user, submitted, publish=True, reason="")
    assert not Decision.objects.exists()
