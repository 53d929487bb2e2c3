"""Everything that the worker does."""

from typing import Any

from background.jobs import Job
from competitions import running
from competitions.daily import standings
from competitions.daily.making import DAILIES
from games import events
from games.in_clubs.results import send_result
from games.jobs.bots_and_plans import BOTS_AND_PLANS
from games.jobs.deadlines import DEADLINES, EXPIRIES
from games.jobs.reviews import REVIEWS
from games.ratings.rerating import RERATINGS
from maps.analysis import ANALYSES
from moderation.account_deletion import DELETED_CLASSES, ERASURES
from moderation.guests import IDLE_GUESTS
from notifications.delivery.mail import MAIL
from notifications.delivery.push import PUSHES
from notifications.webhooks.sending import WEBHOOKS
from web.idempotency import OLD_ANSWERS

LISTENERS: list[events.Listener] = [running.hear, standings.hear, send_result]
"""Those who are handed the events of every game."""

JOBS: list[Job[Any]] = [
    DEADLINES,
    *BOTS_AND_PLANS,
    MAIL,
    PUSHES,
    WEBHOOKS,
    EXPIRIES,
    events.delivery_job(LISTENERS),
    running.COMPETITIONS,
    DAILIES,
    REVIEWS,
    ANALYSES,
    RERATINGS,
    ERASURES,
    DELETED_CLASSES,
    IDLE_GUESTS,
    OLD_ANSWERS,
]
