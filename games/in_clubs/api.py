"""A club's games in the HTTP API."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import Field

from accounts.signing_in.authentication import ANYONE, player
from clubs.wall import visible_club
from games.api.schemas import GamePage, game_page
from games.in_clubs.pairing import pair_class
from games.models import Game
from games.orders import Clock, Name
from rules.values import Value
from web.paging import page_of

router = Router(tags=["Clubs"])


class PairingIn(Value):
    map: Name
    clock: Clock = "none"
    names: Annotated[list[Name], Field(max_length=200)] | None = Field(None, description="Or all.")


@router.get("/{slug}/games", auth=ANYONE, response=GamePage)
def club_games(request: HttpRequest, slug: str, page: int = 1) -> GamePage:
    games = Game.objects.of_club(visible_club(request.user, slug), request.user)
    return game_page(page_of(games, request, read=Game.load_many), request.user)


@router.post("/{slug}/pair", response={201: dict[str, int]})
def pair(request: HttpRequest, slug: str, body: PairingIn) -> Status[dict[str, int]]:
    """For an organiser: starts a game for every two pupils, at random."""
    club, clock = visible_club(request.user, slug), body.to_json()["clock"]
    return Status(201, {"games": pair_class(player(request), club, body.map, clock, body.names)})
