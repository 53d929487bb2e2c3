"""The opening book: nimbers of large lands, which take long to prove. `write_book` makes it."""

from pathlib import Path

from rules.sprouts.solver.lands import Land

PATH = Path(__file__).with_name("book.tsv")


def read_book() -> dict[Land, int]:
    rows = (line.split("\t") for line in PATH.read_text(encoding="utf-8").splitlines())
    return {land: int(nimber) for land, nimber in rows}
