"""Writes the opening book afresh, as any change to the names of lands needs.

Run `python -m rules.sprouts.solver.write_book`.
"""

from rules.sprouts.solver.book import PATH
from rules.sprouts.solver.lands import Lands, lives
from rules.sprouts.solver.moves import one_move_on
from rules.sprouts.solver.search import Solver

DEPTHS = {6: 3, 7: 3, 8: 3, 9: 3, 10: 2, 11: 2, 12: 1}
"""By spots: every position up to so many moves from the start is settled."""
FEWEST_LIVES = 13
"""Smaller lands are quicker to prove than they are worth keeping."""


def main() -> None:
    solver = Solver(capacity=3_000_000)
    for spots, depth in DEPTHS.items():
        layer: list[Lands] = [(",".join("0" * spots),)]
        positions = layer.copy()
        for _ in range(depth):
            layer = sorted({each for lands in layer for each in one_move_on(lands)})
            positions += layer
        for lands in positions:
            solver.is_won(lands)
        kept = sorted(row for row in solver.nimbers.items() if lives(row[0]) >= FEWEST_LIVES)
        print(f"{spots} spots: {len(positions)} positions settled, {len(kept)} lands", flush=True)
    PATH.write_text("".join(f"{land}\t{nimber}\n" for land, nimber in kept), encoding="utf-8")


if __name__ == "__main__":
    main()
