"""The simplest way to write one region.

Inside the solver a capital is a spot shared by two regions. A spot met twice on one boundary is
a small letter, which means nothing outside that boundary.
"""

from functools import lru_cache
from itertools import chain, groupby, islice, permutations, product
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from zlib import crc32

CAPITALS = ascii_uppercase + "".join(map(chr, range(0x410, 0x430)))
"""Cyrillic follows Z, for a land with more than 26 shared spots."""
SPARE_CAPITALS = "".join(filter(str.isupper, map(chr, range(0xC0, 0xDF))))
"""Accented letters, which no land uses, for the spots that a move creates or parts."""
MOST_SPELLINGS = 48
"""Leaving spellings out only means that a land may be solved under two names."""

_ANONYMOUS = str.maketrans(dict.fromkeys(CAPITALS + SPARE_CAPITALS, "*"))

Rotations = tuple[str, tuple[str, ...]]
"""A boundary's least shape, and the rotations that have it."""


class Region(NamedTuple):
    shape: str
    """Its spelling with a star for each capital: the same for all regions that play alike.
    Empty if the region has no move."""
    spellings: tuple[str, ...]
    """The rotations, reflections and orders of boundaries that have this shape."""
    capitals: str
    roles: tuple[tuple[int, int], ...]
    """Each capital's code point, and a hash of its place in the shape."""


def anonymous(text: str) -> str:
    return text.translate(_ANONYMOUS)


@lru_cache(maxsize=30_000)
def simplify(text: str) -> Region:
    """Simplifies a region, whose boundaries may be empty."""
    walks = [_read(walk) for walk in text.split(",") if walk]
    lives = sum(walk[0] for walk in walks)
    capitals = "".join(filter(str.isupper, text))
    if lives < 2:
        return Region("", (), capitals, ())
    if lives <= 3:
        # With so few lives no line can part two spots that could still be joined.
        own = "2" * (lives - len(capitals))
        shape = own + "*" * len(capitals)
        spellings = [own + "".join(order) for order in permutations(capitals)]
    else:
        # A region plays like its mirror image, whichever way round its neighbours are.
        sides = sorted(walk[1] for walk in walks), sorted(walk[2] for walk in walks)
        shapes = [",".join([shape for shape, _ in side]) for side in sides]
        shape = min(shapes)
        spellings = []
        if shapes[0] == shape:
            spellings += _spellings(sides[0])
        if shapes[1] == shape and sides[0] != sides[1]:
            spellings += _spellings(sides[1])
    seed = crc32(shape.encode())
    roles = tuple(
        (ord(spot), crc32(b"%d" % min([each.index(spot) for each in spellings]), seed) % 20_011)
        for spot in capitals
    )
    return Region(shape, tuple(spellings), capitals, roles)


def _spellings(walks: list[Rotations]) -> list[str]:
    choices: list[tuple[str, ...]] = []
    for shape, group in groupby(walks, key=lambda walk: walk[0]):
        alike = [rotations for _, rotations in group]
        if len(alike) == 1:
            choices.append(alike[0])
        elif "*" not in shape:
            choices.append((",".join([shape] * len(alike)),))
        else:
            orders = chain.from_iterable(product(*order) for order in permutations(alike))
            choices.append(tuple(map(",".join, islice(orders, MOST_SPELLINGS))))
    return list(map(",".join, islice(product(*choices), MOST_SPELLINGS)))


@lru_cache(maxsize=20_000)
def _read(walk: str) -> tuple[int, Rotations, Rotations]:
    """A boundary's lives, and its best rotations forwards and backwards."""
    for spot in set(filter(str.islower, walk)):
        if spot + spot in walk:
            walk = walk.replace(spot + spot, "2")
        elif walk[0] == spot == walk[-1]:
            walk = walk[1:-1] + "2"
    if walk == "22":
        # Alone on a boundary, these have the same moves with the same results.
        walk = "1"
    lives = len(walk) + 2 * walk.count("0") + walk.count("1") - sum(map(str.islower, walk)) // 2
    return lives, _rotations(walk), _rotations(walk[::-1])


def _rotations(walk: str) -> Rotations:
    masked = anonymous(walk)
    least = min(masked)
    best, found = "~", []
    for start, spot in enumerate(masked):
        if spot == least or least.islower():
            turned = walk[start:] + walk[:start]
            if small := "".join(dict.fromkeys(filter(str.islower, turned))):
                turned = turned.translate(str.maketrans(small, ascii_lowercase[: len(small)]))
            shape = anonymous(turned)
            if shape < best:
                best, found = shape, [turned]
            elif shape == best and turned not in found:
                found.append(turned)
    return best, tuple(sorted(found))
