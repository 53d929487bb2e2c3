"""A competition in the test's own database."""

from tests.players import Player
from tests.working import work


class Held:
    def __init__(self, organiser, format, size, *, start=True, **more):
        order = {"name": "Cup", "format": format, "maps": ["drag"], "clock": "brisk", **more}
        made = organiser.post("/competitions", order)
        assert made.status == 201, made.body
        self.organiser, self.id, self.url = organiser, made.body["id"], made.body["url"]
        self.players = {name: Player(name) for name in (f"p{at}" for at in range(1, size + 1))}
        for player in self.players.values():
            assert self.act(player, "join").status == 200
        if start:
            assert self.act(organiser, "start").status == 200

    def __getitem__(self, number):
        return self.players[f"p{number}"]

    def act(self, who, action, body=None):
        return who.post(f"/competitions/{self.id}/{action}", body)

    def now(self):
        work("events", "competitions")
        return self.organiser.get(f"/competitions/{self.id}").body

    def games(self, round=-1):
        return [self.organiser.game({"id": id}) for id in self.now()["rounds"][round]["games"]]

    def table(self, *fields):
        rows = self.now()["standings"]
        return [
            tuple(row[field] for field in fields or ("name", "points", "place")) for row in rows
        ]

    def finish_round(self):
        """In each game, all but the lowest number resign."""
        for game in self.games():
            for name in sorted(names(game), reverse=True)[:-1] * (game["status"] == "playing"):
                assert self.players[name].act(game, "resign").status == 200


def names(game):
    return [seat["name"] for seat in game["seats"]]
