"""The measures against a club or a competition."""

from clubs.actions import slug_for
from clubs.models import Club
from competitions import actions as competitions
from competitions.models import Competition
from moderation.closing_clubs import set_aside
from moderation.measure import Measure
from moderation.models import Decision
from phrases import phrase, phrase_id
from web.refusals import Conflict, Refusal


def _retitle(named: Club | Competition, decision: Decision) -> None:
    if decision.details["name"] in ("", named.name):
        raise Refusal("no_name", phrase("Give it a new name."))
    decision.details["former_name"] = named.name
    _set_title(named, decision.details["name"])


def _restore_title(named: Club | Competition, decision: Decision) -> None:
    if named.name != decision.details["name"]:
        raise Conflict("renamed_since", phrase("It has been renamed or deleted since."))
    _set_title(named, decision.details["former_name"])


def _set_title(named: Club | Competition, name: str) -> None:
    """A club's address has its name in it, and so changes too."""
    changes = {"name": name} | ({"slug": slug_for(name)} if isinstance(named, Club) else {})
    type(named).objects.filter(pk=named.pk).update(**changes)
    vars(named).update(changes)


def _reopen_club(club: Club, decision: Decision) -> None:
    if not club.name:
        raise Conflict("club_deleted", phrase("The club has been deleted since."))
    set_aside(club, closed=False)


def _close_competition(competition: Competition, closed: bool) -> None:
    row = Competition.objects.filter(pk=competition.pk)
    competitions.call_off(row, phrase("A moderator closed it."))
    row.update(closed=closed)


RENAME_CLUB = Measure[Club](
    on="club",
    effect=phrase("Its address changes too."),
    fits=lambda club: not club.closed,
    take=_retitle,
    told=phrase_id("A moderator has renamed your club to {subject}."),
    undo=_restore_title,
    told_undone=phrase_id("Your club is {subject} again."),
)
CLOSE_CLUB = Measure[Club](
    on="club",
    effect=phrase("It is hidden, its competitions are cancelled, and its pupils cannot sign in."),
    fits=RENAME_CLUB.fits,
    take=lambda club, _: set_aside(club, closed=True),
    told=phrase_id("A moderator has closed your club {subject}."),
    undo=_reopen_club,
    told_undone=phrase_id("Your club {subject} is open again."),
)
RENAME_COMPETITION = Measure[Competition](
    on="competition",
    effect=phrase("Also in the notices and trophies that name it."),
    fits=lambda competition: not competition.closed,
    take=_retitle,
    told=phrase_id("A moderator has renamed your competition to {subject}."),
    undo=_restore_title,
    told_undone=phrase_id("Your competition is {subject} again."),
)
CLOSE_COMPETITION = Measure[Competition](
    on="competition",
    effect=phrase("It is hidden, and cancelled unless it is over. An undo only shows it again."),
    fits=RENAME_COMPETITION.fits,
    take=lambda competition, _: _close_competition(competition, True),
    told=phrase_id("A moderator has closed your competition {subject}."),
    undo=lambda competition, _: _close_competition(competition, False),
    told_undone=phrase_id("Your competition {subject} shows again."),
)
