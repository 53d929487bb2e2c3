"""A bot's choice of move. This runs in a child process, so it must not import Django."""

from random import Random
from time import monotonic

from rules.interface import Level
from rules.registry import GAMES
from rules.values import Json


def think(
    document: Json, options: Json, state: Json, seat: int, level: Level, *, seconds: float
) -> Json:
    deadline = monotonic() + seconds
    rules = GAMES[document["kind"]]
    map = rules.map_type.model_validate(document)
    position = rules.read_state(map, rules.read_options(options), state)
    return rules.bot_move(position, seat, level, Random(), lambda: monotonic() >= deadline)
