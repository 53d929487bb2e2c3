"""A simple bot for every game: python example_bot.py SITE_URL TOKEN [--stay]

By default it moves once in each race that waits on it, and exits. With --stay it listens on the
socket, accepts invitations and plays all three games. That needs `pip install websockets`.
"""

import json
import math
import random
import sys
import time
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

SITE, TOKEN = sys.argv[1].rstrip("/"), sys.argv[2]
HEADERS = {"Authorization": f"Bearer {TOKEN}"}
CATCH_UP_SECONDS = 30
RECONNECT_SECONDS = 2


def drive(prompt: Json) -> Json:
    """Finishes if it can, and otherwise goes anywhere that is not a crash."""
    choices = prompt["choices"]
    finishes = [choice for choice in choices if choice["outcome"] == "finish"]
    safe = [choice for choice in choices if choice["outcome"] == "ok"]
    return {"to": random.choice(finishes or safe or choices)["to"]}


def join_spots(prompt: Json) -> Json:
    """Joins any two spots, and leaves the line's route to the site."""
    start, end = random.choice(prompt["joins"])
    return {"from": start, "to": end}


def flick(prompt: Json) -> Json:
    """Flicks the piece that is nearest to an enemy flag straight at it, to ram it."""
    pieces = prompt["pieces"]
    own = [each for each in pieces if each["own"] and each["what"] != "flag"]
    flags = [each["at"] for each in pieces if not each["own"] and each["what"] == "flag"]
    pairs = [(piece, flag) for piece in own for flag in flags]
    piece, (x, y) = min(pairs, key=lambda pair: math.dist(pair[0]["at"], pair[1]))
    return {
        "action": "move" if piece["what"] == "ship" else "launch",
        "from": piece["id"],
        "angle": math.degrees(math.atan2(y - piece["at"][1], x - piece["at"][0])),
        "power": 0.8,
    }


STRATEGIES = {"racetrack": drive, "sprouts": join_spots, "spacewars": flick}


def call(path: str, body: object = None) -> Any:
    """Sends a GET, or a POST if there is a body. Raises HTTPError for a refusal."""
    content = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{SITE}/api/v1{path}", content, HEADERS), timeout=30) as response:
        return json.load(response)


def games_to_move_in() -> list[Json]:
    """Reads every page before any move is made, since moving changes the list."""
    pages = [call("/games?turn=mine")]
    while pages[-1]["next"]:
        pages.append(call(f"/games?turn=mine&page={len(pages) + 1}"))
    return [game for page in pages for game in page["items"]]


def move(game: Json) -> None:
    """Makes one move. If the site refuses that very move, the other games go on."""
    chosen = STRATEGIES[game["kind"]](game["prompt"])
    body = {"ply": game["ply"], "seat": game["prompt_seat"], "move": chosen}
    try:
        call(f"/games/{game['id']}/moves", body)
    except HTTPError as refusal:
        if refusal.code not in (409, 422):
            raise
        print(f"No move in {game['id']}: {refusal.read().decode()}", file=sys.stderr)


def accept(game: Json) -> None:
    """Takes the seat. A refusal waits for the next catching up, as other games' clocks run."""
    try:
        call(f"/games/{game['id']}/join", {})
    except HTTPError as refusal:
        print(f"No seat in {game['id']}: {refusal.read().decode()}", file=sys.stderr)


def is_invited(game: Json, name: str) -> bool:
    seats = [(seat["name"], seat["status"]) for seat in game["seats"]]
    return game["status"] == "waiting" and (name, "invited") in seats


def attend(game: Json, name: str) -> None:
    if game["kind"] in STRATEGIES:
        if game["prompt"]:
            move(game)
        elif is_invited(game, name):
            accept(game)


def listen(socket: Any, name: str) -> None:
    """Looks at each game that the socket names, and now and then at all: hints can be missed."""
    while True:
        invitations = [game for game in call("/games")["items"] if is_invited(game, name)]
        for game in games_to_move_in() + invitations:
            attend(game, name)
        until = time.monotonic() + CATCH_UP_SECONDS
        with suppress(TimeoutError):
            while (left := until - time.monotonic()) > 0:
                hint = json.loads(socket.recv(left))
                if hint["type"] == "game":
                    attend(call(f"/games/{hint['game']}"), name)


def stay() -> None:
    """Plays until its token is refused. After any other fault it waits, and connects again."""
    # Imported here, so that a single round of moves needs only the standard library.
    from websockets.exceptions import WebSocketException  # noqa: PLC0415
    from websockets.sync.client import connect  # noqa: PLC0415

    address = f"ws{SITE.removeprefix('http')}/ws/"
    while True:
        try:
            name = call("/me")["name"]
            with connect(address, additional_headers=HEADERS, max_queue=None) as socket:
                listen(socket, name)
        except (OSError, HTTPException, WebSocketException) as fault:
            pause = RECONNECT_SECONDS
            if isinstance(fault, HTTPError):
                if fault.code == 401:
                    sys.exit("The site does not take this token. Make another under Settings.")
                if (asked := fault.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
            print(f"Trying again in {pause} s, after: {fault}", file=sys.stderr)
            time.sleep(pause)


if __name__ == "__main__":
    if "--stay" in sys.argv[3:]:
        with suppress(KeyboardInterrupt):
            stay()
    else:
        for game in games_to_move_in():
            if game["kind"] == "racetrack":
                move(game)
