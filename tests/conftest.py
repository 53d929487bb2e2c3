import pytest
from django.core.cache import cache

from maps.actions import publish_starter
from tests.documents import DRAG
from tests.players import Player
from tests.running import Site


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def drag(db):
    publish_starter("drag", 1, DRAG)


@pytest.fixture
def ann(drag):
    return Player("ann")


@pytest.fixture
def bob(drag):
    return Player("bob")


@pytest.fixture
def cat(drag):
    return Player("cat")


@pytest.fixture
def race(ann, bob):
    """Ann against Bob, with Ann to move."""
    bob.act(game := ann.create(ann, bob), "join")
    return ann.game(game)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site.start()
        assert "Traceback" not in site.output()
