"""What each release stored. The files are never made again.

Each folder has a site that `demo` filled: its SQLite database, its backup, and its games' JSON.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.running import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/games.json.gz"))


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def within(old, new):
    """Stored forms only gain fields."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def opens_whole(site, release):
    [pencil] = site.start().players("Pencil")
    for id, game in json.loads(unpacked(release / "games.json.gz")).items():
        assert within(game, pencil.get(f"/games/{id}/download").body), id
    waiting = pencil.get("/games?turn=mine").body["items"]
    assert {game["kind"] for game in waiting} == {"racetrack", "sprouts", "spacewars"}
    for game in waiting:
        assert pencil.act(game, "resign").body["status"] == "finished"
    assert site.manage("verifygames").returncode == 0


def test_the_first_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_database_migrates_and_replays(tmp_path, release):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/site.sqlite3").write_bytes(unpacked(release / "site.sqlite3.gz"))
    with Site(tmp_path, DATABASE_URL="") as site:
        opens_whole(site, release)


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_backup_restores_and_replays(tmp_path, release):
    with Site(tmp_path) as site:
        assert site.manage("restore", release / "backup.gz").returncode == 0
        opens_whole(site, release)
