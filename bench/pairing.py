"""Times the pairing of 256 players, round by round, with random results."""

from dataclasses import replace
from random import Random
from time import perf_counter

from bench.serving.report import bound
from competitions.pairing import swiss
from competitions.pairing.results import Field, Result


def slowest_round(players: int, rounds: int) -> float:
    field, dice, times = Field(range(players)), Random(players), []
    for round in range(1, rounds + 1):
        began, pairings = perf_counter(), swiss.pair(field)
        times.append(perf_counter() - began)
        results = [
            Result(
                round,
                each.players,
                None if each.bye else dice.choice([(1, 2), (2, 1), (1, 1)]),
                each.bye,
            )
            for each in pairings
        ]
        field = replace(field, results=[*field.results, *results])
    return max(times)


for players, rounds in ((256, 8), (255, 8), (256, 40)):
    bound(
        f"The slowest of {rounds} Swiss rounds of {players}", slowest_round(players, rounds), "s", 2
    )
