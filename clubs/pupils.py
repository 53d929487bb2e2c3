"""Pupils' accounts, which an organiser makes and keeps."""

from secrets import choice, randbelow

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import limits
from accounts.guests import GUEST_NAME
from accounts.models import User, holder_of_name
from accounts.names import MAX_LENGTH, name_key, name_refusal, validate_name
from accounts.requirements import lock_accounts, require_may_take_part
from accounts.signing_in import sign_ins
from clubs.actions import locked, require_in_use, require_organiser
from clubs.models import Club, Membership
from notifications.webhooks.actions import remove_topic
from phrases import phrase
from web.refusals import Conflict, NotFound, Refusal

AT_ONCE, IN_A_CLASS = 60, 200
FIRST_ITERATIONS = 2000
"""Sixty full hashes would take half a minute. Django hashes each fully at its first sign-in."""
WORDS = """
    acorn apple arrow badge banjo beach berry bird boat bread brick brush cabin camel candle
    castle chair chalk cheese cherry cloud clover comet coral crane crown daisy desk dolphin
    dragon drum eagle fern field flute forest fox frog garden ghost giant glove goat grape
    hammer harp hill honey horse house island jelly kettle kite koala ladder lake lamp leaf
    lemon lion magnet mango maple marble melon monkey moon mouse nest ocean olive orange otter
    owl paint panda paper parrot peach pear pebble pencil pepper piano pizza planet plum pony
    puzzle rabbit rain river robin robot rocket rose ruler sand sheep shell ship snail snow
    spoon star stone storm sugar swan table tiger toast tower train tree tulip turtle violin
    wagon whale window zebra
""".split()  # noqa: SIM905

Card = tuple[str, str]
"""A name and a password."""


def add_pupils(user: User, club: Club, names: list[str | None]) -> list[Card]:
    """Makes an account for each name, or under a made-up one for None. That makes it a class.

    Spaces become hyphens, and a name that is taken gets a number.
    """
    require_may_take_part(user)
    require_organiser(user, club)
    if not club.private:
        raise Conflict("public_club", phrase("Only a private club can have pupils."))
    if not 1 <= len(names) <= AT_ONCE:
        raise Refusal("pupil_count", phrase("Add 1 to {most} pupils at a time.", most=AT_ONCE))
    stems = [stem_of(name) for name in names]
    limits.PUPIL_LISTS.spend(user)
    passwords = [_new_password() for _ in stems]
    with transaction.atomic():
        lock_accounts(user)
        require_in_use(club := locked(club))
        if club.pupils().count() + len(stems) > IN_A_CLASS:
            raise Conflict(
                "club_full", phrase("A class has at most {most} pupils.", most=IN_A_CLASS)
            )
        cards = []
        for stem, (password, hashed) in zip(stems, passwords, strict=True):
            pupil = User.objects.create(username=_free_name(stem), password=hashed, pupil=True)
            club.members.create(user=pupil, role=Membership.Role.PUPIL)
            cards.append((pupil.username, password))
        Club.objects.filter(pk=club.pk, class_since=None).update(class_since=timezone.now())
        remove_topic(club.topic)  # Nothing about pupils leaves the site.
    return cards


@transaction.atomic
def reset_password(user: User, club: Club, name: str) -> Card:
    """Gives a pupil a new password, and ends their sign-ins and tokens."""
    pupil = pupil_named(user, club, name)
    lock_accounts(user, pupil)
    password, hashed = _new_password()
    User.objects.filter(pk=pupil.pk, closed=False).update(password=hashed)
    sign_ins.end_all(pupil)
    pupil.tokens.all().delete()
    return pupil.username, password


def pupil_named(user: User, club: Club, name: str) -> User:
    require_organiser(user, club)
    if not (pupil := club.pupils().filter(name_key=name_key(name)).first()):
        raise NotFound("unknown_user", phrase("This class has no pupil of that name."))
    return pupil


def stem_of(name: str | None) -> str:
    """The account's name, before any number. Raises Refusal if there can be none."""
    if name is None:
        return f"{choice(WORDS).title()}{randbelow(90) + 10}"
    stem = User.normalize_username("-".join(name.replace("'", "").replace("\u2019", "").split()))
    try:
        if len(stem) > MAX_LENGTH - 4:
            raise ValidationError(phrase("That name is too long. A first name is enough."))
        validate_name(stem)
    except ValidationError as error:
        raise name_refusal(name[:40], ValidationError({"username": error})) from None
    return stem


def _free_name(stem: str) -> str:
    """The number grows longer with each miss, so a common name never runs out."""
    name, numbers = stem, 1000
    while holder_of_name(name) or GUEST_NAME.fullmatch(name_key(name)):
        number = f".{randbelow(numbers)}"
        name, numbers = stem[: MAX_LENGTH - len(number)].rstrip(".") + number, numbers * 2
    return name


def _new_password() -> tuple[str, str]:
    """One that a child can type from a card, and its hash."""
    password = "-".join([*(choice(WORDS) for _ in range(3)), str(randbelow(900) + 100)])
    hasher = PBKDF2PasswordHasher()
    return password, hasher.encode(password, hasher.salt(), FIRST_ITERATIONS)
