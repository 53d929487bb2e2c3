"""Fills a site with copies of a few real games and maps. It runs in that site's `shell`."""

from copy import copy
from datetime import timedelta
from random import Random
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Model
from django.test import Client
from django.utils import timezone

from accounts.actions import create_user
from accounts.models import User
from games.actions import moves
from games.actions.create import create_game
from games.actions.seating import join
from games.models import Game, Move, Rating, RatingChange, Seat
from games.orders import GameOrder
from maps import search_index
from maps.models import Map, Revision
from notifications.models import Notice

GOING = 30

Row = TypeVar("Row", bound=Model)


@transaction.atomic
def populate(games: int) -> str:
    """A player for every 20 games, and a map for every 10. Returns the session of `regular`, who
    has thirty games going and has played one in a hundred of those that are over."""
    regular, rival = create_user("regular"), create_user("rival")
    people = User.objects.bulk_create(User(username=f"p{each}") for each in range(games // 20))
    Rating.objects.bulk_create(
        Rating(
            user=each, kind="racetrack", mu=25, sigma=3, points=each.pk % 900, games=40, played=40
        )
        for each in people
    )
    revisions = _copy_maps(games // 10, people)
    waiting, playing, finished = _models(regular, rival)
    random = Random(0)
    for first in range(0, games, 1000):
        batch = []
        for number in range(first, first + 1000):
            model = playing if number < GOING or number % 10 == 1 else finished
            model = waiting if number >= GOING and number % 100 == 2 else model
            pair = random.sample(people, 2)
            pair[0] = regular if number < GOING or number % 100 == 3 else pair[0]
            batch.append(_copy_game(model, number, pair, random.choice(revisions)))
        for table in (Game, Seat, Move, RatingChange, Notice):
            table.objects.bulk_create(row for rows in batch for row in rows if type(row) is table)  # type: ignore[misc]
    return sign_in("regular")


def sign_in(name: str) -> str:
    (client := Client()).force_login(User.objects.get(username=name))
    return client.cookies["sessionid"].value


def _copy_maps(count: int, people: list[User]) -> list[Revision]:
    model, now = Map.objects.get(slug="first-lap").shown, timezone.now()
    maps = Map.objects.bulk_create(
        Map(
            id=1000 + number,
            slug=f"m{number}",
            kind="racetrack",
            author=people[number % len(people)],
            plays=number * 7 % 100,
            published_at=now - timedelta(minutes=number),
        )
        for number in range(count)
    )
    revisions = [_like(model, id=map.pk, map=map) for map in maps]
    Revision.objects.bulk_create(revisions)
    Map.objects.exclude(author=None).update(published=F("id"), latest=F("id"))
    for revision in revisions:
        search_index.index(revision.pk)
    return revisions


def _models(one: User, other: User) -> list[list[Model]]:
    """The rows of a game that is waiting, of one in play, and of one that is over."""
    seats = [{"user": one.username}, {"open": True}]
    order = GameOrder.model_validate({"map": "first-lap", "seats": seats})
    games = [create_game(one, order) for _ in range(3)]
    for game in games[1:]:
        game = join(other, game)
        for player in (one, other):
            stay = {"to": game.state["cars"][game.ply]["at"]}
            game = moves.play(player, game, game.ply, stay).game
    moves.resign(other, game)
    return [
        [
            Game.objects.get(pk=game.pk),
            *Seat.objects.filter(game=game),
            *game.moves.all(),
            *game.rating_changes.all(),
            *Notice.objects.filter(topic=game.pk)[:1],
        ]
        for game in games
    ]


def _copy_game(
    model: list[Model], number: int, pair: list[User], revision: Revision
) -> list[Model]:
    game, *rest = model
    id, then = f"g{number}", timezone.now() - timedelta(minutes=number)
    rows = [_like(game, id=id, invite_key=id, revision=revision, creator=pair[0], changed_at=then)]
    for row in rest:
        if isinstance(row, Seat):
            rows.append(
                _like(
                    row,
                    id=None,
                    game_id=id,
                    user=row.user_id and pair[row.index],
                    ended_at=row.ended_at and then,
                )
            )
        elif isinstance(row, RatingChange):
            rows.append(_like(row, id=None, game_id=id, user=pair[row.place - 1]))
        elif isinstance(row, Notice):
            rows.append(_like(row, id=None, topic=id, user=pair[0], seen_at=then))
        else:
            rows.append(_like(row, id=None, game_id=id))
    return rows


def _like(row: Row, **changes: object) -> Row:
    twin = copy(row)
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin
