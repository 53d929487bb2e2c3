"""What pages say of a player's notices."""

from django import template
from django.db.models import Max

from accounts.models import Visitor

register = template.Library()


@register.simple_tag
def unseen_count(visitor: Visitor) -> int:
    return visitor.notices.filter(seen_at=None).count() if visitor.is_authenticated else 0


@register.inclusion_tag("notifications/seeing.html")
def seeing(visitor: Visitor, topic: str) -> dict[str, object]:
    """Declares that whoever looks at this page has seen the notices on a topic."""
    if not visitor.is_authenticated:
        return {}
    unseen = visitor.notices.filter(seen_at=None, topic=topic)
    return {"topic": topic, **unseen.aggregate(up_to=Max("id"))}
