"""What pages say of a player's notices."""

from django import template
from django.db.models import Count, Max

from accounts.models import User, Visitor
from database import rows
from notifications.models import Notice

register = template.Library()

# Plain SQL, as these are asked for each player at each move.
UNSEEN = "user_id = %s AND seen_at IS NULL"


@register.simple_tag
def unseen_count(visitor: Visitor) -> int:
    return rows.number(Notice, "COUNT(*)", UNSEEN, visitor.pk) if visitor.is_authenticated else 0


@register.inclusion_tag("notifications/seeing.html")
def seeing(visitor: Visitor, topic: str, but: str = "") -> dict[str, object]:
    """Declares that whoever looks at this page has seen the notices on a topic, but one kind's."""
    if not visitor.is_authenticated:
        return {}
    up_to = rows.number(
        Notice, "MAX(id)", f"{UNSEEN} AND topic = %s AND kind != %s", visitor.pk, topic, but
    )
    return {"topic": topic, "up_to": up_to, "but": but}


@register.simple_tag
def unseen_of(user: User, topic: str, kind: str) -> dict[str, int]:
    """How many of a kind are unseen on a topic, and the id of the last."""
    unseen = user.notices.filter(topic=topic, kind=kind, seen_at=None)
    return unseen.aggregate(count=Count("pk"), up_to=Max("pk"))
