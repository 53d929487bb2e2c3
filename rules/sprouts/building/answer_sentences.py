"""A puzzle's answer in words."""

from collections.abc import Sequence

from phrases import Phrase, listed, phrase, plural
from rules.sprouts.solver.answers import Choice
from rules.sprouts.state import name


def answer_sentences(winners: Sequence[Choice], offered: Sequence[Choice]) -> tuple[Phrase, ...]:
    """How many moves win, and then each of them. A line's sides are given only if its ends can be
    joined in more than one way."""
    count = plural(
        "Only {count} of the {moves} first moves wins.",
        "Only {count} of the {moves} first moves win.",
        len(winners),
        moves=len(offered),
    )
    ends = [choice.ends for choice in offered]
    return count, *(
        _move(choice) if ends.count(choice.ends) == 1 else _move_with_sides(choice)
        for choice in winners
    )


def _move(choice: Choice) -> Phrase:
    start, end = map(name, choice.ends)
    if start == end:
        return phrase("Draw a loop at {spot}.", spot=start)
    return phrase("Join {start} to {end}.", start=start, end=end)


def _move_with_sides(choice: Choice) -> Phrase:
    start, end = map(name, choice.ends)
    fewer, more = (
        listed(map(name, side)) if side else phrase("no other live spot") for side in choice.sides
    )
    if start == end:
        return phrase(
            "Draw a loop at {spot}, with {fewer} on one side and {more} on the other.",
            spot=start,
            fewer=fewer,
            more=more,
        )
    return phrase(
        "Join {start} to {end}, with {fewer} on one side of the line and {more} on the other.",
        start=start,
        end=end,
        fewer=fewer,
        more=more,
    )
