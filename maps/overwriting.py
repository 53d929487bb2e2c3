"""What a save would cost its author unawares: another save, or a place in the queue for review."""

from dataclasses import dataclass

from maps.models import Revision
from phrases import phrase
from web.refusals import Conflict


@dataclass(frozen=True)
class Precautions:
    base: int | None = None
    """The number of the revision that the changes were made to."""
    keep_in_review: bool = False

    def require_replaceable(self, newest: Revision) -> None:
        """Refuses a revision after this one, if they forbid it. Hold the map's lock."""
        if self.base not in (None, newest.number):
            message = phrase("This map has been saved in another tab or on another device since.")
            raise Conflict("saved_elsewhere", message)
        if self.keep_in_review and newest.status == Revision.Status.PENDING:
            message = phrase("This map is in review. Saving a change takes it out of the queue.")
            raise Conflict("in_review", message)
