"""How much time a game's clock gives."""

from dataclasses import dataclass
from datetime import timedelta

SHORT = 0.2
"""With this share of its bank left, a seat is warned."""


@dataclass(frozen=True)
class Pace:
    bank: timedelta
    increment: timedelta

    @property
    def short(self) -> timedelta:
        return self.bank * SHORT


PACES = {
    "brisk": Pace(timedelta(days=1), timedelta(hours=8)),
    "standard": Pace(timedelta(days=5), timedelta(days=1)),
    "relaxed": Pace(timedelta(days=10), timedelta(hours=36)),
}


def pace_of(clock: object) -> Pace | None:
    """Reads a game's `clock`."""
    if isinstance(clock, dict):
        return Pace(timedelta(seconds=clock["bank"]), timedelta(seconds=clock["increment"]))
    return PACES.get(str(clock))
