from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Move, Seat
from rules.registry import GAMES


def test_whole_games_pass(ann, bob, race, capsys):
    ann.drive(race)
    ann.act(ann.create(ann), "resign")
    ann.create(ann, bob)
    call_command("verifygames")
    assert "2 checked" in capsys.readouterr().out


@pytest.mark.parametrize(
    "damage",
    [
        lambda opening: Game.objects.update(state={**opening, "ply": 1}),
        lambda opening: Game.objects.update(status="finished"),
        lambda opening: Game.objects.update(state={"cars": 3}),
        lambda opening: Move.objects.all().delete(),
        lambda opening: Seat.objects.update(to_move=True),
    ],
)
def test_a_damaged_game_is_named(ann, race, damage, capsys):
    ann.drive(race)
    damage(race["state"])
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verifygames")
    assert race["id"] in capsys.readouterr().out


def test_replaying_asks_the_rules_for_nothing_but_bookkeeping(ann, race, monkeypatch, capsys):
    ann.drive(race)
    monkeypatch.setitem(GAMES, "racetrack", replace(GAMES["racetrack"], start=None, resolve=None))
    call_command("verifygames")
    assert "1 checked" in capsys.readouterr().out
