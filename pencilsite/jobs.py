"""Everything that the worker does."""

from typing import Any

from background.jobs import Job
from games.bots import BOT_TURNS
from games.reviews import REVIEWS
from maps.analysis import ANALYSES

JOBS: list[Job[Any]] = [*BOT_TURNS, REVIEWS, *ANALYSES]
