"""A round for each map, in heats that are grouped by standing."""

from math import ceil
from statistics import fmean

from competitions.pairing.results import Field, Pairing, Result, Standing, ranked

SCORES = (10, 8, 6, 5, 4, 3, 2, 1)


def pair(field: Field, fewest: int, most: int) -> list[Pairing]:
    """Heats of as even a size as the map allows. Each one's leader has its last seat.

    Where no sizes fit, such as three players on a map for exactly two, the lowest have byes.
    """
    points = field.totals(points_of)
    order = sorted(field.active, key=lambda player: -points[player])
    count = min(ceil(len(order) / most), len(order) // fewest)
    seated, heats, start = min(len(order), count * most), [], 0
    for heat in range(count):
        size = seated // count + (heat < seated % count)
        heats.append(Pairing(tuple(reversed(order[start : start + size]))))
        start += size
    return heats + [Pairing((player,), bye=True) for player in order[seated:]]


def points_of(result: Result) -> dict[int, float]:
    """Those who tie share the points of the places that they fill."""
    if result.bye or not (places := result.places):
        return result.points()
    scores = [*SCORES, *[0] * len(places)]
    return {
        player: fmean(scores[place - 1 : place - 1 + places.count(place)]) if place else 0
        for player, place in zip(result.players, places, strict=True)
    }


def standings(field: Field) -> list[Standing]:
    # Rounded, so that thirds that were added in another order are still equal.
    return ranked({player: round(sum, 6) for player, sum in field.totals(points_of).items()})
