"""What is waiting for a moderator."""

from django import template
from django.db.models import Count, Min

from accounts.models import User
from maps.models import Revision
from moderation.reports import cases_for

register = template.Library()


@register.inclusion_tag("moderation/queues.html")
def queues(moderator: User) -> dict[str, object]:
    maps = Revision.objects.filter(status=Revision.Status.PENDING)
    cases = cases_for(moderator).filter(closed_at=None)
    return {
        "maps": maps.aggregate(count=Count("pk"), since=Min("submitted_at")),
        "first_map": maps.order_by("submitted_at").only("pk").first(),
        "cases": cases.aggregate(count=Count("pk"), since=Min("opened_at")),
        "first_case": cases.first(),
    }
