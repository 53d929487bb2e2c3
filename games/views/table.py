"""A game's own page, and its board."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import site_link
from accounts.models import Visitor
from games import wording
from games.finding import visible_game
from games.models import Game, Move, Seat
from maps.views import keep_for_good, picture_of
from rules.interface import State
from sheets import svg


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    name: str
    standing: str
    may_resign: bool


@dataclass(frozen=True)
class Told:
    move: Move
    text: str
    remark: str | None


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, reader = visible_game(request, game_id), request.user
    if game.state is None:
        return waiting_room(request, game)
    names = wording.seat_names(game, reader)
    moves = list(game.moves.filter(ply__lt=game.ply))
    held, turn = game.seats_of(reader), game.turn_of(reader)
    since = _first_unseen_ply(moves, held)
    told = [
        Told(move, move.describe(game.rules, names), game.remark_on(move.ply)) for move in moves
    ]
    context = {
        "game": game,
        "headline": wording.headline(game, reader),
        "progress": game.rules.progress(game.position),
        "board": mark_safe(_board(game, game.position, themed=True)),
        "rows": _seat_rows(game, reader, names),
        "moves": told,
        "own_move": told[since - 1] if since and moves[since - 1].seat in held else None,
        "news": told[since:],
        "mover": None if turn is None else game.seats.all()[turn],
        "remarked": [each for each in told if each.remark],
        "options": wording.chosen_options(game),
        "is_player": bool(held),
        "rematch": game.rematch_for(reader),
        "next_game": _next_game(game, reader) if turn is None else None,
        "link": site_link(request, game.get_absolute_url()),
        "controls": f"games/controls/{game.kind}.html",
        "facts": {
            "id": game.id,
            "kind": game.kind,
            "ply": game.ply,
            "since": since,
            "seat": turn,
            "prompt": None if turn is None else game.rules.prompt(game.position, turn),
        },
    }
    return render(request, "games/game.html", context)


def waiting_room(request: HttpRequest, game: Game, by_invite_link: bool = False) -> HttpResponse:
    reader, seats = request.user, game.seats.all()
    waiting = game.status == Game.Status.WAITING
    seated = bool(game.seats_of(reader))
    has_open_seat = any(seat.status == Seat.Status.OPEN for seat in seats)
    present = sum(seat.status == Seat.Status.TAKEN for seat in seats)
    scene = game.rules.map_scene(game.revision.parsed)
    is_creator = reader == game.creator
    context = {
        "game": game,
        "headline": wording.headline(game, reader),
        "board": mark_safe(svg.render(scene, game.revision.title, themed=True)),
        "rows": zip(seats, wording.seat_names(game, reader), strict=True),
        "options": wording.chosen_options(game),
        "invited": wording.is_invited(game, reader),
        "by_invite_link": by_invite_link,
        "may_join": waiting
        and not seated
        and (has_open_seat or any(seat.is_for(reader) for seat in seats)),
        "may_leave": waiting and seated and not is_creator,
        "may_share": waiting and has_open_seat and (seated or is_creator),
        "may_arrange": waiting and is_creator,
        "may_start": present >= game.revision.fewest_seats,
        "present": present,
        "free_markers": game.free_markers(reader),
        "invite_link": site_link(request, reverse("invite", args=[game.invite_key])),
    }
    return render(request, "games/waiting_room.html", context)


@require_safe
@keep_for_good
def board(request: HttpRequest, game_id: str, ply: int) -> HttpResponse:
    """The sheet after so many plies. With `?themed`, it is for putting straight into a page."""
    game = visible_game(request, game_id)
    if game.state is None or ply > game.ply:
        raise Http404
    position = game.position if ply == game.ply else game.replay(ply)[-1]
    picture = _board(game, position, themed="themed" in request.GET)
    return HttpResponse(picture, content_type="image/svg+xml")


@require_safe
@keep_for_good
def empty_board(request: HttpRequest, game_id: str) -> HttpResponse:
    """The map alone, which a game's invitees may see even if it is private."""
    return picture_of(visible_game(request, game_id).revision)


def _board(game: Game, position: State, *, themed: bool) -> str:
    label = f"{game.rules.name} on {game.revision.title}. {game.rules.progress(position)}"
    return svg.render(game.rules.scene(position), label, themed=themed)


def _first_unseen_ply(moves: list[Move], held: list[int]) -> int:
    """The one after the reader's last move; but there is always the latest move to show."""
    latest = max(len(moves) - 1, 0)
    if not held:
        return latest
    return min(max((move.ply + 1 for move in moves if move.seat in held), default=0), latest)


def _seat_rows(game: Game, reader: Visitor, names: list[str]) -> list[SeatRow]:
    still_in = game.still_in()
    rows = [
        SeatRow(
            seat,
            names[seat.index],
            game.rules.standing(game.position, seat.index),
            seat.is_held_by(reader) and seat.index in still_in,
        )
        for seat in game.seats.all()
    ]
    return sorted(rows, key=lambda row: row.seat.place or 0)


def _next_game(game: Game, reader: Visitor) -> Game | None:
    if not reader.is_authenticated:
        return None
    return Game.objects.waiting_on(reader).exclude(pk=game.pk).only("id").first()
