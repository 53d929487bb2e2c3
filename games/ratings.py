"""Ratings for each kind of game, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce, PlackettLuceRating

from games.models import Game, Move, Rating, Seat
from maps.models import Revision

MODEL = PlackettLuce()


def counts_for_ratings(game: Game) -> bool:
    """Every seat is, or will be, a different person's, and the map is published."""
    seats = game.seats.all()
    users = [seat.user_id for seat in seats if seat.user_id]
    different_people = len(set(users)) == len(users) and not any(seat.bot for seat in seats)
    return len(seats) > 1 and different_people and game.revision.status == Revision.Status.PUBLISHED


def is_rated(game: Game) -> bool:
    """Whether it will count; or, once it is over, whether it did."""
    if not counts_for_ratings(game):
        return False
    return game.status != Game.Status.FINISHED or game.rating_changes.exists()


def rate(game: Game) -> None:
    """Call it in the transaction that ends the game, which is what makes it count once."""
    if not counts_for_ratings(game):
        return
    absent = _never_came(game)
    # By user, so that two games that end together lock their rows in the same order.
    seats = sorted(
        (each for each in game.seats.all() if each.index not in absent),
        key=lambda each: each.user_id or 0,
    )
    if len(seats) < 2:
        return
    ratings = [_locked_rating(game, seat) for seat in seats]
    skills = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    for rating, (skill,) in zip(
        ratings, MODEL.rate(skills, ranks=[seat.place or 0 for seat in seats]), strict=True
    ):
        game.rating_changes.create(
            user_id=rating.user_id, before=rating.points, after=_points(skill)
        )
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, _points(skill)
        rating.games += 1
        rating.save()


def _never_came(game: Game) -> set[int]:
    """The seats that timed out before their first move."""
    timeouts = game.moves.filter(retirement=Move.Retirement.TIMED_OUT)
    late = {seat for move in timeouts for seat in (move.seat, *move.tied_with)}
    return late - set(game.moves.filter(retirement="").values_list("seat", flat=True))


def _locked_rating(game: Game, seat: Seat) -> Rating:
    assert seat.user_id
    new = MODEL.rating()
    return Rating.objects.select_for_update().get_or_create(
        user_id=seat.user_id,
        kind=game.kind,
        defaults={"mu": new.mu, "sigma": new.sigma, "points": _points(new)},
    )[0]


def _points(skill: PlackettLuceRating) -> int:
    """What the player is almost surely worth: a newcomer has 1000, and earns the rest."""
    return round(skill.ordinal(alpha=40, target=1000))
