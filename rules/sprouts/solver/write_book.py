"""Writes the opening book afresh, as any change to the names of lands needs.

Run `python -m rules.sprouts.solver.write_book`.
"""

import gc

from rules.sprouts.solver.book import PATH
from rules.sprouts.solver.lands import Lands, lives
from rules.sprouts.solver.moves import one_move_on
from rules.sprouts.solver.search import Solver

STAGES = (6, 2), (7, 2), (8, 2), (9, 2), (10, 1), (11, 1), (12, 1), (9, 3)
"""Spots and moves: every position up to so many moves from that start is settled. The slowest
stage comes last, and each one leaves a usable book."""
FEWEST_LIVES = 13
"""Smaller lands are too quick to prove to be worth keeping."""


def main() -> None:
    # The tables are large and hold no cycles.
    gc.disable()
    solver = Solver(capacity=3_000_000)
    for spots, depth in STAGES:
        layer: list[Lands] = [(",".join("0" * spots),)]
        positions = layer.copy()
        for _ in range(depth):
            layer = sorted({each for lands in layer for each in one_move_on(lands)})
            positions += layer
        for lands in positions:
            solver.is_won(lands)
        kept = sorted(row for row in solver.nimbers.items() if lives(row[0]) >= FEWEST_LIVES)
        PATH.write_text("".join(f"{land}\t{nimber}\n" for land, nimber in kept), encoding="utf-8")
        print(f"{spots} spots: {len(positions)} positions settled, {len(kept)} lands", flush=True)


if __name__ == "__main__":
    main()
