"""What an organiser asks for, through the API or the form."""

from typing import Annotated

from pydantic import AwareDatetime, Field, StrictBool

from clubs.actions import Title
from competitions.models import Competition
from games.orders import Clock, Name
from rules.values import Json, Value

MOST_MAPS = 20


class CompetitionOrder(Value):
    name: Title
    format: Annotated[Competition.Format, Field(strict=False)]
    maps: Annotated[list[Name], Field(max_length=MOST_MAPS)] = Field(default_factory=list)
    clock: Clock = "standard"
    options: Json = Field(default_factory=dict)
    rounds: Annotated[int, Field(strict=True, ge=1, le=255)] | None = Field(
        None, description="For a Swiss."
    )
    legs: Annotated[int, Field(strict=True, ge=1, le=2)] = 2
    club: Name | None = None
    starts_at: AwareDatetime | None = None
    bots: StrictBool = Field(False, description="Whether accounts that are programs may enter.")
    fresh_maps: Annotated[int, Field(strict=True, ge=0, le=MOST_MAPS)] = Field(
        0, description="Instead of `maps`: so many of `kind` are generated at the start."
    )
    kind: Name | None = None
