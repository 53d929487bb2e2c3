"""Which club a new game belongs to, and who may sit at it."""

from accounts.models import User
from clubs.actions import require_in_use, require_member
from clubs.models import Club
from clubs.wall import class_of, people_for, visible_club
from games.orders import GameOrder
from maps.models import Map
from phrases import phrase
from web.refusals import Forbidden, Refusal


def club_for(creator: User, map: Map, order: GameOrder) -> Club | None:
    """The one that is asked for; or else that of a pupil in it, or that which shares its map."""
    named = [findable_player(creator, seat.user) for seat in order.seats if seat.user is not None]
    club = next(filter(None, (class_of(each) for each in (creator, *named))), None)
    if order.club is not None:
        club = visible_club(creator, order.club)
    if map.published_id or map.generated or map.is_by(creator):
        return club
    sharing = Club.objects.of(creator).filter(maps=map).order_by("archived")
    if club and club not in sharing:
        raise Refusal("unknown_map", phrase("That map is shared in another club."))
    return club or sharing.first()


def findable_player(seeker: User | None, name: str) -> User:
    """Without a seeker, it is the site that asks, and anybody can be found."""
    people = people_for(seeker) if seeker else User.objects.all()
    if not (user := (User.objects.named(name) & people).filter(is_active=True).first()):
        raise Refusal(
            "unknown_user",
            phrase("Nobody here is called “{name}”. Check it, or leave the seat open.", name=name),
        )
    return user


def require_may_sit(user: User, club: Club | None) -> None:
    """A club's game is for its members, and a pupil plays in no other."""
    if club:
        require_member(user, club)
        require_in_use(club)
    elif user.pupil:
        raise Forbidden("pupil", phrase("A pupil plays only in their class's games."))
