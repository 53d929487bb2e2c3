"""Checks the open sockets against the database, twice a second.

A sign-in or a token can end in many ways, and in another process, and a message about that can be
lost. So each process asks, for all of its sockets at once.
"""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Protocol

from channels.db import DatabaseSyncToAsync
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from accounts.signing_in.admissions import Admission, ended
from games.models import Game
from games.visibility import seen_by_all

logger = logging.getLogger(__name__)

PERIOD_SECONDS = 0.5

Watch = tuple[int | None, str]
"""The id of a user, or None for a stranger, and that of a game."""


class Socket(Protocol):
    admission: Admission | None
    watches: set[Watch]

    async def hang_up(self, event: dict[str, object]) -> None: ...

    async def stop_watching(self, watch: Watch) -> None: ...


class Checks:
    def __init__(self) -> None:
        self._sockets: set[Socket] = set()
        self._task: asyncio.Task[None] | None = None
        # Not the thread that all sockets share, where a slow call would delay this.
        thread = ThreadPoolExecutor(1, "socket checks")
        self._find_revoked = DatabaseSyncToAsync(
            _find_revoked, thread_sensitive=False, executor=thread
        )

    def add(self, socket: Socket) -> None:
        self._sockets.add(socket)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._repeat(), context=Context())

    def remove(self, socket: Socket) -> None:
        self._sockets.discard(socket)

    async def _repeat(self) -> None:
        while self._sockets:
            await asyncio.sleep(PERIOD_SECONDS)
            try:
                await self._check()
            except Exception as error:
                logger.error("The open sockets could not be checked: %s", error)

    async def _check(self) -> None:
        over, hidden = await self._find_revoked(
            {each.admission for each in self._sockets if each.admission},
            {watch for each in self._sockets for watch in each.watches},
        )
        for socket in list(self._sockets) if over or hidden else ():
            if socket.admission in over:
                await socket.hang_up({})
            else:
                for watch in socket.watches & hidden:
                    await socket.stop_watching(watch)


def _find_revoked(
    admissions: Collection[Admission], watches: Collection[Watch]
) -> tuple[set[Admission], set[Watch]]:
    """The admissions that have ended, and the watches of games that their watchers may not see."""
    private = Game.objects.filter(pk__in={game for _, game in watches}).exclude(seen_by_all())
    if not (watches and private.exists()):
        return ended(admissions), set()
    games = {game.pk: game for game in Game.load_many(private, for_cards=True)}
    doubtful = [(user, game) for user, game in watches if game in games]
    users = User.objects.in_bulk({user for user, _ in doubtful if user})
    hidden = {
        (user, game)
        for user, game in doubtful
        if not games[game].is_visible_to(users[user] if user else AnonymousUser())
    }
    return ended(admissions), hidden


checks = Checks()
