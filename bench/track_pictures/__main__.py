"""Writes pictures of tracks to a folder, each with `SEED.mask.png` beside it.

Run `python -m bench.track_pictures FOLDER --first 0 --count 80`.
"""

import argparse
from pathlib import Path

from bench.track_pictures import picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=80)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(options.first, options.first + options.count):
        sample = picture(seed)
        (options.folder / sample.name).write_bytes(sample.content)
        if sample.mask is not None:
            sample.mask.save(options.folder / f"{seed}.mask.png")


if __name__ == "__main__":
    main()
