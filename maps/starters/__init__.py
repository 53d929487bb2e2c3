"""The maps that come with the site: KIND/RANK-SLUG.json, beside this file."""

import json

from maps.actions import publish_starter
from maps.starters.analyses import FILE, fingerprint, starters


def load_starters() -> None:
    """One whose analysis is missing or out of date is left to the worker."""
    analyses = json.loads(FILE.read_bytes())
    for slug, (rank, document) in starters().items():
        publish_starter(slug, rank, document, analyses.get(f"{slug} {fingerprint(document)}"))
