import pytest

from rules.documents import analyse, read_map
from tests.maps.importers.files import FIXTURES, GRIDS, SAMPLES, needs_samples, read, refusal

each_dialect = pytest.mark.parametrize("text", GRIDS.values(), ids=GRIDS)


@each_dialect
def test_a_grid_is_a_sprint_on_the_squares_around_its_cells(text):
    drawing = read(text)
    track = read_map(drawing.document).playable
    assert (drawing.source, track.size, track.starts) == ("grid", (9, 6), ((1, 3), (1, 4)))
    assert [set(ring) for ring in track.road] == [
        {(0.5, 2.5), (5.5, 2.5), (5.5, 0.5), (7.5, 0.5), (7.5, 4.5), (0.5, 4.5)}
    ]
    assert set(*track.finish.area) == {(5.5, 0.5), (7.5, 0.5), (7.5, 1.5), (5.5, 1.5)}


@each_dialect
@pytest.mark.parametrize(
    "title",
    ["Elbow", "SOFT", "Fast loop", "Speedways", "# Elbow", "[Draft] 2", "Elbow\n---", "me@home"],
)
def test_a_title_above_a_grid_changes_nothing(text, title):
    assert read(f"{title}\n{text}") == read(text)


@each_dialect
def test_a_remark_below_a_grid_changes_nothing(text):
    assert read(f"{text}\nDrawn by Ann, 2021") == read(text)


@each_dialect
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_nothing(text, case):
    assert read(case(text)) == read(text)


def test_road_at_the_right_edge_survives_the_loss_of_trailing_spaces():
    text = "---\n@@@@@\n@s   \n@@@ f\n"
    assert read(text.replace("s   ", "s")) == read(text)
    assert read(text).document == read("XXXXX\nXSOOO\nXXXOF").document


def test_any_other_letter_is_a_wall_in_karopapier():
    assert read("XYZ.GP\nXSOOFV\nLNWTXX") == read("XXXXXX\nXSOOFX\nXXXXXX")


def test_checkpoints_are_road_and_are_taken_in_rising_order():
    document = read("XXXXXXXX\nSO7O2OOF\nXXXXXXXX").document
    assert [min(area[0])[0] for area in document["checkpoints"]] == [3.5, 1.5]
    assert len(document["road"]) == 1


LAP = (FIXTURES / "karopapier-lap.txt").read_text()


def with_gate(*rows):
    """The lap, with these in place of the "FS" of each row and the two cells either side."""
    text = LAP
    for row in rows:
        text = text.replace("OOFSOO", row.lower(), 1)
    return text


@pytest.mark.parametrize(
    "text",
    [
        LAP,
        LAP.replace("FS", "SF"),
        "\n".join(map("".join, zip(*LAP.split(), strict=True))),
        with_gate(*["FFOOSS"] * 4),
        with_gate("FSOOOO", "OFSOOO", "OOFSOO", "OOOFSO"),
        with_gate("OOFOOO", "OOFSOO", "OSFOOO", "OOFOOO"),
    ],
    ids=["anticlockwise", "clockwise", "upright", "thick and apart", "slanted", "on both sides"],
)
def test_a_finish_next_to_the_starts_on_a_loop_makes_a_whole_lap(text):
    document = read(text).document
    assert read_map(document).playable.finish.line
    assert all(18 <= par <= 26 for par in analyse(document)[0]["par"])


def test_a_lap_sets_off_away_from_its_finish():
    assert read(LAP).document["finish"] == {"line": [[13, 11.5], [13, 15.5]]}


def test_a_loop_with_checkpoints_or_a_far_finish_keeps_its_finish_area():
    far = LAP.replace("F", "O").replace("XOOOOXXX", "XFFFFXXX", 1)
    for text in (far, LAP.replace("O", "1", 1)):
        assert "area" in read(text).document["finish"]


def test_a_finish_next_to_the_starts_that_cars_could_drive_round_is_refused():
    assert refusal(LAP.replace("F", "O", 1)).code == "finish_beside_starts"


def test_an_island_is_a_hole_in_the_road():
    assert len(read("3,3\nS..\n.#.\n..F").document["road"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRIDS["track"].replace("6 9", "7 9"), "promises 7 rows, but there are 6"),
        (GRIDS["track"].replace("xs.", "xs", 1), "Line 5 has 8 cells, and should have 9"),
        (GRIDS["track"].replace("6 9", "6 151"), "at most 150"),
        (GRIDS["racetrack"].replace("s ", "s?"), "Line 6, column 3 has '?'"),
        (GRIDS["course-work"].replace("S", "."), "no start"),
        (GRIDS["karopapier"].replace("F", "O"), "no finish"),
        (GRIDS["karopapier"][:-3], "Line 6 has 7 cells"),
        ("Some notes\nfor\nsome\nfolks", "cannot be read"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_grid_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text).message


@needs_samples
@pytest.mark.parametrize(
    ("name", "par"),
    [
        ("barto-small.track", [10] * 4),
        ("barto-big.track", [21] * 6),
        ("ring.track", [15] * 3),
        ("small-b.racetrack", [10] * 4),
    ],
)
def test_sample_grids_import_with_their_known_pars(name, par):
    analysis, _ = analyse(read((SAMPLES / "grids" / name).read_bytes()).document)
    assert analysis["par"] == par
