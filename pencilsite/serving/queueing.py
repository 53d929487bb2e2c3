"""Decides which request runs next, and refuses at once those that would wait too long.

Python runs one thread at a time, so dozens of running requests only slow each other, above all
whichever holds the database's write lock. A few run, and the rest wait here at no cost.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import TypeVar

from web.long_waits import let_others_run

RUNNING = 2
SLICE_SECONDS = 0.1
"""A request that takes longer is probably waiting for something, and lets the next one start."""
HEAD_START_SECONDS = 2
"""A move goes before the requests that have waited less than this much longer."""
LONGEST_WAIT = {False: 10, True: 15}
"""In seconds, by whether the request is a move."""

Result = TypeVar("Result")


class Overloaded(Exception):
    """The request would wait too long for its turn."""


class RequestQueue:
    """Call it from one event loop only."""

    def __init__(self, threads: int) -> None:
        self._threads, self._free_threads = ThreadPoolExecutor(threads, "request"), threads
        self._running: set[asyncio.Future[None]] = set()
        self._waiting: dict[bool, deque[tuple[float, asyncio.Future[None]]]] = {
            True: deque(),
            False: deque(),
        }
        self._seconds_each = 0.005
        """A moving average of how long a request keeps others waiting."""

    async def run(self, work: Callable[[], Result], *, is_move: bool) -> Result:
        """Runs the work on a thread when its turn comes. Raises Overloaded without waiting."""
        if self._expected_wait(is_move) > LONGEST_WAIT[is_move]:
            raise Overloaded
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        self._waiting[is_move].append((monotonic(), turn))
        self._start_next()
        try:
            await turn
        except asyncio.CancelledError:
            self._finish(turn, monotonic(), had_thread=not turn.cancelled())
            raise
        began = monotonic()
        slow = loop.call_later(SLICE_SECONDS, self._finish, turn, began, False)

        def run_here() -> Result:
            let_others_run.set(partial(loop.call_soon_threadsafe, self._finish, turn, began, False))
            return work()

        try:
            return await loop.run_in_executor(self._threads, run_here)
        finally:
            slow.cancel()
            self._finish(turn, began, had_thread=True)

    def _expected_wait(self, is_move: bool) -> float:
        own = self._waiting[is_move]
        ahead = len(own) + (0 if is_move else len(self._waiting[True]))
        longest = monotonic() - own[0][0] if own else 0
        return max(ahead * self._seconds_each, longest)

    def _finish(self, turn: asyncio.Future[None], began: float, had_thread: bool) -> None:
        """Frees the request's place among the running, if it has one, and perhaps its thread."""
        self._free_threads += had_thread
        if turn in self._running:
            self._running.remove(turn)
            self._seconds_each += ((monotonic() - began) / RUNNING - self._seconds_each) / 20
        self._start_next()

    def _start_next(self) -> None:
        moves, others = self._waiting[True], self._waiting[False]
        while (moves or others) and len(self._running) < RUNNING and self._free_threads:
            move_first = moves and (not others or moves[0][0] - HEAD_START_SECONDS <= others[0][0])
            _, turn = (moves if move_first else others).popleft()
            if not turn.cancelled():
                self._running.add(turn)
                self._free_threads -= 1
                turn.set_result(None)
