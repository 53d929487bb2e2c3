"""The children share one memory budget, which delays work and never fails it."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

from background.budget import Priority, Share, surplus
from background.children import Pool
from background.cpu_limit import Starved
from tests.background.tasks import hold
from tests.running import PATIENCE, eventually

MB, NOW = 2**20, 1000


def busy(priority, size=60, since=NOW):
    return Share(Priority[priority], size * MB, since)


def idle(priority, seconds):
    return Share(Priority[priority], 60 * MB, NOW - seconds, idle=True)


@pytest.mark.parametrize(
    ("staying", "going"),
    [
        ([busy("REVIEW"), busy("BOT")], [idle("BOT", 60)]),
        ([busy("ANALYSIS"), idle("BOT", 1)], [busy("REVIEW", since=0)]),
        ([busy("BOTS_ALONE"), busy("BOT")], [busy("REVIEW", since=0)]),
        ([busy("BOT", since=1), busy("BOT", since=2)], [busy("BOTS_ALONE", since=0)]),
        ([busy("ANALYSIS", 900, since=0), busy("MOVE"), busy("BOT")], [busy("EDITING")]),
        ([busy("ANALYSIS", 900), idle("MOVE", 1), idle("BOT", 1)], [idle("EDITING", 1)]),
        ([busy("BOT", 300, since=0), busy("BOT", since=2)], [busy("BOT", 300, since=1)]),
        ([busy("REVIEW", 900)], [idle("MOVE", 60)]),
        ([], [Share(Priority.BOT, 900 * MB, NOW, idle=True)]),
    ],
)
def test_what_goes_when_there_is_room_for_two_children(staying, going):
    assert surplus([*going, *staying], 120 * MB, NOW) == going


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr("background.budget.RECENT_SECONDS", 0)
    pool = Pool(budget=150 * MB)
    yield pool
    with pool.closed():
        pass


def started(folder):
    """The ids of the processes in which `hold` has taken its memory."""
    return [int(each.name) for each in folder.glob("[0-9]*")]


def test_a_task_over_the_budget_succeeds_and_gives_its_memory_back(pool, tmp_path):
    (tmp_path / "go").touch()
    pid = pool.run(partial(hold, 170 * MB, tmp_path), priority=Priority.ANALYSIS)
    assert not Path(f"/proc/{pid}").exists()


def test_a_review_gives_way_and_starts_again(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        task = partial(hold, 100 * MB, tmp_path)
        review = threads.submit(pool.run, task, priority=Priority.REVIEW)
        try:
            [first] = eventually(lambda: started(tmp_path))
            assert psutil.Process(first).nice() == 19
            pool.run(os.getpid, priority=Priority.BOT)
            assert eventually(lambda: not Path(f"/proc/{first}").exists())
        finally:
            (tmp_path / "go").touch()
        assert review.result(PATIENCE) != first


def test_a_full_budget_holds_up_an_upload_but_no_move_and_no_bot(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        task = partial(hold, 170 * MB, tmp_path)
        analysis = threads.submit(pool.run, task, priority=Priority.ANALYSIS)
        try:
            [first] = eventually(lambda: started(tmp_path))
            with pytest.raises(Starved, match="no memory"):
                pool.run(os.getpid, wait_seconds=0.5)
            assert pool.run(os.getpid, priority=Priority.MOVE) != first
            assert pool.run(os.getpid, priority=Priority.BOT) != first
        finally:
            (tmp_path / "go").touch()
        assert analysis.result(PATIENCE) == first


def test_a_bot_that_fills_the_budget_holds_up_no_quick_one(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        thinking = threads.submit(
            pool.run, partial(hold, 170 * MB, tmp_path), priority=Priority.BOT
        )
        try:
            [first] = eventually(lambda: started(tmp_path))
            assert pool.run(os.getpid, priority=Priority.BOT, wait_seconds=PATIENCE) != first
        finally:
            (tmp_path / "go").touch()
        assert thinking.result(PATIENCE) == first


def test_other_work_leaves_the_child_for_moves_alone(pool):
    mover = pool.run(os.getpid, priority=Priority.MOVE)
    assert pool.run(os.getpid) != mover
    assert pool.run(os.getpid, priority=Priority.MOVE) == mover


def test_the_budget_is_a_setting(settings):
    settings.CHILD_MEMORY = 5 * MB
    assert Pool().budget == 5 * MB


def test_a_bot_that_has_grown_large_takes_turns_with_an_upload():
    upload, bot = Share(Priority.EDITING, 200 * 2**20, 0), Share(Priority.BOT, 200 * 2**20, 1)
    assert surplus([upload, bot], 320 * 2**20, 2) == [bot]
