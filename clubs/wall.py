"""The wall round a class: who can see whom, and which club a request is about."""

from django.db.models import Q, QuerySet

from accounts.models import User, Visitor, is_moderator, is_pupil
from clubs.models import Club, Membership
from phrases import phrase
from web.refusals import NotFound


def people_for(visitor: Visitor) -> QuerySet[User]:
    """Whom a visitor can find. A pupil finds only their class, and only their class finds them."""
    if is_moderator(visitor):
        return User.objects.all()
    fellows = Membership.objects.filter(club__in=Club.objects.of(visitor)).values("user")
    return User.objects.filter(Q(pk__in=fellows) | (Q() if is_pupil(visitor) else Q(pupil=False)))


def class_of(visitor: Visitor) -> Club | None:
    return Club.objects.filter(members__user=visitor.pk or 0).first() if is_pupil(visitor) else None


def visible_club(visitor: Visitor, slug: str) -> Club:
    if not (club := Club.objects.visible_to(visitor).filter(slug=slug).first()):
        raise NotFound("unknown_club", phrase("There is no such club, or you are not in it."))
    return club
