"""A class that plays all three games at once, half of it against bots, and uploads five photos."""

import asyncio
import json
import sys
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from secrets import token_hex
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any

import psutil
from PIL import Image
from websockets.asyncio.client import ClientConnection

from bench.serving.memory import Peak
from bench.serving.report import bound, compare
from bench.serving.wire import MOVES, Json, Line, Table
from tests import services
from tests.maps.importers import photos
from tests.running import Site

MAPS = {"racetrack": "first-lap", "spacewars": "first-contact", "sprouts": "nine-spots"}
LEVELS = ("easy", "medium", "hard")
PHOTOS = 5
COUNT_REVIEWS = (
    "from games.models import Game; print(Game.objects.exclude(review_due_at=None).count())"
)


@dataclass
class Timings:
    moves: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    bots: list[float] = field(default_factory=list)
    refused: int = 0


class Pupil:
    """Follows a game as its page does, and thinks for 3 to 5 s.

    It also fetches the game at each ply, which a page need not, to choose its moves.
    """

    def __init__(self, port: int, player: Any, session: str) -> None:
        self.name, self.api = player.name, Line(port, player.headers)
        origin = f"http://127.0.0.1:{port}"
        self.browser = Line(port, {"Cookie": f"sessionid={session}", "Origin": origin})
        self.random, self.hinted = Random(self.name), asyncio.Event()

    async def play(self, id: str, seat: int, against_bot: bool, timings: Timings) -> None:
        await self.browser.send(f"/games/{id}/")
        async with await self.browser.socket("?all") as socket:
            await socket.send(json.dumps({"page": id}))
            await self.browser.send(f"/games/{id}/")  # In case it changed before the socket opened.
            listening = asyncio.create_task(self._listen(socket))
            try:
                await self._take_turns(id, seat, against_bot, timings)
            finally:
                listening.cancel()

    async def _listen(self, socket: ClientConnection) -> None:
        async for message in socket:
            if json.loads(message)["type"] == "page":
                self.hinted.set()

    async def _take_turns(self, id: str, seat: int, against_bot: bool, timings: Timings) -> None:
        moved_at = None
        while True:
            self.hinted.clear()
            game = await self.api.call(f"/games/{id}")
            if moved_at and against_bot and seat in game["to_move"]:
                timings.bots.append(perf_counter() - moved_at)
            if game["status"] == "finished":
                return
            if seat in game["to_move"]:
                await asyncio.sleep(self.random.uniform(3, 5))
                await self._move(game, seat, timings)
                moved_at = perf_counter()
            else:
                await self.hinted.wait()

    async def _move(self, game: Json, seat: int, timings: Timings) -> None:
        move = {"ply": game["ply"], "move": MOVES[game["kind"]](game, seat, self.random)}
        began, path = perf_counter(), f"/api/v1/games/{game['id']}/moves"
        while (answer := await self.api.send(path, move))[0] in (429, 503):
            timings.refused += 1
            await asyncio.sleep(json.loads(answer[1])["retry_after"])
        assert answer[0] < 300, answer
        timings.moves[game["kind"]].append(perf_counter() - began)


async def classroom(
    folder: Path, seconds: float = 180, people: int = 30, scaled: bool = False
) -> None:
    """On one `serve`, or, if `scaled`, on two with a worker, PostgreSQL and Redis."""
    sys.setswitchinterval(0.0003)  # Or the thread that watches memory would delay the pupils.
    with ExitStack() as stack:
        if scaled:
            stores = [stack.enter_context(each()) for each in (services.Postgres, services.Redis)]
            shared = {"DATABASE_URL": stores[0].url, "REDIS_URL": stores[1].url}
            shared["SECRET_KEY"] = token_hex()
            sites = [stack.enter_context(Site(folder / name, **shared)) for name in "abc"]
            webs = [site.start("--no-worker") for site in sites[:2]]
            sites[2].start_worker()
        else:
            stores, sites = [], [stack.enter_context(Site(folder)).start()]
            webs = sites
        players = webs[0].players(*(f"pupil{number}" for number in range(people)))
        pupils = _sign_in(webs, players)
        quiet = await _quiet_medians(webs)
        photo()
        pids, timings = [site.process.pid for site in sites], Timings()
        before = _cpu_seconds(pids)
        with Peak(*pids) as peak, Peak(*(each.process.pid for each in stores)) as stored:
            await _lesson(pupils, players, seconds, timings)
        own, theirs = ((b - a) / seconds for a, b in zip(before, _cpu_seconds(pids), strict=True))
        late = sites[0].run(COUNT_REVIEWS)
    bound(f"{people} people for {seconds:g} s, summed RSS", peak.rss, "MB", 600)
    print(f"  PSS {peak.pss:.0f} MB; the children's RSS {peak.children:.0f} MB")
    print(f"  cores: {own:.2f}, and {theirs:.2f} for children; {len(peak.seen)} processes in all")
    if scaled:
        print(f"  PostgreSQL and Redis besides: RSS {stored.rss:.0f} MB, PSS {stored.pss:.0f} MB")
    for kind, taken in sorted(timings.moves.items()):
        what = f"  {len(taken)} {kind} moves, median {1000 * median(taken):.0f} ms, p95"
        compare(what, p95(taken), "quiet median", quiet[kind], 5)
    bound(f"  {len(timings.bots)} bots' moves, p95", p95(timings.bots), "s", 3)
    print(f"  {timings.refused} moves were told to try again; {late} reviews were left to do")


def _sign_in(webs: list[Any], players: list[Any]) -> list[Pupil]:
    names = [each.name for each in players]
    code = f"from bench.serving.populate import sign_in; print(*map(sign_in, {names}))"
    sessions = webs[0].run(code).split()
    return [
        Pupil(webs[number % len(webs)].port, player, sessions[number])
        for number, player in enumerate(players)
    ]


async def _quiet_medians(webs: list[Any]) -> dict[str, float]:
    pair = webs[0].players("early", "bird")
    return {
        kind: median(
            [each for web in webs for each in await timed_moves(Table(web.port, pair, map), 15)]
        )
        for kind, map in MAPS.items()
    }


async def _lesson(
    pupils: list[Pupil], players: list[Any], seconds: float, timings: Timings
) -> None:
    paired = len(pupils) // 4 * 2
    groups = [pupils[at : at + 2] for at in range(0, paired, 2)] + [[p] for p in pupils[paired:]]
    work = [_play_games(number, group, timings) for number, group in enumerate(groups)]
    work += [_upload_after(seconds * (1 + at) / (PHOTOS + 2), players[at]) for at in range(PHOTOS)]
    tasks = [asyncio.create_task(each) for each in work]
    done, going = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in going:
        task.cancel()
    for task in done:
        task.result()


async def _play_games(number: int, group: list[Pupil], timings: Timings) -> None:
    seats = [*({"user": each.name} for each in group), {"bot": LEVELS[number // 3 % 3]}][:2]
    order = {"map": list(MAPS.values())[number % 3], "seats": seats}
    await asyncio.sleep(group[0].random.uniform(0, 4))
    while True:
        id = (await group[0].api.call("/games", order))["id"]
        for other in group[1:]:
            await other.api.call(f"/games/{id}/join", {})
        await asyncio.gather(
            *(each.play(id, seat, len(group) == 1, timings) for seat, each in enumerate(group))
        )


async def _upload_after(seconds: float, player: Any) -> None:
    await asyncio.sleep(seconds)
    await asyncio.to_thread(upload, player)


def upload(player: Any) -> int:
    """Sends the photo until it is read, as the page does. Returns how often it was turned away."""
    refused = 0
    while (answer := player.post("/imports", photo())).status in (429, 503):
        refused += 1
        sleep(answer.body["retry_after"] * Random().uniform(1, 2))
    assert answer.status == 200, answer.body
    return refused


@cache
def photo() -> bytes:
    """A drawn track, as a JPEG of 12 megapixels."""
    small, _ = photos.photo(photos.page(photos.walls()), 1)
    large = Image.open(BytesIO(small)).resize((4000, 3000)).convert("RGB")
    content: bytes = photos.saved(large, "JPEG", quality=92)
    return content


async def timed_moves(table: Table, count: int) -> list[float]:
    """How long each of so many moves took to be answered."""
    taken = []
    for _ in range(count):
        chosen = await table.choose()
        await asyncio.sleep(0.05)
        began = perf_counter()
        await table.play(*chosen)
        taken.append(perf_counter() - began)
    return taken


def p95(samples: list[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]


def _cpu_seconds(pids: list[int]) -> tuple[float, float]:
    """Those of the processes, and those of their children, living or ended."""
    roots = [psutil.Process(pid) for pid in pids]
    ended = sum(sum(root.cpu_times()[2:4]) for root in roots)
    living = sum(sum(each.cpu_times()[:2]) for root in roots for each in root.children())
    return sum(sum(root.cpu_times()[:2]) for root in roots), ended + living


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--scaled", action="store_true", help="two web processes and a worker")
    with TemporaryDirectory() as scratch:
        asyncio.run(classroom(Path(scratch), **vars(parser.parse_args())))
