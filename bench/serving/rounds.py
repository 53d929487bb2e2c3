"""What a large competition costs everybody else."""

import asyncio
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from bench.serving.classroom import p95, timed_moves
from bench.serving.report import compare
from bench.serving.wire import Table
from tests.running import Site

PLAYERS = 256


async def swiss_round(folder: Path) -> None:
    """Racetrack moves, until a Swiss round of 256 players has all its games."""
    with Site(folder) as site:
        ann, bob, *field = site.start().players(*(f"p{number}" for number in range(PLAYERS + 2)))
        order = {"name": "Open", "format": "swiss", "maps": ["first-lap"]}
        cup = ann.post("/competitions", order).body
        path = f"/competitions/{cup['id']}"
        for player in field:
            player.post(f"{path}/join")
        table = Table(site.port, [ann, bob], "first-lap")
        calm, loaded, began = await timed_moves(table, 100), [], perf_counter()

        def start() -> None:
            rounds = ann.post(f"{path}/start").body["rounds"]
            while not rounds or len(rounds[0]["games"]) < PLAYERS // 2:
                sleep(0.5)
                rounds = ann.get(path).body["rounds"]

        starting = asyncio.create_task(asyncio.to_thread(start))
        while not starting.done():
            loaded += await timed_moves(table, 1)
            await asyncio.sleep(0.02)
        await starting
        print(f"A round of {PLAYERS} began in {perf_counter() - began:.1f} s")
        compare(f"  {len(loaded)} moves beside it, p95", p95(loaded), "quiet", median(calm), 5)
        print(f"  median {1000 * median(loaded):.0f} ms, slowest {1000 * max(loaded):.0f} ms")
        began, page = perf_counter(), site.request("GET", cup["url"])
        print(
            f"  its page: {1000 * (perf_counter() - began):.0f} ms, {len(page.content) // 1000} KB"
        )
