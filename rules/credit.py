"""What a map's file carries besides the map: its licence, its description and its ancestry."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.interface import Line
from rules.values import Value

MAX_DESCRIPTION = 2000
MAX_ORIGINALS = 100

Licence = Literal["CC-BY-4.0", "CC0-1.0"]


class Original(Value):
    """A map that another was copied or remixed from."""

    title: Annotated[Line, Field(min_length=1)]
    credit: Line = ""
    licence: Licence = "CC-BY-4.0"
    url: Annotated[str, Field(max_length=300, pattern=r"^[!-~]*$")] = ""
    """Its page, by which its own site knows it again. It is never fetched or linked to."""
    revision: Annotated[int, Field(strict=True, ge=1, lt=2**31)] | None = None


class Terms(Value):
    """The fields of a file that are no part of the map. Those of the first release have none."""

    licence: Licence | None = None
    description: (
        Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_DESCRIPTION)] | None
    ) = None
    based_on: Annotated[tuple[Original, ...], Field(max_length=MAX_ORIGINALS)] | None = None
    """The map that the file is a copy of, and then that map's originals, the nearest first."""
