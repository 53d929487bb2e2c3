"""Whole competitions with random results and withdrawals, at every size that a format takes."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import ceil, log2
from random import Random

import pytest

from competitions.pairing import grand_prix, knockout, ladder, round_robin, swiss
from competitions.pairing.results import Field, Result

WIN, LOSS, TIE = (1, 2), (2, 1), (1, 1)


def played(field, pairings, dice, round):
    def places(pairing):
        if len(pairing.players) == 2:
            return dice.choice([WIN, WIN, LOSS, LOSS, TIE])
        return tuple(dice.sample(range(1, len(pairing.players) + 1), len(pairing.players)))

    new = [
        Result(round, each.players, None if each.bye else places(each), each.bye, each.slot)
        for each in pairings
    ]
    return replace(field, results=[*field.results, *new])


def with_a_withdrawal(field, dice):
    gone = {dice.choice(field.active)} if field.active and dice.random() < 0.3 else set()
    return replace(field, withdrawn=field.withdrawn | gone)


def seated(pairings):
    return sorted(player for each in pairings for player in each.players)


def first_seat_leads(field):
    leads = Counter()
    for player, _, result in field.meetings():
        leads[player] += 1 if result.players[0] == player else -1
    return leads


def can_be_paired(field):
    """A plain search, to check the matching against. None stands for the bye."""
    met = {(player, opponent) for player, opponent, _ in field.meetings()}

    @cache
    def search(left):
        return not left or any(
            (left[0], other) not in met
            and search(tuple(each for each in left[1:] if each != other))
            for other in left[1:]
        )

    return len(field.active) > 1 and search((*field.active, *[None] * (len(field.active) % 2)))


@pytest.mark.parametrize("size", range(3, 13))
def test_in_a_round_robin_everybody_meets_and_first_seats_are_even(size):
    field = Field(range(size))
    once = [each.players for each in round_robin.pair(field, 1)]
    assert sorted(map(sorted, once)) == [list(pair) for pair in combinations(range(size), 2)]
    firsts = Counter(first for first, _ in once)
    assert {firsts[player] for player in range(size)} <= {(size - 1) // 2, size // 2}
    twice = [each.players for each in round_robin.pair(field, 2)]
    assert sorted(twice) == sorted(once + [pair[::-1] for pair in once])


def test_sonneborn_berger_breaks_a_tie_and_equals_share_a_place():
    games = {(0, 1): WIN, (0, 2): LOSS, (0, 3): WIN, (1, 2): WIN, (1, 3): WIN, (2, 3): LOSS}
    table = round_robin.standings(
        Field(range(4), results=[Result(1, *each) for each in games.items()])
    )
    assert [(each.player, each.points, each.tie_break) for each in table] == [
        (0, 2, 3), (1, 2, 2), (2, 1, 2), (3, 1, 1)
    ]  # fmt: skip
    ring = [Result(1, pair, WIN) for pair in [(0, 1), (1, 2), (2, 0)]]
    assert [each.place for each in round_robin.standings(Field(range(3), results=ring))] == [1] * 3


def run_swiss(size, rounds, dice):
    field = Field(range(size))
    for round in range(1, rounds + 1):
        pairings = swiss.pair(field)
        if size <= 12:
            assert bool(pairings) == can_be_paired(field)
        if not pairings:
            break
        assert seated(pairings) == field.active
        assert sum(each.bye for each in pairings) == len(field.active) % 2
        field = with_a_withdrawal(played(field, pairings, dice, round), dice)
    meetings = [(player, opponent) for player, opponent, _ in field.meetings()]
    assert len(meetings) == len(set(meetings))
    return field


@pytest.mark.parametrize(
    "sizes",
    [
        range(4, 65),
        *(pytest.param(range(first, 257, 2), marks=pytest.mark.slow) for first in (65, 66)),
    ],
    ids=str,
)
def test_a_swiss_pairs_everybody_anew_with_even_seats_and_one_bye_each(sizes):
    for size in sizes:
        rounds = swiss.rounds_for(size, None)
        assert rounds == ceil(log2(size))
        field = run_swiss(size, rounds if size < 65 or size % 16 < 2 else 2, Random(size))
        if size > 8:
            assert max(map(abs, first_seat_leads(field).values())) <= 2
            byes = [each.players for each in field.results if each.bye]
            assert len(byes) == len(set(byes))


@pytest.mark.parametrize("size", range(4, 13))
def test_a_swiss_ends_early_only_if_no_pairing_exists(size):
    assert swiss.rounds_for(size, 99) == size - 1
    lengths = {run_swiss(size, size - 1, Random(seed)).round for seed in range(25)}
    assert max(lengths) >= size - 2


def test_in_a_swiss_like_scores_meet_and_the_lowest_without_a_bye_has_it():
    first = [Result(1, (player, player + 4), WIN) for player in range(4)]
    field = Field(range(9), results=[*first, Result(1, (8,), bye=True)])
    points, pairings = field.totals(), swiss.pair(field)
    assert [each.players for each in pairings if each.bye] == [(7,)]
    gaps = [abs(points[each.players[0]] - points[each.players[-1]]) for each in pairings]
    assert sum(gaps) == 1


def test_buchholz_is_the_sum_of_the_opponents_points():
    games = [(1, (0, 2), WIN), (1, (1, 3), WIN), (2, (0, 1), WIN), (2, (2, 3), TIE)]
    table = swiss.standings(Field(range(4), results=[Result(*each) for each in games]))
    assert [(each.player, each.tie_break, each.place) for each in table] == [
        (0, 1.5, 1), (1, 2.5, 2), (2, 2.5, 3), (3, 1.5, 4)
    ]  # fmt: skip


@pytest.mark.parametrize("withdrawals", [False, True])
def test_a_knockout_of_any_size_gives_the_top_seeds_byes_and_has_one_winner(withdrawals):
    for size in range(2, 129):
        field, dice, rounds = Field(range(size)), Random(size), knockout.rounds_for(size)
        byes = sorted(each.players[0] for each in knockout.pair(field) if each.bye)
        assert byes == list(range(2**rounds - size))
        left = set(field.players)
        for round in range(1, rounds + 1):
            pairings = knockout.pair(field)
            assert seated(pairings) == sorted(left - field.withdrawn)
            field = played(field, pairings, dice, round)
            field = played(field, knockout.replays(field), dice, round)
            assert knockout.replays(field) == []
            matches = knockout.matches(field, round).values()
            left = {knockout.winner_of(field, games) for games in matches}
            field = with_a_withdrawal(field, dice) if withdrawals and round < rounds else field
            left = {knockout.winner_of(field, games) for games in matches} - {None}
        if left:
            assert {each.player for each in knockout.standings(field) if each.place == 1} == left
        assert withdrawals or len(left) == 1


def test_a_knockouts_tie_is_replayed_with_the_seats_swapped_and_then_the_higher_seed_goes_on():
    field = Field([7, 3], results=[Result(1, (7, 3), TIE)])
    assert [each.players for each in knockout.replays(field)] == [(3, 7)]
    field = replace(field, results=[*field.results, Result(1, (3, 7), TIE)])
    assert [(each.player, each.place) for each in knockout.standings(field)] == [(7, 1), (3, 2)]


@pytest.mark.parametrize("seats", [2, 3, 4, 8])
def test_heats_are_even_and_by_standing_with_the_leader_last(seats):
    for size in range(2, 257):
        field, dice = Field(range(size)), Random(size)
        field = with_a_withdrawal(played(field, grand_prix.pair(field, 1, seats), dice, 1), dice)
        heats = [each.players for each in grand_prix.pair(field, 1, seats)]
        assert len(heats) == ceil(len(field.active) / seats)
        assert max(map(len, heats)) - min(map(len, heats)) <= 1
        standing = [each.player for each in grand_prix.standings(field)]
        in_order = [player for heat in heats for player in reversed(heat)]
        assert in_order == [player for player in standing if player not in field.withdrawn]


def test_tied_places_share_their_points_and_a_retired_seat_has_none():
    heat = Result(1, (0, 1, 2, 3, 4), (1, 2, 2, 4, None))
    assert grand_prix.points_of(heat) == {0: 10, 1: 7, 2: 7, 3: 5, 4: 0}


def test_a_ladders_winner_takes_the_rung_and_those_between_move_down():
    joined = [ladder.Joined(player) for player in range(5)]
    assert ladder.rungs([*joined, ladder.Won(3, 1)]) == [0, 3, 1, 2, 4]
    assert ladder.rungs([*joined, ladder.Won(3, 0), ladder.Won(3, 1)]) == [3, 0, 1, 2, 4]
    assert ladder.rungs([*joined, ladder.Left(1), ladder.Won(3, 1)]) == [0, 2, 3, 4]
