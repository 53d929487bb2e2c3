"""Measures the real server over loopback, part by part."""

import asyncio
import resource
import signal
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.serving import classroom, fairness, load, long_work, moves, pages, rounds, turns

PARTS = {
    part.__name__: part
    for part in (
        moves.plain,
        moves.sockets,
        moves.busy,
        moves.late,
        turns.turn,
        turns.crawl,
        pages.lists,
        pages.weight,
        load.crowd,
        load.flood,
        load.idle,
        *long_work.PARTS,
        classroom.classroom,
        *fairness.PARTS,
        rounds.swiss_round,
    )
}
SECONDS_A_PART = 420


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()}.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # As an interrupt, so that the part's servers are stopped on the way out.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for name in names:
        with TemporaryDirectory() as folder:
            signal.alarm(SECONDS_A_PART)
            asyncio.run(PARTS[name](Path(folder)))


main()
