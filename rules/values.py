"""The frozen, typed values that every game's maps, states and records are made of."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer

Json = dict[str, Any]


class Value(BaseModel):
    """Its JSON form gets stored, so it may only ever gain fields, and those need defaults."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, serialize_by_alias=True
    )

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


Whole = Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]
Coordinate = Annotated[
    float,
    Field(strict=True, ge=-10_000, le=10_000),
    # Sixteenths are exact in floating point, and so are their cross products.
    AfterValidator(lambda value: round(value * 16) / 16),
    PlainSerializer(lambda value: int(value) if value == int(value) else value),
]
Point = tuple[Coordinate, Coordinate]


class Problem(Value):
    """Something wrong with a map. An error makes it unplayable."""

    level: Literal["error", "warning"]
    code: str
    message: str
    at: tuple[float, float] | None = None


def error(code: str, message: str, at: tuple[float, float] | None = None) -> Problem:
    return Problem(level="error", code=code, message=message, at=at)


def warning(code: str, message: str, at: tuple[float, float] | None = None) -> Problem:
    return Problem(level="warning", code=code, message=message, at=at)


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.level == "error"]


def complaint(detail: Mapping[str, Any]) -> str:
    """One of Pydantic's validation errors as a sentence that names the field."""
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"])
    message = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such field",
        "tuple_type": "this should be a list",
        "model_type": "this should be an object",
    }.get(detail["type"], detail["msg"].removeprefix("Value error, "))
    sentence = f"{place.lstrip('.')[:80]}: {message}" if place else message
    return sentence.rstrip(".") + "."
