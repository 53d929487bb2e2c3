"""One page of a long list, without counting the whole."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from phrases import phrase
from web.refusals import Refusal

LAST_PAGE = 100_000

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Item]):
    rows: list[Item]
    previous: str | None
    next: str | None
    skipped: int
    """How many rows the earlier pages have."""


def rows_needed(request: HttpRequest, size: int = 50) -> int:
    """How many rows it takes to show the page, and to know whether there is another."""
    return _number(request) * size + 1


def page_of(
    rows: QuerySet[Row],
    request: HttpRequest,
    size: int = 50,
    read: Callable[[Any], list[Row]] = list,
) -> Page[Row]:
    """The page that `?page=` asks for, with the URLs of its neighbours."""

    def between(start: int, stop: int) -> list[Row]:
        if not start:
            return read(rows[:stop])
        # Skipping keys is far quicker than skipping whole rows, and all that is joined to them.
        return read(rows.filter(pk__in=list(rows.values_list("pk", flat=True)[start:stop])))

    return _page(between, rows.count, request, size, "page")


def page_of_list(items: list[Item], request: HttpRequest, size: int, parameter: str) -> Page[Item]:
    """The page that this parameter asks for, so that several lists can be shown together."""
    return _page(lambda start, stop: items[start:stop], items.__len__, request, size, parameter)


def _page(
    between: Callable[[int, int], list[Item]],
    count: Callable[[], int],
    request: HttpRequest,
    size: int,
    parameter: str,
) -> Page[Item]:
    """Past the end, a person gets the last page. A program gets an empty one."""
    number = _number(request, parameter)
    found = between((number - 1) * size, number * size + 1)
    if not found and number > 1 and not request.path.startswith("/api/"):
        number = max(1, ceil(count() / size))
        found = between((number - 1) * size, number * size + 1)

    def link(page: int) -> str:
        query = request.GET.copy()
        query[parameter] = str(page)
        return f"{request.path}?{query.urlencode()}"

    return Page(
        found[:size],
        link(number - 1) if number > 1 else None,
        link(number + 1) if len(found) > size else None,
        (number - 1) * size,
    )


def _number(request: HttpRequest, parameter: str = "page") -> int:
    asked = request.GET.get(parameter, "1")
    if not (asked.isdecimal() and len(asked) < 10 and 1 <= int(asked) <= LAST_PAGE):
        raise Refusal(
            "malformed",
            phrase(
                "{name}: this should be a number from 1 to {last:,}.",
                name=parameter,
                last=LAST_PAGE,
            ),
        )
    return int(asked)
