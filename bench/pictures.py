"""Imports generated pictures of tracks with default choices, and counts how many come out right.

    python -m bench.pictures [FIRST_SEED] [COUNT]

The road finder was tuned on seeds below 1000.
"""

import sys
import time
from collections import Counter, defaultdict

import numpy as np
from scipy import ndimage

from bench.track_pictures import Sample, picture
from maps.importers import Unreadable, map_from
from rules.documents import read_map
from tests.maps.importers.overlap import cropped, overlap, road_mask

OUTCOMES = ("right", "right, doubted", "wrong, doubted", "refused", "wrong, no warning")
LEAST_OVERLAP = 0.8
THIN, NEAR = 0.17, 8
"""A road over less of its box than the first is mostly edge, and may be widened to take cars. It
is right if it and the true one stay within the second of each other, of 400 by 300 pixels."""


def outcome(sample: Sample) -> str:
    try:
        document, doubts = map_from(sample.content, "racetrack")
    except Unreadable:
        return "refused"
    if not read_map(document).playable:
        return "refused"
    if _is_right(sample, document):
        return "right, doubted" if doubts else "right"
    return "wrong, doubted" if doubts else "wrong, no warning"


def _is_right(sample: Sample, document: object) -> bool:
    assert isinstance(document, dict)
    if sample.mask is None or sample.lap != ("line" in document["finish"]):
        return False
    built, true = cropped(road_mask(document)), cropped(sample.mask)
    if true.mean() > THIN:
        return bool(overlap(document, sample.mask) >= LEAST_OVERLAP)
    return all(
        np.quantile(ndimage.distance_transform_edt(~one)[other], 0.97) <= NEAR
        for one, other in ((built, true), (true, built))
    )


def main(first: int = 1000, count: int = 80) -> None:
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = []
    for seed in range(first, first + count):
        sample, began = picture(seed), time.process_time()
        result = outcome(sample)
        seconds.append(time.process_time() - began)
        for row in [sample.style.split("_")[0], "all tracks"] if sample.mask else ["no track"]:
            tally[row][result] += 1
    print(" " * 12, *(f"{each:>18}" for each in OUTCOMES))
    for row, counts in sorted(tally.items()):
        print(f"{row:12}", *(f"{counts[each]:18}" for each in OUTCOMES))
    print(f"CPU seconds: median {np.median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
