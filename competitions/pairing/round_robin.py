"""Everybody meets everybody, in one round."""

from itertools import combinations

from competitions.pairing.results import Field, Pairing, Standing, ranked


def pair(field: Field, legs: int) -> list[Pairing]:
    """With one leg, nobody has over one first seat more than they have second seats."""
    games = [
        (one, other) if (first + second) % 2 else (other, one)
        for (first, one), (second, other) in combinations(enumerate(field.active), 2)
    ]
    return [Pairing(game) for game in games + [game[::-1] for game in games] * (legs - 1)]


def standings(field: Field) -> list[Standing]:
    """Ties are broken by Sonneborn-Berger: each opponent's points, times those taken off them."""
    points, tie_breaks = field.totals(), dict.fromkeys(field.players, 0.0)
    for player, opponent, result in field.meetings():
        tie_breaks[player] += result.points()[player] * points[opponent]
    return ranked(points, tie_breaks)
