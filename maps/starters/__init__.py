"""The maps that come with the site: KIND/RANK-SLUG.json, beside this file."""

import json
from pathlib import Path

from maps.actions import publish_starter


def load_starters() -> None:
    for path in sorted(Path(__file__).parent.glob("*/*.json")):
        rank, slug = path.stem.split("-", 1)
        publish_starter(slug, int(rank), json.loads(path.read_bytes()))
