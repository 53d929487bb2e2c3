"""Splits regions into lands, the parts that share no spot, and gives each land one name."""

from collections.abc import Iterable
from functools import lru_cache
from sys import intern

from rules.sprouts.solver.regions import CAPITALS, Region, simplify

Land = str
Lands = tuple[Land, ...]
"""A position as a sum of games, sorted. Equal lands cancel, but are kept: they still take moves."""

_NAMES = tuple(map(ord, CAPITALS))
_UNNAMED = _NAMES[-1] + 1


def split(texts: Iterable[str]) -> Lands:
    """The lands of regions in which every capital is met twice. Regions without a move are
    dropped."""
    regions = []
    orphans = ""
    for region in map(simplify, texts):
        if region.shape:
            regions.append(region)
        else:
            orphans += region.capitals
    for spot in orphans:
        for index, region in enumerate(regions):
            if spot in region.capitals:
                regions[index] = simplify(region.spellings[0].replace(spot, "2"))
                break
    lands = []
    while regions:
        land = [regions.pop()]
        for member in land:
            for spot in member.capitals:
                for region in regions:
                    if spot in region.capitals:
                        land.append(region)
                        regions.remove(region)
                        break
        if len(land) == 1:
            lands.append(land[0].shape)
        else:
            land.sort()
            lands.append(_name("|".join([region.spellings[0] for region in land])))
    lands.sort()
    return tuple(lands)


@lru_cache(maxsize=60_000)
def _name(text: str) -> Land:
    """Spells a land, whose regions are in order of shape, with its capitals in order of meeting.

    Ties are settled by the names given so far, then by what a spot is to both its regions. That is
    not a full test of isomorphism, so a few lands have two names. No two lands share one.
    """
    regions = list(map(simplify, text.split("|")))
    names: dict[int, int] = {}
    for region in regions:
        for spot, role in region.roles:
            names[spot] = names.get(spot, _UNNAMED) + role
    named = 0
    spelt = []
    while regions:
        first: Region = regions[0]
        least, spelling = "\uffff", first.spellings[0]
        if len(first.spellings) > 1 or (len(regions) > 1 and regions[1].shape == first.shape):
            for region in regions:
                if region.shape != first.shape:
                    break
                for candidate in region.spellings:
                    if (key := candidate.translate(names)) < least:
                        least, spelling, first = key, candidate, region
        regions.remove(first)
        spelt.append(spelling)
        for spot in map(ord, filter(str.isupper, spelling)):
            if names[spot] >= _UNNAMED:
                names[spot] = _NAMES[named]
                named += 1
    return intern("|".join(spelt).translate(names))


def lives(land: Land) -> int:
    letters = sum(map(str.isalpha, land))
    return 3 * land.count("0") + 2 * land.count("1") + land.count("2") + letters // 2
