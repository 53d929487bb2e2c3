"""What players are shown and told."""

from random import Random

import shapely

from bench.sprouts_drawing import random_game
from rules.sprouts import RULES
from sheets.scene import Label, Path
from tests.rules.sprouts.sketches import circle, join, opening, play, preview, record


def roles(scene, role):
    return [item for item in scene.items if item.style.role == role]


def test_the_preview_is_exactly_the_line_that_is_drawn():
    game = play(opening(), join(0, 1))
    for move in (join(4, 0, enclose=[2], spot=0.3), join(2, 2, path=circle((700, 700), 80))):
        shown, (first, second) = preview(game, move), record(game, move).drawn.halves
        assert [tuple(at) for at in shown["line"]] == [*first, *second[1:]]
        assert tuple(shown["spot"]) == second[0]


def test_the_two_sides_of_a_line_fill_the_region_it_splits():
    shown = preview(play(opening(), join(1, 1)), join(0, 0, enclose=[1]))
    inside, outside = (shapely.Polygon(rings[0], rings[1:]) for rings in shown["regions"])
    assert len(inside.interiors) == len(outside.interiors) == 1
    assert shapely.Polygon(outside.interiors[0]).equals(shapely.Polygon(inside.exterior))
    assert [(group["label"], group["enclosed"]) for group in shown["groups"]] == [
        ("spots 2 and 5", True),
        ("spot 3", False),
        ("spot 4", False),
    ]


def test_a_line_between_groups_has_one_region_and_nothing_to_enclose():
    shown = preview(opening(), join(0, 1))
    assert (len(shown["regions"]), shown["ways"], shown["groups"]) == (1, 1, [])


def test_spots_show_their_lives_and_only_live_ones_their_names():
    scene = RULES.scene(play(opening(), join(0, 0), join(0, 1)))
    assert len(roles(scene, "life")) == 10
    assert len(roles(scene, "dead-spot")) == 1
    assert [item.text for item in scene.items if isinstance(item, Label)] == list("23456")
    assert [(line.seat, line.ply) for line in roles(scene, "line")] == [(0, 0)] * 2 + [(1, 1)] * 2


def test_what_was_eased_says_where_it_was():
    game = play(
        opening([(300, 300), (700, 300), (500, 315)]), join(0, 1, path=[(300, 300), (700, 300)])
    )
    scene = RULES.scene(game)
    for line in (item for item in scene.items if isinstance(item, Path)):
        assert len(line.was) == len(line.lines[0])
        assert {y for _, y in line.was} == {300}
    assert [(500, 315)] in [spot.was for spot in roles(scene, "spot")]
    resigned = RULES.apply(game, RULES.retire(game, frozenset([1])))
    assert not any(item.was for item in RULES.scene(resigned).items)


def test_moves_are_told_by_the_names_on_the_sheet():
    game, names = opening(), ["You", "Ada"]
    assert RULES.describe(record(game, join(0, 2)), names) == "You joined 1 to 3 and added spot 5."
    assert "drew a loop at 2" in RULES.describe(record(game, join(1, 1)), names)
    assert [spot["name"] for spot in RULES.prompt(game, 0)["spots"]] == list("1234")


def test_the_review_marks_an_odd_number_of_slips_when_the_favourite_loses():
    """The second player wins two spots with best play, and each slip hands the win over."""
    start = opening([(330, 500), (670, 500)])
    for seed in range(4):
        games = [start, *(turn.game for turn in random_game(start, Random(seed)))]
        remarks = RULES.review(games, lambda: False)
        assert [remark.ply % 2 for remark in remarks] == [1, 0, 1, 0][: len(remarks)]
        assert len(remarks) % 2 == (RULES.places(games[-1]) == (1, 2))


def test_the_diagram_of_the_end_shows_two_live_spots():
    assert len(roles(RULES.diagrams()["end"], "life")) == 2
