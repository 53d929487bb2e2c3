"""Finds the boundaries of a region that can swap places without changing the game."""

from collections.abc import Sequence

from rules.sprouts.solver.regions import CAPITALS, anonymous

Groups = tuple[tuple[int, ...], ...]


def alike(region: str, others: Sequence[str]) -> Groups:
    """Groups the indices of a region's live boundaries, given the other regions.

    A line that shares out n boundaries of one group has n + 1 outcomes, and not 2 ** n.
    """
    if "," not in region:
        return ((0,),)
    shapes = anonymous(region).split(",")
    groups: dict[str, list[int]] = {}
    for number, (walk, shape) in enumerate(zip(region.split(","), shapes, strict=True)):
        if walk:
            has_rival = "*" in shape and shapes.count(shape) > 1
            key = _with_all_behind(walk, others) if has_rival else walk
            groups.setdefault(key, []).append(number)
    return tuple(map(tuple, groups.values()))


def _with_all_behind(walk: str, others: Sequence[str]) -> str:
    """A boundary and the regions that it leads to, with capitals in order of meeting."""
    reached, rest = [walk], list(others)
    for text in reached:
        for spot in filter(str.isupper, text):
            for other in rest:
                if spot in other:
                    reached.append(other)
                    rest.remove(other)
                    break
    whole = "|".join(reached) + "|"
    spots = "".join(dict.fromkeys(filter(str.isupper, whole)))
    if any(whole.count(spot) != 2 for spot in spots):
        # It leads back to another boundary of its region, which the notation can say.
        return walk
    return whole.translate(str.maketrans(spots, CAPITALS[: len(spots)]))
