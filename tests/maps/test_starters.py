import pytest

from maps.models import Revision
from maps.starters import load_starters
from maps.starters.analyses import FILE, analyse_all, starters


def test_every_starter_comes_analysed(db):
    load_starters()
    analysed = Revision.objects.filter(due_at=None).exclude(analysis=None)
    assert set(analysed.values_list("map__slug", flat=True)) == set(starters())


@pytest.mark.slow
def test_the_kept_analyses_are_what_the_worker_would_find():
    assert FILE.read_text() == analyse_all(), "Run `manage.py analysestarters`"
