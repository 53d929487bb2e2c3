"""Maps in the HTTP API."""

from typing import Any

from django.http import HttpRequest
from ninja import Body, Router, Status
from pydantic import BaseModel

from accounts.authentication import ANYONE, player
from accounts.paging import page_of
from accounts.refusals import NotFound, Refusal
from maps import actions
from maps.models import Map
from rules.registry import GAMES
from rules.values import Json, Problem

router = Router(tags=["Maps"])


class MapOut(BaseModel):
    slug: str
    kind: str
    title: str
    status: str
    seats: tuple[int, int]
    document: Json
    problems: list[Problem]
    analysis: Json | None


class MapPage(BaseModel):
    items: list[MapOut]
    next: str | None


def map_out(map: Map) -> MapOut:
    revision = map.shown
    return MapOut(
        slug=map.slug,
        kind=map.kind,
        title=revision.title,
        status=revision.status,
        seats=(revision.fewest_seats, revision.most_seats),
        document=revision.document,
        problems=revision.problems,
        analysis=revision.analysis,
    )


@router.get("", auth=ANYONE, response=MapPage)
def list_maps(request: HttpRequest, kind: str | None = None, page: int = 1) -> MapPage:
    """Published maps, the starters first."""
    maps = Map.objects.published().select_related("published")
    if kind is not None:
        if kind not in GAMES:
            raise Refusal("unknown_kind", f"kind: this should be one of {', '.join(GAMES)}.")
        maps = maps.filter(kind=kind)
    found = page_of(maps, request)
    return MapPage(items=[map_out(map) for map in found.rows], next=found.next)


@router.post("", response={201: MapOut})
def create_map(request: HttpRequest, document: Body[dict[str, Any]]) -> Status[MapOut]:
    """Stores a map document as your draft. One with errors gets a 422 with `problems`."""
    return Status(201, map_out(actions.create_draft(player(request), document)))


@router.get("/{slug}", auth=ANYONE, response=MapOut)
def get_map(request: HttpRequest, slug: str) -> MapOut:
    """`analysis` is null until the worker has done it."""
    if not (map := Map.objects.visible_to(request.user).filter(slug=slug).first()):
        raise NotFound("unknown_map", "There is no such map, or it is someone else's draft.")
    return map_out(map)
