"""A timid driver: python example_bot.py SITE_URL TOKEN. It moves in each race that waits on it."""

import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

SITE, TOKEN = sys.argv[1].rstrip("/"), sys.argv[2]


def call(path: str, body: object = None) -> Any:
    content = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1{path}", content, {"Authorization": f"Bearer {TOKEN}"})
    with urlopen(request, timeout=30) as response:
        return json.load(response)


for game in call("/games?turn=mine")["items"]:
    if game["kind"] == "racetrack":
        choices = game["prompt"]["choices"]
        safe = [choice for choice in choices if choice["outcome"] != "crash"]
        move = {"to": random.choice(safe or choices)["to"]}
        call(
            f"/games/{game['id']}/moves",
            {"ply": game["ply"], "seat": game["prompt_seat"], "move": move},
        )
