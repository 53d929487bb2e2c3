"""How a game is put into words for one reader."""

from collections import Counter
from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from accounts.models import Visitor
from accounts.templatetags.times import span
from games.clocks.pace import pace_of
from games.models import Game, Seat

NOBODY = AnonymousUser()


def seat_names(game: Game, reader: Visitor = NOBODY) -> list[str]:
    """The reader's only seat is "You". Seats that share a name are told apart by their markers."""
    seats = game.seating
    counts = Counter(seat.name for seat in seats)

    def name(seat: Seat) -> str:
        if seat.name and counts[seat.name] > 1:
            return f"{seat.name} ({seat.marker})"
        return "You" if seat.is_for(reader) else str(seat)

    return [name(seat) for seat in seats]


def is_invited(game: Game, reader: Visitor) -> bool:
    return game.status == Game.Status.WAITING and any(
        seat.status == Seat.Status.INVITED and seat.is_for(reader) for seat in game.seating
    )


def headline(game: Game, reader: Visitor) -> str:
    names = seat_names(game, reader)
    if game.status == Game.Status.CANCELLED:
        return "Expired" if game.expired else "Cancelled"
    if game.status == Game.Status.WAITING:
        return f"{game.creator} invites you" if is_invited(game, reader) else "Waiting for players"
    if game.status == Game.Status.FINISHED:
        return "Annulled" if game.annulled else _result(game, reader, names)
    if (turn := game.turn_of(reader)) is not None:
        if reader.is_authenticated and reader.is_suspended:
            return "On hold"
        shared = len(game.seats_of(reader)) > 1
        return f"Your move, {game.seating[turn].marker}" if shared else "Your move"
    return f"Waiting for {_listed([names[index] for index in game.to_move()])}"


def chosen_options(game: Game) -> list[tuple[str, str]]:
    chosen = [
        (option.label, choice.label)
        for option in game.rules.options
        for choice in option.choices
        if choice.value == game.options.get(option.name)
    ]
    return [*chosen, ("Clock", describe_clock(game.clock))]


def describe_clock(clock: object) -> str:
    if not (pace := pace_of(clock)):
        return "None"
    gain = f"plus {span(pace.increment, 4)} a move" if pace.increment else "for the whole game"
    return f"{span(pace.bank, 4)}, {gain}"


def _result(game: Game, reader: Visitor, names: list[str]) -> str:
    seats = game.seating
    winners = [names[seat.index] for seat in seats if seat.place == 1]
    if len(seats) == 1:
        return "Finished" if winners else "Given up"
    winners.sort(key=lambda name: name != "You")
    held = [seat for seat in seats if seat.is_held_by(reader)]
    if len(seats) > 2 and len(held) == 1 and held[0].place != 1:
        return f"You came {ordinal(held[0].place)}"
    return f"{_listed(winners)} {'won' if len(winners) == 1 else 'tied'}"


def _listed(names: Sequence[str]) -> str:
    if len(names) > 3:
        return f"{names[0]} and {len(names) - 1} others"
    return str(get_text_list(list(names), "and"))
