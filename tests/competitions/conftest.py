import pytest

from accounts.actions import make_moderator
from tests.players import Player


@pytest.fixture
def mod(drag):
    make_moderator((mod := Player("mod")).user)
    return mod
