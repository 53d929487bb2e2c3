"""How a bot sizes up a position: what each piece is worth to it, and what each spot would be."""

from dataclasses import dataclass

import numpy as np

from rules.spacewars.chart import Chart
from rules.spacewars.flick import intended_length
from rules.spacewars.map import RADIUS
from rules.spacewars.odds import Floats
from rules.spacewars.referee import FATAL_DAMAGE
from rules.spacewars.state import Battle, Flag

STRIDE = intended_length(1)
FLAG = 20.0
"""Like all worths here, in ships."""
GENERATORS = 7.0
"""All of a seat's together."""
DAMAGE_SHARES = (0, 0.2, 0.5, 1)
"""How much of a flag's worth is gone, by its damage."""


@dataclass(frozen=True)
class Temper:
    """What a bot cares about."""

    pace: float
    """The worth of a full flick towards an enemy flag."""
    fleet: float
    """How many ships it likes to have."""
    caution: float
    """How much of the chance of being shot it heeds."""
    ambition: float
    """How much of a chance to ram on its next turn it counts on."""
    alarm: float
    """The same for its enemies' chances against its own flag."""
    guard: float
    """The worth of keeping a ship where it covers the approach to its flag."""
    hunt: float
    """How much of a chance to shoot on its next turn it counts on."""


class Outlook:
    """Its arrays list the ships, then the generators, then the flags."""

    def __init__(self, battle: Battle, seat: int, temper: Temper, chart: Chart) -> None:
        self._battle, self._seat, self._temper, self.chart = battle, seat, temper, chart
        self.pieces = battle.ships + battle.generators

        self.at = np.array([each.at for each in self.pieces] + [each.at for each in battle.flags])
        seats = [each.seat for each in self.pieces] + [each.seat for each in battle.flags]
        self.own = np.array(seats) == seat
        counts = len(battle.ships), len(battle.generators), len(battle.flags)
        self.radius = np.repeat([RADIUS["ship"], RADIUS["generator"], RADIUS["flag"]], counts)
        self._cells = chart.cell(*self.at.T)
        self._home = next(flag for flag in battle.flags if flag.seat == seat)
        self._fleet = [index for index, ship in enumerate(battle.ships) if ship.seat == seat]

        self._attack = self._attack_field()
        self._safety, self._prey = np.ones(len(chart.x)), np.zeros(len(chart.x))
        worths = np.array([self._worth(index) for index in range(len(self.pieces))])
        for index, piece in enumerate(self.pieces):
            if piece.seat != seat:
                fire = chart.fire(piece.at)
                self._safety *= 1 - temper.caution * fire
                np.maximum(self._prey, temper.hunt * worths[index] * fire, out=self._prey)
        self._cover = temper.guard * np.minimum(1, 2 * chart.rams[seat])
        for index in self._fleet:
            worths[index] = self.berths(index)[self._cells[index]]
        sign = np.where(self.own, -1, 1)
        self.shot, self.rammed = (
            sign * np.append(worths, [self._harm(flag, damage) for flag in battle.flags])
            for damage in (1, battle.options.ram_damage)
        )
        """What it gains if each is hit."""

    def berths(self, index: int) -> Floats:
        """By cell, the worth of the ship that this piece would move or launch there."""
        others = [self._cells[each] for each in self._fleet if each != index]
        unmet = np.maximum(0, self._cover - self._cover[others].sum())
        return np.asarray((1 + self._attack + self._prey + unmet) * self._safety)

    def stake(self, index: int) -> float:
        """What it gives up by moving this ship, or by launching yet another from this generator."""
        if index < len(self._battle.ships):
            return float(-self.shot[index])
        head_start = self._attack[self._cells[index]]
        return float(head_start + len(self._fleet) / self._temper.fleet)

    def _attack_field(self) -> Floats:
        chart, temper, home = self.chart, self._temper, self._cells[self.own][-1]
        fields = []
        for flag in self._battle.flags:
            if flag.seat != self._seat:
                way = chart.ways[flag.seat]
                progress = np.maximum(-0.5, temper.pace * (way[home] - way) / STRIDE)
                fields.append(progress + temper.ambition * self._ram(flag) * chart.rams[flag.seat])
        return np.asarray(np.max(fields, axis=0))

    def _worth(self, index: int) -> float:
        """A piece's plain worth; and an enemy's, the more for what it threatens."""
        piece, cell, temper = self.pieces[index], self._cells[index], self._temper
        worth = 1.0
        if index >= len(self._battle.ships):
            worth = GENERATORS / sum(each.seat == piece.seat for each in self._battle.generators)
        if piece.seat == self._seat:
            return worth
        nearness = np.exp(-self.chart.ways[self._seat][cell] / STRIDE / 1.5)
        menace = max(self.chart.rams[self._seat][cell], 0.4 * nearness)
        aim = self.chart.fire(piece.at)[self._cells[self.own]].max()
        return float(worth + temper.alarm * self._ram(self._home) * menace + temper.caution * aim)

    def _ram(self, flag: Flag) -> float:
        return self._harm(flag, self._battle.options.ram_damage)

    def _harm(self, flag: Flag, damage: int) -> float:
        after = min(FATAL_DAMAGE, flag.damage + damage)
        return FLAG * (
            1 if after == FATAL_DAMAGE else DAMAGE_SHARES[after] - DAMAGE_SHARES[flag.damage]
        )
